"""The labs that a notebook shows: their settings, and all that their pictures rest on."""

import inspect
import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any

from course_utils.folders import files_in
from course_utils.labs import Button, Lab
from course_utils.labs.frame.showing import starting_values
from course_utils.loader.lesson import Lesson
from course_utils.resources import DATA, PACKAGE
from course_utils.show_lab import lab_among

from ..basics.files import fingerprint
from ..basics.problems import Problem
from ..building.authors import running
from ..building.leaks import imports_in
from ..building.stamps import authors_files
from ..verifying.trial_run import labs_shown
from .cells import code_to_run
from .sources import VISITOR, Source

MOST_SETTINGS = 2500  # of one lab's sliders and choices
# A button's draws multiply a lab's pictures, so it gets as many as fit in this number.
MOST_DRAWS, ROOM_FOR_DRAWS = 10, 240
EDITION = 1  # raised when `drawing` or `cells` would make something else of the same lesson
LIBRARIES = "numpy", "matplotlib", "pillow", "contourpy", "pandas", "scikit-learn"
HIDDEN_FROM_LABS = "private/lesson.py", "private/test_"


@dataclass(frozen=True)
class ShownLab:
    """Its pictures are numbered like the entries of an array of its `shape`."""

    name: str  # as `show` is given it
    place: int  # of its cell
    shape: tuple[int, ...]  # how many positions each control has
    start: tuple[int, ...]
    folder: str  # in the site; it ends in a fingerprint

    @property
    def count(self) -> int:
        return math.prod(self.shape)

    def picture(self, number: int) -> str:
        return f"{self.folder}/{number}.webp"


def kind_of(source: Source, name: str) -> type[Lab]:
    return lab_among([source.lesson, *source.lessons.values()], name)


def labs_of(source: Source) -> Iterator[ShownLab]:
    for place in code_to_run(source):
        for _, name, start in labs_shown(source.cells[place].source):
            try:
                with running(source.lesson, (source.path, 1)):
                    kind = kind_of(source, name)
                    values = starting_values(kind, start)
            except Problem as problem:
                raise Problem(f"{source.name}, lab {name}: {problem.message}") from problem
            shape = _shape(source, name, kind)
            first = tuple(
                values[each.name] % size
                if isinstance(each, Button)
                else list(each.values).index(values[each.name])
                for each, size in zip(kind.controls, shape, strict=True)
            )
            stamp = fingerprint([shape, *_behind_lab(source, place, kind)])[:12]
            folder = f"labs/{source.name}/{name.rpartition('.')[2]}-{stamp}"
            yield ShownLab(name, place, shape, first, folder)


def fingerprint_of_outputs(source: Source) -> str:
    """Like the labs', it is the same after an edit to the prose."""
    files = _files_behind(source, source.lessons_needed())
    cells = {source.cells[place]: code for place, code in code_to_run(source).items()}
    run = [(code, cell.is_answer, cell.may_raise) for cell, code in cells.items()]
    return fingerprint([_behind_all(), run, files])


def _shape(source: Source, name: str, kind: type[Lab]) -> tuple[int, ...]:
    sizes = [0 if isinstance(each, Button) else len(each.values) for each in kind.controls]
    settings = math.prod(filter(None, sizes))
    if settings > MOST_SETTINGS:
        raise Problem(
            f"{source.name}, lab {name}: its controls have {settings:,} settings, and the site "
            f"draws at most {MOST_SETTINGS:,} for a lab. Give them fewer values."
        )
    fits = (n for n in range(MOST_DRAWS, 1, -1) if settings * n ** sizes.count(0) <= ROOM_FOR_DRAWS)
    draws = next(fits, 1)
    return tuple(size or draws for size in sizes)


def _behind_lab(source: Source, place: int, kind: type[Lab]) -> Iterator[Any]:
    """Everything that its pictures could depend on, which leaves out the other labs."""
    file = Path(inspect.getfile(kind))
    home = next(each for each in source.lessons.values() if file.is_relative_to(each.public))
    yield _behind_all()
    yield _files_behind(source, [home, *source.lessons_needed()], file)
    for at, code in code_to_run(source).items():
        cell = source.cells[at]
        if (kind.reads and at <= place) or (cell.is_answer and cell.grade_id in kind.uses):
            yield code


def _files_behind(source: Source, lessons: list[Lesson], lab: Path | None = None) -> list[Any]:
    files = {
        path: f"{each.name}/{path.relative_to(each.folder).as_posix()}"
        for each in lessons
        for path in authors_files(each, *HIDDEN_FROM_LABS)
    }
    others = {path for path, at in files.items() if re.search(r"/public/labs/(?!__).*\.py$", at)}
    needed = [path for path in files if path not in others or path == lab]
    for path in needed if lab else ():  # it grows
        imported = _names_imported(path.read_bytes()) if path.suffix == ".py" else set()
        needed += (each for each in others - {*needed} if imported & {each.stem, each.parent.name})
    named = {files[path]: path for path in (needed if lab else files)}
    named |= {place.as_posix(): path for place, path in source.files.items()}
    return sorted((name, fingerprint(path)) for name, path in named.items())


@cache
def _names_imported(content: bytes) -> set[str]:
    modules = (module for _, module in imports_in(content.decode("utf-8-sig", "replace")))
    return {word for module in modules for word in module.split(".")} - {"labs"}


@cache
def _behind_all() -> str:
    code = (path for path in files_in(PACKAGE) if path.suffix == ".py")
    # In a wheel the lessons are inside the package.
    files = [path for path in code if not path.is_relative_to(PACKAGE / "lessons")]
    ours = [fingerprint(path) for path in (*files, *DATA.glob("*.npz"))]
    return fingerprint([EDITION, VISITOR, sorted(ours), *map(version, LIBRARIES)])
