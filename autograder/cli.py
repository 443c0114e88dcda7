"""The `autograder` command. Each subcommand imports its work when it runs, so all start quickly."""

import io
import os
import sqlite3
import sys
from typing import Any

import click

from course_utils.slow_imports import skip_slow_imports
from course_utils.version import version_option

from .basics.problems import Problem
from .commands import decide, give_back, grading, hand_out, hub, lessons, site


class _WithoutTracebacks(click.Group):
    """A full disk or a read-only file is the instructor's to put right, like any Problem."""

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except sqlite3.DatabaseError as error:
            raise Problem(f"The gradebook cannot be used: {error}.") from error
        except BrokenPipeError:
            raise
        except OSError as error:
            where = f"Cannot use {error.filename}" if error.filename else "Cannot go on"
            raise Problem(f"{where}: {error.strerror or error}.") from error
        except UnicodeEncodeError as error:
            raise Problem(f"The name {error.object!a} needs a UTF-8 locale. Set LANG.") from error
        except MemoryError as error:
            raise Problem("Cannot go on: memory has run out. Is `ulimit -v` set?") from error


@click.group(
    cls=_WithoutTracebacks,
    commands=[
        hand_out.init,
        lessons.new_lesson,
        lessons.verify,
        lessons.upgrade,
        hand_out.release,
        hand_out.bundle,
        hand_out.gradescope,
        hub.hub,
        site.site,
        hand_out.demo,
        grading.grade,
        decide.assign,
        decide.discard,
        decide.adjust,
        decide.mark,
        decide.accept,
        give_back.sheet,
        give_back.export,
        give_back.feedback,
        give_back.report,
    ],
)
@version_option
def main() -> None:
    """Hand out, grade and report on Holdout's lessons, in an nbgrader course."""
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # the workers already fill every core
    skip_slow_imports()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
