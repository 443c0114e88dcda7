"""Every attempt that was ever taken in, and whose it is."""

import hashlib
import re
from collections import defaultdict
from collections.abc import Collection
from dataclasses import asdict, dataclass, field
from datetime import UTC, datetime
from pathlib import Path

from .. import stored
from ..course import Course
from ..gradebook import Gradebook, Student
from ..times import to_utc
from .attempt import FOUND_IN_PLACE, Attempt
from .layouts.senders import Person

NO_LESSON, NO_NAME = "It is no lesson of this course.", "Its name does not say whose it is."
NUMBERED_ANEW = "moodle", "brightspace"  # their ids stand for a person in one assignment only
UNSAFE_IN_ID = re.compile(r"""[\x00-\x20\x7f-\x9f/\\:*?"<>|\[\]'&%#=]+""")


@dataclass
class Ledger:
    course: Course
    attempts: dict[str, Attempt] = field(default_factory=dict)
    ids: dict[str, str] = field(default_factory=dict)  # a person's key → the id that we gave them
    renamed: dict[str, str] = field(default_factory=dict)  # → the one that the instructor gave
    given_to: dict[str, list[str]] = field(default_factory=dict)  # an attempt's source → its ids
    downloads: list[str] = field(default_factory=list)  # fingerprints of those taken in
    placed: dict[str, dict[str, str]] = field(default_factory=dict)  # lesson → student → attempt

    @staticmethod
    def load(course: Course) -> "Ledger":
        content = stored.load(_path(course))
        attempts = {raw["id"]: Attempt.from_stored(raw) for raw in content.pop("attempts", [])}
        return Ledger(course, attempts, **content)

    def save(self) -> None:
        content = vars(self) | {"attempts": list(map(asdict, self.attempts.values()))}
        del content["course"]
        stored.save(_path(self.course), content)

    def name_people(self, people: list[Person], roster: Collection[str]) -> None:
        """Two keys never share an id, even where a file system would ignore their difference."""
        taken = {id.casefold() for id in (*roster, *self.ids.values())}
        given = {id for key, id in self.ids.items() if id != key}
        for person in people:
            if person.key in self.ids:
                continue
            wanted = candidate = safe_id(person.key)
            on_roster = person.key in roster and person.key not in given
            number = 1
            while not on_roster and candidate.casefold() in taken:
                candidate = f"{wanted}-{(number := number + 1)}"
            self.ids[person.key] = person.key if on_roster else candidate
            taken.add(candidate.casefold())

    def enter(self, attempts: list[Attempt]) -> int:
        """Returns how many are new. Taking an old download in again does not make it the latest."""
        download = hashlib.sha256(" ".join(each.id for each in attempts).encode()).hexdigest()
        now, known = str(to_utc(datetime.now(UTC), None)), len(self.attempts)
        for attempt in attempts:
            kept = self.attempts.setdefault(attempt.id, attempt)
            kept.download = kept.download or download
            if attempt.assignment and not kept.assignment:
                kept.assignment, kept.doubt = attempt.assignment, attempt.doubt
            if download not in self.downloads:
                kept.taken = now
        if download not in self.downloads:
            self.downloads.append(download)
        return len(self.attempts) - known

    def in_play(self) -> list[Attempt]:
        return [attempt for attempt in self.attempts.values() if attempt.is_in_play]

    def id_of(self, person: Person) -> str:
        return self.renamed.get(person.key) or self.ids[person.key]

    def students(self, attempt: Attempt) -> list[str]:
        """The ids that it counts for."""
        return self.given_to.get(attempt.source) or list(map(self.id_of, attempt.people))

    def is_settled(self, attempt: Attempt) -> bool:
        """Whether the instructor has said whose it is."""
        return attempt.source in self.given_to or any(p.key in self.renamed for p in attempt.people)

    def sender(self, attempt: Attempt) -> str | None:
        """Which of its students uploaded it. None if it was sent in for a classmate."""
        students, own = self.students(attempt), list(map(self.id_of, attempt.people))
        if own and own[0] in students:
            return own[0]
        may_go_by_another_id = len(students) > 1 or attempt.platform in NUMBERED_ANEW
        return students[0] if may_go_by_another_id else None

    def counted(self, assignment: str) -> dict[str, Attempt]:
        """For each student, the latest attempt that holds the notebook, or else the latest."""
        return {student: _counted(each) for student, each in self._by_student(assignment).items()}

    def doubts(self, assignment: str) -> dict[str, str]:
        """By student."""
        found = {}
        for student, attempts in self._by_student(assignment).items():
            latest = attempts[-1]
            if latest is not _counted(attempts):
                found[student] = (
                    f"The latest attempt, {latest.origin}, has no readable notebook, "
                    "so an earlier one was graded."
                )
            elif latest.doubt:
                found[student] = latest.doubt
        return found

    def unplaced(self) -> list[str]:
        """Each attempt whose student or lesson is in doubt, and why."""
        return [
            f"{a.origin}: {a.doubt or (NO_LESSON if self.students(a) else NO_NAME)}"
            for a in self.in_play()
            if not (self.students(a) and a.assignment)
        ]

    def class_list(self, gradebook: Gradebook, assignment: str) -> dict[str, Student]:
        """Those who have handed this assignment in, or could."""
        anew = [a for a in self.attempts.values() if a.platform in NUMBERED_ANEW]
        passing = {self.ids[person.key] for attempt in anew for person in attempt.people}
        known, here = gradebook.students(), self.course.students_who_handed_in(assignment)
        return {id: known.get(id) or Student(id) for id in [*here, *(known.keys() - passing)]}

    def _by_student(self, assignment: str) -> dict[str, list[Attempt]]:
        """Each student's attempts, oldest first."""
        found = defaultdict(list)
        for attempt in self.in_play():
            for student in self.students(attempt) if attempt.assignment == assignment else []:
                found[student].append(attempt)
        for attempts in found.values():
            attempts.sort(key=lambda attempt: attempt.time or attempt.taken)
            if all(attempt.serial or attempt.download == FOUND_IN_PLACE for attempt in attempts):
                attempts.sort(key=lambda attempt: attempt.serial)
        return found


def _counted(oldest_first: list[Attempt]) -> Attempt:
    return next((a for a in reversed(oldest_first) if a.has_notebook), oldest_first[-1])


def safe_id(key: str) -> str:
    """Usable as a folder's name and in Formgrader's addresses, in any script."""
    return UNSAFE_IN_ID.sub("-", key)[:50].strip("-.+@") or "student"


def _path(course: Course) -> Path:
    return course.own_folder("") / "attempts.json"
