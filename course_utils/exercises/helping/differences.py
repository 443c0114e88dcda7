"""How a wrong result differs from the right one, and on which cases. Each remark is simply true."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from difflib import get_close_matches
from itertools import combinations
from typing import Any

import numpy as np

from ...engine import Array
from ..comparing import Failure, same
from ..exercise import Case, Facts
from ..facts import Estimate
from ..judging import Test

RELATIONS: dict[str, Callable[[Array], Array]] = {
    "the square of the right one": np.square,
    "the square root of the right one": np.sqrt,
    "1 minus the right one": lambda right: 1 - right,
    "1 divided by the right one": lambda right: 1 / right,
    "the right one without its signs": np.abs,
    "the right one without its fractions": np.trunc,
    "1 too high": lambda right: right + 1,
    "1 too low": lambda right: right - 1,
    "the right one in reverse": np.flip,
    "the right one, transposed": np.transpose,
    "0": np.zeros_like,
}
TRAITS: dict[str, Callable[[Any], Any]] = {
    "is {value!r}": lambda v: isinstance(v, str | bool) and v,
    "is empty": lambda v: not isinstance(v, int | float) and not len(v),
    "is 0": lambda v: not np.any(v),
    "is 1": lambda v: v == 1 and not isinstance(v, bool),
    "is negative": lambda v: np.ndim(v) == 0 and v < 0,
    "is not 1": lambda v: np.ndim(v) == 0 and v != 1,
    "has more than one layer": lambda v: isinstance(v, dict) and "W2" in v,
    "has more than two layers": lambda v: isinstance(v, dict) and "W3" in v,
    "has a row that is constant": lambda v: v.ndim == 2 and (v == v[:, :1]).all(axis=1).any(),
    "holds a 0": lambda v: v.size > 1 and (v == 0).any(),
    "holds a negative number": lambda v: (v < 0).any(),
    "has more than one row": lambda v: v.ndim == 2 and len(v) > 1,
    "is not square": lambda v: v.shape[-1] != v.shape[-2],
}


def differences(test: Test, seen: list[Facts], failures: list[Failure]) -> Iterator[str]:
    right, first = test.recorded.right, failures[0]
    if fact := first.fact:
        wrong = [each.index for each in failures if each.fact == fact]
        pairs = [(test.cases[i], right[i][fact], seen[i].get(fact)) for i in wrong]
        with suppress(TypeError, ValueError):
            yield from _related(fact, pairs)
        yield from _misspelt(pairs)
        yield from _partly_right(fact, *pairs[0][1:], test.exercise.tolerance)
        yield from _swapped(right, seen, failures, test.exercise.tolerance)
    tried = [i for i, facts in enumerate(right) if not fact or fact in facts]
    failing = {tried.index(each.index) for each in failures if each.index in tried}
    yield from _which_cases([test.cases[i] for i in tried], failing)


def _related(fact: str, pairs: list[tuple[Case, Any, Any]]) -> Iterator[str]:
    arrays = [(c, np.asarray(right, float), np.asarray(got, float)) for c, right, got in pairs]

    def holds(relation: Callable[[Case, Array], Any]) -> bool:
        with suppress(KeyError, IndexError, TypeError, ValueError):
            made = [(relation(case, right), got) for case, right, got in arrays]
            return all(np.shape(a) == b.shape and np.allclose(a, b, 1e-4, 1e-12) for a, b in made)
        return False

    if len({x for _, right, _ in arrays for x in right.ravel()[:9].tolist()}) < 3:
        return  # any relation could be chance
    said = f"Wherever it is wrong, {fact} is"
    for text, relation in RELATIONS.items():
        if holds(lambda _, right: relation(right)):  # noqa: B023
            yield f"{said} {text}."
            return
    for name, value in pairs[0][0].args.items():
        if holds(lambda case, _: case.args[name]):  # noqa: B023
            yield f"{said} just `{name}`, as it came in."
            return
        for text, size in _sizes(name, value).items():
            for how, power in (("times", 1), ("divided by", -1)):
                if holds(lambda case, right: right * float(size(case.args[name])) ** power):  # noqa: B023
                    yield f"{said} the right one {how} {text}."
                    return
    if all(
        a.size == b.size > 2 and np.allclose(np.sort(a, None), np.sort(b, None))
        for _, a, b in arrays
    ):
        yield f"{said} made of the right numbers, in the wrong places."


def _sizes(name: str, value: Any) -> dict[str, Callable[[Any], Any]]:
    if isinstance(value, np.ndarray):
        return {
            f"the length of `{name}`": len,
            f"the number of columns of `{name}`": lambda array: array.shape[-1],
            f"the number of entries of `{name}`": np.size,
        }
    return {f"`{name}`": lambda number: number or np.nan} if isinstance(value, int | float) else {}


def _misspelt(pairs: list[tuple[Case, Any, Any]]) -> list[str]:
    words = {
        word
        for _, right, got in pairs
        if isinstance(right, set) and isinstance(got, set)
        for word in got - right
        if get_close_matches(word, right - got, cutoff=0.85)
    }
    return [f"{word!r} is not spelt just as the task spells it." for word in sorted(words)]


def _partly_right(fact: str, right: Any, got: Any, tolerance: float) -> Iterator[str]:
    if isinstance(right, dict) and isinstance(got, dict):
        good = [key for key in right if same(right[key], got.get(key), tolerance)]
        if good:
            bad = [key for key in right if key not in good]
            yield f"In {fact}, only {', '.join(bad)} {'are' if bad[1:] else 'is'} wrong."
        return
    with suppress(TypeError, ValueError):
        right, got = np.asarray(right, float), np.asarray(got, float)
        if right.ndim != 1 and right.shape != got.shape:
            return
        if right.ndim == got.ndim == 1 and len(right) != len(got):
            short, long = sorted((right, got), key=len)
            for end, part in (("end", long[: len(short)]), ("start", long[-len(short) :])):
                if np.allclose(short, part):
                    what = "stops short" if short is got else "has too much"
                    yield f"The values are right, but {fact} {what} at the {end}."
                    return
            return
        is_wrong = ~np.isclose(right, got, tolerance)
        for axis in range(right.ndim) if right.shape == got.shape else ():
            along = is_wrong.any(axis=tuple(set(range(right.ndim)) - {axis})).tolist()
            unit = ["entry"] if right.ndim == 1 else ["picture", "row", "column"][-right.ndim :]
            for end, flags in (("first", along), ("last", along[::-1])) if along[2:] else ():
                if flags[1:] == [not flags[0]] * (len(flags) - 1):
                    state = "wrong" if flags[0] else "right"
                    yield f"In {fact}, only the {end} {unit[axis]} is {state}."
                    return


def _swapped(
    right: list[Facts], seen: list[Facts], failures: list[Failure], tolerance: float
) -> Iterator[str]:
    for a, b in combinations(dict.fromkeys(each.fact for each in failures if each.fact), 2):
        pairs = [
            (r.get(x), s.get(y))
            for r, s in zip(right, seen, strict=True)
            for x, y in ((a, b), (b, a))
        ]
        is_exact = not any(isinstance(wanted, Estimate) for wanted, _ in pairs)
        if is_exact and all(same(*pair, tolerance) for pair in pairs):
            yield f"It gives {a} and {b} in each other's places."


def _which_cases(cases: list[Case], failing: set[int]) -> Iterator[str]:
    if len(cases) - len(failing) < 1:
        return

    def has(case: Case, name: str, trait: Callable[[Any], Any]) -> Any:
        with suppress(AttributeError, IndexError, KeyError, TypeError, ValueError):
            found = trait(case.args[name])
            return found if isinstance(found, str) else bool(found)
        return False

    first, passed = cases[min(failing)], len(cases) - len(failing)
    found = {  # for each argument, the first trait that tells the two kinds of case apart
        name: f"`{name}` {text.format(value=value)}"
        for text, trait in reversed(TRAITS.items())
        for name, value in first.args.items()
        if (theirs := has(first, name, trait))
        and failing == {i for i, case in enumerate(cases) if has(case, name, trait) == theirs}
    }
    telling = list(found.values())
    said = f"It passes {passed} of the {len(cases)} cases"
    if 0 < len(telling) < 3 and (passed > 1 or "layer" in telling[0]):
        yield f"{said}, and fails just where {' and '.join(telling)}. What does your code do then?"
    elif len(failing) == 1 and passed > 2:
        yield f"{said}. What is special about the one below?"
