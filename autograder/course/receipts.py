"""The files that say when and how work was handed in, and are no part of it."""

from datetime import UTC, datetime, tzinfo
from pathlib import Path

from dateutil import parser, tz

from ..basics.files import fingerprint_of_folder
from ..basics.problems import Problem
from ..basics.times import to_utc

TIMESTAMP_FILE = "timestamp.txt"
FEEDBACK_KEY_FILE = "submission_secret.txt"  # new for each hand-in, and names its feedback
EXCHANGE_FILES = TIMESTAMP_FILE, FEEDBACK_KEY_FILE  # nbgrader's feedback must carry them back
PLATFORM_RECEIPT = "receipt.txt"  # Blackboard's, which changes once a mark is given


def work_in(hand_in: Path) -> str:
    return fingerprint_of_folder(hand_in, without=(TIMESTAMP_FILE, PLATFORM_RECEIPT))


def receipts(hand_in: Path) -> dict[Path, Path]:
    """Those that it has, by name. A link could lead to any file of the instructor's."""
    paths = (hand_in / name for name in EXCHANGE_FILES)
    return {Path(path.name): path for path in paths if path.is_file() and not path.is_symlink()}


def write_timestamp(hand_in: Path, time: datetime) -> None:
    (hand_in / TIMESTAMP_FILE).write_text(f"{time:%Y-%m-%d %H:%M:%S.%f} UTC", encoding="utf-8")


def read_timestamp(hand_in: Path, exchange_zone: str) -> datetime | None:
    if (path := receipts(hand_in).get(Path(TIMESTAMP_FILE))) is None:
        return None
    with path.open(encoding="utf-8-sig", errors="replace") as file:
        text = file.read(100).strip()

    def zone_called(name: str | None, offset: int | None) -> tzinfo | int:
        """EDT is the name of no zone, but of the exchange's own in summer."""
        if offset is not None or not name:
            return offset or 0
        there = parser.parse(text, ignoretz=True).replace(tzinfo=tz.gettz(exchange_zone))
        for time in (there, there.replace(fold=1)):
            if time.tzname() == name:
                return tz.tzoffset(name, time.utcoffset() or 0)
        if zone := tz.gettz(name):
            return zone
        raise ValueError(name)

    try:
        return to_utc(parser.parse(text, tzinfos=zone_called), UTC)
    except (ValueError, OverflowError) as error:
        raise Problem(
            f"{path.name} holds {text!r}, which is not a time in a known zone."
        ) from error
