"""Takes a download into the course."""

from dataclasses import dataclass
from datetime import tzinfo
from pathlib import Path

from ..course import Course
from ..gradebook import Gradebook
from ..grading.assignment import Assignment
from ..problems import Problem
from ..times import to_utc
from .attempt import Attempt, keep
from .download import open_download
from .layouts.detection import recognise
from .ledger import Ledger
from .placing import correct_times, place
from .sorting import Portion, Sorter


@dataclass(frozen=True)
class Intake:
    platform: str
    assignments: list[str]
    attempts: int
    new: int


def take_in(course: Course, download: Path, chosen: str | None, zone: tzinfo | None) -> Intake:
    """The caller holds the course's lock."""
    ledger = Ledger.load(course)
    with Gradebook(course.database) as gradebook, open_download(download) as files:
        assignments = [Assignment.load(course, gradebook, name) for name in gradebook.assignments()]
        names = [name for each in assignments for name in (each.name, *each.released)]
        platform, uploads = recognise(files, names)
        sorter = Sorter(uploads, assignments)
        expected = [chosen] if chosen else sorter.common_lessons(platform != "folder")
        if not expected:
            raise Problem(f"{download} holds no notebook of this course. Nothing was taken in.")
        if platform == "folder" and not sorter.answers_written and not chosen:
            raise Problem(
                f"No notebook in {download} has an answer in it, so nothing was taken in. If these "
                "are hand-ins all the same, give --assignment."
            )

        attempts = [_kept(course, each, platform, zone) for each in sorter.portions(expected)]
        people = [person for attempt in attempts for person in attempt.people]
        ledger.name_people(people, gradebook.students())
        new = ledger.enter(attempts)
        with gradebook.transaction():
            for person in people:
                gradebook.add_student(person.as_student(ledger.id_of(person)))
        if zone:
            correct_times(ledger, attempts)
        place(ledger, gradebook)
    return Intake(platform, expected, len(attempts), new)


def _kept(course: Course, portion: Portion, platform: str, zone: tzinfo | None) -> Attempt:
    sender, origin = portion.upload.sender, str(portion.main.path)
    return Attempt(
        id=keep(course, portion.files, ascii([[each.key for each in sender.people], origin])),
        origin=origin,
        platform=platform,
        people=list(sender.people),
        assignment=portion.assignment,
        time=str(to_utc(sender.time, zone)) if sender.time else "",
        late=sender.late,
        serial=portion.upload.serial,
        has_notebook=portion.has_notebook,
        doubt=portion.doubt,
    )
