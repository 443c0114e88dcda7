"""Marks, feedback and the report."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from ..problems import Problem, say, say_list
from . import options

if TYPE_CHECKING:
    from ..downloads.ledger import Ledger
    from ..marks import ClassMarks


def _graded(folder: Path, assignment: str | None) -> "tuple[Ledger, list[ClassMarks]]":
    from ..course import Course
    from ..downloads.ledger import Ledger
    from ..marks import read_marks
    from ..releasing import edited

    course = Course.open(folder)
    with course.locked():
        ledger = Ledger.load(course)
        classes = read_marks(ledger, assignment)
    if not any(marks.handed_in for marks in classes):
        what = f"No hand-in of {assignment}" if assignment else "Nothing"
        raise Problem(f"{what} has been graded yet. Run `autograder grade` first.")
    names = edited(course, [marks.assignment for marks in classes])
    say_list("Edited in source/ since grading; `autograder grade` would apply that", names)
    return ledger, classes


@click.command()
@options.course
@options.assignment
@click.option("-o", "--output", type=options.NEW_FILE, help="Write a sheet to fill in.")
@click.option("--read", "filled", type=options.FILE, help="Enter a filled sheet's marks.")
def sheet(folder: Path, assignment: str | None, output: Path | None, filled: Path | None) -> None:
    """Mark write-ups in a spreadsheet."""
    from ..reporting.marking_sheet import read_sheet, write_sheet

    if bool(output) == bool(filled):
        raise click.UsageError("Give either -o FILE or --read FILE.")
    ledger, classes = _graded(folder, assignment)
    if output and output.exists():
        raise Problem(f"{output} exists, and may hold someone's marking. Choose another name.")
    if output:
        say(f"Wrote {write_sheet(classes, output)} answers to {output}. Fill in mark and comment.")
    elif filled:
        entered, outdated = read_sheet(ledger.course, classes, filled)
        say(f"Entered {entered} rows.")
        say_list(
            "Not entered: the answer or the student's id has changed since, or the code was edited",
            outdated,
        )


@click.command()
@options.course
@click.option("--into", type=options.FILE, help="The platform's own gradebook export, to fill in.")
@options.assignment
@click.option("--column", metavar="HEADER", help="The worksheet's column for these marks.")
@click.option(
    "--out-of",
    type=click.FloatRange(0, min_open=True),
    metavar="MARKS",
    help="Scale to this.  [default: the worksheet's maximum]",
)
@options.output
def export(
    folder: Path,
    into: Path | None,
    assignment: str | None,
    column: str | None,
    out_of: float | None,
    output: Path,
) -> None:
    """Write the marks as CSV, or into a platform's worksheet."""
    from ..adjustments import STRANGERS
    from ..reporting.export import export_csv
    from ..worksheets.filling import export_into

    if (column or out_of) and not into:
        raise click.UsageError("--column and --out-of go with --into.")
    ledger, classes = _graded(folder, assignment)
    done = (
        export_into(classes, into, output, column, out_of) if into else export_csv(classes, output)
    )
    say(done.summary)
    for title, items in done.lists.items():
        say_list(title, items)
    say_list(
        STRANGERS, [f"{id}, {marks.assignment}" for marks in classes for id in marks.strangers]
    )
    say_list("Files that are nobody's yet", ledger.unplaced())


@click.command()
@options.course
@options.assignment
def feedback(folder: Path, assignment: str | None) -> None:
    """Write each student's feedback."""
    from ..reporting.feedback import write_feedback
    from ..reporting.uploads import write_uploads

    ledger, classes = _graded(folder, assignment)
    for marks in classes:
        everyone = write_feedback(ledger.course, marks)
        place = ledger.course.folder("feedback", marks.assignment, "STUDENT")
        say(f"Wrote feedback for {len(marks.handed_in)} students in {place}")
        for pack in write_uploads(ledger.course, marks.assignment, everyone):
            say(f"For the platform's bulk upload: {pack}")


@click.command()
@options.course
@options.assignment
@click.option("-o", "--output", type=options.NEW_FILE, help="[default: COURSE/report.html]")
def report(folder: Path, assignment: str | None, output: Path | None) -> None:
    """Write one page on the class, and what to go over next."""
    from ..files import write_atomically
    from ..reporting import report as page

    ledger, classes = _graded(folder, assignment)
    output = output or folder / "report.html"
    write_atomically(output, page.report(ledger.course.root.name, classes, ledger.unplaced()))
    say(f"Wrote {output}")
