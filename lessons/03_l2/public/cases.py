"""The exercises of 03_l2."""

import numpy as np

from course_utils.cases import Case, Draw, Exercise, numbers, random_params
from course_utils.engine import penalties


def strength(draw: Draw) -> dict[str, float]:
    return {"lambd": draw.randint(3, 19) / 10 + 0.05, "m": int(draw.randint(5, 40))}


def matrices(draw: Draw) -> list[np.ndarray]:
    """Each with both signs, and the last with a weight of exactly 0."""
    Ws = [numbers(draw, *shape) for shape in [(1, 2), (2, 3), (4, 3)]]
    for W in Ws:
        W[0, :2] = np.abs(W[0, :2]) * [1, -1] + [0.05, 0]
    Ws[-1][1, 2] = 0
    return Ws


def penalty_cases(draw: Draw) -> list[Case]:
    networks = [(2, 1), (3, 2, 1), (2, 5, 1, 3), (3, *[2, 3] * 5, 1)]
    cases = [Case({"params": random_params(draw, sizes), **strength(draw)}) for sizes in networks]
    return [*cases, Case({"params": random_params(draw, (2, 3, 1)), "lambd": 0.0, "m": 7})]


def gradient_cases(draw: Draw) -> list[Case]:
    cases = [Case({"W": W, **strength(draw)}) for W in matrices(draw)]
    return [*cases, Case({"W": numbers(draw, 3, 2), "lambd": 0.0, "m": 7})]


def decay_cases(draw: Draw) -> list[Case]:
    def case(W: np.ndarray, learning_rate: float, **penalty: float) -> Case:
        args = {"W": W, "dW": numbers(draw, *W.shape), "learning_rate": learning_rate}
        return Case(args | strength(draw) | penalty)

    cases = [case(W, draw.randint(1, 5) / 10) for W in matrices(draw)]
    return [*cases, case(numbers(draw, 3, 2), 0.3, lambd=0.0), case(numbers(draw, 3, 2), 0.0)]


def threshold_cases(draw: Draw) -> list[Case]:
    cases = []
    for shape in [(1, 4), (2, 3), (5, 3)]:
        W, threshold = numbers(draw, *shape), draw.randint(5, 15) / 10 + 0.05
        W.flat[:4] = draw.permutation([threshold + 0.85, -threshold - 0.35, 0.4, -0.2])
        cases.append(Case({"W": W, "threshold": threshold}))
    return [*cases, Case({"W": np.append(numbers(draw, 1, 2), [[0.0]], axis=1), "threshold": 0.0})]


def choice_cases(draw: Draw) -> list[Case]:
    """Dev errors as excesses over the best, in order of λ. None is near the tolerance."""
    curves = [
        ([0.05, 0, 0.005, 0.06], 0.01),
        ([0.06, 0.005, 0, 0.04, 0.09], 0.01),
        ([0.04, 0, 0.03, 0.015, 0.08], 0.02),  # a bump, then near the best again
        ([0.03, 0.005, 0, 0.004, 0.07], 0.0),
        ([0.08, 0, 0.02, 0.025, 0.04, 0.1], 0.03),
        ([0, 0.0002, 0.09], 0.02),
        ([0, 0.0008, 0.09], 0.02),
        ([0.07, 0.03, 0], 0.01),
        ([0.04, 0, 0.01, 0.06], 0.02),
    ]
    cases = []
    for number, (excess, tolerance) in enumerate(curves):
        lambdas = np.round(draw.randint(1, 30) / 100 * 3.0 ** np.arange(len(excess)), 2)
        errors = np.round(draw.randint(5, 20) / 100 + np.array(excess), 4)
        order = np.roll(np.arange(len(excess)), 2)[::-1] if number in (4, 5) else slice(None)
        order = slice(None, None, -1) if number == 8 else order  # the largest comes first
        args = {"lambdas": lambdas[order], "dev_errors": errors[order], "tolerance": tolerance}
        cases.append(Case(args))
    return cases


EXERCISES = (
    Exercise("l2_penalty", penalty_cases, engine_copies=(penalties.l2_penalty,)),
    Exercise("l2_gradient", gradient_cases, engine_copies=(penalties.l2_gradient,)),
    Exercise("weight_decay_step", decay_cases),
    Exercise("choose_lambda", choice_cases),
    Exercise("l1_penalty", penalty_cases, engine_copies=(penalties.l1_penalty,)),
    Exercise("l1_gradient", gradient_cases, engine_copies=(penalties.l1_gradient,)),
    Exercise("soft_threshold", threshold_cases),
)
