"""The hidden test: the same judgement as `check`, on more cases that only this course knows."""

import hmac
import sys
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from course_utils.exercises.checking import CheckFailed
from course_utils.exercises.exercise import Case
from course_utils.exercises.judging import Test, public_test
from course_utils.exercises.observing import facts_of
from course_utils.exercises.personal import student_in
from course_utils.exercises.quizzing import QuizTest
from course_utils.exercises.scoring import HELD_OUT, Scored
from course_utils.loader.finding import meant_by
from course_utils.loader.lesson import Lesson
from course_utils.running.grade_ids import id_of_test
from course_utils.student_code import Function, nbgrader_mode

from .answers import answer_key
from .course.folder import SECRET_FILE, Course
from .store.gradebook import Gradebook
from .store.names import cell_of


@cache
def hidden_test_for(lesson: Lesson, name: str, secret: str) -> Test:
    public = public_test(lesson, name)
    if isinstance(public.exercise, Scored):
        with np.load(lesson.private / "held_out" / f"{name}.npz") as stored:
            return replace(public, cases=[*public.cases, Case({}, HELD_OUT, context=dict(stored))])
    seed = int.from_bytes(hmac.digest(secret.encode(), name.encode(), "sha256")[:4])
    hidden = public.exercise.draw_cases(seed)
    facts = facts_of(public.exercise, answer_key(lesson)[name].function, hidden)
    return replace(public, cases=[*public.cases, *hidden], hidden_facts=facts)


def marking_test(lesson: Lesson, name: str, secret: str) -> Test | QuizTest:
    if name in lesson.questions:
        return QuizTest(lesson, name, has_key=True, is_final=True)
    return hidden_test_for(lesson, name, secret)


_mended: dict[str, Function] = {}  # right answers to the exercises that have failed so far


def hidden_test(name: str, answer: Any) -> float | None:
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
    names = sys._getframe(1).f_globals
    lesson = next(each for each in meant_by(names) if each.has(name) or name in each.questions)
    test, student = marking_test(lesson, name, course.secret()), student_in(names)
    verdict = test.run(answer, student)
    if nbgrader_mode() != "autograde":
        if not verdict.passed:
            raise CheckFailed(str(verdict))
        return None
    if not verdict.passed and lesson.has(name):  # a mistake costs marks once
        theirs = {other: names[other] for other in _mended}
        names.update(_mended)
        verdict = max(verdict, test.run(answer, student), key=lambda each: each.share)
        names.update(theirs)
        _mended[name] = answer_key(lesson)[name].function
    with Gradebook(course.database) as gradebook:
        points = {cell_of(key): marks for key, marks in gradebook.full_marks(here.name).items()}
    return verdict.share * points[id_of_test(name)]
