"""What 08_gradient_checking says about its results, over several seeds."""

from dataclasses import replace
from itertools import product

import numpy as np
import pytest

from autograder.answers import answer_key
from autograder.hidden import hidden_test_for
from course_utils.exercises.judging import public_test
from tests.helpers import each_seed, lesson_of, right_answers

from ..public.cases import A_LIST, FAINT
from ..public.labs import bugs, false_alarms, hunt, step, unnoticed
from ..public.labs.problem import EPS, NAMES, after_training, small_problem
from ..public.labs.scores import BUG, GOOD
from . import answers
from .answers import HALF, MEAN, NUMERICAL, SLOPE, backward_by_numerical_slopes

LESSON = lesson_of(__file__)
RIGHT_ANSWERS = right_answers(LESSON)
two_sided, check = RIGHT_ANSWERS["numerical_derivative"], RIGHT_ANSWERS["gradient_check"]
BACKWARD = answer_key(LESSON)["repaired_backward"]


def failing(problem, grads, above=BUG):
    scores = check(problem.cost, problem.params, grads, EPS)
    return " ".join(name for name in NAMES if not scores[name] < above)


@each_seed
def test_the_run_with_the_bug_has_the_lower_loss_and_the_higher_dev_error(seed):
    right, buggy = unnoticed.right_and_buggy(seed)
    assert buggy.last.loss < right.last.loss - 0.05
    assert buggy.last.dev_error > right.last.dev_error


def test_the_worked_numbers():
    assert step.one_sided(lambda x: x**3, 2, 0.1) == pytest.approx(12.61)
    assert two_sided(lambda x: x**3, 2, 0.1) == pytest.approx(12.01)
    g, score = np.array([1.0, -2.0]), RIGHT_ANSWERS["relative_difference"]
    assert [score(k * g, g) for k in (2, 0.5, -1, 0)] == pytest.approx([1 / 3, 1 / 3, 1, 1])
    assert sum(array.size for array in small_problem().params.values()) == 47


@pytest.mark.parametrize("x", [step.X, 0.7, 1.1])
def test_errors_fall_by_their_orders_until_rounding_takes_over(x):
    one, two = (step.errors(estimate, "float64", x) for estimate in (step.one_sided, two_sided))
    coarse, fine = np.searchsorted(step.SWEEP, [0.01, 0.001])
    assert one[coarse] / one[fine] == pytest.approx(10, rel=0.02)
    assert two[coarse] / two[fine] == pytest.approx(100, rel=0.02)
    assert 1e-7 < step.SWEEP[two.argmin()] < 1e-4 and two[0] > 1e-5
    assert two[np.searchsorted(step.SWEEP, EPS)] < 5e-11
    single = step.errors(two_sided, "float32", x)
    assert single.min() > 5000 * two.min()
    assert single[step.SWEEP < 1e-9] == pytest.approx(np.cos(x))


@each_seed
@pytest.mark.parametrize(
    ("bug", "lambd", "steps", "fails"),
    [
        ("none", 1, 0, ""),
        ("extra 1/m below layer 3", 1, 0, "W1 b1 W2 b2"),
        ("dW2 misses a column", 1, 0, "W2"),
        ("dW2 misses a column", 1000, 0, ""),
        ("penalty's sign", 1, 0, "W1 W2 W3"),
        ("penalty's sign", 0, 0, ""),
        ("b penalized", 1, 0, ""),
        ("b penalized", 1, 3, "b1 b2 b3"),
    ],
)
def test_where_each_bug_shows_and_where_it_hides(bug, lambd, steps, fails, seed):
    problem = replace(after_training(steps, seed), lambd=lambd)
    assert failing(problem, bugs.with_bug(problem, bug)) == fails


def alarms(units, cost, above=BUG):
    seeds = range(false_alarms.NETWORKS)
    return [seed for seed in seeds if false_alarms.worst_score(check, units, cost, seed) > above]


def test_right_code_fails_only_where_the_checks_assumptions_do():
    assert alarms("tanh", "plain", GOOD) == alarms("tanh", "dropout, frozen mask", GOOD) == []
    for cost in ("float32", "penalty left out", "dropout, new masks"):
        assert len(alarms("tanh", cost)) >= 28


def test_relu_alarms_come_from_a_dead_layer_and_random_biases_clear_them():
    raised = alarms("ReLU", "plain")
    assert 6 <= len(raised) <= 24 and alarms("ReLU, random biases", "plain") == []
    for seed in raised:
        problem = small_problem(seed, m=20)
        assert (problem.params["W1"] @ problem.X <= 0).all(axis=0).any()


@each_seed
def test_each_special_value_hides_one_of_the_planted_bugs(seed):
    def fails(lambd, m, gain, above=BUG):
        problem = replace(small_problem(seed, m, gain), lambd=lambd)
        return failing(
            problem, hunt.gradients_by(BACKWARD.compile(BACKWARD.starter), problem), above
        )

    assert fails(1, 5, 1) == "W1 b1 W2 b2 W3 b3"
    assert fails(0, 5, 1) == "W1 b1 W2 b2 b3"
    assert fails(0, 1, 1) == "W1 b1 W2 b2"
    assert fails(0, 1, 0.1, above=2 * BUG) == ""


def test_the_repaired_pass_is_good_at_every_setting_of_the_hunt():
    for lambd, m, gain in product(*(control.values for control in hunt.Hunt.controls)):
        problem = replace(small_problem(m=m, gain=gain), lambd=lambd)
        assert failing(problem, hunt.gradients_by(BACKWARD.function, problem), GOOD) == ""


@pytest.mark.parametrize("bug", [MEAN, HALF, SLOPE])
def test_each_mended_bug_earns_a_mark_of_its_own(bug):
    right, wrong = bug
    mended = BACKWARD.compile(BACKWARD.starter.replace(wrong, right))
    for secret in "abcd":
        assert hidden_test_for(LESSON, "repaired_backward", secret).run(mended).share == 0.25


@pytest.mark.parametrize(("ahead", "behind"), [(1e-5, 1e-5), (1e-7, 1e-7), (1e-2, 1e-2), (1e-7, 0)])
def test_numerical_slopes_are_named_and_earn_nothing_for_hidden_layers(ahead, behind, monkeypatch):
    def slopes(cost, theta, _):
        rises = [cost(theta + ahead * e) - cost(theta - behind * e) for e in np.eye(len(theta))]
        return np.array(rises) / (ahead + behind)

    monkeypatch.setattr(answers, "numerical_gradient", slopes)
    for secret in "abcd":
        test = hidden_test_for(LESSON, "repaired_backward", secret)
        verdict = test.run(backward_by_numerical_slopes)
        # So coarse a step gets the other cases wrong too, and then one symptom names no cause.
        assert (verdict.findings[0].cause == NUMERICAL) == (ahead < 1e-2)
        assert verdict.share <= 0.5 and "✓ the hidden" not in verdict.marks


def test_a_backward_pass_wholly_in_float32_keeps_the_tiny_gradients():
    exercise = LESSON.exercises["repaired_backward"]
    for seed in range(300):
        (case,) = (case for case in exercise.draw_cases(seed) if case.tag == FAINT)
        params, X, y, lambd = case.args.values()
        single = {name: np.float32(array) for name, array in params.items()}
        grads = BACKWARD.function(single, np.float32(X), np.float32(y), lambd)
        assert grads["W1"].dtype == np.float32 and all(exercise.observe(case, grads).values())


def test_flatten_is_said_to_return_a_list_only_for_a_list_of_numbers():
    def cause(function):
        return public_test(LESSON, "flatten").run(function).findings[0].cause

    assert cause(lambda params: list(RIGHT_ANSWERS["flatten"](params))) == A_LIST
    assert "the names" in cause(lambda params: np.concatenate([np.ravel(v) for v in params]))
    assert cause(lambda params: np.array(sorted(params, reverse=True))) != A_LIST
