"""Which cells of an assembled notebook are run, in what order and within what time."""

import marshal
import pickle
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import lru_cache

from ..exercises.judging import Test
from ..exercises.quizzing import QuizTest
from .assembly import Assembly, Placed
from .built_cells import exercise_tested, instructors_code, lesson_tested
from .declarations import shows_no_value
from .dependence import idle_demonstrations
from .replies import read_outputs, trial_reader
from .rules import Rules
from .supervisor import Step

LESSON_SECONDS = {"own cell": 3, "other": 5}  # our exercises take milliseconds
ASSIGNMENT_SECONDS = 30  # as in nbgrader, wherever an instructor has written tests


TestFor = Callable[[str, str], Test | QuizTest]  # from the names of a lesson and of an exercise


def plan(
    assembly: Assembly,
    test_for: TestFor,
    rules: Rules,
    only: str | None,
    right: Mapping[str, str],
) -> tuple[dict[Placed, Step], dict[str, Step], list[Step]]:
    """The step that runs each cell, the step that tries each exercise, and all steps in order.

    `right` has code to run in place of some answers, by grade_id. With `only`, the run ends once
    that exercise has been tried.
    """
    code = [placed for placed in assembly.cells if placed.cell.kind == "code"]
    exercises = {name for placed in code if (name := exercise_tested(placed.cell))}
    all_ours = bool(exercises) and not any(
        placed.cell.is_test and instructors_code(placed.cell).strip() for placed in code
    )

    idle = idle_demonstrations(code) if all_ours else set()
    runs, trials, steps = {}, dict[str, Step](), []
    answered: set[str] = set()
    declare = Step(("declare", assembly.declared), ASSIGNMENT_SECONDS, read_outputs)
    for placed in code:
        cell, source = placed.cell, instructors_code(placed.cell)
        if cell.is_answer and declare not in steps:
            steps.append(declare)
        own = placed.is_written and not cell.is_answer
        usual = LESSON_SECONDS["own cell" if own else "other"] if all_ours else ASSIGNMENT_SECONDS
        seconds = rules.seconds or usual
        is_left_out = cell.is_skipped or placed in idle
        if cell.grade_id in right:
            steps.append(Step(("define", _compiled(right[cell.grade_id])), seconds, read_outputs))
        elif source.strip() and not is_left_out:
            # A later answer may take a tested exercise's name for a helper; an experiment may not.
            protected = answered - trials.keys() if cell.is_answer else answered
            # An instructor's own test may look for the student's code in IPython's history.
            is_plain = all_ours and shows_no_value(source)
            request = "run", source, sorted(protected) if placed.is_written else [], is_plain
            runs[placed] = Step(request, seconds, read_outputs, optional=own and all_ours)
            steps.append(runs[placed])
        if cell.grade_id in exercises and (placed.is_written or cell.grade_id in right):
            answered.add(cell.grade_id)
        if name := exercise_tested(cell):
            lesson = lesson_tested(cell)
            test = test_for(lesson, name)
            trial = "try_cases", lesson, name, _cases_as_sent(test)
            trials[name] = Step(trial, seconds, trial_reader(test.cases))
            steps += [trials[name]] if only in (None, name) else []
    if only:
        trials, steps = {only: trials[only]}, steps[: steps.index(trials[only]) + 1]
    return {placed: step for placed, step in runs.items() if step in steps}, trials, steps


@lru_cache(maxsize=64)
def _compiled(right_answer: str) -> bytes:
    return marshal.dumps(compile(right_answer, "<marking>", "exec", optimize=2))


@lru_cache(maxsize=64)
def _cases_as_sent(test: Test | QuizTest) -> bytes:
    return pickle.dumps([replace(case, context=None) for case in test.cases])
