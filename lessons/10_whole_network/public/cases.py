"""The exercises of 10_whole_network.

No fact depends on how, or in what order, an answer draws from `rng`.

A mistake is named when the facts that it gets wrong match on every case. Many faults can turn a
yes-or-no fact to no, so one that is about dropout is also observed on a case without dropout.
"""

from collections.abc import Sequence
from copy import deepcopy
from itertools import pairwise
from traceback import walk_tb
from typing import Any

import numpy as np

from course_utils.cases import (
    Case,
    Draw,
    Estimate,
    Exercise,
    Facts,
    Part,
    Remarked,
    Seed,
    Unusable,
    as_array,
    as_params,
    as_several,
    as_text,
    causes,
    numbers,
    random_params,
    shapes_of,
    share,
)
from course_utils.engine import (
    Array,
    Descent,
    Linear,
    Network,
    Params,
    dropout,
    initialization,
    loss,
    penalties,
)
from course_utils.student_code import Function

DEEP = (2, *[2] * 10, 3)  # eleven layers: sorted as text, W10 would come before W2
# Units. That dropout at 0.5 treats them all alike has a chance below 10⁻¹⁴. And a failed check
# prints only the shapes of arrays that are so large.
WIDE = 50


def lively(draw: Draw, sizes: Sequence[int], m: int) -> tuple[Params, Array, Array]:
    """params, X and y. Whatever is dropped, a layer's second unit is off, and the rest are on."""
    params = random_params(draw, sizes)
    for l in range(1, len(sizes)):
        W, b = params[f"W{l}"], params[f"b{l}"]
        if l < len(sizes) - 1:
            W, b = np.abs(W), np.abs(b)
            W[1:2], b[1:2] = -W[1:2], -b[1:2]
        params[f"W{l}"], params[f"b{l}"] = np.round(W / (2 * sizes[l - 1]), 3), b / 2
    y = draw.permutation(np.arange(m) + draw.randint(9)) % sizes[-1]
    return params, np.abs(numbers(draw, sizes[0], m)), y


def strength(draw: Draw) -> float:
    return draw.randint(3, 19) / 10 + 0.05


def as_list(value: Any, name: str, length: int | None = None) -> list[Any]:
    if value is None:
        raise Unusable(causes.NO_RETURN, f"{name} is None")
    if not isinstance(value, list | np.ndarray):
        raise Unusable(causes.WRONG_TYPE, f"{name} should be a list, but is {as_text(value)}")
    if length not in (None, len(value)):
        evidence = f"{name} should have length {length}, but has length {len(value)}"
        raise Unusable(causes.WRONG_COUNT, evidence)
    return list(value)


def as_numbers(value: Any, name: str) -> Array:
    return np.array([as_array(each, f"an item of {name}", ()) for each in as_list(value, name)])


# Starting weights

BIASES, SIGNS = "every bias is 0", "the mean sign of the weights"
ALIKE = "how alike the signs of two units' weights are (0: unrelated; 1: the same)"
TAILS = 3  # the variance of w² is 2v² for normal weights of variance v; this allows heavier tails


def start_cases(draw: Draw) -> list[Case]:
    def case(sizes: Any, tag: str = "", repeats: int = 1) -> Case:
        return Case({"layer_sizes": list(map(int, sizes)), "rng": Seed.drawn(draw)}, tag, repeats)

    return [
        case((3, draw.randint(4, 9), 2)),
        case((draw.randint(3, 9), 2)),
        case(DEEP),
        case(2 * draw.randint((80, 20, 70), (90, 23, 80)), "large"),
        case((8, 12, 5), repeats=3),
    ]


def observe_start(case: Case, result: Any) -> Facts:
    shapes = {}
    for l, (n_in, n) in enumerate(pairwise(case.args["layer_sizes"]), start=1):
        shapes[f"W{l}"], shapes[f"b{l}"] = (n, n_in), (n, 1)
    params = as_params(case.first(result), "the result", shapes)
    facts: Facts = {BIASES: not any(params[name].any() for name in params if name[0] == "b")}
    if case.tag != "large":
        return facts
    for name in ("W1", "W2"):
        variance, (n, n_in) = float(params[name].var()), shapes[name]
        error = variance * (TAILS / (n * n_in)) ** 0.5
        facts[f"the variance of {name}"] = Estimate(variance, error, 2 / n_in)
    signs = np.sign(params["W1"])
    return facts | {
        SIGNS: Estimate(float(signs.mean()), signs.size**-0.5, 0.0),
        ALIKE: Estimate(float(np.mean(signs[::2] * signs[1::2])), (signs.size / 2) ** -0.5, 0.0),
    }


# Normalization


def standardize_cases(draw: Draw) -> list[Case]:
    def case(features: int, m_train: int, m: int, dtype: type = float) -> Case:
        X_train: Array = draw.randint(0, 30, (features, m_train)).astype(dtype)
        X: Array = draw.randint(0, 30, (features, m)).astype(dtype)
        X_train[0, 0] += 40
        X_train[2:3] = draw.randint(1, 9)  # a feature that never varies in training
        X[2:3, 0] = 20
        return Case({"X": X, "X_train": X_train, "eps": draw.randint(2, 9) + 0.5})

    return [case(2, 3, 3), case(3, 3, 3), case(4, 6, 1), case(3, 5, 4, int)]


# The forward pass

PLAIN, INPUTS = "log_P, without dropout", "As, without dropout"
LARGE = "log_P, when the scores are large"
WHOLE, AGREES = "As[0] is X, with nothing dropped", "log_P comes from the last array of As"
KEPT, SCALE = "the share kept", "what a kept entry is multiplied by"
COLUMNS, ROWS = "how often two examples' masks agree", "how often two units' masks agree"
LAYERS = "how often two layers' masks agree"
OVERFLOW = (
    "large scores break it. Follow a column of scores that are thousands apart through your code: "
    "which step is the first to give a number too large or too small to hold?"
)
UNDROPPED = (
    "As shows no dropout. It has to hold each A as the next layer received it, after dropout: "
    "that is how the backward pass knows the masks."
)


def forward_cases(draw: Draw) -> list[Case]:
    def case(sizes: Sequence[int], m: int, keep_prob: float, tag: str, repeats: int = 1) -> Case:
        params, X, _ = lively(draw, sizes, m)
        X[0, 0] *= -0.01
        if tag == "large":
            X *= [1e5, -1e5, 1]
            params["W1"][:, 0] = 0.5, 0.7, 0.2
        args = {"params": params, "X": X, "keep_prob": keep_prob, "rng": Seed.drawn(draw)}
        return Case(args, tag, repeats)

    networks = [((2, 3), 2), ((2, 3, 2), 2), ((3, 4, 3, 3), 5), (DEEP, 1)]
    return [
        *(case(sizes, m, 1.0, "plain") for sizes, m in networks),
        case((1, 3), 3, 1.0, "large"),
        case((1, WIDE, WIDE, 3), 68, 0.8, "dropout"),
        case((1, WIDE, WIDE, 2), 68, draw.randint(30, 40) / 100, "dropout"),
        case((2, 9, 2), 8, 0.6, "repeated", repeats=3),
    ]


def observe_forward(case: Case, result: Any) -> Facts:
    params, X, keep_prob, _ = case.args.values()
    L, m = len(params) // 2, X.shape[1]
    log_P, As = as_several(case.first(result), "log_P", "As")
    As = [
        as_array(A, f"As[{l}]", (params[f"W{l + 1}"].shape[1], m))
        for l, A in enumerate(as_list(As, "As", L))
    ]
    if case.tag == "large":
        if not np.isfinite(log_P).all() or -1000 <= np.min(log_P) < 0:
            raise Unusable(OVERFLOW, "some entries of log_P should be finite, and below −1,000")
        return {LARGE: log_P}
    log_P = as_array(log_P, "log_P", (len(params[f"b{L}"]), m))
    if case.tag == "repeated":
        return {}
    shifts = params[f"W{L}"] @ As[-1] + params[f"b{L}"] - log_P
    follows = bool(np.ptp(shifts, axis=0).max() < 1e-4)
    if case.tag == "plain":
        return {PLAIN: log_P, INPUTS: As, AGREES: follows}

    Zs = [params[f"W{l}"] @ A + params[f"b{l}"] for l, A in enumerate(As[:-1], start=1)]
    factors = np.array([(A / Z)[2:] for A, Z in zip(As[1:], Zs, strict=True)])  # units that are on
    kept, agree = factors != 0, keep_prob**2 + (1 - keep_prob) ** 2
    if kept.all():
        raise Unusable(UNDROPPED, "no entry of As was dropped")
    scales = factors[kept] if kept.any() else np.zeros(1)
    return {
        WHOLE: np.allclose(As[0], X),
        AGREES: follows,
        KEPT: share(kept, keep_prob),
        SCALE: float(scales[np.abs(scales - 1 / keep_prob).argmax()]),  # the worst of them
        COLUMNS: share(kept[..., ::2] == kept[..., 1::2], agree),
        ROWS: share(kept[:, ::2] == kept[:, 1::2], agree),
        LAYERS: share(kept[0] == kept[1], agree),
    }


# The cost and the backward pass


def log_probabilities(draw: Draw, classes: int, m: int) -> Array:
    counts = draw.randint(1, 9, (classes, m)) + 9 * np.eye(classes, m)
    return np.log(counts / counts.sum(axis=0))


def cost_cases(draw: Draw) -> list[Case]:
    def case(sizes: Sequence[int], n: int, lambd: float) -> Case:
        args = {
            "log_P": log_probabilities(draw, sizes[-1], n),
            "y": (np.arange(n) + 1) % sizes[-1],
            "params": random_params(draw, sizes),
        }
        m = int(n + draw.randint(5, 30))
        return Case(args | {"lambd": lambd, "m": m}, "penalty" if lambd else "loss")

    return [
        case((1, 3), 2, 0.0),
        case((2, 2, 3), 5, 0.0),
        case((2, 4), 1, 0.0),
        case((1, 2), 3, strength(draw)),
        case((2, 3, 3), 4, strength(draw)),
        case(DEEP, 2, strength(draw)),
    ]


def backward_cases(draw: Draw) -> list[Case]:
    def case(sizes: Sequence[int], n: int, tag: str) -> Case:
        """A real forward pass, by the engine, so that an answer may work from the weights too."""
        params, X, y = lively(draw, sizes, n)
        keep_prob = draw.randint(6, 9) / 10 if tag == "dropout" else 1.0
        *hidden, last = (layer for layer in Network(params).layers if isinstance(layer, Linear))
        As = [X]
        for layer in hidden:
            A = layer.forward(As[-1]).clip(0) / keep_prob
            A[0, 0] *= keep_prob == 1
            As.append(A)
        log_P = np.log(loss.probabilities(last.forward(As[-1])))
        args = {"params": params, "As": As, "log_P": log_P, "y": y, "keep_prob": keep_prob}
        lambd = strength(draw) if tag == "penalty" else 0.0
        return Case(args | {"lambd": lambd, "m": int(n + draw.randint(5, 30))}, tag)

    return [
        case((1, 2), 3, "plain"),
        case((2, 3, 2), 4, "plain"),
        case((2, 3, 3, 3), 2, "plain"),
        case(DEEP, 1, "plain"),
        case((1, 2), 3, "penalty"),
        case((2, 3, 4, 3), 5, "penalty"),
        case((1, 3, 2), 3, "dropout"),
        case((2, 4, 3, 3), 5, "dropout"),
    ]


def observe_backward(case: Case, result: Any) -> Facts:
    return {"grads": as_params(result, "the result", shapes_of(case.args["params"]))}


# The gradient check

GRADS, SLOPES = "grads, without dropout", "slopes, without dropout"
FROZEN, THINNED = "grads and slopes agree", "dropout is on while slopes are measured"
SEEDED = "another seed drops other units"
SEEDS = 32  # that so many all drop the same units has a chance below 10⁻¹⁴


def check_cases(draw: Draw) -> list[Case]:
    def case(sizes: Sequence[int], n: int, keep_prob: float, eps: float, tag: str) -> Case:
        params, X, y = lively(draw, sizes, n)
        lambd = 0.0 if tag == "one example" else strength(draw)
        args = {"params": params, "X": X, "y": y, "keep_prob": keep_prob, "lambd": lambd}
        m, seed = int(n + draw.randint(5, 30)), int(draw.randint(10**6))
        return Case(args | {"m": m, "eps": eps, "seed": seed}, tag)

    return [
        case((1, 2), 3, 1.0, 0.5, "plain"),  # a step so long that slopes are not the gradient
        case((2, 3, 2), 4, 1.0, 0.25, "plain"),
        # A step so short that the slips which the long steps catch make no gap here.
        case((1, 3, 3, 2), 2, 1.0, 1e-7, "short step"),
        case((1, 3, 3, 2), 8, 0.7, 1e-7, "dropout"),
        case((1, 3, 2), 1, 0.6, 1e-5, "one example"),
    ]


def call_check(function: Function, args: dict[str, Any]) -> Any:
    """Its result and, where there is one example, whether any other seed gives another."""
    given, result = deepcopy(args), function(*args.values())
    seeds = range(args["seed"] + 1, args["seed"] + SEEDS) if len(args["y"]) == 1 else ()
    others = (function(*(deepcopy(given) | {"seed": seed}).values()) for seed in seeds)
    return result, any(repr(other) != repr(result) for other in others)


def observe_check(case: Case, returned: Any) -> Facts:
    params, X, (result, varies) = case.args["params"], case.args["X"], returned
    pair = zip(as_several(result, "grads", "slopes"), ("grads", "slopes"), strict=True)
    grads, slopes = (as_params(each, name, shapes_of(params)) for each, name in pair)
    if case.tag == "plain":
        return {GRADS: grads, SLOPES: slopes}
    gap = max(np.abs(grads[name] - slopes[name]).max() for name in params)
    if case.tag != "one example":
        return {FROZEN: Remarked(bool(gap < 1e-6), f"they differ by up to {gap:.2g}")}
    is_whole = np.isclose(hidden_factors(params, X, slopes), 1, atol=0.01).any()
    return {THINNED: not is_whole, SEEDED: varies}


def hidden_factors(params: Params, X: Array, change: Params) -> Array:
    """What each hidden unit was multiplied by, from the gradient on one example with no penalty."""
    return change["W2"][0] / change["b2"][0] / (params["W1"] @ X + params["b1"])[:, 0]


# Mini-batches

SIZES, ONCE = "the sizes of the batches", "every example is in just one batch"
LABELS, MIXED = "each example keeps its label", "the examples are shuffled before they are cut"


def batch_cases(draw: Draw) -> list[Case]:
    def case(features: int, m: int, batch_size: int, repeats: int = 1) -> Case:
        X, y = numbers(draw, features, m), draw.permutation(m) % 10
        X[0] = np.arange(m) + draw.randint(1, 90)  # by which an example is known
        args = {"X": X, "y": y, "batch_size": batch_size, "rng": Seed.drawn(draw)}
        return Case(args, repeats=repeats)

    sets = [(2, 5, 2), (3, 6, 3), (4, 4, 1), (2, 3, 5), (2, 7, 7)]
    return [*(case(*each) for each in sets), case(2, 100 + draw.randint(5, 20), 50, repeats=2)]


def observe_batches(case: Case, result: Any) -> Facts:
    X, y, batch_size, _ = case.args.values()
    found = []
    for pair in as_list(case.first(result), "the result"):
        X_batch, y_batch = as_several(pair, "X_batch", "y_batch")
        n = as_array(y_batch, "y_batch").size
        found.append(
            (as_array(X_batch, "X_batch", (len(X), n)), as_array(y_batch, "y_batch", (n,)))
        )
    sizes = [len(labels) for _, labels in found]
    columns = np.hstack([X[:, :0], *(each for each, _ in found)])
    labels = np.hstack([y[:0], *(each for _, each in found)])
    places = np.abs(columns[0, :, None] - X[0]).argmin(axis=1)
    facts: Facts = {SIZES: ", ".join(map(str, sizes)) or "none"}
    if case.repeats == 1:  # with so few examples, a wrong answer could be right by luck
        return facts
    return facts | {
        ONCE: sorted(places) == list(range(len(y))) and np.allclose(columns, X[:, places]),
        LABELS: np.array_equal(labels, y[places]),
        MIXED: len(set(places[:batch_size] // batch_size)) > 1,
    }


# One epoch

STEPPED, COSTS = "params afterwards", "the costs"
EACH = "the costs, sorted, with batches of 1 and a learning rate of 0"
FORWARD, BACKWARD = "the factor of a kept unit, forward", "the factor of a kept unit, backward"
SHUFFLED = "the examples come in a new order at each call"
ALL_LABELS = (
    "the labels of the whole training set are passed with one batch. The cost and the backward "
    "pass both need the labels of that batch."
)


def settings(draw: Draw, **chosen: float) -> dict[str, float]:
    usual = {"learning_rate": draw.randint(2, 6) / 10, "lambd": strength(draw), "keep_prob": 1.0}
    return usual | chosen


def epoch_cases(draw: Draw) -> list[Case]:
    def case(sizes: Sequence[int], m: int, tag: str, repeats: int = 1, **chosen: float) -> Case:
        params, X, y = lively(draw, sizes, m)
        if tag == "copies":  # of one example, so that their order cannot matter
            X, y = X[:, :1].repeat(m, axis=1), y[:1].repeat(m)
        if tag == "still":
            X += np.arange(m) / 1000  # no two alike
        args = {"params": params, "X": X, "y": y, "settings": settings(draw, **chosen)}
        return Case(args | {"rng": Seed.drawn(draw)}, tag, repeats)

    return [
        case((1, 2), 3, "copies", batch_size=2),
        case((2, 3, 3), 4, "whole", batch_size=10),
        case((1, 2), 3, "still", batch_size=1, learning_rate=0.0),
        case((1, WIDE, 2), 1, "dropout", batch_size=1, lambd=0.0, keep_prob=0.55),
        case((3, 2), 120, "repeated", repeats=2, batch_size=60),
    ]


def call_epoch(function: Function, args: dict[str, Any]) -> Any:
    """The costs and params; or, if a batch with all the labels raised an error, words for that."""
    try:
        return function(*args.values()), args["params"]
    except (IndexError, ValueError) as error:
        for frame, _ in walk_tb(error.__traceback__):
            name, given, m = frame.f_code.co_name, frame.f_locals, len(args["y"])
            if name in ("total_cost", "backward_pass") and given.get("y") is args["y"]:
                shape = np.shape(given.get("log_P", ()))
                if len(shape) == 2 and m not in shape[1:]:
                    return f"{name} was given {m} labels for a batch of {shape[1]}"
        raise


def observe_epoch(case: Case, result: Any) -> Facts:
    before, X = case.args["params"], case.args["X"]
    if isinstance(case.first(result), str):
        raise Unusable(ALL_LABELS, case.first(result))
    costs, params = case.first(result)
    costs, params = as_numbers(costs, "the result"), as_params(params, "params", shapes_of(before))
    if case.tag == "repeated":
        again = as_params(result[1][1], "params", shapes_of(before))
        is_idle = np.array_equal(params["W1"], before["W1"])  # which is another fault
        return {SHUFFLED: is_idle or np.abs(params["W1"] - again["W1"]).max() > 1e-13}
    if case.tag == "still":
        return {EACH: np.sort(costs)}
    if case.tag != "dropout":
        return {STEPPED: params, COSTS: costs}
    change = {name: params[name] - before[name] for name in params}
    forward = hidden_factors(before, X, change)
    reaching = before["W2"].T @ change["b2"][:, 0]  # what the biases get, if nothing is lost
    backward = (change["b1"][:, 0] / reaching)[(forward > 0) & (np.abs(reaching) > 1e-12)]
    return {
        FORWARD: round(float(np.nan_to_num(forward).max()), 2),
        BACKWARD: round(float(np.median(backward)), 2) if backward.size else 0.0,
    }


# The trainer

LENGTH, ERRORS, BEST = "the length of dev_errors", "dev_errors", "best_params"
STEADY = "the dev error stays the same when the learning rate is 0"
DROPS = "dropout is on in training"


def scripted(draw: Draw, wrong: list[int], patience: int, max_epochs: int) -> Case:
    """A run in which, after each epoch, this many dev examples are wrong, give or take a constant.

    Training only raises class 1's lead, which is x + lead. So a dev example changes to class 1 in
    the epoch in which the lead passes −x, and its label says whether that is a gain or a loss.
    """
    chosen = settings(draw, lambd=0.0, batch_size=1, patience=patience, max_epochs=max_epochs)
    leads = [-draw.randint(10, 30) / 10]
    for _ in wrong[1:]:
        leads.append(leads[-1] + 2 * chosen["learning_rate"] / (1 + np.exp(leads[-1])))
    dev = [(9.0, 0)] * draw.randint(1, 4) + [(9.0, 1)] * draw.randint(1, 4)
    for change, between in zip(np.diff(wrong), pairwise(leads), strict=True):
        dev += [(-round(sum(between) / 2, 3), int(change < 0))] * abs(change)
    x, labels = zip(*dev, strict=True)
    params = {"W1": np.array([[0.0], [1.0]]), "b1": np.array([[0.0], [leads[0]]])}
    data = np.zeros((1, 1)), np.array([1]), np.array([x]), np.array(labels)
    return trainer_case(draw, params, data, chosen, "plain")


def trainer_case(
    draw: Draw, params: Params, data: Sequence[Array], chosen: Any, tag: str, repeats: int = 1
) -> Case:
    sets = dict(zip(("X", "y", "X_dev", "y_dev"), data, strict=True))
    args = {"params": params, **sets, "settings": chosen, "rng": Seed.drawn(draw)}
    return Case(args, tag, repeats)


def trainer_cases(draw: Draw) -> list[Case]:
    def real(m_dev: int, tag: str, **chosen: float) -> Case:
        """Long decimals, so that no two scores tie. Labels follow the largest feature."""
        params = {name: draw.randn(*a.shape) for name, a in random_params(draw, (3, 8, 3)).items()}
        params["b2"] /= 10
        X, X_dev = draw.randn(3, 9), 3 * draw.randn(3, m_dev)
        data = X, X.argmax(axis=0), X_dev, X_dev.argmax(axis=0)
        return trainer_case(draw, params, data, settings(draw, batch_size=9, **chosen), tag)

    def one_step() -> Case:
        """It cannot fail to mend the only example, and it moves W2 only where a unit was kept."""
        params, X, _ = lively(draw, (1, WIDE, 2), 1)
        params |= {"W2": np.zeros((2, WIDE)), "b2": np.array([[0.01], [0.0]])}
        chosen = settings(draw, keep_prob=0.5, batch_size=1, patience=1, max_epochs=1)
        return trainer_case(draw, params, (X, np.array([1])) * 2, chosen, "one step", repeats=2)

    return [
        scripted(draw, [3, 2, 1, 0], patience=2, max_epochs=2),
        scripted(draw, [1, 2, 0], patience=1, max_epochs=5),  # the start is best
        scripted(draw, [3, 2, 3, 1, 3, 2, 0], patience=2, max_epochs=9),  # a bump; a false dawn
        scripted(draw, [2, 1, 1, 1, 0], patience=2, max_epochs=6),  # ties
        scripted(draw, [2, 1, 2, 0], patience=3, max_epochs=2),
        real(12, "plain", patience=2, max_epochs=2),
        real(12, "still", learning_rate=0.0, patience=1, max_epochs=1),
        real(400, "still", learning_rate=0.0, keep_prob=0.5, patience=2, max_epochs=2),
        one_step(),
    ]


def observe_trainer(case: Case, result: Any) -> Facts:
    best, errors = as_several(case.first(result), BEST, ERRORS)
    best, errors = as_params(best, BEST, shapes_of(case.args["params"])), as_numbers(errors, ERRORS)
    if case.tag == "still":
        return {STEADY: len(set(errors.round(6))) == 1}
    if case.tag == "one step":
        return {DROPS: np.count_nonzero(best["W2"][1]) < WIDE - 1}
    return {LENGTH: len(errors), ERRORS: errors, BEST: best}


EXERCISES = (
    Exercise(
        "starting_params",
        start_cases,
        observe_start,
        engine_copies=(initialization.initialize, initialization.weight_variance),
    ),
    Exercise("standardize", standardize_cases, tolerance=1e-4),
    Exercise(
        "forward_pass",
        forward_cases,
        observe_forward,
        parts=(
            Part("the pass with keep_prob = 1, where a mask must drop nothing", 2, tags=("plain",)),
            Part("large scores", tags=("large",)),
            Part("dropout", tags=("dropout", "repeated")),
        ),
        engine_copies=(Linear.forward, dropout.dropout_forward, loss.probabilities),
    ),
    Exercise(
        "total_cost",
        cost_cases,
        parts=(Part("the loss", tags=("loss",)), Part("the whole cost", tags=("penalty",))),
        engine_copies=(loss.cross_entropy, penalties.l2_penalty),
    ),
    Exercise(
        "backward_pass",
        backward_cases,
        observe_backward,
        parts=(
            Part("the plain pass", 2, tags=("plain",)),
            Part("the same with a penalty", tags=("penalty",)),
            Part("the same with dropout", tags=("dropout",)),
        ),
        engine_copies=(
            Linear.find_gradients,
            loss.cross_entropy_backward,
            penalties.l2_gradient,
            dropout.dropout_backward,
        ),
    ),
    Exercise(
        "both_gradients",
        check_cases,
        observe_check,
        call_check,
        parts=(
            Part("the check without dropout", 2, tags=("plain", "short step")),
            Part("the check with it", tags=("dropout", "one example")),
        ),
    ),
    Exercise("mini_batches", batch_cases, observe_batches),
    Exercise(
        "train_epoch",
        epoch_cases,
        observe_epoch,
        call_epoch,
        parts=(
            Part("the steps", 2, (STEPPED, FORWARD, BACKWARD, SHUFFLED)),
            Part("the costs", 1, (COSTS, EACH)),
        ),
        engine_copies=(Descent.find_gradients, Linear.forward),
        may_change=("params",),
    ),
    Exercise(
        "train_network",
        trainer_cases,
        observe_trainer,
        parts=(
            Part("the dev errors", 1, (LENGTH, ERRORS, STEADY)),
            Part("the weights that are kept", 1, (BEST, DROPS)),
        ),
        engine_copies=(Linear.forward,),
        may_change=("params",),
    ),
)
