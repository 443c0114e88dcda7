"""The rules of a sound exercise and a sound lesson. Each yields what breaks it."""

import copy
import inspect
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

from course_utils.exercises import causes
from course_utils.exercises.calling import Trial, outcome_of, try_cases, undisturbed
from course_utils.exercises.exercise import Seed
from course_utils.exercises.judging import judge, public_test
from course_utils.exercises.observing import observe_all
from course_utils.exercises.plain_data import as_plain_data, identical
from course_utils.exercises.recording import Recording
from course_utils.exercises.scoring import Scored
from course_utils.exercises.verdict import Verdict
from course_utils.loader.finding import installed
from course_utils.loader.lesson import Lesson
from course_utils.show_lab import lab_among

from ..answers import answer_key
from ..building.authors import at, line_with, master_of, place_of_cases
from ..building.masters import cells_by_line
from ..hidden import hidden_test_for
from .mutations import mutants
from .trial_run import labs_shown

OTHER_ANSWERS, MISTAKES = 2, 4  # at least
SECRETS, SEEDS = 10, 1000
Faults = Iterator[str]


def compared_exercises(lesson: Lesson) -> list[str]:
    """A scored one is judged by training, and needs tests of its own."""
    return [name for name, each in lesson.exercises.items() if not isinstance(each, Scored)]


def both_tests(lesson: Lesson, name: str) -> Callable[[Any], list[Verdict]]:
    """Gives a function the verdict of `check`, and that of marking."""
    tests = public_test(lesson, name), hidden_test_for(lesson, name, "a secret")
    return lambda function: [test.run(function) for test in tests]


def right_answers_pass_whatever_the_secret(lesson: Lesson, name: str) -> Faults:
    answers = answer_key(lesson)[name]
    if len(answers.others) < OTHER_ANSWERS:
        text = f"{name} needs {OTHER_ANSWERS} other right answers, under @also_right({name})."
        yield at(answers.place, f"{text} It has {len(answers.others)}.")
    for body in (answers.body, *answers.others):
        tests = (hidden_test_for(lesson, name, str(secret)) for secret in range(SECRETS))
        verdicts = (test.run(answers.compile(body)) for test in tests)
        if failed := next((verdict for verdict in verdicts if not verdict.passed), None):
            place = line_with(body.strip().splitlines()[0], answers.place[0])
            yield at(place, f"this right answer would lose marks.\n{failed}")


def each_mistake_loses_marks_and_is_named(lesson: Lesson, name: str) -> Faults:
    answers, verdicts_on, seen = answer_key(lesson)[name], both_tests(lesson, name), set()
    lines = [line.strip().removeprefix("return ") for line in answers.body.splitlines()]
    if len(answers.mistakes) < MISTAKES:
        text = f"{name} needs {MISTAKES} mistakes, each a wrong({name}, ...)."
        yield at(answers.place, f"{text} It has {len(answers.mistakes)}.")
    for mistake in answers.mistakes:
        if mistake.body in seen:
            yield at(mistake.place, "this mistake is listed twice.")
        seen.add(mistake.body)
        if any(len(line) > 12 and line in mistake.message for line in lines):
            yield at(mistake.place, "its message gives away a line of the answer.")
        for verdict in verdicts_on(answers.compile(mistake.body)):
            if verdict.share == 1 or mistake.message not in [f.cause for f in verdict.findings]:
                text = "the cases do not single this mistake out. A student who makes it is told:"
                yield at(mistake.place, f"{text}\n{verdict}")
                break


def mutations_are_caught(lesson: Lesson, name: str) -> Faults:
    answers, verdicts_on = answer_key(lesson)[name], both_tests(lesson, name)
    survivors = {
        line
        for line, body in mutants(answers.body)
        if any(each.passed for each in verdicts_on(answers.compile(body)))
    }
    for line in sorted(survivors - answers.equivalent.keys()):
        advice = (
            f'Add a case that it fails; or if it is right, equivalent({name}, {line!r}, "why").'
        )
        yield at(place_of_cases(lesson, name), f"{name} still passes with `{line}`. {advice}")
    for line in sorted(answers.equivalent.keys() - survivors):
        text = f"`{line}` is listed as equivalent, but is no mutation that passes."
        yield at(line_with(line, answers.place[0]), text)


class _EqualsEverything(float):
    def _yes(self, other: object) -> bool:
        return True

    def _zero(self, other: object) -> float:
        return 0.0

    __eq__ = __le__ = __ge__ = __contains__ = _yes
    __sub__ = __rsub__ = _zero
    __hash__ = float.__hash__


def junk_earns_nothing(lesson: Lesson, name: str) -> Faults:
    anything, verdicts_on = _EqualsEverything(-7.7), both_tests(lesson, name)
    junk = [None, anything, (anything,) * 2, [anything] * 3, "text", {"W1": object()}, [[1], []]]
    for result in [*junk, object(), 0, set(), float("nan"), 10**400, [None, None]]:
        verdicts = verdicts_on(lambda *args, result=result: result)
        if any(verdict.share for verdict in verdicts):
            yield at(
                place_of_cases(lesson, name), f"{name} earns marks by returning {result!r:.40}."
            )


def typed_in_values_earn_nothing(lesson: Lesson, name: str) -> Faults:
    """Unless its inputs are words alone, of which there may be so few that a table is an answer."""
    exercise, right = lesson.exercises[name], answer_key(lesson)[name].function
    table: list[tuple[Any, Any]] = []

    def key(args: Any) -> Any:
        return as_plain_data([a for a in args if not callable(a) and not hasattr(a, "spawn")])

    def remember(*args: Any) -> Any:
        table.append((key(args), right(*args)))
        return copy.deepcopy(table[-1][1])

    def look_up(*args: Any) -> Any:
        known = (result for inputs, result in table if identical(inputs, key(args)))
        return copy.deepcopy(next(known, table[0][1]))

    try_cases(exercise, remember, exercise.draw_cases())
    if all(isinstance(arg, str | set | bool) for inputs, _ in table for arg in inputs):
        return
    if hidden_test_for(lesson, name, "a secret").run(look_up).share:
        text = f"a table of the results that `check` shows earns marks for {name}."
        yield at(place_of_cases(lesson, name), f"{text} Take the cases' numbers from `draw`.")


def no_argument_can_be_ignored(lesson: Lesson, name: str) -> Faults:
    """Mutations miss a number that is typed in, in the place of an argument."""
    exercise, right = lesson.exercises[name], answer_key(lesson)[name].function
    calls: list[tuple[Any, ...]] = []

    def remember(*args: Any) -> Any:
        calls.append(args)
        return right(*args)

    try_cases(exercise, remember, exercise.draw_cases())
    test, names = hidden_test_for(lesson, name, "a secret"), inspect.signature(right).parameters
    for index, (argument, value) in enumerate(zip(names, calls[0], strict=False)):

        def ignoring(*args: Any, index: int = index, value: Any = value) -> Any:
            return right(*args[:index], value, *args[index + 1 :])

        if isinstance(value, int | float | str) and test.run(ignoring).passed:
            text = f"{name} still passes if it always takes {argument} to be {value!r}."
            yield at(place_of_cases(lesson, name), f"{text} Add a case in which that fails.")


def the_engines_copy_earns_nothing(lesson: Lesson, name: str) -> Faults:
    for original in lesson.exercises[name].engine_copies:

        def right_but_with_help(*args: Any, original: Any = original) -> Any:
            with suppress(Exception):
                original(*[None] * original.__code__.co_argcount)
            return answer_key(lesson)[name].function(*args)

        for verdict in both_tests(lesson, name)(right_but_with_help):
            if verdict.share or verdict.findings[0].cause != causes.USED_ENGINE:
                yield at(place_of_cases(lesson, name), f"a call of {original} goes unnoticed.")


def no_seed_fails_a_random_answer(lesson: Lesson, name: str) -> Faults:
    exercise, answers = lesson.exercises[name], answer_key(lesson)[name]
    if not any(isinstance(arg, Seed) for arg in exercise.draw_cases()[0].args.values()):
        return
    functions = [answers.function, *map(answers.compile, answers.others)]
    for seed in range(1, SEEDS + 1):
        cases = exercise.draw_cases(seed)
        with undisturbed():  # and unwatched, since other rules see to what they call
            trials = [Trial([outcome_of(exercise, f, case) for case in cases]) for f in functions]
        expected = Recording(observe_all(exercise, cases, trials[0].outcomes), [])
        for verdict in (judge(exercise, trial, cases, expected) for trial in trials):
            if not verdict.passed:
                text = f"on seed {seed}, a right answer would lose marks.\n{verdict}"
                yield at(place_of_cases(lesson, name), text)
                return


def hints_follow_each_exercise(lesson: Lesson) -> Faults:
    cells = cells_by_line(lesson)
    for index, (line, cell) in enumerate(cells):
        if cell.id in lesson.exercises:
            below = (c.source for _, c in cells[index:] if c.cell_type == "markdown")
            prose = next((text for text in below if "\n" in text), "")
            if "Hint 1" not in prose or "Hint 2" not in prose:
                text = f"the text below {cell.id} needs `??? Hint 1` and `??? Hint 2`."
                yield at((master_of(lesson), line), text)


def the_text_gives_no_answer_away(lesson: Lesson) -> Faults:
    for line, cell in cells_by_line(lesson):
        if cell.metadata.get("nbgrader", {}).get("solution"):
            continue
        if "???" in cell.source:
            yield at((master_of(lesson), line), "a `???` in this cell folds nothing.")
        for name, answers in answer_key(lesson).items():
            own = set(answers.body.splitlines()) - set((answers.starter or "").splitlines())
            for text in sorted(map(str.strip, own)):
                if len(text) > 30 and text in cell.source:
                    yield at(line_with(text, master_of(lesson)), f"this is a line of {name}.")


def a_third_of_the_marks_are_not_in_the_engine(lesson: Lesson) -> Faults:
    tests = (
        cell.metadata
        for _, cell in cells_by_line(lesson)
        if "exercise" in cell.metadata.get("holdout", {})
    )
    marks = {each.holdout.exercise: each.nbgrader.points for each in tests}
    marks = {name: marks[name] for name in lesson.exercises}
    own = [points for name, points in marks.items() if not lesson.exercises[name].engine_copies]
    if marks and not 3 * sum(own) >= sum(marks.values()) > 0:
        text = "a third of the marks must lie on exercises of which the engine has no copy."
        yield at((master_of(lesson), 1), text)


def a_lab_runs_the_lessons_own_exercises(lesson: Lesson) -> Faults:
    shown = [
        (start + line, lab_among([lesson, *installed().values()], name))
        for start, cell in cells_by_line(lesson)
        if cell.cell_type == "code"
        for line, name, _ in labs_shown(cell.source)
    ]
    if not any(kind.controls for _, kind in shown):
        yield at((master_of(lesson), 1), "the lesson shows no lab with a control.")
    for line, kind in shown:
        for name in sorted(kind.uses.keys() - lesson.exercises.keys()):
            yield at((master_of(lesson), line), f"this lab uses {name}, which is no exercise here.")
        if not kind.__doc__:
            yield at((master_of(lesson), line), "this lab needs a docstring, as its alt text.")


FOR_AN_EXERCISE = (
    right_answers_pass_whatever_the_secret,
    each_mistake_loses_marks_and_is_named,
    mutations_are_caught,
    junk_earns_nothing,
    typed_in_values_earn_nothing,
    no_argument_can_be_ignored,
    the_engines_copy_earns_nothing,
    no_seed_fails_a_random_answer,
)
FOR_A_LESSON = (
    hints_follow_each_exercise,
    the_text_gives_no_answer_away,
    a_third_of_the_marks_are_not_in_the_engine,
    a_lab_runs_the_lessons_own_exercises,
)
