"""Small changes to a student's code, the likeliest first, each with a question about its place."""

import ast
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import combinations, pairwise
from typing import Any

from . import slips
from .patterns import filled, in_context, like, matched, parsed
from .statement_edits import MUTATORS, dropped_statement, moved_statements
from .their_code import Change, Site, TheirCode

OPERATORS: dict[type, tuple[type, ...]] = {
    **{ast.Add: (ast.Sub, ast.Mult), ast.Sub: (ast.Add,), ast.Mult: (ast.Div, ast.Add)},
    **{ast.Div: (ast.Mult,), ast.BitAnd: (ast.BitOr,), ast.BitOr: (ast.BitAnd,)},
    **{ast.And: (ast.Or,), ast.Or: (ast.And,), ast.Eq: (ast.NotEq, ast.GtE, ast.LtE)},
    **{ast.NotEq: (ast.Eq,), ast.In: (ast.NotIn,), ast.NotIn: (ast.In,)},
    **{ast.Lt: (ast.LtE, ast.Gt, ast.GtE), ast.LtE: (ast.Lt, ast.GtE, ast.Gt)},
    **{ast.Gt: (ast.GtE, ast.Lt, ast.LtE), ast.GtE: (ast.Gt, ast.LtE, ast.Lt)},
}
OFF_BY_ONE = "Is this off by one? Work out its first and its last value by hand."
Options = Iterator[tuple[Any, str]]  # a node to put in a site, and the question


@dataclass(frozen=True)
class Edit:
    site: Site  # the place to point at
    question: str
    changes: tuple[Change, ...]
    others: tuple[Site, ...] = ()  # where the same change is made too
    doubt: int = 0  # 0 for a known slip, 1 for another small change, 2 for a far-fetched one

    def without(self, place: int) -> "Edit":
        """Of several changes made together."""
        first, *rest = (each for at, each in enumerate((self.site, *self.others)) if at != place)
        changes = self.changes[:place] + self.changes[place + 1 :]
        return replace(self, site=first, others=tuple(rest), changes=changes)


def known(code: TheirCode) -> list[Edit]:
    """The slips that many make."""
    return _edits(code, _slips, _regrouped, _axes, _siblings)


def small(code: TheirCode) -> list[Edit]:
    """Known slips; and then a sign, a number or a statement that is wrong."""
    others = [*_exchanged(code)]
    others += _edits(code, _operators, _reordered, _constants, _off_by_one, _named_off_by_one)
    # A step too many can often be made up for by moving another, so it is looked for first.
    for kind in (dropped_statement, moved_statements):
        others += [Edit(*each) for site in code.sites() for each in kind(site)]
    return known(code) + [replace(each, doubt=1) for each in others]


def rescaled(code: TheirCode, factor: float) -> list[Edit]:
    """The result is this many times the right one. Is a number to blame?"""
    powers = (-1, 1, -0.5) if factor > 0 and factor not in (0.5, 2) else ()

    def options(site: Site) -> Options:
        value: Any = site.node.value if isinstance(site.node, ast.Constant) else None
        for power in powers if type(value) is float else ():
            question = f"Where does this {value} come from? Is it right?"
            yield like(site.node, value=float(f"{value * factor**power:.3g}")), question

    return _edits(code, options)


def larger(code: TheirCode) -> Iterator[Edit]:
    """Something is mistaken for another, too much, or missing. There are many."""
    for options in (_other_names, _left_out, _other_targets, _sliced, _wrapped, _with_a_factor):
        doubt = 2 if options in (_wrapped, _with_a_factor) else 1
        yield from (replace(each, doubt=doubt) for each in _edits(code, options))


def _edits(code: TheirCode, *kinds: Callable[[Site], Options]) -> list[Edit]:
    """Singly, and then together wherever the same slip may have been made more than once."""
    single, alike = [], defaultdict(list)
    sites = list(code.sites())
    for kind in kinds:
        for site in sites:
            for number, (new, question) in enumerate(kind(site)):
                single.append(Edit(site, question, ((site.parent, site.field, site.index, new),)))
                alike[kind, _kind_of(site), number, question].append(single[-1])
    together = [
        Edit(
            first.site,
            first.question,
            tuple(change for each in (first, *rest) for change in each.changes),
            tuple(each.site for each in rest),
        )
        for first, *rest in alike.values()
        if 0 < len(rest) < 6
    ]
    return single + together


def _exchanged(code: TheirCode) -> Iterator[Edit]:
    """Two neighbouring arguments, each used more than once, where the other is meant."""
    uses = defaultdict(list)
    for site in code.sites():
        if site.within is code.main and isinstance(site.node, ast.Name):
            uses[site.node.id].append(site)
    names = [each.arg for each in code.main.args.args] if code.main else []
    for a, b in (pair for pair in pairwise(names) if all(uses[name][1:] for name in pair)):
        pairs = [(site, new) for old, new in ((a, b), (b, a)) for site in uses[old]]
        changes = tuple((s.parent, s.field, s.index, like(s.node, id=new)) for s, new in pairs)
        yield Edit(uses[a][-1], f"Does each of `{a}` and `{b}` do its own job?", changes)


def _kind_of(site: Site) -> object:
    match site.node:
        case ast.Name(name):
            return site.parent if isinstance(site.parent, ast.Tuple) else name
        case ast.Tuple(items):
            return tuple(map(ast.unparse, items))
        case ast.Constant(int(number) | float(number)):
            return number
        case ast.Call(args=[first, *_]) if isinstance(first, ast.Constant):
            return ast.Call, ast.Constant
    return type(site.node)


def _is_value(site: Site) -> bool:
    """An expression that is read, and is more than the name of a function or a library."""
    node = site.node
    return (
        isinstance(node, ast.expr)
        and not isinstance(node, ast.Slice | ast.Starred | ast.FormattedValue | ast.Lambda)
        and isinstance(getattr(node, "ctx", ast.Load()), ast.Load)
        and site.field != "func"
        and not isinstance(site.parent, ast.JoinedStr | ast.Expr)
        and not (isinstance(node, ast.Name) and node.id in ("np", "math", "rng"))
    )


def _slips(site: Site) -> Options:
    for typed, meant, question in slips.SLIPS:
        node = site.node.value if isinstance(site.node, ast.Expr) else site.node
        is_statement = isinstance(parsed(meant), ast.stmt)
        fits = type(parsed(typed)) is type(node) and is_statement == isinstance(site.node, ast.stmt)
        if fits and (found := matched(typed, node)) is not None:
            yield in_context(filled(meant, found), getattr(node, "ctx", ast.Load())), question
    if site.field == "iter" and isinstance(site.node, ast.Name):
        for view in ("_a.values()", "_a.items()"):
            yield filled(view, {"_a": site.node}), slips.DICTIONARY
        for numbers in ("range(_a)", "range(len(_a))"):
            yield filled(numbers, {"_a": site.node}), "What does this loop go through?"
    if isinstance(site.node, ast.Constant) and isinstance(text := site.node.value, str):
        for other in {text.lower(), text.upper()} - {text}:
            yield like(site.node, value=other), "Capital and small letters differ. Which are these?"
    if isinstance(site.node, ast.Constant) and re.search(r"\{.+\}", str(site.node.value)):
        yield parsed(f"f{site.node.value!r}"), "Nothing fills in these curly brackets. What would?"


def _regrouped(site: Site) -> Options:
    def asked(first: Any) -> str:
        return f"Python works out `{ast.unparse(first)}` first. Is that how the formula groups it?"

    match node := site.node:
        case ast.BinOp(ast.BinOp() as left, _, right):
            yield like(left, right=like(node, left=left.right)), asked(left)
            if isinstance(inner := left.left, ast.BinOp):
                rest = like(node, left=like(left, left=inner.right))
                yield like(inner, right=rest), asked(inner)
        # Not into a shape, which `* 2` would turn into an enormous one.
        case ast.BinOp(ast.Call(args=[only]) as call) if not isinstance(only, ast.Tuple):
            question = "Should the last step be inside this call's brackets, or outside?"
            yield like(call, args=[like(node, left=only)]), question
        case ast.Call(args=[ast.BinOp() as inner]):
            question = "How much of this should be inside the call's brackets?"
            yield like(inner, left=like(node, args=[inner.left])), question
    if isinstance(node, ast.BinOp) and isinstance(right := node.right, ast.BinOp):
        yield like(right, left=like(node, right=right.left)), asked(right)


def _called(node: Any) -> str:
    return getattr(node, "attr", None) or getattr(node, "id", "")


def _axes(site: Site) -> Options:
    node = site.node
    if not isinstance(node, ast.Call) or _called(node.func) not in slips.WITH_AN_AXIS:
        return
    given = {each.arg: each for each in node.keywords}

    def having(**wanted: object) -> Any:
        kept = [each for name, each in given.items() if name not in wanted]
        added = ", ".join(f"{name}={value}" for name, value in wanted.items() if value is not None)
        return like(node, keywords=kept + parsed(f"f({added})").keywords)

    question = slips.AXIS if "axis" in given else slips.NO_AXIS
    for axis in (0, 1, 2, None)[: 3 + ("axis" in given)]:
        yield having(axis=axis), question
    if "keepdims" in given:
        yield having(keepdims=None), slips.SHAPE
    else:
        yield having(keepdims=True), slips.KEEP
        yield having(axis=1, keepdims=True), question
    if "ddof" in given:
        yield having(ddof=None), "What does this divide by? Compare it with the formula."


def _siblings(site: Site) -> Options:
    name = _called(site.node)
    if isinstance(site.node, ast.Attribute) or site.field == "func":
        field = "attr" if isinstance(site.node, ast.Attribute) else "id"
        for family, question in slips.SIBLINGS.items():
            for other in family.split() if name in family.split() else ():
                if other != name:
                    usual = f"What does `{name}` give? Is that what is needed here?"
                    yield like(site.node, **{field: other}), question or usual


def _operators(site: Site) -> Options:
    node = site.node
    for new in OPERATORS.get(type(getattr(node, "op", None)), ()):
        yield like(node, op=new()), "Is this the right operation? Compare it with the task."
    for place, old in enumerate(node.ops if isinstance(node, ast.Compare) else ()):
        for new in OPERATORS.get(type(old), ()):
            is_edge = {type(old), new} in ({ast.Lt, ast.LtE}, {ast.Gt, ast.GtE})
            question = (
                "What should happen when the two sides are equal?"
                if is_edge
                else "When is this comparison true, and when should it be?"
            )
            yield like(node, ops=[*node.ops[:place], new(), *node.ops[place + 1 :]]), question


def _constants(site: Site) -> Options:
    value = site.node.value if isinstance(site.node, ast.Constant) else None
    others: list[Any] = []
    if isinstance(value, bool):
        others = [not value]
    elif isinstance(value, int | float):
        # Any number at all could make up for a 2 that is missing elsewhere.
        scaled = [value * 2, value / 2] if value in (0.5, 1, 2, 4) else []
        others = [value + 1, value - 1, -value, *scaled, value**2, 1, 0, float("inf")]
    elif isinstance(value, str):  # it may be a misspelling, or a neighbour's, of any in the task
        words = (n.value for n in ast.walk(site.within) if isinstance(n, ast.Constant))
        known = [*words, *re.findall(r'"([^"\n]+)"', ast.get_docstring(site.within) or "")]
        others = [value.replace("_", " ")]
        others += [word for word in known if isinstance(word, str) and len(word) < 30]
    for other in dict.fromkeys(others):
        if other != value:
            yield like(site.node, value=other), f"Where does this {value!r} come from? Is it right?"


def _reordered(site: Site) -> Options:
    question = "Are these in the right order?"
    match node := site.node:
        case ast.BinOp(left, ast.Sub() | ast.Div() | ast.MatMult(), right):
            yield like(node, left=right, right=left), question
        case ast.IfExp(_, body, orelse):
            yield like(node, body=orelse, orelse=body), question
        case ast.Slice(lower, upper) if lower or upper:
            yield like(node, lower=upper, upper=lower), "Which part does this slice take?"
            for end in ("lower", "upper"):
                yield (
                    like(node, **{end: None}),
                    "Where does this slice start, and where does it stop?",
                )
            as_step = like(node, lower=None, upper=None, step=upper or lower)
            yield as_step, "A slice has a start, an end and a step. Which of them is this?"
        case ast.Call(args=items) | ast.Tuple(items) | ast.List(items) if len(items) < 6:
            for option in (options := getattr(node, "keywords", [])):
                others = [each for each in options if each is not option]
                yield like(node, keywords=others), f"What does `{option.arg}` do here?"
            for a, b in combinations(range(len(items)), 2):
                swapped = list(items)
                swapped[a], swapped[b] = items[b], items[a]
                field = "args" if isinstance(node, ast.Call) else "elts"
                yield like(node, **{field: swapped}), question


def _off_by_one(site: Site) -> Options:
    counts = isinstance(site.parent, ast.Slice | ast.FormattedValue | ast.Compare | ast.Tuple)
    counts |= site.field == "slice" or _called(getattr(site.parent, "func", None)) in (
        "range",
        "str",
    )
    return _one_more_or_less(site) if counts or isinstance(site.parent, ast.Return) else iter(())


def _named_off_by_one(site: Site) -> Options:
    """Tried later: a number is more often right where it gets its name than where it is used."""
    return _one_more_or_less(site) if isinstance(site.parent, ast.Assign) else iter(())


def _one_more_or_less(site: Site) -> Options:
    if _is_value(site) and not isinstance(site.node, ast.Constant | ast.Tuple):
        for pattern in ("_a + 1", "_a - 1"):
            yield filled(pattern, {"_a": site.node}), OFF_BY_ONE


def _own_names(function: ast.FunctionDef) -> list[str]:
    """Those that are never read come first."""
    nodes = list(ast.walk(function))
    read = {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Load)}
    names = [n.arg for n in nodes if isinstance(n, ast.arg)]
    names += [n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)]
    return sorted(dict.fromkeys(names), key=read.__contains__)


def _other_names(site: Site) -> Options:
    node, parent = site.node, site.parent
    names = _own_names(site.within)
    if isinstance(node, ast.Name) and site.field != "func" and node.id != "np":
        # A name that is given a value is tried last of all, by `_other_targets`.
        for name in names if isinstance(node.ctx, ast.Load) else ():
            yield like(node, id=name), f"Is `{node.id}` the one that you mean here?"
    elif isinstance(node, ast.Constant | ast.Call | ast.Subscript) and _is_value(site):
        for name in names if isinstance(parent, ast.BinOp | ast.Call | ast.Tuple) else ():
            yield parsed(name), "Is this the right quantity here?"
    if site.field == "right" and isinstance(parent.op, ast.Div):
        for size in (f"np.shape({name})[{axis}]" for name in names for axis in (0, -1)):
            yield parsed(size), "What does this divide by, and what should it?"


def _other_targets(site: Site) -> Options:
    if isinstance(site.node, ast.Name) and isinstance(site.node.ctx, ast.Store):
        for name in _own_names(site.within):
            yield like(site.node, id=name), "Is this the name that should get the new value?"


def _left_out(site: Site) -> Options:
    match node := site.node:
        case ast.BinOp(left, _, right) | ast.BoolOp(_, [left, right]):
            parts = [(left, right), (right, left)]
        case ast.UnaryOp(_, inner) | ast.Attribute(inner) | ast.Subscript(inner) if _is_value(site):
            parts = [(inner, node)]
        case ast.Call(func, args):
            parts = [(each, func) for each in [*args[:2], getattr(func, "value", None)] if each]
            parts *= _called(func) not in MUTATORS
        case _:
            parts = []
    for kept, dropped in parts:
        if dropped is node or isinstance(node, ast.Call):
            yield kept, "What does the last step of this do? Does the task ask for it?"
        else:
            yield kept, f"What does `{ast.unparse(dropped)}` do here? Does the task ask for it?"


def _sliced(site: Site) -> Options:
    is_an_index = isinstance(site.parent, ast.Tuple) or site.field == "slice"
    for pattern in ("x[:_a]", "x[_a:]", "x[::_a]") if is_an_index and _is_value(site) else ():
        yield filled(pattern, {"_a": site.node}).slice, "One place, or a slice: which is meant?"


def _wrapped(site: Site) -> Options:
    is_an_index = site.field in ("iter", "slice") or isinstance(site.parent, ast.FormattedValue)
    is_literal = isinstance(site.node, ast.Constant | ast.Tuple | ast.JoinedStr)
    if _is_value(site) and not is_an_index and not is_literal:
        for pattern, question in slips.WRAPPERS.items():
            yield filled(pattern, {"_a": site.node}), question


def _with_a_factor(site: Site) -> Options:
    is_whole = isinstance(site.parent, ast.stmt | ast.Tuple | ast.BinOp | ast.Dict | ast.Call)
    if is_whole and _is_value(site) and not isinstance(site.node, ast.Constant | ast.Tuple):
        for name in ["2", *_own_names(site.within)[:6]]:
            for operator in "*/+-"[: 2 if name == "2" else 4]:
                question = "Is a factor or a term missing here? Compare it with the formula."
                yield filled(f"_a {operator} _b", {"_a": site.node, "_b": parsed(name)}), question
