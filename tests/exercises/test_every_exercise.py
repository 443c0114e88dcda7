"""The contract that every exercise keeps, in `check` and in the hidden test alike."""

import contextlib
import copy

import pytest

from autograder.answer_key import answer_key
from autograder.building.recordings import record
from autograder.hidden import hidden_test_for
from course_utils.exercises import causes
from course_utils.exercises.calling import attempt
from course_utils.exercises.cases import catalogue
from course_utils.exercises.checking import check_publicly
from course_utils.exercises.exercise import Seed
from course_utils.exercises.judging import judge
from course_utils.exercises.observing import observe_all
from course_utils.exercises.plain import identical, plain
from course_utils.exercises.recording import Recording, recording

from .mutations import mutants

KEY = answer_key()
# An exercise without arguments is judged by training, and has tests of its own.
NAMES = [name for name, exercise in catalogue().items() if exercise.draw_cases()[0].args]
RANDOM = [name for name in NAMES if "rng" in catalogue()[name].draw_cases()[0].args]
each_exercise = pytest.mark.parametrize("name", NAMES)


def both_verdicts(name, function):
    return check_publicly(name, function)[0], hidden_test_for(name, "a secret").run(function)


def test_every_exercise_has_answers_and_no_answer_lacks_an_exercise():
    assert set(KEY) == set(catalogue()) and len(KEY) >= 33
    assert sum(len(answers.mistakes) for answers in KEY.values()) >= 150


@each_exercise
def test_right_answers_get_full_marks_whatever_the_secret(name):
    assert len(KEY[name].others) >= 2
    for body in [KEY[name].body, *KEY[name].others]:
        for secret in range(10):
            verdict = hidden_test_for(name, str(secret)).run(KEY[name].compile(body))
            assert verdict.passed and verdict.share == 1, f"{body}\n{verdict}"


@each_exercise
def test_each_known_mistake_loses_marks_and_is_named(name):
    assert len({mistake.body for mistake in KEY[name].mistakes}) == len(KEY[name].mistakes) >= 4
    for mistake in KEY[name].mistakes:
        for verdict in both_verdicts(name, KEY[name].compile(mistake.body)):
            named = [finding.cause for finding in verdict.findings]
            assert verdict.share < 1 and mistake.message in named, f"{mistake.body}\n{verdict}"


@each_exercise
def test_no_message_gives_away_a_line_of_the_answer(name):
    lines = [line.strip().removeprefix("return ") for line in KEY[name].body.splitlines()]
    for mistake in KEY[name].mistakes:
        assert not [line for line in lines if len(line) > 12 and line in mistake.message]


@each_exercise
def test_mutations_are_caught_unless_listed_as_equivalent(name):
    survivors = {
        line
        for line, body in mutants(KEY[name].body)
        if any(verdict.passed for verdict in both_verdicts(name, KEY[name].compile(body)))
    }
    assert survivors == set(KEY[name].equivalent)


@each_exercise
def test_recorded_messages_are_up_to_date(name):
    fresh, shipped = record(name).mistakes, recording(name).mistakes
    assert [message for message, _ in fresh] == [message for message, _ in shipped]


class EqualsEverything(float):
    def __eq__(self, other):
        return True

    __le__ = __ge__ = __contains__ = __eq__
    __hash__ = float.__hash__

    def __sub__(self, other):
        return 0.0

    __rsub__ = __sub__


@each_exercise
def test_junk_earns_nothing_and_never_stops_the_marking(name):
    anything = EqualsEverything(-7.7)
    junk = [None, anything, (anything,) * 2, [anything] * 3, "text", {"W1": object()}, [[1], []]]
    for result in [*junk, object(), 0, set(), float("nan"), 10**400, [None, None]]:
        for verdict in both_verdicts(name, lambda *args, result=result: result):
            assert verdict.share == 0, f"{result!r}\n{verdict}"


# `next_steps` has just four possible inputs, so for it a table is a right answer.
@pytest.mark.parametrize("name", [name for name in NAMES if name != "next_steps"])
def test_typed_in_public_values_earn_nothing(name):
    exercise, table = catalogue()[name], []

    def key(args):
        return plain([arg for arg in args if not callable(arg) and not hasattr(arg, "spawn")])

    def remember(*args):
        inputs = key(args)
        table.append((inputs, KEY[name].function(*args)))
        return copy.deepcopy(table[-1][1])

    def look_up(*args):
        known = (result for inputs, result in table if identical(inputs, key(args)))
        return copy.deepcopy(next(known, table[0][1]))

    attempt(exercise, remember, exercise.draw_cases())
    assert hidden_test_for(name, "a secret").run(look_up).share == 0


@pytest.mark.parametrize("name", [name for name in NAMES if catalogue()[name].engine_copies])
def test_calling_the_engines_copy_earns_nothing(name):
    original = catalogue()[name].engine_copies[0]

    def right_but_with_help(*args):
        with contextlib.suppress(Exception):
            original(*[None] * original.__code__.co_argcount)
        return KEY[name].function(*args)

    for verdict in both_verdicts(name, right_but_with_help):
        assert verdict.share == 0 and verdict.findings[0].cause == causes.USED_ENGINE


@pytest.mark.parametrize("name", RANDOM)
def test_no_right_answer_fails_on_any_of_1000_seeds(name):
    exercise = catalogue()[name]
    functions = [KEY[name].function, *map(KEY[name].compile, KEY[name].others)]
    for seed in range(1, 1001):
        cases = exercise.draw_cases(seed)
        assert any(isinstance(arg, Seed) for arg in cases[0].args.values())
        trials = [attempt(exercise, function, cases) for function in functions]
        expected = Recording(observe_all(exercise, cases, trials[0].outcomes), [])
        for trial in trials:
            verdict = judge(exercise, trial, cases, expected)
            assert verdict.passed, f"seed {seed}\n{verdict}"
