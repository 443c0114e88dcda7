"""Which row of a worksheet is whose. A student who could be on two rows is put on neither."""

import re
import unicodedata
from collections import defaultdict

from ..marks import Mark
from ..names import CANVAS_PREFIX
from ..text import folded
from .worksheet import Row, Worksheet, identifier


def match(worksheet: Worksheet, marks: list[Mark]) -> tuple[dict[Row, Mark], list[str]]:
    """The rows that are beyond doubt, and what is wrong with each other student."""
    index: dict[tuple[str, object], list[Row]] = defaultdict(list)
    for row in worksheet.rows:
        keys = [("number", row.number), ("name", _words(row.name)), ("group", folded(row.group))]
        for key in [*keys, *(("id", each) for each in row.identifiers)]:
            index[key] += [row] if key[1] else []

    claims: dict[Row, list[Mark]] = defaultdict(list)
    problems = []
    for mark in marks:
        rows, is_group = _rows_of(mark, worksheet.platform, index)
        if len(rows) == 1 or (rows and is_group):
            for row in rows:
                claims[row].append(mark)
        elif rows:
            problems.append(f"{mark.label} could be {' or '.join(row.label for row in rows[:5])}")
        else:
            problems.append(f"{mark.label} is on no row")
    for row, claimants in claims.items():
        if claimants[1:]:
            problems.append(f"{' and '.join(m.label for m in claimants)} all fit {row.label}")
    return {row: mark for row, (mark, *rivals) in claims.items() if not rivals}, problems


def _rows_of(
    mark: Mark, platform: str, index: dict[tuple[str, object], list[Row]]
) -> tuple[list[Row], bool]:
    """The rows that could be this student's, and whether they are the members of a group."""
    # Once a person has said whose a file is, what the download said no longer counts.
    student, sent = mark.student, None if mark.settled else mark.attempt
    if sent and sent.platform == platform and (sender := sent.people[0]).number:
        if platform == "moodle" and (members := index["group", folded(sender.name)]):
            return members, True
        rows = index["number", identifier(sender.number)]
        # A Moodle group's number can equal some participant's.
        return [row for row in rows if platform != "moodle" or _may_be(sender.name, row)], False

    keys = [("id", identifier(student.id)), ("id", identifier(student.email))]
    if not sent or sent.platform == "folder":  # another platform's numbers mean nothing here
        keys.append(("number", identifier(student.id)))
    if platform == "canvas" and student.id.startswith(CANVAS_PREFIX):
        keys.append(("number", student.id.removeprefix(CANVAS_PREFIX)))
    rows = list(dict.fromkeys(row for key in keys for row in index[key]))
    if not rows and sent and sent.platform in ("brightspace", "folder"):
        rows = index["name", _words(student.name)]
    return rows, False


def _may_be(name: str, row: Row) -> bool:
    """An anonymous download gives one word; a spreadsheet may have turned letters into ?."""
    ours, theirs = _words(name), _words(row.name)
    return len(ours) < 2 or not theirs or "?" in row.name or not set(ours).isdisjoint(theirs)


def _words(name: str) -> tuple[str, ...]:
    return tuple(sorted(re.findall(r"[^\s,_.]+", unicodedata.normalize("NFC", folded(name)))))
