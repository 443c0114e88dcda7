"""What the gradebook holds."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import NamedTuple

Key = tuple[str, str]  # a notebook's name and a cell's grade_id


@dataclass(frozen=True)
class Student:
    id: str
    first_name: str = ""
    last_name: str = ""
    email: str = ""

    @property
    def name(self) -> str:
        return f"{self.first_name} {self.last_name}".strip() or self.id


@dataclass(frozen=True)
class Grade:
    auto: float | None
    manual: float | None
    extra: float
    needs_person: bool

    @property
    def is_out_of_date(self) -> bool:
        """A person marked it, and the answer has changed since."""
        return self.needs_person and self.manual is not None

    @property
    def score(self) -> float | None:
        """None while it waits for a person."""
        given = self.auto if self.manual is None else self.manual
        return None if given is None or self.is_out_of_date else given + self.extra


class ByHand(NamedTuple):
    """What a person has entered for one cell."""

    notebook: str
    cell: str
    score: float | None = None
    comment: str = ""
    extra: float = 0


@dataclass(frozen=True)
class Submission:
    time: datetime | None  # UTC
    extension: timedelta
    penalty: float  # one that nbgrader itself has set
    grades: dict[Key, Grade]
    comments: dict[Key, str]

    def by_hand(self) -> list[ByHand]:
        entered = [ByHand(*key, comment=comment) for key, comment in self.comments.items()]
        for key, grade in self.grades.items():
            if grade.score is not None and (grade.manual is not None or grade.extra):
                entered.append(ByHand(*key, grade.manual, extra=grade.extra))
        return entered
