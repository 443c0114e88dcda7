"""Which of an exercise's listed mistakes an answer behaves like."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from typing import Any

import numpy as np

from ..engine import Array
from . import causes
from .comparing import failures_in, same
from .exercise import Exercise, Facts
from .facts import Estimate
from .observing import UNUSABLE
from .recording import Recording


@dataclass(frozen=True)
class Listed:
    message: str
    facts: list[Facts]
    wrong_on: dict[int, list[str]]  # by case, the facts that it gets wrong
    is_whole: bool = False  # it explains all that the answer does

    @property
    def wrong(self) -> set[str | None]:
        """None stands for a case with no usable result, as in a failure."""
        return {None if n == UNUSABLE else n for names in self.wrong_on.values() for n in names}

    @property
    def is_telling(self) -> bool:
        """Numbers point to one cause. A yes or no, a shape or a row of zeros can have many."""
        numbers = self.numbers_on(self.wrong_on) - {0, 1}
        return len(numbers) > 2 or any(number % 1 for number in numbers)

    def is_unmistakable_on(self, cases: Iterable[int]) -> bool:
        """More than telling, for a claim that only a part of the evidence supports."""
        return not all(map(_is_a_simple_share, self.numbers_on(cases)))

    def numbers_on(self, cases: Iterable[int]) -> set[float]:
        return set(
            _numbers([self.facts[c].get(name) for c in cases for name in self.wrong_on.get(c, [])])
        )


def listed_mistake(exercise: Exercise, seen: list[Facts], recorded: Recording) -> Listed | None:
    """The one that explains the most.

    It must match on every case in each fact that it gets wrong. Other facts may differ, so that
    one of two mistakes made together is still named.
    """

    def alike(theirs: list[Facts], facts: Iterable[str]) -> bool:
        pairs = list(zip(theirs, seen, strict=False))
        tolerance = exercise.tolerance
        return all(same(a.get(fact), b.get(fact), tolerance) for fact in facts for a, b in pairs)

    matches = [
        replace(each, is_whole=alike(each.facts, set().union(*each.facts)))
        for each in _all_listed(exercise, recorded)
        if alike(each.facts, [fact or UNUSABLE for fact in each.wrong])
    ]
    return max(matches, key=lambda each: (each.is_whole, len(each.wrong)), default=None)


def mistake_on_some_cases(exercise: Exercise, seen: list[Facts], recorded: Recording) -> str:
    """The message of the one mistake whose very numbers it gives, where no other's are the same."""
    found = set()
    for case, got in enumerate(seen):
        alike = {
            each.message: each
            for each in _all_listed(exercise, recorded)
            if (names := each.wrong_on.get(case))
            and all(same(each.facts[case].get(n), got.get(n), exercise.tolerance) for n in names)
        }
        if len(alike) == 1:
            found |= {each.message for each in alike.values() if each.is_unmistakable_on([case])}
    return found.pop() if len(found) == 1 else ""


def mistake_but_for_a_factor(
    exercise: Exercise, seen: list[Facts], recorded: Recording
) -> tuple[float, str] | None:
    """That factor, and the message of the one mistake whose numbers it always gives times that."""
    found = {}
    for each in _all_listed(exercise, recorded):
        names = [(case, name) for name in each.wrong for case in range(len(each.facts)) if name]
        right, theirs, got = (
            np.array([*_numbers([facts[case].get(name) for case, name in names])])
            for facts in (recorded.right, each.facts, seen)
        )
        is_only_a_factor = _factor(right, theirs)  # then their own numbers are the right ones too
        if not is_only_a_factor and len(set(theirs)) > 3 and (factor := _factor(theirs, got)):
            found[each.message] = factor
    return next(((factor, message) for message, factor in found.items() if len(found) == 1), None)


def _factor(before: Array, after: Array) -> float:
    """0 if the second is no multiple of the first."""
    if before.shape != after.shape or not before.any():
        return 0
    factor = float(after @ before / (before @ before))
    return factor if np.allclose(factor * before, after, 1e-6, 1e-12) else 0


@lru_cache(maxsize=128)
def _all_listed(exercise: Exercise, recorded: Recording) -> list[Listed]:
    found = []
    for message, facts in recorded.mistakes:
        if message != causes.NOT_ATTEMPTED:
            found.append(Listed(message, facts, {}))
            for failure in failures_in(exercise, recorded.right, facts, worded=0):
                found[-1].wrong_on.setdefault(failure.index, []).append(failure.fact or UNUSABLE)
    return found


def _is_a_simple_share(number: float) -> bool:
    """Such as 1/3, or 0.27 picked from an input, which other mistakes give too."""
    return math.isclose(Fraction(number).limit_denominator(200), number, rel_tol=1e-7)


def _numbers(value: Any) -> Iterator[float]:
    if isinstance(value, Estimate):
        value = value.value
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _numbers(item)
    elif isinstance(value, int | float | np.ndarray):
        yield from (x for x in np.ravel(value)[:20].tolist() if np.isfinite(x))
