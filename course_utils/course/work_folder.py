"""The folder that holds a student's notebooks. Files are only ever added to it."""

import hashlib
import json
from itertools import count
from pathlib import Path
from typing import Any

from ..folders import copy_into, data_files
from ..resources import NOTEBOOKS

DEFAULT = Path.home() / "holdout-work"


def lessons() -> list[str]:
    return sorted(path.stem for path in NOTEBOOKS.glob("*.ipynb"))


def current() -> Path:
    """The folder that we are in if it holds lessons, as in a notebook's cell; else the default."""
    return Path.cwd() if any(copies(Path.cwd(), lesson) for lesson in lessons()) else DEFAULT


def copies(folder: Path, lesson: str) -> list[Path]:
    """The notebooks that are named after this lesson, the original name first."""
    return sorted(folder.glob(f"{lesson}*.ipynb"), key=lambda path: (len(path.name), path.name))


def add_missing(folder: Path) -> list[Path]:
    add_data(folder)
    return [add_copy(folder, lesson) for lesson in lessons() if not copies(folder, lesson)]


def add_data(folder: Path) -> None:
    """The files that an instructor has put beside the lessons."""
    data = data_files(NOTEBOOKS)
    copy_into(folder, {place: data[place] for place in data if not (folder / place).exists()})


def add_copy(folder: Path, lesson: str) -> Path:
    """Under the lesson's own name, or else the first numbered name that is free."""
    folder.mkdir(parents=True, exist_ok=True)
    notebook = _released(lesson)
    for number in count(1):
        path = folder / (f"{lesson}.ipynb" if number == 1 else f"{lesson}-{number}.ipynb")
        try:
            with path.open("x", encoding="utf-8") as file:
                json.dump(notebook, file, indent=1, ensure_ascii=False)
        except FileExistsError:
            continue
        break
    return path


def update_notices(folder: Path) -> list[str]:
    notices = []
    for lesson in lessons():
        versions = {_version_of(path) for path in copies(folder, lesson)} - {None}
        if versions and _released(lesson)["metadata"]["holdout"]["version"] not in versions:
            notices.append(
                f"{lesson} has a newer version. To put it beside yours: holdout fresh {lesson}"
            )
    return notices


def _released(lesson: str) -> Any:
    """Stamped with its version, which then travels with the student's copy."""
    notebook = json.loads((NOTEBOOKS / f"{lesson}.ipynb").read_bytes())
    text = json.dumps([cell["source"] for cell in notebook["cells"]])
    version = hashlib.sha256(text.encode()).hexdigest()[:12]
    notebook["metadata"]["holdout"] = {"lesson": lesson, "version": version}
    return notebook


def _version_of(path: Path) -> str | None:
    try:
        return str(json.loads(path.read_bytes())["metadata"]["holdout"]["version"])
    except (OSError, ValueError, LookupError, TypeError):
        return None
