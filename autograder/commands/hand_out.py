"""Making a course, and getting its lessons to students."""

from pathlib import Path

import click

from ..problems import say, say_list, say_next
from . import options


@click.command()
@options.course
def init(folder: Path) -> None:
    """Make an nbgrader course of all the lessons."""
    from .. import new_course

    added = new_course.init(folder)
    say(f"Added to {folder}: {', '.join(added)}." if added else f"{folder} has every lesson.")
    say_next("bundle", folder, "-o", "lessons.zip")


@click.command()
@options.course
@options.assignment
def release(folder: Path, assignment: str | None) -> None:
    """Release what you have changed in source/.

    `bundle` and `grade` do this by themselves.
    """
    from .. import releasing
    from ..course import Course

    course = Course.at(folder)
    with course.locked():
        if assignment:
            releasing.release(course, assignment)
        elif not releasing.release_edits(course, releasing.sources(course)):
            say("Nothing has changed since the last release.")


@click.command()
@options.course
@options.output
@click.option(
    "--assignment",
    "--lesson",
    "chosen",
    metavar="NAME",
    multiple=True,
    help="A lesson to include. Repeat it for more.  [default: all]",
)
def bundle(folder: Path, output: Path, chosen: tuple[str, ...]) -> None:
    """Make the zip that students get."""
    from .. import releasing
    from ..course import Course
    from ..handing_out.bundle import write_bundle

    course = Course.open(folder)
    names = list(chosen) or releasing.sources(course)
    with course.locked():
        releasing.release_edits(course, [releasing.known(course, name) for name in names])
        left_out = write_bundle(course, names, output)
    say(f"Wrote {output}, with {', '.join(names)}. Students unpack it and run `python3 start.py`.")
    say_list("Left out, being neither a notebook nor data", left_out)


@click.command()
@options.course
@click.argument("assignment")
@options.output
@options.unconfined
def gradescope(folder: Path, assignment: str, output: Path, unconfined: bool) -> None:
    """Make Gradescope's autograder zip for one lesson."""
    from .. import releasing
    from ..course import Course
    from ..handing_out.gradescope import write_autograder

    course = Course.open(folder)
    with course.locked():
        releasing.release_edits(course, [releasing.known(course, assignment)])
        write_autograder(course, assignment, output, confined=not unconfined)
    say(f"Wrote {output}. It holds the answers: upload it to Gradescope, and nowhere else.")


@click.command()
@options.course
@click.option("--students", default=40, show_default=True, type=click.IntRange(1, 9999))
@click.option(
    "--assignment",
    "chosen",
    metavar="NAME",
    multiple=True,
    default=["03_l2", "04_dropout"],
    show_default=True,
    help="A lesson that they hand in. Repeat it for more.",
)
def demo(folder: Path, students: int, chosen: tuple[str, ...]) -> None:
    """Make a made-up class to try everything on."""
    from ..course import CONFIG_FILE, Course
    from ..demo.made_up_class import make_class

    if not (folder / CONFIG_FILE).exists():
        from .. import new_course

        new_course.init(folder)
    course = Course.open(folder)
    with course.locked():
        make_class(course, list(chosen), students)
    say(f"{students} made-up students have handed in {', '.join(chosen)}.")
    say_next("grade", folder)
