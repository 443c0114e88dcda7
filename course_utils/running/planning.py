"""Which cells of an assembled notebook are run, in what order and within what time."""

import marshal
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

from ..exercises.calling import Trial
from ..exercises.exercise import Case
from ..exercises.verdict import Verdict
from .assembly import Assembly, Placed
from .built_cells import content_id, exercise_tested, instructors_code
from .replies import attempt_reader, read_outputs
from .rules import Rules
from .supervisor import Step

LESSON_SECONDS = {"own cell": 3, "other": 5}  # our exercises take milliseconds
ASSIGNMENT_SECONDS = 30  # as in nbgrader, wherever an instructor has written tests


@dataclass(frozen=True)
class Test:
    """The cases to try an exercise on, and how to judge what it did."""

    cases: list[Case]
    judge: Callable[[Trial], Verdict]


def plan(
    assembly: Assembly,
    test_for: Callable[[str], Test],
    rules: Rules,
    only: str | None,
    right: Mapping[str, str],
) -> tuple[dict[Placed, Step], dict[str, Step], list[Step]]:
    """The step that runs each cell, the step that tries each exercise, and all steps in order.

    `right` has code to run in place of some answers, by grade_id.
    """
    code = [placed for placed in assembly.cells if placed.cell.kind == "code"]
    exercises = {name for placed in code if (name := exercise_tested(placed.cell))}
    all_ours = bool(exercises) and not any(
        placed.cell.is_test and instructors_code(placed.cell).strip() for placed in code
    )

    runs, attempts, steps = {}, dict[str, Step](), []
    answered: set[str] = set()
    declare = Step(("declare", assembly.declared), ASSIGNMENT_SECONDS, read_outputs)
    for placed in code:
        cell, source = placed.cell, instructors_code(placed.cell)
        if cell.is_answer and declare not in steps:
            steps.append(declare)
        own = placed.is_written and not cell.is_answer
        usual = LESSON_SECONDS["own cell" if own else "other"] if all_ours else ASSIGNMENT_SECONDS
        seconds = rules.seconds or usual
        is_demonstration = all_ours and cell.id == content_id(cell.source)
        if cell.grade_id in right:
            compiled = compile(right[cell.grade_id], "<marking>", "exec", optimize=2)
            steps.append(Step(("define", marshal.dumps(compiled)), seconds, read_outputs))
        elif source.strip() and not is_demonstration and not cell.is_skipped:
            # A later answer may take a tested exercise's name for a helper; an experiment may not.
            protected = answered - attempts.keys() if cell.is_answer else answered
            request = "run", source, sorted(protected) if placed.is_written else []
            runs[placed] = Step(request, seconds, read_outputs, optional=own and all_ours)
            steps.append(runs[placed])
        if cell.grade_id in exercises and (placed.is_written or cell.grade_id in right):
            answered.add(cell.grade_id)
        if name := exercise_tested(cell):
            cases = [replace(case, context=None) for case in test_for(name).cases]
            attempts[name] = Step(("attempt", name, cases), seconds, attempt_reader(cases))
            steps += [attempts[name]] if only in (None, name) else []
    return runs, {name: step for name, step in attempts.items() if step in steps}, steps
