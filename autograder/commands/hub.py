"""The course on JupyterHub."""

import os
import shlex
import sys
from pathlib import Path

import click

from ..basics.problems import say
from . import options


@click.command()
@options.course
@click.argument("place", metavar="FOLDER", type=click.Path(file_okay=False, path_type=Path))
@click.option("--students", metavar="GROUP", required=True, help="The Unix group that they are in.")
def hub(folder: Path, place: Path, students: str) -> None:
    """Set up JupyterHub for a course, in FOLDER.

    Run it as root, and again after a lesson has changed. The course's owner is the instructor.
    """
    if sys.platform != "linux" or os.geteuid() != 0:
        raise click.ClickException("A hub is set up by root, on Linux.")
    from ..course.folder import Course
    from ..hub.setting_up import set_up

    made = set_up(place, Course.at(folder), students)
    start = shlex.join([f"{sys.prefix}/bin/jupyterhub", "-f", str(made.config_file)])
    say(f"The hub is ready for {made.instructor}, and the group {students}.")
    say(f"Next: {start}")
