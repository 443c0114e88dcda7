"""`check` and `worked_answer`, which students call from a notebook."""

import inspect
import sys
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from ..endless_loops import Endless, Watchdog
from ..loader.finding import meant_by
from ..loader.lesson import Lesson
from ..student_code import Function, is_written, nbgrader_mode, their_lines
from . import causes
from .asking import SHOWN_FOR
from .calling import Trial, try_cases
from .exercise import Case
from .judging import Test, public_test
from .personal import student_in
from .quizzing import QuizTest
from .verdict import Finding, Verdict
from .verdict_html import as_html

WHERE_TO_WRITE = "Write your code in place of the line that raises NotImplementedError."
CALLS = "it calls your {}, which does not pass yet. Finish that first, then run this check again."
ONLY_ONCE = "(In marking, a mistake costs marks only once.)"
DRAWN_AGAIN = (
    "`student` has changed since the question was shown. Run its `ask` cell, and answer again."
)


class CheckFailed(AssertionError):
    """Raised only under nbgrader's Validate, where a cell that does not raise counts as passed."""


def check(function: Function | str) -> None:
    """Try your function on the public cases, and say what, if anything, is wrong with it.

    For a question of the quiz, give its name in quotes.
    """
    namespace = _callers_names()
    if isinstance(function, str):
        verdict, cases = _question_checked(function, namespace), list[Case]()
    else:
        verdict, cases = _function_checked(function, namespace)
    if nbgrader_mode() == "validate" and not verdict.passed:
        raise CheckFailed(str(verdict))
    _show(verdict, cases)


def _show(verdict: Verdict, cases: list[Case]) -> None:
    shell = "IPython" in sys.modules and sys.modules["IPython"].get_ipython()
    if not hasattr(shell, "kernel"):
        print(verdict)
        return
    from IPython.display import display

    page = as_html(verdict, [case.args for case in cases])
    display({"text/html": page, "text/plain": str(verdict)}, raw=True)


def _function_checked(function: Any, namespace: Mapping[str, Any]) -> tuple[Verdict, list[Case]]:
    lesson, name = _exercise(function, namespace)
    test, trial = _tried(lesson, name, function, student_in(namespace))
    verdict = test.judge(trial)
    if not is_written(function):
        return replace(verdict, marks=WHERE_TO_WRITE), []
    if verdict.passed:
        return verdict, []
    called = {other: function.__globals__[other] for other in trial.called}
    for other in filter(lesson.has, called):
        their_test, their_trial = _tried(lesson, other, called[other])
        if not their_test.judge(their_trial).passed:
            return Verdict(name, 0, (Finding(CALLS.format(other)),), ONLY_ONCE), []
    if not nbgrader_mode():
        from .helping.advice import with_advice  # which a passing check need not wait for

        helpers = [each for other, each in called.items() if not lesson.has(other)]
        verdict = with_advice(test, function, helpers, trial, verdict)
    return verdict, test.cases


def _question_checked(name: str, namespace: Mapping[str, Any]) -> Verdict:
    lesson, student = _lesson_that_asks(name, namespace), student_in(namespace)
    verdict = checking_test(lesson, name).run(namespace.get(name), student)
    if not student and not verdict.attempted:
        return replace(verdict, findings=(*verdict.findings, Finding(causes.NO_STUDENT)))
    if student and SHOWN_FOR.get(name, student) != student:
        return Verdict(name, 0, (Finding(DRAWN_AGAIN),))
    return verdict


def checking_test(lesson: Lesson, name: str) -> Test | QuizTest:
    if name in lesson.questions:
        return QuizTest(lesson, name, nbgrader_mode() != "autograde" and lesson.private.is_dir())
    return public_test(lesson, name)


def _tried(
    lesson: Lesson, name: str, function: Any, student: str | None = None
) -> tuple[Test, Trial]:
    test = public_test(lesson, name)
    return test, replace(watched_trial(test, function), student=student)


def watched_trial(test: Test, function: Any) -> Trial:
    """For a student's own kernel, where nothing else would stop a loop."""
    try:
        with Watchdog():
            return try_cases(test.exercise, function, test.cases)
    except Endless as error:
        return Trial(stopped=f"{their_lines(error)}\n{error}")


def worked_answer(function: Function | str) -> None:
    """Print a worked answer. A class's copy of the course does not hold them."""
    from importlib.metadata import entry_points

    namespace = _callers_names()
    if isinstance(function, str):
        lesson, name = _lesson_that_asks(function, namespace), function
    else:
        lesson, name = _exercise(function, namespace)
    for provider in entry_points(group="holdout", name="worked_answer"):
        if lesson.private.is_dir():
            print(provider.load()(lesson, name, student_in(namespace)))
            return
    print("This copy of the course holds no worked answers. Try the hints, or ask your instructor.")


def _lesson_that_asks(name: str, namespace: Mapping[str, Any]) -> Lesson:
    lesson = meant_by(namespace)[0]
    if name not in lesson.questions:
        raise ValueError(
            f"{name[:60]!r} is not a question of this lesson's quiz. For a question, give its name "
            'in quotes: check("quiz_name"). For a function, leave them out: check(my_function).'
        )
    return lesson


def _callers_names() -> Mapping[str, Any]:
    frame: Any = inspect.currentframe()
    return frame.f_back.f_back.f_globals


def _exercise(function: Any, namespace: Mapping[str, Any]) -> tuple[Lesson, str]:
    """By the name that it goes under in the notebook, which may not be the one after `def`."""
    own = str(getattr(function, "__name__", type(function).__name__))
    names = [name for name, value in list(namespace.items()) if value is function]
    for lesson in meant_by(namespace):
        for name in [*sorted(names, key=own.__ne__), own]:
            if name.isidentifier() and lesson.has(name):
                return lesson, name
    raise ValueError(
        f"{own!r} is not an exercise. Pass the function itself, under the name that the notebook "
        "gave it and without brackets: check(my_function). For a question of the quiz, "
        'give its name in quotes: check("quiz_name").'
    )
