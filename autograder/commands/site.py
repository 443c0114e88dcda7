"""The course as a static site."""

from pathlib import Path

import click

from ..basics.problems import say, say_list


@click.command()
@click.argument(
    "folder", metavar="[COURSE]", required=False, type=click.Path(file_okay=False, path_type=Path)
)
@click.option(
    "-o",
    "--output",
    metavar="DIR",
    required=True,
    type=click.Path(file_okay=False, path_type=Path),
    help="A new folder, or the site to bring up to date.",
)
@click.option(
    "--lesson",
    "chosen",
    metavar="NAME",
    multiple=True,
    help="A lesson to include. Repeat it for more.  [default: all]",
)
@click.option("--jobs", type=click.IntRange(1), help="How many at once.  [default: every core]")
def site(folder: Path | None, output: Path, chosen: tuple[str, ...], jobs: int | None) -> None:
    """Make the lessons into web pages, with labs that need no Python.

    With COURSE, they are that course's lessons, as they were last released.
    """
    from ..course.folder import Course
    from ..site import sources
    from ..site.build import build

    if folder:
        course = Course.at(folder)
        with course.locked():
            lessons = sources.sources_of(course, chosen)
            edited = [each.name for each in lessons if sources.has_unreleased_edits(course, each)]
        say_list(
            f"The text is as last released. `{course.command('release')}` brings in edits to",
            edited,
        )
    else:
        lessons = sources.holdouts_sources(chosen)

    drawn, kept = build(lessons, output, jobs, is_for_a_class=bool(folder))
    say(f"Wrote {output}, with {', '.join(each.name for each in lessons)}.")
    say(f"Drew {drawn:,} pictures; {kept:,} had not changed. Open {output / 'index.html'}.")
