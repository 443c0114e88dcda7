"""What a cell's code defines, found without running it."""

import ast
import re
import warnings
from dataclasses import dataclass
from functools import lru_cache

MAX_CHARACTERS = 200_000  # a longer cell still runs, but is not searched
IPYTHON_LINE = re.compile(r"^([ \t]*)[%!].*$", re.MULTILINE)
Definition = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef


@dataclass(frozen=True)
class Declarations:
    written: frozenset[str] = frozenset()  # functions and classes with a body of their own
    stubs: frozenset[str] = frozenset()  # those that only raise NotImplementedError
    statements: tuple[str, ...] = ()  # imports, definitions and constants: safe to run early
    assigned: frozenset[str] = frozenset()  # names that it gives a value, other than `...` or ""


def declarations(source: str) -> Declarations:
    return _declarations(source) if len(source) <= MAX_CHARACTERS else Declarations()


@lru_cache(maxsize=256)
def _declarations(source: str) -> Declarations:
    tree = parse_cell(source)
    if tree is None:
        return Declarations(frozenset(re.findall(r"^def +(\w+)", source, re.MULTILINE)))
    lines, written, stubs, statements = source.split("\n"), set(), set(), []
    for node in tree.body:
        if isinstance(node, Definition) and _is_stub(node):
            stubs.add(node.name)
            continue
        match node:
            case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
                written.add(name)
            case ast.Assign(targets=[ast.Name(id=name)], value=ast.Lambda()):
                written.add(name)
            case ast.Import() | ast.ImportFrom():
                pass
            case ast.Assign(targets=[ast.Name()]) if not any(
                isinstance(part, ast.Call) for part in ast.walk(node)
            ):
                pass
            case _:
                continue
        first = min(part.lineno for part in [node, *getattr(node, "decorator_list", [])])
        text = "\n".join(lines[first - 1 : node.end_lineno])
        statements.append(ast.unparse(node) if isinstance(node, ast.Import) else text)
    assigned = frozenset(
        node.targets[0].id
        for node in tree.body
        if isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Name)
        if not (isinstance(node.value, ast.Constant) and node.value.value in (..., ""))
    )
    return Declarations(frozenset(written), frozenset(stubs - written), tuple(statements), assigned)


def shows_no_value(source: str) -> bool:
    """Jupyter shows that of an expression which ends a cell."""
    tree = parse_cell(source) if len(source) <= MAX_CHARACTERS else None
    return tree is not None and not any(isinstance(last, ast.Expr) for last in tree.body[-1:])


@lru_cache(maxsize=64)
def parse_cell(source: str) -> ast.Module | None:
    """Without its magics and shell commands. None if it is not Python even then."""
    return _parse(source) or _parse(IPYTHON_LINE.sub(r"\1pass", source))


def _parse(source: str) -> ast.Module | None:
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def _is_stub(definition: Definition) -> bool:
    match definition.body:
        case [ast.Raise(exc=raised)] | [ast.Expr(ast.Constant()), ast.Raise(exc=raised)] if raised:
            return ast.unparse(raised).startswith("NotImplementedError")
    return False
