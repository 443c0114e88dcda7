"""Changes to where a statement stands, or to what becomes of its value."""

import ast
from collections.abc import Iterator
from typing import Any

from .patterns import filled, like, parsed
from .their_code import Change, Site, is_idle

INDENT = "How often does this line run, and when? Look at its indentation."
MUTATORS = {"append", "extend", "insert", "add", "update", "pop", "remove", "sort", "shuffle"}
Loop = ast.For | ast.While
Moved = Iterator[tuple[Site, str, tuple[Change, ...]]]


def moved_statements(site: Site) -> Moved:
    node, at = site.node, site.index
    if not isinstance(node, ast.stmt) or at is None:
        return
    block = getattr(site.parent, site.field)

    def becoming(*new: Any, span: int = 1) -> tuple[Change, ...]:
        return ((site.parent, site.field, None, [*block[:at], *new, *block[at + span :]]),)

    def inside(statement: Any) -> Site:
        return Site(statement, node, "body", None, site.within)

    def beneath(statement: ast.stmt) -> Site:
        return Site(statement, site.parent, site.field, at + 1, site.within)

    following = block[at + 1] if at + 1 < len(block) else None
    if isinstance(node, Loop | ast.If):
        body = [each for each in node.body if not is_idle(each)]
        for count in range(1, min(len(body), 4)):
            rest = [each for each in node.body if each not in body[-count:]]
            yield inside(body[-count]), INDENT, becoming(like(node, body=rest), *body[-count:])
        for first in body[:2] if isinstance(node, Loop) and body[1:] else ():
            rest = [each for each in node.body if each is not first]
            yield inside(first), INDENT, becoming(first, like(node, body=rest))
        if following:
            yield (
                beneath(following),
                INDENT,
                becoming(like(node, body=[*node.body, following]), span=2),
            )
    loop = next((each for each in block[at + 1 :] if isinstance(each, Loop)), None)
    if loop and isinstance(node, ast.Assign):
        (tick, *body), between = loop.body, block[at + 1 : block.index(loop)]
        moved = like(loop, body=[tick, node, *body])
        yield site, INDENT, becoming(*between, moved, span=len(between) + 2)
    if isinstance(node, ast.If) and not node.orelse and isinstance(following, ast.If):
        question = (
            "This is tried even if the test above it was true, and so is its `else`. Is that meant?"
        )
        yield beneath(following), question, becoming(like(node, orelse=[following]), span=2)
    if following and not isinstance(following, ast.Return):
        question = "Should this happen before the next step, or after it?"
        place = beneath(following) if isinstance(node, Loop | ast.If) else site
        yield place, question, becoming(following, node, span=2)

    match node:
        case ast.If(orelse=[ast.If() as second]):
            question = "This is tried only if the test above it was false. Can both be true?"
            yield inside(second), question, becoming(like(node, orelse=[]), second)
        case ast.If(body=body, orelse=[]):
            yield site, "Should this depend on a test at all?", becoming(*body)
        case ast.If(body=body, orelse=other):
            question = "Which branch is for which case?"
            yield site, question, becoming(like(node, body=other, orelse=body))
        case ast.Break() | ast.Continue():
            other_jump = ast.Continue() if isinstance(node, ast.Break) else ast.Break()
            question = "Should this leave the loop, or go on to its next turn?"
            yield site, question, becoming(ast.copy_location(other_jump, node))
        case ast.Expr(value) if getattr(
            getattr(value, "func", None), "attr", ""
        ) not in MUTATORS or (ast.unparse(value).startswith("np.")):
            question = "This works out a new value, and nothing keeps it. Where should it go?"
            for name in {n.id: n for n in ast.walk(value) if isinstance(n, ast.Name)}.values():
                yield site, question, becoming(filled("_a = _b", {"_a": name, "_b": value}))
            yield site, question, becoming(filled("return _a", {"_a": value}))
        case ast.Assign([ast.Name()], ast.Call() as call):
            question = "What does this call return? Some change their object, and return nothing."
            yield site, question, becoming(ast.copy_location(ast.Expr(call), node))


def dropped_statement(site: Site) -> Moved:
    if isinstance(site.node, ast.stmt) and not isinstance(site.node, ast.Return | ast.FunctionDef):
        change = site.parent, site.field, site.index, parsed("pass")
        yield site, "What does this step do to the result? Is it needed?", (change,)
