"""`check` and `worked_answer`, which students call from a notebook."""

import inspect
from collections.abc import Mapping
from typing import Any

from ..student_code import Function, is_written, nbgrader_mode
from .calling import attempt
from .cases import catalogue
from .judging import judge
from .recording import recording
from .verdict import Verdict


class CheckFailed(AssertionError):
    """Raised only under nbgrader's Validate, where a cell that does not raise counts as passed."""


def check(function: Function) -> None:
    """Try your function on the public cases, and say what, if anything, is wrong with it."""
    name = _exercise_name(function, _callers_names())
    verdict, called = check_publicly(name, function)
    report = str(verdict)
    if not is_written(function):
        report += " Write your code in place of the line that raises NotImplementedError."
    for other in [] if verdict.passed else called:
        theirs = function.__globals__[other]
        if other in catalogue() and not check_publicly(other, theirs)[0].passed:
            report = (
                f"✗ {name}: it calls your {other}, which does not pass yet. Finish that first, "
                "then run this check again.\n  (In marking, a mistake costs marks only once.)"
            )
    if nbgrader_mode() == "validate" and not verdict.passed:
        raise CheckFailed(report)
    print(report)


def check_publicly(name: str, function: Any) -> tuple[Verdict, list[str]]:
    """The verdict on the public cases, and the notebook's other functions that were called."""
    exercise = catalogue()[name]
    cases = exercise.draw_cases()
    tried = attempt(exercise, function, cases)
    return judge(exercise, tried, cases, recording(name)), tried.called


def worked_answer(function: Function) -> None:
    """Print a worked answer. A class's copy of the course does not hold them."""
    from importlib.metadata import entry_points

    name = _exercise_name(function, _callers_names())
    for provider in entry_points(group="holdout", name="worked_answer"):
        print(provider.load()(name))
        return
    print("This copy of the course holds no worked answers. Try the hints, or ask your instructor.")


def _callers_names() -> Mapping[str, Any]:
    frame: Any = inspect.currentframe()
    return frame.f_back.f_back.f_globals


def _exercise_name(function: Any, namespace: Mapping[str, Any]) -> str:
    """By the name that it goes under in the notebook, which may not be the one after `def`."""
    own = getattr(function, "__name__", None)
    names = [name for name in catalogue() if name in namespace and namespace[name] is function]
    if own in catalogue() and (own in names or not names):
        return own
    if names:
        return names[0]
    raise ValueError(
        f"{own or type(function).__name__!r} is not an exercise. Pass the function itself, under "
        "the name that the notebook gave it and without brackets: check(l2_penalty)."
    )
