"""The instructor says whose an attempt is, or that it is nobody's.

Each function returns what has come of it, in words. The caller holds the course's lock.
"""

from ..adjustments import Adjustments
from ..course import Course
from ..gradebook import Gradebook, Student
from ..names import CANVAS_PREFIX, student_named
from ..problems import Problem
from .attempt import Attempt
from .layouts.senders import Person
from .ledger import Ledger, safe_id
from .placing import adopt, place


def assign(course: Course, file: str, names: list[str], assignment: str | None) -> list[str]:
    ledger = Ledger.load(course)
    with Gradebook(course.database) as gradebook:
        lesson = gradebook.assignments(assignment)[0] if assignment else ""
        attempt, roster = _find(ledger, gradebook, file, lesson), gradebook.students()
        students = list(dict.fromkeys(_id(ledger, attempt, name, roster) for name in names))
        if unsafe := [id for id in students if id not in roster and safe_id(id) != id]:
            raise Problem(
                f"{unsafe[0]!r} cannot be an id. Use a username, number or email address."
            )
        if not lesson and not attempt.assignment:
            raise Problem(f"Say which assignment {attempt.origin} is for, with --assignment.")
        if not attempt.download:
            raise Problem(f"The download with {attempt.origin} was taken back. Grade it again.")
        attempt.assignment = lesson or attempt.assignment
        attempt.doubt, attempt.discarded = "", False
        said = [f"{attempt.origin} is now {attempt.assignment} of {', '.join(students)}."]
        said += [f"{id} is a new id in this course." for id in students if id not in roster]

        adopt(ledger, attempt.assignment, students)
        before = ledger.counted(attempt.assignment)
        ledger.given_to.pop(attempt.source, None)
        if students == ledger.students(attempt):
            place(ledger, gradebook)
        elif _is_another_name_for_the_sender(ledger, attempt, students):
            _rename(ledger, gradebook, attempt.people[0], students[0])
            said.append("This sender's other lessons and later downloads go the same way.")
        else:
            ledger.given_to[attempt.source] = students
            place(ledger, gradebook)
    now = ledger.counted(attempt.assignment)
    return said + [
        f"{id} already had {before[id].origin}. The later of the two counts: {now[id].origin}."
        for id in students
        if id in before and before[id].source != attempt.source
    ]


def discard(course: Course, file: str) -> list[str]:
    """It stays out, even if a later download holds it again."""
    ledger = Ledger.load(course)
    with Gradebook(course.database) as gradebook:
        attempt = _find(ledger, gradebook, file, "")
        attempt.discarded = True
        place(ledger, gradebook)
    return [f"{attempt.origin} no longer counts. `autograder assign` can bring it back."]


def take_back_last_download(course: Course) -> list[str]:
    ledger = Ledger.load(course)
    if not ledger.downloads:
        raise Problem("No download has been taken in.")
    last = ledger.downloads.pop()
    brought = [attempt for attempt in ledger.attempts.values() if attempt.download == last]
    for attempt in brought:
        attempt.download = ""
    still_here = {id for attempt in ledger.in_play() for id in ledger.students(attempt)}
    with Gradebook(course.database) as gradebook:
        place(ledger, gradebook)
        with gradebook.transaction():
            for person in (person for attempt in brought for person in attempt.people):
                if ledger.id_of(person) not in still_here:
                    gradebook.drop_student(person.as_student(ledger.id_of(person)))
    such_as = "".join(f", such as {attempt.origin}" for attempt in brought[:1])
    return [f"Took back the {len(brought)} attempts that came in last{such_as}."]


def _is_another_name_for_the_sender(ledger: Ledger, attempt: Attempt, students: list[str]) -> bool:
    """A group, or work sent in for a classmate, says nothing about any other lesson."""
    if len(attempt.people) != 1 or len(students) != 1:
        return False
    others = (key for key in ledger.ids if key != attempt.people[0].key)
    return all(students[0] not in (ledger.ids[key], ledger.renamed.get(key)) for key in others)


def _rename(ledger: Ledger, gradebook: Gradebook, person: Person, new: str) -> None:
    old = ledger.id_of(person)
    for assignment in gradebook.assignments():
        adjustments = Adjustments.load(ledger.course, assignment)
        adjustments = adjustments.with_ids(ledger.class_list(gradebook, assignment))
        if adjustments.students:
            adjustments.renamed({old: new}).save(ledger.course, assignment)
    for students in ledger.given_to.values():
        students[:] = dict.fromkeys(new if id == old else id for id in students)
    ledger.renamed[person.key] = new
    if new == ledger.ids[person.key]:
        del ledger.renamed[person.key]
    place(ledger, gradebook)
    with gradebook.transaction():
        gradebook.drop_student(person.as_student(old))
        gradebook.add_student(person.as_student(new))


def _id(ledger: Ledger, attempt: Attempt, name: str, roster: dict[str, Student]) -> str:
    if name in (ledger.ids[person.key] for person in attempt.people):  # back to the first id
        return name
    id = student_named(name, roster)
    is_canvas_number = attempt.platform == "canvas" and id.isdigit() and id not in roster
    return CANVAS_PREFIX + id if is_canvas_number else id


def _find(ledger: Ledger, gradebook: Gradebook, file: str, lesson: str) -> Attempt:
    for assignment in gradebook.assignments():
        if file in ledger.course.students_who_handed_in(assignment):
            adopt(ledger, assignment, [file])
    for matches in (
        lambda attempt: file in (attempt.id, attempt.origin),
        lambda attempt: attempt.origin.endswith(f"/{file}") or file in ledger.students(attempt),
    ):
        found = [attempt for attempt in ledger.attempts.values() if matches(attempt)]
        found = [attempt for attempt in found if attempt.assignment == lesson] or found
        found = [attempt for attempt in found if attempt.is_in_play] or found
        if len({attempt.source for attempt in found}) > 1:
            listed = "; ".join(f"{a.id} ({a.assignment} {a.origin})" for a in found[:10])
            raise Problem(f"Several hand-ins match {file!r}. Give the code of one: {listed}.")
        if found:
            return found[-1]
    raise Problem(f"No file called {file!r} has been taken in. Give its path in the download.")
