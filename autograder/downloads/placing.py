"""Brings submitted/ and the gradebook in line with the ledger.

The ledger is saved before and after anything is removed, so a run that is killed in between is
finished by the next.
"""

import shutil
from collections import defaultdict
from collections.abc import Collection
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from course_utils.folders import files_in

from ..course import Course
from ..files import fingerprint
from ..gradebook import ByHand, Entry, Gradebook, Student
from ..problems import Problem
from ..receipts import read_timestamp, write_timestamp
from .attempt import FOUND_IN_PLACE, Attempt, folder_of, keep
from .download import open_download
from .layouts.senders import Person
from .ledger import Ledger


def place(ledger: Ledger, gradebook: Gradebook) -> None:
    ledger.save()
    for assignment in gradebook.assignments():
        adopt(ledger, assignment, ledger.counted(assignment))
        _withdraw(ledger, gradebook, assignment)
    for assignment in gradebook.assignments():
        _put(ledger, gradebook, assignment)
    ledger.save()


def adopt(ledger: Ledger, assignment: str, students: Collection[str]) -> None:
    """Makes attempts of their hand-ins that came in no download, so that those can come back."""
    for student in students:
        folder = ledger.course.folder("submitted", assignment, student)
        if student in ledger.placed.get(assignment, {}) or not files_in(folder):
            continue
        origin, time = f"submitted/{student}/{assignment}", None
        with suppress(Problem):  # grading reports it
            time = read_timestamp(folder)
        with open_download(folder) as files:
            id = keep(ledger.course, {str(file.path): file for file in files}, origin)
        keys = (key for key in ledger.ids if ledger.id_of(Person(key)) == student)
        key = next(keys, origin if student in ledger.ids else student)
        ledger.ids.setdefault(key, student)
        ledger.attempts[id] = Attempt(
            id,
            origin,
            "folder",
            [Person(key)],
            assignment,
            str(time or ""),
            download=FOUND_IN_PLACE,
        )
        ledger.placed.setdefault(assignment, {})[student] = id


def correct_times(ledger: Ledger, attempts: list[Attempt]) -> None:
    """The same attempts have come in again, with their time zone given."""
    for attempt in (attempt for attempt in attempts if attempt.time):
        kept = ledger.attempts[attempt.id]
        kept.time = attempt.time
        for student in ledger.students(kept):
            if ledger.placed.get(kept.assignment, {}).get(student) == kept.id:
                folder = ledger.course.folder("submitted", kept.assignment, student)
                write_timestamp(folder, datetime.fromisoformat(kept.time))


def _withdraw(ledger: Ledger, gradebook: Gradebook, assignment: str) -> None:
    """Notes the manual marks of all that is about to move, and removes what no longer counts."""
    counted, placed = ledger.counted(assignment), ledger.placed.get(assignment, {})
    old = {student: ledger.attempts[id] for student, id in placed.items()}
    changing = [s for s in old.keys() | counted.keys() if old.get(s) is not counted.get(s)]
    moving = {each[s].id for s in changing for each in (old, counted) if s in each}
    if not moving.intersection(placed.values()):
        return
    leaving = [s for s in changing if s in old and not _is_resubmission(old[s], counted.get(s))]
    noted: dict[str, dict[str, list[ByHand]]] = defaultdict(dict)
    for student, submission in gradebook.submissions(assignment).items():
        if placed.get(student) in moving:
            noted[placed[student]][student] = submission.by_hand()
    for id, marks in noted.items():
        ledger.attempts[id].by_hand[assignment] = marks
    ledger.save()
    for student in leaving:
        with gradebook.transaction():
            Entry(gradebook, assignment, student).delete()
            gradebook.drop_student(Student(student))  # a bare id, such as a mistyped one
        for step in ("autograded", "feedback"):
            shutil.rmtree(ledger.course.folder(step, assignment, student), ignore_errors=True)
        _vacate(ledger.course, assignment, student)
        del placed[student]
    ledger.save()


def _is_resubmission(old: Attempt, new: Attempt | None) -> bool:
    """If so the manual marks stay, and grading flags those whose answers have changed."""
    is_fresh = new is not None and new.source == old.source and not new.by_hand
    return is_fresh and old.is_in_play


def _put(ledger: Ledger, gradebook: Gradebook, assignment: str) -> None:
    placed, course = ledger.placed.get(assignment, {}), ledger.course
    for student, attempt in ledger.counted(assignment).items():
        if placed.get(student) == attempt.id:
            continue
        draft = course.new_draft()
        shutil.copytree(folder_of(course, attempt.id), draft, dirs_exist_ok=True)
        if attempt.time:
            write_timestamp(draft, datetime.fromisoformat(attempt.time))
        draft.rename(_vacate(course, assignment, student))
        if given := attempt.marks_for(student, ledger.students(attempt)):
            with gradebook.transaction():
                entry = Entry(gradebook, assignment, student)
                for notebook in gradebook.notebooks(assignment):
                    entry.set_auto_scores(notebook, {}, (), {})
                for each in given:
                    entry.set_manual(each)
        ledger.placed.setdefault(assignment, {})[student] = attempt.id


def _vacate(course: Course, assignment: str, student: str) -> Path:
    """What is there may have been mended by hand, so it is kept too."""
    folder = course.folder("submitted", assignment, student)
    if folder.exists():
        name = f"{student} {assignment} {fingerprint(files_in(folder))[:8]}"
        shutil.rmtree(course.own_folder("replaced") / name, ignore_errors=True)
        folder.rename(course.own_folder("replaced") / name)
    folder.parent.mkdir(parents=True, exist_ok=True)
    return folder
