"""Each student's status and total. Every output presents these, and works out nothing itself."""

from collections import defaultdict
from dataclasses import dataclass, field, replace
from functools import cached_property

from .. import settings
from ..names import cell_of, notebook_of, students_called, titles, with_ids
from ..problems import Problem
from ..store.records import COMMENT, SCORE, Adjustments, Attempt, ByHand, Item, Student
from .lateness import Lateness
from .term import Term

MARKED, PENDING, EXCUSED, MISSING = "marked", "pending", "excused", "no hand-in"


@dataclass(frozen=True)
class Hold:
    """Why a mark is pending."""

    cause: str  # the student may see this
    remedy: str  # with the command that settles it
    is_routine: bool = False  # many students share it, as with a write-up that nobody has marked

    def __str__(self) -> str:
        return f"{self.cause} To settle it, {self.remedy}."


@dataclass(frozen=True)
class Line:
    """One cell that carries marks."""

    item: Item
    given: ByHand | None
    is_void: bool

    @property
    def manual(self) -> float | None:
        return self.given.score if self.given else None

    @property
    def extra(self) -> float | None:
        return self.given.extra if self.given else None

    @property
    def so_far(self) -> float | None:
        return self.item.score if self.manual is None else self.manual

    @property
    def fault(self) -> str:
        """What is wrong with a person's mark."""
        if (self.manual or 0) > self.item.out_of:
            return "has a manual mark above its maximum"
        if (
            self.given
            and self.given.basis != self.item.basis
            and (self.manual is not None or self.extra)
        ):
            return "has changed since it was marked by hand, in its work, its test or its maximum"
        return ""

    @cached_property
    def score(self) -> float | None:
        """None while it waits for a person."""
        is_doubted = self.item.doubt and self.manual is None
        return (
            None
            if self.so_far is None or self.fault or is_doubted
            else self.so_far + (self.extra or 0)
        )


@dataclass
class Mark:
    student: Student
    attempt: Attempt | None
    is_excused: bool
    extension: float  # in days
    holds: list[Hold]
    is_named: bool = False  # the instructor has said whose the attempt is
    awaits_grading: bool = False  # and so has no lines
    lines: dict[str, Line] = field(default_factory=dict)
    comments: dict[str, ByHand | None] = field(default_factory=dict)  # for each cell that takes one
    notes: list[str] = field(default_factory=list)
    days_late: int | None = None  # None without a real time to go by
    penalty: float = 0

    @property
    def status(self) -> str:
        if self.is_excused:
            return EXCUSED
        return PENDING if self.holds else MARKED if self.attempt else MISSING

    @property
    def scores(self) -> dict[str, float | None]:
        return {key: line.score for key, line in self.lines.items() if not line.is_void}

    @property
    def total(self) -> float | None:
        earned = sum(score or 0 for score in self.scores.values())
        return max(earned - self.penalty, 0) if self.status == MARKED else None


@dataclass(frozen=True)
class ClassMarks:
    assignment: str
    full_marks: dict[str, float]  # void ones are left out
    titles: dict[str, str]
    adjustments: Adjustments
    strangers: list[str]  # those in the adjustments who match no student, or several
    marks: list[Mark]

    @property
    def out_of(self) -> float:
        return sum(self.full_marks.values())

    @property
    def handed_in(self) -> list[Mark]:
        return [mark for mark in self.marks if mark.attempt]

    @property
    def pending(self) -> list[Mark]:
        return [mark for mark in self.marks if mark.status == PENDING]


def class_marks(term: Term, name: str) -> ClassMarks:
    return _Marker(term, name).class_marks


class _Marker:
    def __init__(self, term: Term, name: str) -> None:
        self.term, self.name, self.command = term, name, term.course.command
        self.students, self.attempts = term.class_list(name), term.attempts_at(name)
        state = with_ids(term.adjustments_of(name), self.students)
        try:
            full_marks, self.tests = term.assignment(name).full_marks, term.tests(name)
            self.refusal = settings.refusal(term.course)
        except Problem as problem:
            full_marks, self.tests, self.refusal = (
                term.gradebook.full_marks(name),
                "",
                problem.message,
            )
        counted = {
            key: v for key, v in full_marks.items() if not {key, cell_of(key)} & {*state.void}
        }
        strangers = sorted({*state.extensions, *state.excused} - self.students.keys())
        self.class_marks = marks = ClassMarks(
            name, counted, titles(full_marks), state, strangers, []
        )
        self.commented = term.gradebook.cells(name, "comment")
        self.entries = defaultdict(list)
        for entry in term.by_hand:
            if entry.assignment == name:
                sender = term.attempts[entry.attempt].sender
                self.entries[entry.student, sender, entry.key, entry.kind].append(entry)

        lateness, holds = Lateness(term, state, marks.out_of), self._holds_on_students()
        for id, student in self.students.items():
            attempt = self.attempts[id][-1] if id in self.attempts else None
            mark = Mark(
                student, attempt, id in state.excused, state.extensions.get(id, 0), holds[id]
            )
            if attempt:
                mark.is_named = term.is_named(attempt)
                self._add_lines(mark, attempt)
                mark.days_late, mark.penalty = lateness.of(attempt, id, mark.scores)
                if remedy := lateness.missing_time(attempt, id):
                    mark.holds.append(
                        Hold(
                            "The hand-in time is not known yet.",
                            remedy,
                            attempt.platform == "moodle",
                        )
                    )
            marks.marks.append(mark)

    def _holds_on_students(self) -> dict[str, list[Hold]]:
        """Doubts about whose work is whose, which no mark by hand can settle."""
        term, holds = self.term, defaultdict(list)
        for attempt in term.unplaced():
            for id in term.students(attempt) if self.name in attempt.meant_for else []:
                assign = self.command("assign", attempt.id, id, "--assignment", "NAME")
                remedy = f"run `{assign}`, or `{self.command('discard', attempt.id)}`"
                holds[id].append(Hold(f"{attempt.origin} is not placed. {attempt.doubt}", remedy))
        for id, (*earlier, last) in self.attempts.items():
            for other in earlier:
                if term.place_of(other) == term.place_of(last) and other.work != last.work:
                    either = (
                        f"`{self.command('discard', a.id)}` for {a.origin}" for a in (other, last)
                    )
                    cause = "There are two hand-ins, and nothing says which is later."
                    holds[id].append(Hold(cause, f"run {', or '.join(either)}"))
        for name in self.class_marks.strangers:
            for id in students_called(name, self.students):
                undo = self.command("adjust", self.name, "--extend", name, "0", "--unexcuse", name)
                cause = "An extension or an excusal names several students."
                holds[id].append(Hold(cause, f"run `{undo}`, and give it again by id"))
        for id in term.gradebook.penalties(self.name).keys() - self.attempts.keys():
            if not term.shown.get(self.name, id):
                remedy = f"put it back in submitted/, and run `{self.command('grade')}`"
                holds[id].append(Hold("It has marks, but its hand-in is missing.", remedy))
        return holds

    def _add_lines(self, mark: Mark, attempt: Attempt) -> None:
        result, id = self.term.result_of(attempt), mark.student.id
        if not result or not result.tests or result.tests != self.tests or self.refusal:
            is_outdated = result and result.tests
            cause = (
                "The tests have changed since it was graded."
                if is_outdated
                else "It has not been graded as it now stands."
            )
            first = f"see to this first ({self.refusal}), and " if self.refusal else ""
            mark.holds.append(Hold(cause, f"{first}run `{self.command('grade')}`", is_routine=True))
            mark.awaits_grading = True
            return

        def latest(key: str, kind: str, basis: str) -> ByHand | None:
            entries = self.entries.get((id, attempt.sender, key, kind), [])
            return max(
                entries,
                key=lambda e: (e.basis == basis, e.attempt == attempt.id, e.number),
                default=None,
            )

        emptied, bases = self._emptied(id, result.items), dict[str, str]()
        for item in result.items:
            if attempt.doubt:
                item = replace(item, doubt=attempt.doubt, remedy="")
            elif notebook_of(item.key) in emptied and not item.doubt:
                doubt = f"{notebook_of(item.key)} has no answers now, unlike in an earlier attempt."
                item = replace(item, doubt=doubt)
            is_void = item.key not in self.class_marks.full_marks
            mark.lines[item.key] = Line(item, latest(item.key, SCORE, item.basis), is_void)
            bases.setdefault(item.answer_key, item.basis)
        mark.comments = {key: latest(key, COMMENT, bases.get(key, "")) for key in self.commented}
        mark.notes = result.notes
        waiting = (line for line in mark.lines.values() if line.score is None and not line.is_void)
        holds = (self._hold_on(line, id, attempt) for line in waiting)
        mark.holds += {hold.cause: hold for hold in holds}.values()

    def _emptied(self, id: str, items: list[Item]) -> set[str]:
        """The notebooks that are blank in this attempt, and not known to be in all before it."""

        def written(items: list[Item]) -> set[str]:
            return {notebook_of(item.key) for item in items if not item.is_blank}

        results = [self.term.result_of(each) for each in self.attempts[id][:-1]]
        everything = {notebook_of(item.key) for item in items}
        return set().union(*(written(r.items) if r else everything for r in results)) - written(
            items
        )

    def _hold_on(self, line: Line, id: str, attempt: Attempt) -> Hold:
        title, item = self.class_marks.titles[line.item.key], line.item
        sheet = f"give marks with `{self.command('sheet', '-o', 'sheet.csv')}`"
        if not line.fault and not item.doubt:
            return Hold(f"{title} has still to be marked by a person.", sheet, is_routine=True)
        ways = [sheet]
        if line.so_far is not None and line.so_far <= item.out_of:
            ways.insert(0, f"keep the marks so far with `{self.command('accept', self.name, id)}`")
        if line.fault:
            return Hold(f"{title} {line.fault}.", ", or ".join(ways))
        if len(self.attempts[id]) > 1:
            ways.append(f"count the earlier attempt with `{self.command('discard', attempt.id)}`")
        if item.remedy:
            ways.insert(0, f"{item.remedy} and run `{self.command('grade')}`")
        return Hold(item.doubt, ", or ".join(ways))
