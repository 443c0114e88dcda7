"""Which cells of an assembled notebook are run, in what order and within what time."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from ..exercises.calling import Trial
from ..exercises.exercise import Case
from ..exercises.verdict import Verdict
from .assembly import Assembly, Placed, answer_names
from .built_cells import OUR_TEST_LINES, content_id, exercise_tested
from .replies import attempt_reader, read_outputs
from .supervisor import Step

LESSON_SECONDS = {"own cell": 3, "other": 5}  # our exercises take milliseconds
ASSIGNMENT_SECONDS = 30  # as in nbgrader, wherever an instructor has written tests


@dataclass(frozen=True)
class Test:
    """The cases to try an exercise on, and how to judge what it did."""

    cases: list[Case]
    judge: Callable[[Trial], Verdict]


def plan(
    assembly: Assembly, test_for: Callable[[str], Test], only: str | None
) -> tuple[dict[Placed, Step], dict[str, Step], list[Step]]:
    """The step that runs each cell, the step that tries each exercise, and all steps in order."""
    code = [placed for placed in assembly.cells if placed.cell.kind == "code"]
    sources = {placed: placed.cell.source for placed in code}
    for placed in code:
        if exercise_tested(placed.cell):  # what is left is what an instructor has added
            sources[placed] = OUR_TEST_LINES.sub("", placed.cell.source)
    all_ours = not any(placed.cell.is_test and sources[placed].strip() for placed in code)
    all_ours &= any(exercise_tested(placed.cell) for placed in code)
    owners = {
        name: placed
        for placed in code
        if placed.released and placed.cell.is_answer and placed.is_written
        for name in answer_names(placed.released)
    }

    runs, attempts, steps = {}, {}, []
    declare = Step(("declare", assembly.declared), ASSIGNMENT_SECONDS, read_outputs)
    for placed in code:
        cell, released = placed.cell, placed.released
        if cell.is_answer and declare not in steps:
            steps.append(declare)
        own = not released or (placed.is_written and not cell.is_answer)
        seconds = LESSON_SECONDS["own cell" if own else "other"] if all_ours else ASSIGNMENT_SECONDS
        is_demonstration = all_ours and cell.id == content_id(cell.source)
        if sources[placed].strip() and not is_demonstration:
            asked = answer_names(released) if released and cell.is_answer else frozenset()
            protected = sorted(owners.keys() - asked) if placed.is_written else []
            request = "run", sources[placed], protected
            runs[placed] = Step(request, seconds, read_outputs, optional=own and all_ours)
            steps.append(runs[placed])
        if (name := exercise_tested(cell)) and only in (None, name):
            cases = [replace(case, context=None) for case in test_for(name).cases]
            attempts[name] = Step(("attempt", name, cases), seconds, attempt_reader(cases))
            steps.append(attempts[name])
    return runs, attempts, steps
