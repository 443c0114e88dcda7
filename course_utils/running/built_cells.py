"""How the cells that our build makes are told from an instructor's or a student's."""

import hashlib
import re
from functools import lru_cache

from ..exercises.cases import catalogue
from .grade_ids import title_of
from .notebook_file import Cell

OUR_TEST_LINES = re.compile(
    r"^(check\(\w+\)|from autograder\.hidden .*|hidden_test\(.*|\s*#.*)$", re.MULTILINE
)


def content_id(source: str) -> str:
    """The id that the build gives a cell, which later shows that nobody has edited it."""
    return hashlib.sha256(source.encode()).hexdigest()[:8]


def exercise_tested(cell: Cell) -> str | None:
    if not cell.is_test:
        return None
    name = title_of(cell.grade_id)
    return name if name in catalogue() and f"check({name})" in cell.source else None


def instructors_code(cell: Cell) -> str:
    """What is run of a cell. Our own tests are done from outside, which leaves what was added."""
    return _without_our_lines(cell.source) if exercise_tested(cell) else cell.source


@lru_cache(maxsize=256)
def _without_our_lines(source: str) -> str:
    return OUR_TEST_LINES.sub("", source)
