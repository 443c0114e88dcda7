"""Looks for the place of a slip: a small change with which the public cases pass."""

import ast
import copy
import math
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, takewhile
from typing import Any

import numpy as np

from ...student_code import Function
from ..calling import Outcome, Trial, outcome_of
from ..comparing import failures_in
from ..exercise import Facts
from ..facts import Estimate, Remarked
from ..judging import Test
from ..listed import listed_mistake
from ..observing import UNUSABLE, observe_all
from . import edits
from .edits import Edit
from .their_code import TheirCode, TooLong, changed

SECONDS = 0.7  # of the processor, for the failing trial and all the advice
GLANCE, ONE_TRY = 0.1, 0.03
LARGE = 3000  # numbers in a case; a changed function meets such a case only if it passes the others


@dataclass(frozen=True)
class Repair:
    edits: tuple[Edit, ...]
    rival: Edit | None = None  # at another place, it does as well, so the slip may be at either


class Search:
    def __init__(
        self, test: Test, code: TheirCode, trial: Trial, seen: list[Facts], began: float
    ) -> None:
        """`seen` holds the trial's facts, and the time counts from `began`."""
        outcomes, self.one_try = trial.outcomes, ONE_TRY + 2 * trial.seconds
        self.test, self.code, self.end = test, code, began + SECONDS
        code.names.setdefault("np", np)
        code.names["copy"] = code.names.get("copy") or copy
        self.failing = self._failing(outcomes, seen)
        self.has_no_result = any(UNUSABLE in facts for facts in seen)
        small = [i for i, case in enumerate(test.cases) if _size(case.args) < LARGE]
        wrong = _cases(self.failing)
        # Most changes are ruled out by one small case.
        self.probe = ([i for i in small if i in wrong] or small or [0])[0]
        recorded = [facts for _, facts in test.recorded.mistakes if facts[self.probe :]]
        listed = {_digest(facts[self.probe]) for facts in recorded} - {_digest(seen[self.probe])}
        self.promising = listed | {_digest(test.recorded.right[self.probe])}
        self.halfway: list[tuple[int, Edit]] = []  # each after its rank

    def repair(self, doubt: int, factor: float | None = None) -> Repair | None:
        """`doubt` is the most that an edit may have. At 0, it is a glance at the known slips."""
        if not doubt:
            until = min(time.thread_time() + GLANCE, self.end)
            edit = self._first_to_pass(edits.known(self.code), until, self._passes)
            return Repair((self._least(edit),)) if edit else None

        def all_edits() -> Iterator[Edit]:
            larger = takewhile(lambda edit: edit.doubt <= doubt, edits.larger(self.code))
            rescaled = edits.rescaled(self.code, factor) if factor else []
            return chain(edits.small(self.code), rescaled, larger)

        if edit := self._first_to_pass(all_edits(), self.end - 0.35 * SECONDS, self._passes_alone):
            return Repair((self._least(edit),), rival=self._rival_of(edit))
        halfway = sorted(self.halfway, key=lambda each: (each[0], each[1].doubt))
        promising = [edit for _, edit in halfway if edit.doubt < doubt][:6]
        for first in [*promising, *edits.small(self.code)]:
            with changed(first.changes):
                others = (
                    all_edits() if first in promising[:1] and doubt > 1 else edits.small(self.code)
                )
                seconds = (each for each in others if _are_apart(first, each))
                if second := self._first_to_pass(seconds, self.end, self._passes):
                    return Repair((first, self._least(second)))
            if time.thread_time() > self.end:
                break
        return None

    def _rival_of(self, edit: Edit) -> Edit | None:
        """A slip in reading an index can be made up for in writing it, and the other way round."""
        alike = (
            each
            for each in (edits.small(self.code) if edit.doubt and not edit.others else ())
            if each.question == edit.question
            and not each.others
            and isinstance(each.site.node, ast.expr)
            and not _overlap(each.site.node, edit.site.node)
        )
        return self._first_to_pass(alike, self.end, self._passes)

    def _least(self, edit: Edit) -> Edit:
        """Without those of its changes that are not needed."""
        fewer = (edit.without(place) for place in range(len(edit.changes)) if edit.others)
        smaller = self._first_to_pass(fewer, self.end + GLANCE, self._passes)
        return self._least(smaller) if smaller else edit

    def _first_to_pass(
        self, candidates: Iterable[Edit], until: float, passes: Callable[[Edit], bool]
    ) -> Edit | None:
        for edit in candidates:
            if time.thread_time() > until:
                break
            # The change may not compile, or never end.
            with suppress(TooLong, Exception), changed(edit.changes):
                if passes(edit):
                    return edit
        return None

    def _tried(self, function: Function, index: int) -> tuple[Outcome, Facts]:
        case = self.test.cases[index]
        outcome = outcome_of(self.test.exercise, function, case, with_lines=False)
        return outcome, observe_all(self.test.exercise, [case], [outcome])[0]

    def _passes(self, edit: Edit) -> bool:
        function = self.code.compiled(self.one_try)
        for index in [self.probe, *range(len(self.test.cases))]:
            outcome, facts = self._tried(function, index)
            right = self.test.recorded.right[index : index + 1]
            if failures_in(self.test.exercise, right, [facts], 0) or _has_a_bad_habit(outcome):
                return False
        return True

    def _passes_alone(self, edit: Edit) -> bool:
        """If it does not, but comes nearer, it is kept as a first step."""
        function = self.code.compiled(self.one_try)
        _, facts = self._tried(function, self.probe)
        if UNUSABLE in facts:
            return False
        if _digest(facts) not in self.promising:
            self.halfway += [(2, edit)] * self.has_no_result
            return False
        tried = [self._tried(function, index) for index in range(len(self.test.cases))]
        outcomes, seen = map(list, zip(*tried, strict=True))
        if failing := self._failing(outcomes, seen):
            listed = listed_mistake(self.test.exercise, seen, self.test.recorded)
            # A change that spoils a case has not mended a slip.
            is_listed = listed and listed.is_whole and _cases(failing) <= _cases(self.failing)
            if failing < self.failing or is_listed:
                self.halfway.append((0 if failing < self.failing else 1, edit))
        return not failing

    def _failing(self, outcomes: list[Outcome], seen: list[Facts]) -> set[tuple[int, object]]:
        """Each case and fact that is wrong."""
        right, found = self.test.recorded.right, set[tuple[int, object]]()
        for each in failures_in(self.test.exercise, right, seen, worded=0):
            found |= {
                (each.index, fact) for fact in ([each.fact] if each.fact else right[each.index])
            }
        for index, outcome in enumerate(outcomes):
            found |= {(index, None)} if _has_a_bad_habit(outcome) else set()
        return found


def _cases(failing: set[tuple[int, object]]) -> set[int]:
    return {index for index, _ in failing}


def _has_a_bad_habit(outcome: Outcome) -> bool:
    return bool(outcome.changed) or not outcome.repeatable


def _are_apart(first: Edit, second: Edit) -> bool:
    """Two changes to one expression can rewrite it altogether, which points at no slip."""
    a, b = first.site.node, second.site.node
    if b.lineno <= second.site.within.lineno:  # the first change has put it in
        return False
    if isinstance(a, ast.stmt) and second.doubt > 1:  # the second would do the first's job anew
        return False
    if first.doubt and (first.others or (second.doubt and a.lineno == b.lineno)):
        return False
    return not _overlap(a, b) or first.doubt + second.doubt < 2


def _overlap(a: Any, b: Any) -> bool:
    return all(
        (x.lineno, x.col_offset) < (y.end_lineno, y.end_col_offset) for x, y in ((a, b), (b, a))
    )


def _size(value: Any) -> float:
    if isinstance(value, dict | list | tuple):
        return sum(map(_size, value.values() if isinstance(value, dict) else value))
    return abs(value) if isinstance(value, int) else np.size(value)


def _digest(value: Any) -> object:
    """Equal for facts that agree, but for a rare turn of rounding, and seldom for others."""
    if isinstance(value, Remarked):
        return _digest(value.value)
    if isinstance(value, dict):
        return frozenset((key, _digest(item)) for key, item in value.items())
    if isinstance(value, Estimate | str | None):
        return value if isinstance(value, str) else None
    if isinstance(value, set | list) and all(isinstance(item, str) for item in value):
        return frozenset(value)
    try:
        flat = np.asarray(value, float).ravel()
    except (TypeError, ValueError, OverflowError):
        return tuple(map(_digest, value)) if isinstance(value, list) else None
    return f"{round(float(flat @ np.sqrt(np.arange(flat.size) + math.pi)), 9) + 0:.4g}"
