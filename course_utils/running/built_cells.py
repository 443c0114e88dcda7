"""The cells that our build makes, known by what it wrote in their metadata.

A test cell has {"lesson": ..., "exercise": ...}. A cell that only shows something has
{"demonstration": its text}, and marking may leave it out for as long as it has that text.
An answer that is one value, named like its cell, has {"value": true}.
The cell that a bundle puts first has {"installing": its text}, and is no part of a hand-in.
"""

import hashlib
import re
from dataclasses import replace
from functools import lru_cache

from ..loader.finding import Lessons, NotInstalled
from .grade_ids import title_of
from .notebook_file import Cell, Notebook

INSTALLING, VALUE = "installing", "value"
OUR_TEST_LINES = re.compile(
    r"^(check\((\w+|\"quiz_\w+\")\)|from autograder\.hidden .*|hidden_test\(.*|\s*#.*)$",
    re.MULTILINE,
)


def exercise_tested(cell: Cell) -> str | None:
    """A copy of our cell keeps its metadata, even if someone has typed another test into it."""
    if not (cell.is_test and (name := cell.built.get("exercise"))):
        return None
    return name if f"check({name})" in cell.source or f'check("{name}")' in cell.source else None


def is_a_value(cell: Cell) -> bool:
    return cell.is_answer and VALUE in cell.built


def lesson_tested(cell: Cell) -> str:
    return str(cell.built.get("lesson"))


def is_demonstration(cell: Cell) -> bool:
    return cell.built.get("demonstration") == cell.source


def is_installing(cell: Cell) -> bool:
    return cell.built.get(INSTALLING) == cell.source


def instructors_code(cell: Cell) -> str:
    """What is run of a cell. Our own tests are done from outside, which leaves what was added."""
    return _without_our_lines(cell.source) if exercise_tested(cell) else cell.source


@lru_cache(maxsize=256)
def _without_our_lines(source: str) -> str:
    return OUR_TEST_LINES.sub("", source)


def lessons_of(notebook: Notebook, lessons: Lessons) -> Lessons:
    """Those of the lessons that it needs. Cells may have been copied from several."""
    names = [lesson_tested(cell) for cell in notebook.cells if exercise_tested(cell)]
    for name in set(names) - lessons.keys():
        raise NotInstalled(name)
    return {name: lessons[name] for name in [notebook.lesson, *names] if name in lessons}


def with_metadata(notebook: Notebook, lessons: Lessons) -> Notebook:
    """Supplies it to the notebooks of format 1, which had none, and to a test typed by hand."""
    is_format_1 = not any(cell.built for cell in notebook.cells if not is_installing(cell))
    in_order = sorted(lessons.values(), key=lambda lesson: lesson.name != notebook.lesson)

    def supplied(cell: Cell) -> Cell:
        name = title_of(cell.grade_id)
        if cell.is_test and not exercise_tested(cell) and f"check({name})" in cell.source:
            for lesson in (each for each in in_order if each.has(name)):
                return replace(cell, built={"lesson": lesson.name, "exercise": name})
        if is_format_1 and cell.id == content_id(cell.source):
            return replace(cell, built={"demonstration": cell.source})
        return cell

    return replace(notebook, cells=list(map(supplied, notebook.cells)))


def content_id(source: str) -> str:
    """The id that the build gives a cell."""
    return hashlib.sha256(source.encode()).hexdigest()[:8]
