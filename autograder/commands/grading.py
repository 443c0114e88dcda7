"""Grading."""

import os
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import mean
from typing import TYPE_CHECKING, TypeVar
from zoneinfo import ZoneInfo

import click

from ..problems import say, say_list
from . import options

if TYPE_CHECKING:
    from ..course import Course
    from ..grading.worker import Graded

T = TypeVar("T")


@click.command()
@options.course
@click.argument("download", required=False, type=click.Path(exists=True, path_type=Path))
@options.assignment
@click.option("--jobs", type=click.IntRange(1), help="How many at once.  [default: every core]")
@click.option("--force", is_flag=True, help="Also regrade what has not changed.")
@options.timezone
@options.unconfined
def grade(
    folder: Path,
    download: Path | None,
    assignment: str | None,
    jobs: int | None,
    force: bool,
    zone: ZoneInfo | None,
    unconfined: bool,
) -> None:
    """Grade what is new or changed in submitted/.

    DOWNLOAD is taken in first: a zip from Canvas, Moodle, Blackboard, Brightspace or Gradescope,
    or a folder of notebooks.
    """
    from .. import releasing
    from ..course import Course
    from ..gradebook import Gradebook
    from ..grading.whole_class import grade_class

    began, course = time.monotonic(), Course.open(folder)
    with course.locked():
        with Gradebook(course.database) as gradebook:
            names = gradebook.assignments(assignment)
        if download:
            from ..downloads.intake import take_in

            taken = take_in(course, download, assignment, zone)
            lessons = ", ".join(taken.assignments)
            say(
                f"Took in {taken.attempts} attempts at {lessons} ({taken.platform}): "
                f"{taken.new} new."
            )
        names = [name for name in names if course.students_who_handed_in(name)]
        releasing.release_edits(course, names)
        graded = grade_class(
            course, names, jobs or os.cpu_count() or 1, not unconfined, force, _progress
        )
    fresh = sum(each.staged is not None for each in graded)
    say(
        f"Graded {fresh} hand-ins in {time.monotonic() - began:.1f} s; "
        f"{len(graded) - fresh} had not changed."
    )
    _summarise(course, names, graded)


def _progress(items: Iterator[T], total: int) -> Iterator[T]:
    with click.progressbar(items, total, label="Grading", show_pos=True, file=sys.stderr) as bar:
        yield from bar


def _summarise(course: "Course", names: list[str], graded: "list[Graded]") -> None:
    from ..downloads.ledger import Ledger
    from ..marks import PENDING, read_marks

    ledger, doubts = Ledger.load(course), []
    for marks in (read_marks(ledger, name)[0] for name in names):
        totals = [mark.total for mark in marks.marks if mark.total is not None]
        pending = sum(mark.status == PENDING for mark in marks.marks)
        average = f", mean {mean(totals):.1f} of {marks.out_of:g}" if totals else ""
        waiting = f"; {pending} await a mark from a person" if pending else ""
        say(f"  {marks.assignment}: {len(totals)} marked{average}{waiting}")
        doubts += [
            f"{m.label}, {marks.assignment}: {text}" for m in marks.marks for text in m.doubts
        ]
    repaired = [f"{g.student}, {g.assignment}: {' '.join(g.notes)}" for g in graded if g.notes]
    say_list("Repaired or stopped; the student's feedback says so too", repaired)
    say_list("Needs a person", doubts)
    say_list(
        "Not placed; settle with `autograder assign COURSE FILE STUDENT`, or `discard`",
        ledger.unplaced(),
    )
