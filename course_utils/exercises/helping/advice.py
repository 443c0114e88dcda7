"""A failing verdict, with all that can be shown about where and how it fails."""

import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import Any

from ...endless_loops import Endless, Watchdog
from ...student_code import describe_error
from .. import causes
from ..calling import Trial, undisturbed
from ..comparing import failures_in
from ..judging import Test
from ..listed import listed_mistake, mistake_but_for_a_factor, mistake_on_some_cases
from ..observing import observe_all
from ..verdict import Finding, Note, Verdict
from .differences import differences
from .exceptions import explained, values_at
from .oddities import traps_in, unused_in
from .raising import Raised, on_frozen_arrays, raised_by, strictly
from .search import Repair, Search
from .their_code import TheirCode, little_memory

SLOW = 0.1  # seconds for all the cases, above which a function is not run again
LEFT_AS_THEY_ARE = causes.NOT_ATTEMPTED, causes.STOPPED, causes.USED_ENGINE, causes.STUB_LEFT
# These say less than the place of the slip does.
VAGUE = causes.WRONG_SHAPE, causes.WRONG_FACTOR, causes.WRONG_TYPE
WRONG = "the result is wrong."
ON_SOME_CASES = "On some cases, its numbers are just those of this mistake:"
BUT_FOR_A_FACTOR = "In every case, its numbers are {:g} times those of this mistake: {}"
UNFORESEEN = (
    Exception,
    Endless,
)  # their code can be anything at all, and the verdict must still come


def with_advice(
    test: Test, function: Any, helpers: list[Any], trial: Trial, verdict: Verdict
) -> Verdict:
    """`helpers` are the functions that it calls, other than exercises that pass."""
    if verdict.passed or verdict.findings[0].cause in LEFT_AS_THEY_ARE or not test.recorded.right:
        return verdict
    with suppress(*UNFORESEEN), Watchdog(), undisturbed():
        adviser = _Adviser(test, TheirCode(function, helpers), trial)
        return replace(verdict, findings=tuple(map(adviser.on, verdict.findings)))
    return verdict


class _Adviser:
    def __init__(self, test: Test, code: TheirCode, trial: Trial) -> None:
        self.test, self.code, self.trial = test, code, trial
        self.began = time.thread_time() - trial.seconds
        self.seen = observe_all(test.exercise, test.cases, trial.outcomes)
        self.failures = failures_in(test.exercise, test.recorded.right, self.seen, len(self.seen))
        self.may_run = trial.seconds < SLOW and code.only_calculates

    def on(self, finding: Finding) -> Finding:
        if finding.cause == causes.CHANGED_INPUT:
            index = next(i for i, outcome in enumerate(self.trial.outcomes) if outcome.changed)
            raised = self._raised(on_frozen_arrays(self.code.function), index)
            if raised and "read-only" in str(raised.error):
                spot = self.code.spot(raised.site.node, raised.site.within)
                return replace(finding, notes=(Note("", spot),))
        if finding.case is None:
            return finding
        if self.trial.outcomes[finding.case].error:
            return self._on_an_exception(finding, finding.case)
        listed = listed_mistake(self.test.exercise, self.seen, self.test.recorded)
        if listed and listed.is_whole:
            return replace(finding, notes=tuple(self._places(doubt=0)))
        # Where a listed mistake or a trap explains a part, a far-fetched change would only mislead.
        traps = list(islice(traps_in(self.code), 2))
        places = self._places(doubt=1 if finding.is_listed or traps else 2)
        notes = places or traps or list(self._remarks(finding.case, finding.is_listed))
        is_vague = notes and finding.cause == causes.WRONG_VALUE
        is_vague = is_vague or ((places or traps) and finding.cause in VAGUE)
        return replace(finding, cause=WRONG if is_vague else finding.cause, notes=tuple(notes))

    def _on_an_exception(self, finding: Finding, index: int) -> Finding:
        if not (raised := self._raised(self.code.function, index)):
            return finding
        meaning, note = self._explained(raised)
        cause = f"it raised {type(raised.error).__name__}{f': {meaning}' if meaning else '.'}"
        if not meaning:
            note = replace(note, details=(describe_error(raised.error), *note.details))
        # An unknown name needs no search, and one could only find a way round it.
        places = [] if type(raised.error) is NameError else self._places(doubt=2)
        if meaning and [place.spot for place in places] == [note.spot]:
            places = []
        _, opening, inputs = finding.evidence.rpartition(causes.ON_THIS_INPUT)
        if finding.is_listed:
            cause, note = finding.cause, replace(note, text=f"I{cause[1:]}")
        evidence = opening and opening + inputs
        return replace(finding, cause=cause, evidence=evidence, notes=(note, *places))

    def _remarks(self, index: int, is_listed: bool) -> Iterator[Note]:
        evidence = self.test.exercise, self.seen, self.test.recorded
        if not is_listed and (partly := mistake_on_some_cases(*evidence)):
            yield Note(f"{ON_SOME_CASES} {partly}")
        elif not is_listed and (scaled := mistake_but_for_a_factor(*evidence)):
            yield Note(BUT_FOR_A_FACTOR.format(*scaled))
        has_nan = any(each.cause == causes.NOT_FINITE for each in self.failures)
        if has_nan and (raised := self._raised(strictly(self.code.function), index)):
            meaning, note = self._explained(raised)
            yield replace(note, text=meaning[:1].upper() + meaning[1:])
        yield from map(Note, islice(differences(self.test, self.seen, self.failures), 2))
        yield from unused_in(self.code)

    def _raised(self, function: Any, index: int) -> Raised | None:
        if self.trial.seconds > SLOW:
            return None
        return raised_by(self.test.exercise, self.code, function, self.test.cases[index])

    def _explained(self, raised: Raised) -> tuple[str, Note]:
        meaning, node = explained(raised)
        return meaning, Note(
            "", self.code.spot(node, raised.site.within), (*values_at(raised),)[:6]
        )

    def _places(self, doubt: int) -> list[Note]:
        if not self.may_run:
            return []
        with little_memory():
            search = Search(self.test, self.code, self.trial, self.seen, self.began)
            repair = search.repair(doubt, self.failures[0].factor)
        return list(self._notes(repair)) if repair else []

    def _notes(self, repair: Repair) -> Iterator[Note]:
        edits = sorted(repair.edits, key=lambda edit: edit.site.node.lineno)
        openings = ["One small change here makes every case pass."]
        if edits[1:]:
            openings = [
                "Two small changes make every case pass. One is here.",
                "The other is here.",
            ]
        elif repair.rival:
            edits.append(replace(repair.rival, question=""))
            openings = ["One small change, here or at the next mark, makes every case pass.", "Or:"]
        for opening, edit in zip(openings, edits, strict=True):
            lines = sorted({site.node.lineno for site in edit.others})
            again = f"The same goes for line{'s' * (len(lines) > 1)} {', '.join(map(str, lines))}."
            again = (
                "It occurs more than once on the line."
                if lines == [edit.site.node.lineno]
                else again
            )
            spot = self.code.spot(edit.site.node, edit.site.within)
            yield Note(f"{opening} {edit.question} {again * bool(lines)}".strip(), spot)
