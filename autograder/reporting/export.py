"""Marks as a CSV file of our own."""

from pathlib import Path

from ..marks import MARKED, ClassMarks
from ..table import refuse_to_replace, write_table
from ..worksheets.exported import Exported


def export_csv(classes: list[ClassMarks], path: Path) -> Exported:
    """A row for each student and assignment, and a column for each exercise."""
    titles = list(dict.fromkeys(c.title(key) for c in classes for key in c.full_marks))
    fixed = "student", "name", "email", "assignment", "status", "total", "out of"
    refuse_to_replace(path, set(fixed).issubset, "an earlier export")
    rows: list[list[str | float | None]] = [
        [*fixed, "handed in (UTC)", "days late", "penalty", *titles]
    ]
    exported = Exported(f"Wrote {sum(len(c.marks) for c in classes)} rows to {path}.")
    for marks in classes:
        for mark in marks.marks:
            student, time = mark.student, mark.submission.time if mark.submission else None
            flagged = "late" if mark.attempt and mark.attempt.late else None
            scores = {marks.title(key): score for key, score in mark.scores.items()}
            rows.append(
                [
                    *(student.id, student.name, student.email, marks.assignment, mark.status),
                    *(mark.total, marks.out_of, f"{time:%Y-%m-%d %H:%M:%S}" if time else ""),
                    *(flagged if mark.days_late is None else mark.days_late, mark.penalty or None),
                    *map(scores.get, titles),
                ]
            )
            exported.note_doubts(mark, marks)
            if mark.status != MARKED:
                exported.note(f"No total: {mark.status}", f"{mark.label}, {marks.assignment}")
    write_table(path, rows)
    return exported
