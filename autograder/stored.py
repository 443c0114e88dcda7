"""What we keep in a course, as JSON. Each piece names its format, so that none is misread."""

import json
from pathlib import Path
from typing import Any

from .files import write_atomically
from .problems import Problem

FORMAT = 1


def load(path: Path) -> dict[str, Any]:
    """Empty until something has been saved."""
    if not path.exists():
        return {}
    try:
        stored = dict(json.loads(path.read_bytes()))
    except (ValueError, TypeError) as error:
        raise Problem(f"{path} is damaged ({error}). Restore it from a backup.") from error
    require_our_format(stored, path)
    return stored


def save(path: Path, content: dict[str, Any]) -> None:
    write_atomically(path, json.dumps({"format": FORMAT} | content, indent=1).encode())


def require_our_format(stored: dict[str, Any], path: Path) -> None:
    """Takes the format out, and leaves the content."""
    if (found := stored.pop("format", None)) != FORMAT:
        raise Problem(f"{path} has format {found}, and this Holdout reads {FORMAT}. Upgrade it.")
