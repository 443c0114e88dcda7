"""Brings submitted/ and the gradebook in line with the ledger.

The ledger is saved before anything is removed and again at the end, so a run that is killed in
between is finished by the next.
"""

import shutil
from datetime import datetime
from pathlib import Path

from course_utils.folders import files_in

from ..course import Course
from ..files import fingerprint
from ..gradebook import Entry, Gradebook, Student
from ..receipts import write_timestamp
from .attempt import Attempt, folder_of
from .ledger import Ledger


def place(ledger: Ledger, gradebook: Gradebook) -> None:
    ledger.save()
    for assignment in gradebook.assignments():
        _withdraw(ledger, gradebook, assignment)
    for assignment in gradebook.assignments():
        _put(ledger, gradebook, assignment)
    ledger.save()


def _withdraw(ledger: Ledger, gradebook: Gradebook, assignment: str) -> None:
    """A resubmission keeps its manual marks. Work that changes hands takes its own along."""
    counted, placed = ledger.counted(assignment), ledger.placed.get(assignment, {})
    leaving = {
        student: ledger.attempts[id]
        for student, id in placed.items()
        if student not in counted or counted[student].source != ledger.attempts[id].source
    }
    if not leaving:
        return
    submissions = gradebook.submissions(assignment)
    for student in leaving.keys() & submissions.keys():
        leaving[student].by_hand += submissions[student].by_hand()
    ledger.save()
    for student in leaving:
        with gradebook.transaction():
            Entry(gradebook, assignment, student).delete()
            gradebook.drop_student(Student(student))  # a bare id, such as a mistyped one
        for step in ("autograded", "feedback"):
            shutil.rmtree(ledger.course.folder(step, assignment, student), ignore_errors=True)
        _vacate(ledger.course, assignment, student)
        del placed[student]


def _put(ledger: Ledger, gradebook: Gradebook, assignment: str) -> None:
    placed, course = ledger.placed.get(assignment, {}), ledger.course
    arriving = {s: new for s, new in ledger.counted(assignment).items() if placed.get(s) != new.id}
    for student, attempt in arriving.items():
        draft = course.new_draft()
        shutil.copytree(folder_of(course, attempt.id), draft, dirs_exist_ok=True)
        if attempt.time:
            write_timestamp(draft, datetime.fromisoformat(attempt.time))
        draft.rename(_vacate(course, assignment, student))
        if attempt.by_hand:
            _restore_manual_marks(gradebook, attempt, student)
        ledger.placed.setdefault(assignment, {})[student] = attempt.id
    for attempt in arriving.values():
        attempt.by_hand = []


def _restore_manual_marks(gradebook: Gradebook, attempt: Attempt, student: str) -> None:
    with gradebook.transaction():
        entry = Entry(gradebook, attempt.assignment, student)
        notebooks = gradebook.notebooks(attempt.assignment)
        for notebook in notebooks:
            entry.set_auto_scores(notebook, {})
        for notebook, cell, *given in attempt.by_hand:
            if notebook in notebooks:
                entry.set_manual((notebook, cell), *given)


def _vacate(course: Course, assignment: str, student: str) -> Path:
    """What is there may have been put there by hand or by the exchange, so it is kept too."""
    folder = course.folder("submitted", assignment, student)
    if folder.exists():
        name = f"{student} {assignment} {fingerprint(files_in(folder))[:8]}"
        shutil.rmtree(course.own_folder("replaced") / name, ignore_errors=True)
        folder.rename(course.own_folder("replaced") / name)
    folder.parent.mkdir(parents=True, exist_ok=True)
    return folder
