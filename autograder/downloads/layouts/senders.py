"""What a download says about a file: whose it is, and when it was handed in."""

from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from dateutil import parser

from ...store.records import Person
from ..download import File


@dataclass(frozen=True)
class Sender:
    """Who sent an attempt, and when. No people means that the download does not say."""

    people: tuple[Person, ...]
    time: datetime | None = None  # may lack a zone
    late: bool = False


class Claim(NamedTuple):
    """A file that a layout knows."""

    file: File
    sender: Sender
    name: str  # the student's own for it
    serial: int = 0


def checked_time(text: str, form: str = "") -> datetime | None:
    try:
        return datetime.strptime(text, form) if form else parser.parse(text)
    except (ValueError, OverflowError):
        return None
