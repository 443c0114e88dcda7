"""What can be seen in a function without running it. Each remark is simply true."""

import ast
import re
from collections.abc import Iterator

from ..verdict import Note
from .their_code import Site, TheirCode, is_idle

RUN_TOGETHER = re.compile(r"""(["'])\s+\1""")


def unused_in(code: TheirCode) -> Iterator[Note]:
    if not code.main:
        return
    sites = [site for site in code.sites() if site.within is code.main]
    names = [site for site in sites if isinstance(site.node, ast.Name)]
    everywhere = (each for each in ast.walk(code.main) if isinstance(each, ast.Name))  # prints too
    read = {each.id for each in everywhere if isinstance(each.ctx, ast.Load)}
    read |= {site.node.id for site in names if isinstance(site.parent, ast.AugAssign)}
    if idle := [f"`{each.arg}`" for each in code.main.args.args if each.arg not in read]:
        yield Note(f"It never uses {' or '.join(idle)}. Can it be right without?")
    for site in sites:
        match site.node:
            case ast.Expr(ast.BinOp() | ast.Compare() | ast.Subscript() | ast.Name()):
                yield Note("Nothing keeps this value.", code.spot(site.node, site.within))
                return
    for site in names:
        if site.field != "targets" or site.node.id in read or site.node.id[0] == "_":
            continue
        # A function of their own may have been called for what it does, and not for its result.
        if not isinstance(getattr(site.parent.value, "func", None), ast.Name):
            text = f"It works out `{site.node.id}`, and never uses it. Should it?"
            yield Note(text, code.spot(site.node, site.within))
            return


def traps_in(code: TheirCode) -> Iterator[Note]:
    """Python that seldom does what it seems to say."""
    for function in code.functions:
        for default in (d for d in function.args.defaults if isinstance(d, ast.List | ast.Dict)):
            said = "This default is made once, and keeps its items from one call to the next."
            yield Note(said, code.spot(default, function))
    draws = set()
    for site in code.sites():
        if not hasattr(site.node, "lineno"):
            continue
        spot, said = code.spot(site.node, site.within), _trap(site)
        match site.node:
            case ast.Constant(str()) if RUN_TOGETHER.search(code.text(site.node, site.within)):
                said = "Two texts with no comma between them are joined into one."
            case ast.Call(ast.Attribute(attr="choice" | "permutation"), [first, *_]):
                if ast.unparse(first) in draws:
                    said = "This draw knows nothing of the earlier one, so they can share items."
                draws.add(ast.unparse(first))
        if said:
            yield Note(said, spot)


def _trap(site: Site) -> str:
    inside = list(ast.walk(site.node))
    match site.node:
        case ast.Assign([_, _, *_], ast.List() | ast.Dict() | ast.Call()):
            return "This works out one value, and gives it two names. Should they share it?"
        case ast.BinOp(ast.List([ast.List() | ast.BinOp(ast.List()) | ast.Call()]), ast.Mult()):
            return "This repeats one and the same row, so a change to one is a change to all."
        case ast.Compare(ops=[ast.Is() | ast.IsNot()], comparators=[ast.Constant(bool())]):
            return "`is True` and `is False` do not hold for NumPy's Booleans."
        case ast.Assign([ast.Name(name)]) if _is_lost_at_the_next_turn(name, site):
            return (
                f"This gives the name `{name}` a new value until the loop's next turn. What the "
                "loop goes through stays as it was."
            )
        case ast.Assign([ast.Name(name)], ast.Constant()) if site.parent is site.within:
            if name in (each.arg for each in site.within.args.args):
                return f"This replaces `{name}`, whatever value the caller has given."
        case ast.For(target, ast.Name(items)):
            calls = {ast.unparse(each) for each in inside if isinstance(each, ast.Attribute)}
            if calls & {f"{items}.remove", f"{items}.pop"}:
                return (
                    f"This loop takes items out of `{items}` while it goes through it, and so "
                    "skips some."
                )
            if f"{items}.index({ast.unparse(target)})" in ast.unparse(site.node):
                return (
                    "In this loop, `index` finds the first item that is equal, which need not be "
                    "the present one."
                )
        case ast.If(ast.Compare(left, [ast.Lt() | ast.Gt() | ast.LtE() | ast.GtE()], [right])):
            for name in (each.id for each in (left, right) if isinstance(each, ast.Name)):
                if isinstance(site.parent, ast.For) and _is_a_record_never_broken(name, site):
                    return (
                        f"This compares with `{name}`, which keeps its first value through the "
                        "whole loop. Should it?"
                    )
    return ""


def _is_lost_at_the_next_turn(name: str, site: Site) -> bool:
    """As in `for x in xs: x = x + 1`."""
    loop = site.parent
    if not isinstance(loop, ast.For) or ast.unparse(loop.target) != name or site.field != "body":
        return False
    later = loop.body[loop.body.index(site.node) + 1 :]
    return all(map(is_idle, later))


def _is_a_record_never_broken(name: str, site: Site) -> bool:
    """As in `most = 0`, and then `if count > most: best = label`."""
    given = [
        each
        for each in ast.walk(site.within)
        if isinstance(each, ast.Name) and each.id == name and isinstance(each.ctx, ast.Store)
    ]
    starts = re.search(rf"\b{name} = (-?\d+|-?np\.inf|float\(.*\))\n", ast.unparse(site.within))
    keeps = all(isinstance(each, ast.Assign) for each in site.node.body)
    return bool(starts) and len(given) == 1 and keeps
