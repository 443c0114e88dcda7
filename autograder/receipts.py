"""The files that nbgrader's exchange adds to a hand-in, and that its feedback must carry back."""

import warnings
from datetime import UTC, datetime
from pathlib import Path

from dateutil import parser

from .problems import Problem
from .times import to_utc

TIMESTAMP_FILE = "timestamp.txt"
RECEIPTS = TIMESTAMP_FILE, "submission_secret.txt"


def receipts(hand_in: Path) -> dict[Path, Path]:
    """Those that it has, by name. A link could lead to any file of the instructor's."""
    paths = (hand_in / name for name in RECEIPTS)
    return {Path(path.name): path for path in paths if path.is_file() and not path.is_symlink()}


def write_timestamp(hand_in: Path, time: datetime) -> None:
    (hand_in / TIMESTAMP_FILE).write_text(f"{time:%Y-%m-%d %H:%M:%S.%f} UTC", encoding="utf-8")


def read_timestamp(hand_in: Path) -> datetime | None:
    if (path := receipts(hand_in).get(Path(TIMESTAMP_FILE))) is None:
        return None
    with path.open(encoding="utf-8-sig", errors="replace") as file:
        text = file.read(100).strip()
    try:
        with warnings.catch_warnings(action="error"):  # an unknown zone is only a warning
            return to_utc(parser.parse(text), UTC)
    except (ValueError, OverflowError, Warning) as error:
        raise Problem(
            f"{path.name} holds {text!r}, which is not a time in a known zone."
        ) from error
