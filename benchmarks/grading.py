"""`autograder grade` beside `nbgrader autograde` with its default settings."""

from pathlib import Path

from autograder.course.folder import STEPS_FILE
from course_utils.loader.finding import installed
from tests.helpers import scores

from .classes import new_course, with_class
from .timing import command, header, row

CLASS, SAMPLE = 200, 20


def nbgrader(new: Path, lesson: str, students: int) -> tuple[float, Path]:
    folder = with_class(new, lesson, students, "theirs")
    (folder / STEPS_FILE).unlink()
    return command("nbgrader", "autograde", lesson, cwd=folder), folder


def run() -> None:
    """nbgrader grades all of 03_l2. For the other lessons its time is scaled up from a sample."""
    header(f"{CLASS} hand-ins of", "Holdout", "nbgrader", "Lead", "Same marks")
    with new_course() as new:
        start_up = command("nbgrader", "autograde", "--help")
        for lesson in (name for name, each in installed().items() if each.exercises):
            folder, graded = with_class(new, lesson, CLASS), CLASS if lesson == "03_l2" else SAMPLE
            ours = command("autograder", "grade", folder)
            measured, their_folder = nbgrader(new, lesson, graded)
            theirs = start_up + (measured - start_up) * CLASS / graded
            our_marks, their_marks = scores(folder, lesson), scores(their_folder, lesson)
            same = sum(our_marks[student] == marks for student, marks in their_marks.items())
            about = "" if graded == CLASS else "about "
            row(
                lesson,
                f"{ours:.1f} s",
                f"{about}{theirs:.0f} s",
                f"{theirs / ours:.0f}×",
                f"{same} of {graded}",
            )
