"""Turns a course's source notebooks into released ones without losing anything."""

import logging
import re
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from course_utils.folders import files_in
from course_utils.running.notebook_file import Unreadable, read_notebook

from .course import Course, load_config
from .gradebook import Gradebook
from .problems import Problem, say


def sources(course: Course) -> list[str]:
    """The names of the assignments in source/."""
    return sorted({path.parent.name for path in course.folder("source", "").glob("*/*.ipynb")})


def known(course: Course, name: str) -> str:
    if name not in sources(course):
        raise Problem(f"There is no assignment {name!r}. There are: {', '.join(sources(course))}.")
    return name


def edited(course: Course, names: list[str]) -> list[str]:
    """Those whose source is newer than their release."""

    def newest(step: str, name: str) -> int:
        return max((p.stat().st_mtime_ns for p in files_in(course.folder(step, name))), default=0)

    return [name for name in names if newest("source", name) > newest("release", name)]


def release_edits(course: Course, names: list[str]) -> list[str]:
    """Returns those that needed it. A new gradebook needs them all."""
    due = edited(course, names) if course.database.exists() else names
    for name in due:
        release(course, name)
    return due


def release(course: Course, name: str, rehearse: bool = True) -> None:
    """`nbgrader generate_assignment`, tried on copies first. The caller holds the course's lock."""
    _refuse_new_cells_after_hand_ins(course, known(course, name))
    with TemporaryDirectory(dir=course.own_folder("")) as trial:
        if rehearse and course.database.exists():
            copy = Path(trial, "gradebook.db")
            with (
                closing(sqlite3.connect(course.database)) as real,
                closing(sqlite3.connect(copy)) as db,
            ):
                real.backup(db)
            _generate(course, name, Path(trial, "rehearsal"), copy)
        made = _generate(course, name, Path(trial, "release"), course.database)
        released = course.folder("release", name)
        released.parent.mkdir(parents=True, exist_ok=True)
        if released.exists():
            released.rename(Path(trial, "old"))
        shutil.move(made, released)
    say(f"Released {name}.")


def _generate(course: Course, name: str, into: Path, database: Path) -> Path:
    from nbgrader.converters import GenerateAssignment
    from nbgrader.coursedir import CourseDirectory

    config = load_config(course.home)
    config.CourseDirectory.update(
        root=str(course.root),
        assignment_id=name,
        release_directory=str(into.relative_to(course.root)),
        db_url=f"sqlite:///{database}",
    )
    errors: list[str] = []
    log: Any = logging.Logger("nbgrader", logging.ERROR)
    log.handle = lambda record: errors.append(record.getMessage().strip().splitlines()[-1])
    directory = CourseDirectory(config=config)
    try:
        GenerateAssignment(coursedir=directory, config=config, log=log, force=True).start()
    except Exception as error:
        cause = next((line for line in errors if re.match(r"[\w.]+: ", line)), error)
        raise Problem(f"{name} was not released, and nothing has changed: {cause}") from error
    return Path(directory.format_path(directory.release_directory, ".", name))


def _refuse_new_cells_after_hand_ins(course: Course, name: str) -> None:
    if not course.database.exists():
        return
    with Gradebook(course.database) as gradebook:
        if name not in gradebook.assignments() or not gradebook.submissions(name):
            return
        before = set(gradebook.sources(name))
    now = set()
    for path in course.folder("source", name).glob("*.ipynb"):
        try:
            now |= {
                (path.stem, cell.grade_id) for cell in read_notebook(path).cells if cell.grade_id
            }
        except Unreadable as cause:
            raise Problem(f"{path} {cause}. Nothing has changed.") from cause
    if changes := [
        f"{'added' if key in now else 'removed'} {key[1]}" for key in sorted(now ^ before)
    ]:
        raise Problem(
            f"{name} has hand-ins, so nbgrader cannot take added or removed cells "
            f"({', '.join(changes)}). Nothing has changed. Undo that in the source notebook: a "
            "question can be dropped with `autograder adjust --void`, or set as a new assignment."
        )
