"""An instructor's decisions about an assignment. They apply whenever marks are read."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path

from . import stored
from .course import Course
from .gradebook import Student
from .names import exercise_named, student_named, students_called

STRANGERS = "Excused or extended, but matching no hand-in yet (on Canvas, give a number)"


@dataclass(frozen=True)
class Changes:
    """As the instructor typed them."""

    late_penalty: float | None
    extend: Sequence[tuple[str, float]]
    excuse: Sequence[str]
    unexcuse: Sequence[str]
    void: Sequence[str]
    unvoid: Sequence[str]


@dataclass
class Adjustments:
    late_penalty: float = 0  # percent of full marks, for each day begun
    extensions: dict[str, float] = field(default_factory=dict)  # days, by student
    excused: list[str] = field(default_factory=list)
    void: list[str] = field(default_factory=list)  # grade_ids

    @staticmethod
    def load(course: Course, assignment: str) -> "Adjustments":
        return Adjustments(**stored.load(_path(course, assignment)))

    def save(self, course: Course, assignment: str) -> None:
        stored.save(_path(course, assignment), asdict(self))

    @property
    def students(self) -> set[str]:
        return {*self.extensions, *self.excused}

    def with_ids(self, students: Mapping[str, Student]) -> "Adjustments":
        """An extension may come before the first hand-in, and is kept as typed till then."""
        found = {name: students_called(name, students) for name in self.students}
        return self.renamed({name: ids[0] for name, ids in found.items() if len(ids) == 1})

    def renamed(self, ids: Mapping[str, str]) -> "Adjustments":
        extensions = {ids.get(old, old): days for old, days in self.extensions.items()}
        excused = sorted({ids.get(old, old) for old in self.excused})
        return replace(self, extensions=extensions, excused=excused)

    def apply(self, changes: Changes, students: Mapping[str, Student], cells: list[str]) -> None:
        def ids(names: Sequence[str]) -> set[str]:
            return {student_named(name, students) for name in names}

        def grade_ids(names: Sequence[str]) -> set[str]:
            return {exercise_named(name, cells) for name in names}

        if changes.late_penalty is not None:
            self.late_penalty = changes.late_penalty
        self.extensions |= {student_named(name, students): days for name, days in changes.extend}
        self.extensions = {id: days for id, days in self.extensions.items() if days}
        self.excused = sorted({*self.excused, *ids(changes.excuse)} - ids(changes.unexcuse))
        self.void = sorted({*self.void, *grade_ids(changes.void)} - grade_ids(changes.unvoid))


def _path(course: Course, assignment: str) -> Path:
    return course.own_folder("adjustments") / f"{assignment}.json"
