"""Moodle: `Jane Doe_52317_assignsubmission_file/a.ipynb`."""

import re
from collections.abc import Iterator, Sequence

from ...store.records import Person
from ..download import File
from .senders import Claim, Sender

NAME = re.compile(
    r"(?:^|/)(?P<name>[^/_]+)_(?:(?P<number>\d+)_)?assignsubmission_[a-z]+_?/?(?P<file>.+)"
)


def claims(files: Sequence[File]) -> Iterator[Claim]:
    for file in files:
        if match := NAME.search(str(file.path)):
            name, number = match["name"], match["number"]
            people = (Person(f"{name}-{number}", name, number),) if number else ()
            yield Claim(file, Sender(people), match["file"])
