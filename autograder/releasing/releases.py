"""Turns a course's source notebooks into released ones without losing anything."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from course_utils.folders import files_in

from ..basics.files import fingerprint, fingerprint_of_folder
from ..basics.problems import Problem, say
from ..course.folder import CONFIG_FILE, Course
from ..store.gradebook import Gradebook
from ..store.records import Released
from ..store.table import Table
from . import release_checks


def sources(course: Course, *chosen: str) -> list[str]:
    """The names of the assignments in source/ and lessons/: all, or just the chosen ones."""
    found = {path.parent.name for path in course.folder("source", "").glob("[!.]*/*.ipynb")}
    names = sorted({*found, *course.own_lessons()})
    for name in set(chosen) - set(names):
        raise Problem(f"There is no assignment {name!r}. There are: {', '.join(names)}.")
    return list(dict.fromkeys(chosen)) or names


def release_edits(course: Course, names: list[str]) -> list[str]:
    """Releases those whose source or release is not as we last left it, and returns them."""
    for name, lesson in course.own_lessons().items():
        if name in names:
            from .own_lessons import build  # only then, since it imports NumPy

            build(course, lesson)
    due = [name for name in names if is_edited(course, name)]
    for name in due:
        release(course, name)
    return due


def is_edited(course: Course, name: str) -> bool:
    return _last_release(course, name) != _as_it_stands(course, name)


def release(course: Course, name: str, rehearse: bool = True) -> None:
    """`nbgrader generate_assignment`, tried on copies first. The caller holds the course's lock."""
    from .generating import generate  # only now, since it imports nbgrader

    if not course.database.exists() and files_in(course.own_folder("attempts")):
        course.require_gradebook()
    strays = release_checks.before(course, name)
    with TemporaryDirectory(dir=course.own_folder("")) as trial:
        if rehearse:
            copy = _copy_of_gradebook(course, trial)
            release_checks.after(
                course, name, generate(course, name, Path(trial, "rehearsal"), copy, strays)
            )
        made = generate(course, name, Path(trial, "release"), course.database, strays, not rehearse)
        released, last = course.folder("release", name), _last_release(course, name)
        if released.exists() and fingerprint_of_folder(released) in (
            last and last.release,
            fingerprint_of_folder(made),
        ):
            released.rename(Path(trial, "old"))
        if aside := course.set_aside(released):
            say(f"{released} was not as Holdout left it, and has been moved to {aside}")
        shutil.move(made, released)
    with Gradebook(course.database) as gradebook:
        Table(gradebook.db, Released, 1).put(_as_it_stands(course, name))
    say(f"Released {name}.")


def _as_it_stands(course: Course, name: str) -> Released:
    source, release = (
        fingerprint_of_folder(course.folder(step, name)) for step in ("source", "release")
    )
    around = [
        course.home / CONFIG_FILE,
        *sorted(course.folder("source", "").glob("*.ipynb")),
    ]  # headers
    return Released(name, fingerprint([source, *map(fingerprint, around)]), release)


def ever_released(course: Course) -> set[str]:
    """Read from a copy, so that an earlier term's gradebook stays just as it is."""
    if not course.database.exists():
        return set()
    with TemporaryDirectory() as folder, Gradebook(_copy_of_gradebook(course, folder)) as copy:
        return {*copy.assignments(), *(each.assignment for each in Table(copy.db, Released, 1))}


def _copy_of_gradebook(course: Course, folder: str) -> Path:
    copy = Path(folder, "gradebook.db")
    if course.database.exists():
        with (
            closing(sqlite3.connect(course.database)) as real,
            closing(sqlite3.connect(copy)) as db,
        ):
            real.backup(db)
    return copy


def note_as_released(course: Course, names: set[str]) -> None:
    """So that `init` does not take them for new."""
    with Gradebook(course.database) as gradebook:
        table = Table(gradebook.db, Released, 1)
        for name in names:
            table.put(table.get(name) or Released(name, "", ""))


def _last_release(course: Course, name: str) -> Released | None:
    if not course.database.exists():
        return None
    with Gradebook(course.database) as gradebook:
        is_known = name in gradebook.assignments()
        return Table(gradebook.db, Released, 1).get(name) if is_known else None
