"""Each student's standing in an assignment: the gradebook, with the adjustments applied."""

from dataclasses import dataclass, field
from datetime import datetime, timedelta
from math import ceil

from course_utils.folders import files_in
from course_utils.running.grade_ids import title_of

from .adjustments import Adjustments
from .course import Course
from .downloads.attempt import Attempt
from .downloads.ledger import Ledger
from .files import fingerprint
from .gradebook import Gradebook, Key, Student, Submission
from .grading.result import Result, read_results

MARKED, PENDING, EXCUSED, MISSING = "marked", "pending", "excused", "no hand-in"


@dataclass
class Mark:
    student: Student
    status: str
    attempt: Attempt | None = None  # if it came in a download
    settled: bool = False  # the instructor has said whose that attempt is
    is_sender: bool = False  # of those whom it counts for, the one whom the platform shows it to
    submission: Submission | None = None
    results: dict[str, Result] = field(default_factory=dict)  # by notebook
    scores: dict[Key, float | None] = field(default_factory=dict)  # void ones are left out
    days_late: int | None = None  # None without a real time to go by
    penalty: float = 0
    doubts: list[str] = field(default_factory=list)

    @property
    def label(self) -> str:
        student = self.student
        return student.id if student.name == student.id else f"{student.name} ({student.id})"

    def answer_of(self, key: Key) -> Key:
        """The cell with the answer that this mark is for, which is also where comments go."""
        notebook, cell = key
        result = self.results.get(notebook)
        return notebook, result.answer_of.get(cell, cell) if result else cell

    def hold(self, doubt: str) -> None:
        self.status = PENDING
        self.doubts.append(doubt)

    @property
    def so_far(self) -> float:
        return max(sum(score or 0 for score in self.scores.values()) - self.penalty, 0)

    @property
    def total(self) -> float | None:
        return self.so_far if self.status == MARKED else None


@dataclass(frozen=True)
class ClassMarks:
    assignment: str
    full_marks: dict[Key, float]  # void ones are left out
    adjustments: Adjustments
    due: datetime | None
    marks: list[Mark]
    others: list[str]  # the course's other assignments

    @property
    def out_of(self) -> float:
        return sum(self.full_marks.values())

    @property
    def handed_in(self) -> list[Mark]:
        return [mark for mark in self.marks if mark.submission]

    @property
    def strangers(self) -> list[str]:
        """Those in the adjustments who match no student."""
        return sorted(self.adjustments.students - {mark.student.id for mark in self.marks})

    def title(self, key: Key) -> str:
        """What to call a cell that carries marks."""
        several = len({notebook for notebook, _ in self.full_marks}) > 1
        return f"{key[0]} " * several + title_of(key[1])


def read_marks(ledger: Ledger, chosen: str | None = None) -> list[ClassMarks]:
    """Of the chosen assignment, or of all that have hand-ins."""
    course = ledger.course
    with Gradebook(course.database) as gradebook:
        names = gradebook.assignments(chosen)
        names = [
            n
            for n in names
            if chosen or course.students_who_handed_in(n) or gradebook.submissions(n)
        ]
        return [_class_marks(course, gradebook, ledger, name) for name in names]


def _class_marks(course: Course, gradebook: Gradebook, ledger: Ledger, name: str) -> ClassMarks:
    waiting = set(course.students_who_handed_in(name))
    students = ledger.class_list(gradebook, name)
    adjustments = Adjustments.load(course, name).with_ids(students)
    full_marks = {
        k: v for k, v in gradebook.full_marks(name).items() if k[1] not in adjustments.void
    }
    others = [other for other in gradebook.assignments() if other != name]
    marks = ClassMarks(name, full_marks, adjustments, gradebook.due(name), [], others)
    submissions, notebooks = gradebook.submissions(name), gradebook.notebooks(name)
    attempts, intake_doubts = ledger.counted(name), ledger.doubts(name)
    for id in sorted(students):
        mark = Mark(students[id], PENDING if id in waiting else MISSING, attempts.get(id))
        if mark.attempt:
            mark.settled = ledger.is_settled(mark.attempt)
            mark.is_sender = ledger.sender(mark.attempt) == id
        if id in submissions:
            mark.results = read_results(course.folder("autograded", name, id), notebooks)
            _add_submission(mark, submissions[id], marks)
            work = fingerprint(files_in(course.folder("submitted", name, id)))
            if id in waiting and any(r.work not in ("", work) for r in mark.results.values()):
                mark.hold("It has changed since it was graded.")
            elif _was_worth_other_marks(mark, marks):
                mark.hold("Its exercises' marks have changed since it was graded.")
        elif id in waiting:
            mark.doubts.append("It has not been graded yet.")
        mark.doubts += [intake_doubts[id]] if id in intake_doubts else []
        mark.status = EXCUSED if id in adjustments.excused else mark.status
        marks.marks.append(mark)
    return marks


def _add_submission(mark: Mark, submission: Submission, marks: ClassMarks) -> None:
    grades = submission.grades
    mark.submission = submission
    mark.scores = {key: grades[key].score if key in grades else None for key in marks.full_marks}
    mark.status = PENDING if None in mark.scores.values() else MARKED

    if marks.due and submission.time:
        granted = timedelta(days=marks.adjustments.extensions.get(mark.student.id, 0))
        late = submission.time - marks.due - max(granted, submission.extension)
        mark.days_late = max(ceil(late / timedelta(days=1)), 0)
    per_day = marks.adjustments.late_penalty / 100 * marks.out_of
    mark.penalty = min((mark.days_late or 0) * per_day + submission.penalty, mark.so_far)

    by_hand = {key: g for key, g in grades.items() if g.manual is not None and key in mark.scores}
    # A manual mark on a test, unlike one on a write-up, shows that a person has seen the notebook.
    seen = any(mark.answer_of(key) != key for key in by_hand)
    if not seen or mark.status == PENDING:
        mark.doubts += [doubt for result in mark.results.values() for doubt in result.doubts]
    for key, grade in by_hand.items():
        if grade.is_out_of_date:
            fault = "has changed since it was marked by hand"
        elif (grade.manual or 0) > marks.full_marks[key]:
            fault, mark.scores[key] = "has a manual mark above its maximum", None
        else:
            continue
        mark.hold(f"{marks.title(key)} {fault}, and is on the marking sheet again.")


def _was_worth_other_marks(mark: Mark, marks: ClassMarks) -> bool:
    return any(
        marks.full_marks.get((notebook, cell), points) != points
        for notebook, result in mark.results.items()
        for cell, points in result.out_of.items()
    )
