"""Which of a student's cells a test or an answer rests on, found without running anything."""

import ast
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from ..exercises.personal import STUDENT
from .assembly import Assembly, Placed
from .built_cells import exercise_tested, instructors_code, is_a_value, is_demonstration
from .declarations import MAX_CHARACTERS, Definition, parse_cell

MAGIC = re.compile(r"^[ \t]*%.*$", re.MULTILINE)
ANY_NAME = "*"


class _Statement(NamedTuple):
    gives: set[str]  # the names that it gives a value, or may change
    uses: set[str]


def needed_by(assembly: Assembly, placed: Placed) -> list[Placed]:
    """The written cells that give or change a name which it uses, however indirectly."""
    roots = {placed, assembly.answer_to(placed) or placed}
    if exercise_tested(placed.cell):  # which may draw from it
        above = assembly.cells[: assembly.cells.index(placed)]
        roots |= {each for each in above if each.cell.grade_id == STUDENT and is_a_value(each.cell)}
    needed = roots | {each for each, _ in _reached(assembly, roots)}
    return [each for each in assembly.cells if each in needed and each.is_written]


def names_behind(assembly: Assembly, placed: Placed) -> set[str]:
    """Those that its code uses, however indirectly."""
    return {name for _, line in _reached(assembly, {placed}) for name in line.uses}


def _reached(assembly: Assembly, roots: set[Placed]) -> Iterator[tuple[Placed, _Statement]]:
    code = (each for each in assembly.cells if each.cell.kind == "code")
    rest = [(each, line) for each in code for line in _statements(instructors_code(each.cell))]
    used = {ANY_NAME}
    while reached := [(each, line) for each, line in rest if each in roots or line.gives & used]:
        rest = [(each, line) for each, line in rest if not (each in roots or line.gives & used)]
        used.update(*(line.uses for _, line in reached))
        yield from reached


def idle_demonstrations(code: list[Placed]) -> set[Placed]:
    """All of them, unless the other cells use a name that one of them gives."""
    shown = {each for each in code if is_demonstration(each.cell)}
    given = {
        name for each in shown for line in _statements(each.cell.source) for name in line.gives
    }
    others = (instructors_code(each.cell) for each in code if given and each not in shown)
    is_needed = any(line.uses & given for source in others for line in _statements(source))
    return set() if is_needed else shown


@lru_cache(maxsize=512)
def _statements(source: str) -> list[_Statement]:
    tree = parse_cell(source) if len(source) <= MAX_CHARACTERS else None
    unread = "\n".join(MAGIC.findall(source)) if tree else source
    words = set(re.findall(r"\w+", unread))
    found = [_Statement(words | {ANY_NAME} if "%run" in unread else words, words)] if words else []
    return found + [_names_in(statement) for statement in (tree.body if tree else [])]


def _names_in(statement: ast.stmt) -> _Statement:
    stored, loaded, changed = set[str](), set[str](), set[str]()
    for node in ast.walk(statement):
        match node:
            case ast.Name(id=name):
                (loaded if isinstance(node.ctx, ast.Load) else stored).add(name)
            case ast.arg(arg=name) | ast.FunctionDef(name=name) | ast.ClassDef(name=name):
                stored.add(name)
            case ast.alias():
                stored.add(node.asname or node.name.partition(".")[0])
            case (
                ast.Expr(ast.Call(ast.Attribute(owner)))
                | ast.Attribute(owner, ctx=ast.Store())
                | ast.Subscript(owner, ctx=ast.Store())
            ):
                changed.update(each.id for each in ast.walk(owner) if isinstance(each, ast.Name))
    if not isinstance(statement, Definition):
        return _Statement(stored | changed, loaded)
    has_globals = any(isinstance(node, ast.Global) for node in statement.body)
    if isinstance(statement, ast.FunctionDef) and not has_globals:
        defaults = {n.id for n in ast.walk(statement.args) if isinstance(n, ast.Name)}
        loaded = loaded - stored | defaults
    return _Statement({statement.name}, loaded)
