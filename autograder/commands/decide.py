"""An instructor's decisions: whose a file is, and what counts."""

from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

import click

from ..problems import Problem, say, say_list, say_next
from . import options


@click.command()
@options.course
@click.argument("file")
@click.argument("students", metavar="STUDENT...", nargs=-1, required=True)
@click.option("--assignment", metavar="NAME", help="Where the lesson is in doubt too.")
def assign(folder: Path, file: str, students: tuple[str, ...], assignment: str | None) -> None:
    """Settle whose a file is.

    FILE is its path in the download, or the id that it was graded under. STUDENT is an id in the
    course, or a username, number or email address in your worksheet. Name several for a group.
    To undo it, assign the file again.
    """
    from ..course import Course
    from ..downloads import settling

    course = Course.open(folder)
    with course.locked():
        say("\n".join(settling.assign(course, file, list(students), assignment)))
    say_next("grade", folder)


@click.command()
@options.course
@click.argument("file", required=False)
@click.option("--last-download", is_flag=True, help="All that the latest download brought in.")
def discard(folder: Path, file: str | None, last_download: bool) -> None:
    """Take back a file, or a whole download.

    FILE is named as for `assign`. Nothing is deleted, and an earlier attempt counts again.
    """
    from ..course import Course
    from ..downloads import settling

    if bool(file) == last_download:
        raise click.UsageError("Give either FILE or --last-download.")
    course = Course.open(folder)
    with course.locked():
        said = settling.discard(course, file) if file else settling.take_back_last_download(course)
    say("\n".join(said))
    say_next("grade", folder)


@click.command()
@options.course
@click.argument("assignment")
@click.option("--due", metavar="TIME", help="'2027-03-02 17:00', a date for its end, or 'none'.")
@options.timezone
@click.option(
    "--late-penalty",
    metavar="PERCENT",
    type=click.FloatRange(0, 100),
    help="Of full marks, for each day begun. 0 switches it off.",
)
@click.option(
    "--extend", metavar="STUDENT DAYS", type=(str, click.FloatRange(0, 3650)), multiple=True
)
@click.option("--excuse", metavar="STUDENT", multiple=True)
@click.option("--unexcuse", metavar="STUDENT", multiple=True)
@click.option("--void", metavar="EXERCISE", multiple=True, help="Count it for nobody.")
@click.option("--unvoid", metavar="EXERCISE", multiple=True)
def adjust(
    folder: Path, assignment: str, due: str | None, zone: ZoneInfo | None, **changes: Any
) -> None:
    """Set a due date, late penalty, extensions and voids.

    They show in the next export, with no regrading. Without options, this shows what is set.
    """
    from course_utils.running.grade_ids import title_of

    from ..adjustments import STRANGERS, Adjustments, Changes
    from ..course import Course
    from ..downloads.ledger import Ledger
    from ..gradebook import Gradebook
    from ..times import local_text, read_due

    course = Course.open(folder)
    with course.locked(), Gradebook(course.database) as gradebook, gradebook.transaction():
        (assignment,) = gradebook.assignments(assignment)
        students = Ledger.load(course).class_list(gradebook, assignment)
        state = Adjustments.load(course, assignment).with_ids(students)
        cells = [cell for _, cell in gradebook.full_marks(assignment)]
        state.apply(Changes(**changes), students, cells)
        if due:
            gradebook.set_due(assignment, read_due(due, zone))
        deadline = gradebook.due(assignment)
        if state.late_penalty and not deadline:
            raise Problem("A late penalty needs a due date: add --due. Nothing has changed.")
        state.save(course, assignment)
    shown = local_text(deadline, zone) if deadline else "none"
    say(f"{assignment}: due {shown}; late penalty {state.late_penalty:g}% a day.")
    say_list("Extensions", [f"{id}: {n:g} days" for id, n in state.extensions.items()])
    say_list("Excused", state.excused)
    say_list(STRANGERS, sorted(state.students - students.keys()))
    say_list("Void", list(map(title_of, state.void)))
