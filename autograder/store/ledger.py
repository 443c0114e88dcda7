"""Our tables in gradebook.db: every attempt, whose it is, and all that was decided about it."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from ..basics.files import fingerprint, write_atomically
from ..basics.problems import Problem
from ..course.folder import Course
from . import records
from .gradebook import Gradebook
from .records import Adjustments, Arrival, Attempt, ByHand, Person, Student, Written
from .table import Table

NUMBERED_ANEW = "moodle", "brightspace"  # their ids stand for a person in one assignment only
UNSAFE_IN_ID = re.compile(r"""[\x00-\x20\x7f-\x9f/\\:*?"<>|\[\]'&%#=]+""")


class Ledger:
    """The caller holds the course's lock, and for any change a transaction."""

    def __init__(self, course: Course, gradebook: Gradebook) -> None:
        self.course, self.gradebook, db = course, gradebook, gradebook.db
        self.format = Table(db, records.Format, 1)
        self.people = Table(db, Person, 1)
        self.arrivals = Table(db, Arrival, 1)
        self.attempts = Table(db, Attempt, 1)
        self.owners = Table(db, records.Owners, 2)
        self.adjustments = Table(db, Adjustments, 1)
        self.results = Table(db, records.GradedAttempt, 2, "result")
        self.by_hand = Table(db, ByHand, 5)
        self.shown = Table(db, records.Shown, 2)
        self.submitted = Table(db, records.Submitted, 2)
        self.announced = Table(db, records.Announced, 2)
        self.written = Table(db, Written, 1)
        self.last_by_hand = max((given.number for given in self.by_hand), default=0)

    def folder_of(self, attempt: str) -> Path:
        return self.course.own_folder("attempts") / attempt

    def arrive(self, download: str = "") -> int:
        number = max((arrival.number for arrival in self.arrivals), default=0) + 1
        return self.arrivals.put(Arrival(number, download)).number

    def meet(self, people: Iterable[Person]) -> None:
        """Two keys never share an id, even where a file system would ignore their difference."""
        roster = self.gradebook.students()
        given = {person.first_id for person in self.people}
        taken = {id.casefold() for id in (*roster, *given)}
        for person in people:
            if not self.people.get(person.key):
                id, number = person.key, 1
                if id not in roster or id in given:
                    wanted = id = safe_id(person.key)
                    while id.casefold() in taken:
                        id = f"{wanted}-{(number := number + 1)}"
                taken.add(id.casefold())
                given.add(id)
                self.people.put(replace(person, first_id=id, student=id))
            known = self.people[person.key]
            known = self.people.put(replace(known, name=person.name or known.name))
            self.gradebook.add_student(known.as_student())

    def forget(self, ids: set[str]) -> None:
        """Drops the students whom only a renamed sender or a download taken back had brought in."""
        ids = ids | {id for person in self.people for id in (person.first_id, person.student)}
        for attempt in self.attempts:
            if attempt.arrivals:
                ids -= {
                    *self.students(attempt),
                    *(self.people[key].student for key in attempt.people),
                }
        from_us = {Student(""), *(replace(person.as_student(), id="") for person in self.people)}
        for id, student in self.gradebook.students().items():
            if id in ids and replace(student, id="") in from_us:
                self.gradebook.drop_student(id)

    def students(self, attempt: Attempt) -> list[str]:
        """The ids that it counts for."""
        owners = self.owners.get(attempt.assignment, attempt.sender)
        return owners.students if owners else [self.people[key].student for key in attempt.people]

    def is_named(self, attempt: Attempt) -> bool:
        """Whether the instructor has said whose it is."""
        return self.students(attempt) != [self.people[key].first_id for key in attempt.people]

    def attempts_at(self, assignment: str) -> dict[str, list[Attempt]]:
        """Each student's, with the one that counts last. An edit stands in for what it mends."""
        families = defaultdict(list)
        for attempt in self.attempts:
            if attempt.assignment == assignment and attempt.is_in_play:
                families[attempt.root].append(attempt)
        found: dict[str, list[Attempt]] = defaultdict(list)
        for root, family in sorted(families.items(), key=lambda pair: self.place_of(pair[1][0])):
            if self.attempts[root].is_in_play:
                newest = max(each.arrivals for each in family if each.mends or len(family) == 1)
                heads = [each for each in family if each.arrivals == newest]
                for student in self.students(heads[0]):
                    theirs = found[student]
                    is_older = theirs and self._is_dated_before(heads[0], theirs[-1])
                    found[student] = heads + theirs if is_older else theirs + heads
        return dict(found)

    def counted(self, assignment: str) -> dict[str, Attempt]:
        return {student: each[-1] for student, each in self.attempts_at(assignment).items()}

    def place_of(self, attempt: Attempt) -> tuple[int, int, str]:
        """When it last came in, and its serial and time. Attempts that agree in these are tied."""
        root = self.attempts[attempt.root]
        return max([root.precedence, *root.arrivals]), root.serial, max(root.time, attempt.time)

    def _is_dated_before(self, attempt: Attempt, other: Attempt) -> bool:
        """What the platform says outranks the order in which downloads were taken in."""
        pairs: Any = zip(self.place_of(attempt)[1:], self.place_of(other)[1:], strict=True)
        return next((ours < theirs for ours, theirs in pairs if ours and theirs), False)

    def uploader(self, attempt: Attempt) -> str | None:
        """Which of its students sent it in. None if it was sent in for a classmate."""
        students, own = self.students(attempt), [self.people[key].student for key in attempt.people]
        if own and own[0] in students:
            return own[0]
        return students[0] if len(students) > 1 else None

    def unplaced(self) -> list[Attempt]:
        """Those whose student or lesson is in doubt."""
        waiting = (each for each in self.attempts if each.is_in_play and each.meant_for)
        return [each for each in waiting if not (each.assignment and self.students(each))]

    def with_nameless_work(self) -> set[str]:
        """The assignments for which a file has come that could be anybody's."""
        return {name for each in self.unplaced() if not each.people for name in each.meant_for}

    def describe(self, attempt: Attempt) -> str:
        """One that is not placed."""
        cause = "Its name does not say whose it is." if attempt.assignment else attempt.doubt
        return f"{attempt.origin}: {cause or 'It is no lesson of this course.'}"

    def class_list(self, assignment: str) -> dict[str, Student]:
        """Those who have handed this assignment in, or could."""
        anew = [each for each in self.attempts if each.platform in NUMBERED_ANEW]
        passing = {self.people[key].first_id for attempt in anew for key in attempt.people}
        meant = [each for each in self.unplaced() if assignment in each.meant_for]
        known = self.gradebook.students()
        ids = {*self.counted(assignment), *(id for each in meant for id in self.students(each))}
        return {id: known.get(id) or Student(id) for id in sorted(ids | known.keys() - passing)}

    def adjustments_of(self, assignment: str) -> Adjustments:
        return self.adjustments.get(assignment) or Adjustments(assignment)

    def enter(self, attempt: Attempt, student: str, key: str, kind: str, **values: Any) -> None:
        """A person's mark or comment."""
        self.last_by_hand += 1
        where = attempt.assignment, student, attempt.id, key, kind
        self.by_hand.put(ByHand(*where, number=self.last_by_hand, **values))

    def may_replace(self, path: Path) -> bool:
        """Only a file that is empty, or still just as one of our commands wrote it."""
        if not path.is_file():
            return not path.exists()
        return not path.stat().st_size or bool(self.written.get(fingerprint(path)))

    def write(self, files: Mapping[Path, bytes], *marks: Written, mode: int = 0o660) -> None:
        """They are noted as ours first, so that a kill leaves none that we may not replace."""
        for path in files:
            if not self.may_replace(path):
                raise Problem(
                    f"{path} exists, and is not as this course wrote it, so it may hold someone's "
                    "work. Choose another name, or remove it."
                )
        with self.gradebook.transaction():
            for each in (*marks, *(Written(fingerprint(content)) for content in files.values())):
                self.written.put(each)
        for path, content in files.items():
            write_atomically(path, content, mode)


def safe_id(key: str) -> str:
    """Usable as a folder's name and in Formgrader's addresses, in any script."""
    return UNSAFE_IN_ID.sub("-", key)[:50].strip("-.+@") or "student"
