"""Canvas: `doejane_LATE_4101_880231_a.ipynb`."""

import re
from collections.abc import Iterator, Sequence

from ...names import CANVAS_PREFIX
from ..download import File
from .senders import Claim, Person, Sender

NAME = re.compile(
    r"(?:(?P<name>[^/]*?)_)??(?P<late>LATE_)?(?:anon_(?P<anon>[A-Za-z0-9]+)|(?P<number>\d+))_"
    r"(?:(?P<serial>\d+)_(?P<file>.+)|(?P<entry>(?:text|link)\.html))"
)


def claims(files: Sequence[File]) -> Iterator[Claim]:
    for file in files:
        match = NAME.fullmatch(file.path.name)
        # In `jdoe_2027_03_l2.ipynb` the 03 is the lesson's number: no id begins with a zero.
        if (
            match
            and (match["name"] or match["anon"])
            and not (match["serial"] or "").startswith("0")
        ):
            key = CANVAS_PREFIX + (match["number"] or f"anon-{match['anon']}")
            late = bool(match["late"]) or match["name"] == "LATE"
            person = Person(key, match["name"] if match["number"] else "", match["number"] or "")
            name, serial = match["file"] or match["entry"], int(match["serial"] or 0)
            yield Claim(file, Sender((person,), late=late), name, serial)
