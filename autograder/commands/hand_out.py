"""Making a course, and getting its lessons to students."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click

from ..basics.problems import say, say_list
from . import options

if TYPE_CHECKING:
    from ..term.term import Term


@contextmanager
def released(folder: Path, chosen: Sequence[str]) -> "Iterator[tuple[Term, list[str]]]":
    """The term, once the edits to these assignments, or to all, have been released."""
    from ..course.folder import Course
    from ..releasing import releases
    from ..term.session import open_term, present_marks

    course = Course.at(folder)
    with course.locked():
        names = releases.sources(course, *chosen)
        is_edited = releases.release_edits(course, names)
        with open_term(course) as term:
            if is_edited:
                present_marks(term)
            yield term, names


@click.command()
@options.course
@click.option(
    "--from",
    "old",
    metavar="OLD",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="An earlier term's course: take its lessons and settings, and none of its students.",
)
@click.option(
    "--lesson", "again", metavar="NAME", multiple=True, help="Bring back one that was deleted."
)
def init(folder: Path, old: Path | None, again: tuple[str, ...]) -> None:
    """Make an nbgrader course of all the lessons."""
    from ..course.folder import Course
    from ..releasing import new_course

    if old:
        problems = new_course.init_from(folder, Course.at(old))
        say(f"{folder} has the lessons of {old}, a new secret, and no students or due dates.")
        say_list("Not released", problems)
    if added := new_course.init(folder, again):
        say(f"Added to {folder}: {', '.join(added)}.")
    elif not old:
        say(f"No lesson is new to {folder}. `--lesson NAME` brings back one that was deleted.")
    say(f"Next: {Course.at(folder).command('bundle', '-o', 'lessons.zip')}")


@click.command()
@options.course
@options.assignments
def release(folder: Path, chosen: tuple[str, ...]) -> None:
    """Release what you have changed in source/ and lessons/.

    `bundle` and `grade` do this by themselves.
    """
    with released(folder, chosen):
        say("The release is up to date.")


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
@click.option(
    "--address",
    metavar="URL",
    default="",
    callback=options.web_address,
    help="Where you will put this zip. Notebooks install it from there if it is missing.",
)
def bundle(folder: Path, output: Path, chosen: tuple[str, ...], address: str) -> None:
    """Make the zip that students get."""
    from ..handing_out.bundle import make_bundle

    with released(folder, chosen) as (term, names):
        content, left_out = make_bundle(term, names, output.name, address)
        term.write({output: content}, mode=0o666)
    say(f"Wrote {output}, with {', '.join(names)}. Students unpack it and run `python3 start.py`.")
    say_list("Left out, being neither a notebook nor data", left_out)


@click.command()
@options.course
@click.argument("assignment")
@options.output
@options.unconfined
def gradescope(folder: Path, assignment: str, output: Path, unconfined: bool) -> None:
    """Make Gradescope's autograder zip for one lesson."""
    from ..course import settings
    from ..handing_out.gradescope import make_autograder

    with released(folder, [assignment]) as (term, _):
        if refusal := settings.refusal(term.course):
            raise click.ClickException(refusal)
        secret = term.course.secret()
        content = make_autograder(term.assignment(assignment), secret, not unconfined)
        term.write({output: content}, mode=0o600)
    say(f"Wrote {output}. It holds the answers: upload it to Gradescope, and nowhere else.")


@click.command()
@options.course
@click.option(
    "--from",
    "old",
    metavar="COURSE",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="Try the lessons and settings of this course, which stays as it is.",
)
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
def demo(folder: Path, old: Path | None, students: int, chosen: tuple[str, ...]) -> None:
    """Make a course with a made-up class, to try everything on."""
    from ..course.folder import CONFIG_FILE, Course
    from ..demo.made_up_class import make_class, require_made_up

    if (folder / CONFIG_FILE).exists() and not old:
        require_made_up(Course.at(folder))
    else:
        from ..releasing import new_course

        if old:
            say_list("Not released", new_course.init_from(folder, Course.at(old)))
        new_course.init(folder)
    course = Course.at(folder)
    course.require_gradebook()
    with course.locked():
        make_class(course, list(chosen), students)
    say(f"{students} made-up students have handed in {', '.join(chosen)}.")
    say(f"Next: {course.command('grade')}")
