"""Brightspace: `57001-191002 - Jane Doe - Mar 2, 2027 926 PM/a.ipynb`."""

import re
from collections.abc import Iterator, Sequence

from ...store.records import Person
from ..download import File
from .senders import Claim, Sender, checked_time

NAME = re.compile(
    r"(?:^|/)(?P<number>\d+-\d+) - (?P<name>[^/]+?) - "
    r"(?:(?P<day>[A-Z][a-z]{2,3}\.? \d\d?, \d{4}) (?P<hour>\d\d?)(?P<minute>\d\d)"
    r"\s(?P<half>[AP]M)|[^/]*\d[^/]*?)"
    r"(?:/| - )(?P<file>.+)"
)


def claims(files: Sequence[File]) -> Iterator[Claim]:
    for file in files:
        if match := NAME.search(str(file.path)):
            # Nobody has documented the two numbers, so both are needed to tell people apart.
            person = Person(f"{match['name']}-{match['number']}", match["name"])
            text = f"{match['day']} {match['hour']}:{match['minute']} {match['half']}"
            time = checked_time(text) if match["day"] else None
            yield Claim(file, Sender((person,), time), match["file"])
