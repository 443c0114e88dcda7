"""The hidden test: the same judgement as `check`, on more cases that only this course knows."""

import hmac
import sys
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from course_utils.exercises.calling import Trial, attempt
from course_utils.exercises.cases import catalogue
from course_utils.exercises.checking import CheckFailed
from course_utils.exercises.exercise import Case, Exercise, Facts
from course_utils.exercises.judging import judge
from course_utils.exercises.observing import facts_of
from course_utils.exercises.recording import recording
from course_utils.exercises.scoring import HELD_OUT, Scored
from course_utils.exercises.verdict import Verdict
from course_utils.running.grade_ids import id_of_test
from course_utils.student_code import Function, nbgrader_mode

from .answer_key import answer_key
from .course import SECRET_FILE, Course
from .names import cell_of
from .store.gradebook import Gradebook

HELD_OUT_EXAMPLES = Path(__file__).parent / "held_out"  # a file for each scored exercise


@dataclass(frozen=True)
class HiddenTest:
    exercise: Exercise
    cases: list[Case]  # the public ones, then the hidden ones
    hidden_facts: list[Facts]

    def judge(self, tried: Trial) -> Verdict:
        recorded = recording(self.exercise.name)
        return judge(self.exercise, tried, self.cases, recorded, self.hidden_facts)

    def run(self, function: Any) -> Verdict:
        """In this process, so only for code that is trusted."""
        return self.judge(attempt(self.exercise, function, self.cases))


@cache
def hidden_test_for(name: str, secret: str) -> HiddenTest:
    exercise = catalogue()[name]
    if isinstance(exercise, Scored):
        with np.load(HELD_OUT_EXAMPLES / f"{name}.npz") as stored:
            held_out = Case({}, HELD_OUT, context=dict(stored))
        return HiddenTest(exercise, [*exercise.draw_cases(), held_out], [])
    seed = int.from_bytes(hmac.digest(secret.encode(), name.encode(), "sha256")[:4])
    hidden = exercise.draw_cases(seed)
    facts = facts_of(exercise, answer_key()[name].function, hidden)
    return HiddenTest(exercise, [*exercise.draw_cases(), *hidden], facts)


_mended: dict[str, Function] = {}  # right answers to the exercises that have failed so far


def hidden_test(name: str, function: Function) -> float | None:
    """What a source notebook's hidden region calls.

    Our grader sees this call and does the work itself, outside the student's process. The call
    runs only in an instructor's own source notebook, or if nbgrader is put back to its own
    unconfined steps, which read the marks from the value of the cell.
    """
    here = Path.cwd()
    root = next((each for each in (here, *here.parents) if (each / SECRET_FILE).is_file()), None)
    if root is None:
        raise FileNotFoundError(f"No {SECRET_FILE} above {here}: is this inside a course?")
    course = Course.at(root)
    test = hidden_test_for(name, course.secret())
    verdict = test.run(function)
    if nbgrader_mode() != "autograde":
        if not verdict.passed:
            raise CheckFailed(str(verdict))
        return None
    if not verdict.passed:  # a mistake costs marks once
        names = vars(sys.modules["__main__"])
        theirs = {other: names[other] for other in _mended}
        names.update(_mended)
        verdict = max(verdict, test.run(function), key=lambda each: each.share)
        names.update(theirs)
        _mended[name] = answer_key()[name].function
    with Gradebook(course.database) as gradebook:
        points = {cell_of(key): marks for key, marks in gradebook.full_marks(here.name).items()}
    return verdict.share * points[id_of_test(name)]
