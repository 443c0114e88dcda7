"""One total over one assignment or several."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass

from ..problems import Problem
from ..store.ledger import NUMBERED_ANEW, Ledger
from ..text import folded
from .marks import EXCUSED, MARKED, MISSING, PENDING, ClassMarks, Mark

Parts = Mapping[str, Mark]  # one person's, by assignment


@dataclass(frozen=True)
class Weighting:
    classes: list[ClassMarks]
    weights: dict[str, float]

    @staticmethod
    def of(classes: list[ClassMarks], given: Mapping[str, float]) -> "Weighting":
        """Without weights, each assignment counts for its own marks."""
        if lacking := [c.assignment for c in classes if given and c.assignment not in given]:
            raise Problem(f"Give a --weight for {' and '.join(lacking)} too, or none at all.")
        for marks in classes:
            if not marks.out_of:
                raise Problem(
                    f"Every exercise of {marks.assignment} is void, so there is no mark to give."
                )
        return Weighting(
            classes, {c.assignment: given.get(c.assignment, c.out_of) for c in classes}
        )

    @property
    def name(self) -> str:
        return " + ".join(self.weights)

    @property
    def out_of(self) -> float:
        return sum(self.weights.values())

    def share(self, parts: Parts, unsettled: Collection[str]) -> tuple[str, float | None]:
        """A status, and the share of full marks. What is excused is left out, and what is missing
        counts as zero, unless that assignment has `unsettled` work that may be this person's."""
        status = {name: parts[name].status if name in parts else MISSING for name in self.weights}
        counted = [marks for marks in self.classes if status[marks.assignment] != EXCUSED]
        if PENDING in status.values():
            return PENDING, None
        if MARKED not in status.values():
            return MISSING if counted else EXCUSED, None
        if any(status.get(name) == MISSING for name in unsettled):
            return PENDING, None
        earned = sum(
            self.weights[c.assignment] * (parts[c.assignment].total or 0) / c.out_of
            for c in counted
            if c.assignment in parts
        )
        return MARKED, earned / sum(self.weights[marks.assignment] for marks in counted)

    def people(self, ledger: Ledger) -> list[tuple[Parts, bool]]:
        """Each person's parts, and whether a namesake puts them in doubt.

        Moodle and Brightspace number people anew in each assignment, which leaves only their names.
        """
        found: dict[str, list[tuple[str, Mark]]] = defaultdict(list)
        for marks in self.classes:
            for mark in marks.marks:
                attempt, student = mark.attempt, mark.student
                is_passing = (
                    attempt and attempt.platform in NUMBERED_ANEW and not ledger.is_named(attempt)
                )
                found[f"\0{folded(student.name)}" if is_passing else student.id].append(
                    (marks.assignment, mark)
                )
        everyone: list[tuple[Parts, bool]] = []
        for parts in found.values():
            has_namesake = len(dict(parts)) < len(parts)
            everyone += (
                [(dict([part]), True) for part in parts] if has_namesake else [(dict(parts), False)]
            )
        return everyone
