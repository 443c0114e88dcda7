"""Puts the marks of one assignment into one column, and leaves every other cell as it was."""

import re
from pathlib import Path

from ..marks import EXCUSED, MISSING, PENDING, ClassMarks
from ..problems import Problem
from ..table import refuse_to_replace
from ..text import folded, number_text, read_number
from .exported import Exported
from .matching import match
from .worksheet import EXCUSED_CELLS, HEADERS, Column, Worksheet

LEFT_ALONE = {
    EXCUSED: "Excused, and left alone",
    MISSING: "No hand-in, and left alone",
    PENDING: "A mark is still pending, so left alone",
}


def export_into(
    classes: list[ClassMarks], source: Path, path: Path, header: str | None, out_of: float | None
) -> Exported:
    worksheet = Worksheet(source)
    refuse_to_replace(path, HEADERS[worksheet.platform].issubset, "a worksheet of this platform")
    marks, column = _choose(worksheet, classes, header)
    maximum = out_of or worksheet.maximum(column)
    if not marks.out_of:
        raise Problem(f"Every exercise of {marks.assignment} is void, so there is no mark to give.")
    present = [mark for mark in marks.marks if mark.status != MISSING]
    matched, problems = match(worksheet, present)
    if not matched:
        raise Problem(
            f"Nobody who handed in {marks.assignment} is in {source}"
            f"{f': {problems[0]}' if problems else ''}. Is it this assignment's export, and does "
            "it have the columns with names? `autograder assign` settles single cases."
        )

    exported, filled = Exported(""), 0
    for row in worksheet.rows:
        mark, before = matched.get(row), row.cells[column.index]
        if folded(before) in EXCUSED_CELLS:
            exported.note(LEFT_ALONE[EXCUSED], row.label)
        elif mark is None or mark.total is None:
            exported.note(LEFT_ALONE[mark.status if mark else MISSING], row.label)
        elif row.locked:
            exported.note("Locked on the platform, and left alone", row.label)
        else:
            # Platforms skip or cap a mark above the maximum, which extra credit can give.
            share = mark.total / marks.out_of
            share = min(share, 1) if worksheet.platform == "moodle" else share
            worksheet.put(row, column, share * (maximum or marks.out_of))
            filled += 1
    for mark in present:
        exported.note_doubts(mark, marks)
    for problem in problems:
        exported.note("Not matched; settle with `autograder assign COURSE FILE STUDENT`", problem)
    worksheet.table.save(path)

    scale = f"out of {number_text(maximum or marks.out_of)}"
    scale += (
        "" if maximum else " (the worksheet states no maximum; if it has another, use --out-of)"
    )
    exported.summary = (
        f"Filled {filled} marks of {marks.assignment} into {column.header!r}, {scale}, in {path}."
    )
    return exported


def _choose(
    worksheet: Worksheet, classes: list[ClassMarks], header: str | None
) -> tuple[ClassMarks, Column]:
    """The assignment and the column, where there is no doubt about either."""
    headers = ", ".join(repr(column.header) for column in worksheet.columns) or "none"
    columns = [
        c for c in worksheet.columns if not header or folded(header) in (folded(c.header), c.title)
    ]
    if not columns:
        which = f"no column {header!r}" if header else "no column for marks in points"
        raise Problem(f"{worksheet.table.path} has {which}. Those that take marks: {headers}.")

    pairs = [(marks, column) for marks in classes for column in columns]
    named = [(m, c) for m, c in pairs if _names(c.title, m.assignment)]
    if not named and worksheet.platform == "moodle":  # its numbers belong to one assignment
        named = [(m, c) for m, c in pairs if match(worksheet, m.handed_in)[0]]
    if len(named or pairs) == 1:
        marks, column = (named or pairs)[0]
        if not named and not header:
            _require_unclaimed(worksheet, column, marks)
        return marks, column
    asks = []
    if len(classes) > 1:
        asks.append(f"--assignment (one of {', '.join(m.assignment for m in classes)})")
    if len(columns) > 1:
        asks.append(f"--column (one of {headers})")
    raise Problem(f"It is not clear which marks go where. Give {' and '.join(asks)}.")


def _require_unclaimed(worksheet: Worksheet, column: Column, marks: ClassMarks) -> None:
    """The only column is not always the right one: ours may not have been made yet."""
    if any(_names(column.title, other) for other in marks.others):
        doubt = "looks like another lesson's column"
    elif any(read_number(row.cells[column.index]) is not None for row in worksheet.rows):
        doubt = "already holds marks"
    else:
        return
    raise Problem(
        f"{column.header!r} {doubt}. If it is for {marks.assignment}, say so with --column."
    )


def _names(title: str, assignment: str) -> bool:
    """`03_l2` is named by "03 L2" and by "Lab: L2", but not by "Lab 3", which could be any."""
    words = re.findall(r"[^\W_]+", folded(assignment).lstrip("0123456789"))
    return bool(words) and set(words) <= set(re.findall(r"[^\W_]+", title))
