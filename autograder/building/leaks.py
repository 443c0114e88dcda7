"""What a lesson would give away to students, through its notebook or its public folder."""

import ast
import filecmp
import re
from collections.abc import Iterator
from itertools import accumulate
from pathlib import Path

from course_utils.folders import files_in
from course_utils.loader.lesson import Lesson
from course_utils.running.declarations import parse_cell

from ..answers import answer_key, parsed_body
from .authors import at, master_of, pieces_of_master

SHORTEST = 14  # characters, spaces aside; a shorter answer could turn up anywhere by chance
SECRET_REGION = re.compile(r"BEGIN (SOLUTION|HIDDEN TESTS|MARK SCHEME)")


def leaks(lesson: Lesson, secret: str) -> Iterator[str]:
    for path in (lesson.public, *lesson.public.rglob("*")):
        if path.is_symlink():
            yield f"{path} is a link, which could lead anywhere. Put a copy in its place."
    for path in files_in(lesson.public):
        text = path.read_text(encoding="utf-8-sig", errors="replace")
        if twin := private_twin(lesson, path):
            yield f"{path} is a copy of {twin}, and students get all of public/."
        elif secret in text or SECRET_REGION.search(text):
            yield f"{path} holds the secret or a solution, and students get all of public/."
        else:
            yield from answers_in(lesson, path, text)
            yield from _private_imports(path, text) if path.suffix == ".py" else ()
    # With each write-up blanked out, and every line still in its place.
    given = ("\n" * p.count("\n") if _is_a_write_up(p) else p for p in pieces_of_master(lesson))
    yield from answers_in(lesson, master_of(lesson), "".join(given))


def _is_a_write_up(piece: str) -> bool:
    return "writeup=" in piece.partition("\n")[0]


def private_twin(lesson: Lesson, path: Path) -> Path | None:
    private = (each for each in files_in(lesson.private) if each.stat().st_size)
    return next((each for each in private if filecmp.cmp(each, path, shallow=False)), None)


def answers_in(lesson: Lesson, path: Path, text: str) -> Iterator[str]:
    """Whatever its spaces and comments, and in prose too."""
    lines = text.splitlines()
    versions = [
        list(map(_squeezed, lines)),
        [_squeezed(line.partition(" # ")[0]) for line in lines],
    ]
    for name, answers in answer_key(lesson).items():
        for body in (answers.body, *answers.others):
            bare = ast.unparse(parsed_body(body))
            for wanted in {_squeezed(body), _squeezed(bare)}:
                if len(wanted) >= SHORTEST and (line := _line_of(wanted, versions)):
                    yield at((path, line), f"students would get this answer to {name}.")
                    break
    for piece in filter(_is_a_write_up, pieces_of_master(lesson)):
        wanted = _squeezed(piece.partition("\n")[2])
        if len(wanted) >= 3 * SHORTEST and (line := _line_of(wanted, versions)):
            yield at((path, line), "students would get this model answer to a write-up.")


def _squeezed(text: str) -> str:
    return re.sub(r"""[\s#"'`]""", "", text)


def _line_of(wanted: str, versions: list[list[str]]) -> int | None:
    for lines in versions:
        if (start := "".join(lines).find(wanted)) >= 0:
            return next(n for n, end in enumerate(accumulate(map(len, lines)), 1) if end > start)
    return None


def _private_imports(path: Path, text: str) -> Iterator[str]:
    for line, module in imports_in(text):
        if re.match(r"autograder\b|\.+private\b", module):
            yield at((path, line), f"public/ cannot import {module}, which students do not have.")


def imports_in(code: str) -> Iterator[tuple[int, str]]:
    """Each with its line. `from a import b` gives a.b, and a relative one begins with its dots."""
    for node in ast.walk(parse_cell(code) or ast.Module([], [])):
        if isinstance(node, ast.Import | ast.ImportFrom):
            start = ""
            if isinstance(node, ast.ImportFrom):
                start = "." * node.level + (f"{node.module}." if node.module else "")
            yield from ((node.lineno, start + each.name) for each in node.names)
