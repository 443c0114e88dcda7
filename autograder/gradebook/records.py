"""What the gradebook holds."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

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
    def score(self) -> float | None:
        """None while it waits for a person."""
        given = self.auto if self.manual is None else self.manual
        return None if given is None else given + self.extra


@dataclass(frozen=True)
class Submission:
    time: datetime | None  # UTC
    extension: timedelta
    penalty: float  # one that nbgrader itself has set
    grades: dict[Key, Grade]
    comments: dict[Key, str]

    def by_hand(self) -> list[list[Any]]:
        """All that a person has entered, as [notebook, grade_id, score, comment, extra]."""
        entered: list[list[Any]] = [
            [*key, None, comment, 0] for key, comment in self.comments.items()
        ]
        for key, grade in self.grades.items():
            if grade.manual is not None or grade.extra:
                entered.append([*key, grade.manual, "", grade.extra])
        return entered
