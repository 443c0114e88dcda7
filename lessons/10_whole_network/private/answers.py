"""Answers to the exercises of 10_whole_network."""

from typing import Any

import numpy as np
from numpy.random import Generator

from autograder.answers import also_right, equivalent, right, wrong
from course_utils.cases import causes
from course_utils.engine import Array, Params

from ..public.cases import ALL_LABELS, OVERFLOW, UNDROPPED

Settings = dict[str, Any]


@right
def starting_params(layer_sizes: list[int], rng: Generator) -> Params:
    """Random weights with mean 0 and variance 2 / (the layer's inputs), and biases of 0.

    layer_sizes: [n_0, n_1, ..., n_L]  →  {"W1": (n_1, n_0), "b1": (n_1, 1), "W2": ...}
    """
    params = {}
    for l in range(1, len(layer_sizes)):
        units, inputs = layer_sizes[l], layer_sizes[l - 1]
        params[f"W{l}"] = rng.standard_normal((units, inputs)) * np.sqrt(2 / inputs)
        params[f"b{l}"] = np.zeros((units, 1))
    return params


@also_right(starting_params)
def start_uniformly(layer_sizes: list[int], rng: Generator) -> Params:
    params = {f"b{l}": np.zeros((n, 1)) for l, n in enumerate(layer_sizes) if l}
    for l in range(len(layer_sizes) - 1, 0, -1):
        edge = (6 / layer_sizes[l - 1]) ** 0.5
        params[f"W{l}"] = rng.uniform(-edge, edge, layer_sizes[l - 1 : l + 1]).T
    return params


@also_right(starting_params)
def start_with_a_scale(layer_sizes: list[int], rng: Generator) -> Params:
    params = {}
    for i, n in enumerate(layer_sizes[1:]):
        W = rng.normal(0, (layer_sizes[i] / 2) ** -0.5, size=(n, layer_sizes[i]))
        params["W" + str(i + 1)], params["b" + str(i + 1)] = W, np.full((n, 1), 0)
    return params


wrong(
    starting_params,
    "the variance is used as the standard deviation, so the weights are far too small. "
    "Multiplying by c multiplies a variance by c².",
    ("np.sqrt(2 / inputs)", "2 / inputs"),
)
wrong(
    starting_params,
    "the variance follows the layer's units. It is the number of inputs that a unit adds up.",
    ("2 / inputs", "2 / units"),
)
wrong(
    starting_params,
    "the variance is half of what a ReLU needs, so the signal would fade at every layer.",
    ("2 / inputs", "1 / inputs"),
)
wrong(
    starting_params,
    "the weights are not scaled, so each layer multiplies the size of the signal many times.",
    (" * np.sqrt(2 / inputs)", ""),
)
wrong(
    starting_params,
    "every weight is positive, so a unit's terms add up instead of cancelling. The draws must have "
    "a mean of 0.",
    ("standard_normal", "random"),
)
wrong(
    starting_params,
    "the last layer is missing. A list of L + 1 sizes describes L layers.",
    ("len(layer_sizes)", "len(layer_sizes) - 1"),
)
wrong(starting_params, causes.TRANSPOSED, ("(units, inputs)", "(inputs, units)"))
wrong(starting_params, causes.WRONG_SHAPE, ("(units, 1)", "units"))
wrong(starting_params, causes.GLOBAL_RANDOM, ("rng.", "np.random."))


@right
def standardize(X: Array, X_train: Array, eps: float) -> Array:
    """X, with each feature centred and scaled by that feature's mean and variance in X_train.

    X: (features, any number); X_train: (features, m)  →  a new array, shaped like X
    """
    mean = X_train.mean(axis=1, keepdims=True)
    variance = X_train.var(axis=1, keepdims=True)
    return (X - mean) / np.sqrt(variance + eps)


@also_right(standardize)
def standardize_in_rows(X: Array, X_train: Array, eps: float) -> Array:
    return ((X.T - np.mean(X_train, 1)) * (np.std(X_train, 1) ** 2 + eps) ** -0.5).T


@also_right(standardize)
def standardize_feature_by_feature(X: Array, X_train: Array, eps: float) -> Array:
    rows = []
    for row, seen in zip(X, X_train, strict=True):
        centre = sum(seen) / len(seen)
        rows.append((row - centre) / (eps + np.mean((seen - centre) ** 2)) ** 0.5)
    return np.array(rows, dtype=np.float32)


wrong(
    standardize,
    "X is measured by its own mean and variance. The same digit would then look different in "
    "each set. Both numbers come from the training set.",
    ("X_train.", "X."),
)
wrong(
    standardize,
    "it divides by the variance. That is in squared units, so the features still differ in scale.",
    ("np.sqrt(variance + eps)", "(variance + eps)"),
)
wrong(
    standardize,
    "eps is added after the root. Here it is added to the variance, under the root.",
    ("variance + eps)", "variance) + eps)"),
    ("/ np", "/ (np"),
)
wrong(
    standardize,
    "the standard deviation stands where the variance should, so its root is taken twice.",
    (".var(", ".std("),
)
wrong(
    standardize,
    "one mean and one variance serve all the features. Each row needs its own.",
    ("axis=1, ", ""),
)
wrong(
    standardize,
    "the variance divides by m − 1. In this course it divides by m.",
    (".var(", ".var(ddof=1, "),
)
wrong(
    standardize,
    "eps is not used, so a feature that never varies in training is divided by 0.",
    (" + eps", ""),
)


@right
def forward_pass(
    params: Params, X: Array, keep_prob: float, rng: Generator
) -> tuple[Array, list[Array]]:
    """ReLU and then dropout in each hidden layer, and the log of the softmax in the last.

    X: (features, n)  →  (log_P, As)
    log_P: (classes, n);  As: the list [A_0, ..., A_{L-1}], each as the next layer received it
    """
    L, As = len(params) // 2, [X]
    for l in range(1, L):
        A = np.maximum(params[f"W{l}"] @ As[-1] + params[f"b{l}"], 0)
        if keep_prob < 1:
            A = A * (rng.random(A.shape) < keep_prob) / keep_prob
        As.append(A)
    Z = params[f"W{L}"] @ As[-1] + params[f"b{L}"]
    S = Z - Z.max(axis=0)
    return S - np.log(np.exp(S).sum(axis=0)), As


@also_right(forward_pass)
def forward_by_coins(params: Params, X: Array, keep_prob: float, rng: Generator) -> Any:
    inputs, A = [], X.copy()
    for l in range(1, 1 + len(params) // 2):
        inputs.append(A)
        Z = np.dot(params[f"W{l}"], A) + params[f"b{l}"]
        A = np.where(Z > 0, Z, 0) * rng.binomial(1, keep_prob, Z.shape) / keep_prob
    return [Z - np.logaddexp.reduce(Z, axis=0, keepdims=True), tuple(inputs)]


@also_right(forward_pass)
def forward_dropping_first(params: Params, X: Array, keep_prob: float, rng: Generator) -> Any:
    As, Z = [X], params["W1"].dot(X) + params["b1"]
    while f"W{len(As) + 1}" in params:
        Z[rng.uniform(size=Z.shape[::-1]).T < 1 - keep_prob] = 0
        As += [Z.clip(min=0) * (1 / keep_prob)]
        Z = params[f"W{len(As)}"].dot(As[-1]) + params[f"b{len(As)}"]
    top = np.max(Z, axis=0, keepdims=True)
    return Z - (top + np.log(np.sum(np.exp(Z - top), axis=0, keepdims=True))), As


equivalent(forward_pass, "if keep_prob <= 1:", "A keep_prob of 1 keeps every entry.")
equivalent(forward_pass, "if keep_prob < 2:", "A keep_prob of 1 keeps every entry.")
equivalent(
    forward_pass,
    "A = A * (rng.random(A.shape) <= keep_prob) / keep_prob",
    "A draw is as good as never equal to keep_prob.",
)
LOG_P = "S - np.log(np.exp(S).sum(axis=0))"
wrong(
    forward_pass,
    "the kept units in As are not scaled up. Without that, the next layer gets less in training "
    "than it will when nothing is dropped.",
    (") / keep_prob", ")"),
)
wrong(
    forward_pass,
    "keep_prob is used as the chance of dropping. It is the chance that an entry stays.",
    ("shape) <", "shape) >"),
)
wrong(
    forward_pass,
    "keep_prob is used as the chance of dropping. It is the chance that an entry stays. With "
    "keep_prob = 1 this mask drops everything, so the pass without dropout is wrong too.",
    ("shape) <", "shape) >"),
    ("keep_prob < 1", "True"),
)
wrong(
    forward_pass,
    "the mask is drawn from a normal distribution, so the share that is kept is not keep_prob.",
    ("rng.random", "rng.standard_normal"),
)
wrong(
    forward_pass,
    "all the examples share one mask. Each entry of A needs a draw of its own.",
    ("A.shape", "(len(A), 1)"),
)
wrong(
    forward_pass,
    "it returns the probabilities. The cost and the backward pass expect their logarithms.",
    (LOG_P, f"np.exp({LOG_P})"),
)
wrong(
    forward_pass,
    "it returns the last layer's scores. They still have to become log-probabilities.",
    (LOG_P, "Z"),
)
wrong(
    forward_pass,
    "the softmax runs across the examples. It is each column that has to add up to 1.",
    ("axis=0", "axis=1, keepdims=True"),
)
wrong(
    forward_pass,
    "the softmax runs over the whole array. It is each column that has to add up to 1.",
    ("axis=0", ""),
)
wrong(forward_pass, OVERFLOW, (" - Z.max(axis=0)", ""))
for tiny in ("", " + 1e-12"):
    wrong(forward_pass, OVERFLOW, (LOG_P, f"np.log(np.exp(S) / np.exp(S).sum(axis=0){tiny})"))
wrong(forward_pass, UNDROPPED, ("keep_prob < 1", "False"))
wrong(
    forward_pass,
    "the last layer has a ReLU too, so no score can be below 0. Only hidden layers have one.",
    ("    S = Z", "    Z = np.maximum(Z, 0)\n    S = Z"),
)
wrong(
    forward_pass,
    "with dropout on, log_P does not follow from the last array of As, so the backward pass would "
    "get it wrong. What happens between the two, besides the last layer and the softmax?",
    ("    S = Z", "    Z = Z * (rng.random(Z.shape) < keep_prob) / keep_prob\n    S = Z"),
)
wrong(
    forward_pass,
    "the input is dropped too. In this network only hidden layers have dropout.",
    ("[X]", "[X * (rng.random(X.shape) < keep_prob) / keep_prob]"),
)
wrong(
    forward_pass,
    "the hidden layers have no ReLU, so the whole network is one linear map.",
    ("np.maximum(", "("),
    (", 0)", ")"),
)
wrong(
    forward_pass,
    "As has one array too few. The backward pass needs what went into each layer, beginning with "
    "X: which of those is missing?",
    ("axis=0)), As", "axis=0)), As[1:]"),
)
wrong(
    forward_pass,
    "As has one array too many. It holds what went into each layer, and not what the last gave.",
    ("axis=0)), As", "axis=0)), [*As, Z]"),
)
wrong(forward_pass, causes.GLOBAL_RANDOM, ("rng.", "np.random."))


@right
def total_cost(log_P: Array, y: Array, params: Params, lambd: float, m: int) -> float:
    """The mean cross-entropy of a batch of n examples, plus the L2 penalty.

    log_P: (classes, n); y: (n,); m: the size of the whole training set  →  one number
    """
    loss = -np.mean(log_P[y, np.arange(len(y))])
    squares = sum(np.sum(params[name] ** 2) for name in params if name.startswith("W"))
    return loss + lambd * squares / (2 * m)


@also_right(total_cost)
def cost_by_one_hot(log_P: Array, y: Array, params: Params, lambd: float, m: int) -> Any:
    cost = -(np.eye(len(log_P))[y].T * log_P).sum() / y.size
    for l in range(len(params) // 2):
        cost += 0.5 * lambd / m * np.linalg.norm(params[f"W{l + 1}"]) ** 2
    return cost


@also_right(total_cost)
def cost_by_loops(log_P: Array, y: Array, params: Params, lambd: float, m: int) -> Any:
    losses = [-log_P[label][i] for i, label in enumerate(y)]
    flat = np.concatenate([array.ravel() for name, array in params.items() if "b" not in name])
    return float(sum(losses) / len(losses) + flat @ flat * lambd / 2 / m)


BY_THE_BATCH = (
    "the penalty is divided by the size of the batch. Then smaller batches would regularize "
    "more, with the same λ. Its m is the size of the whole training set."
)
wrong(total_cost, BY_THE_BATCH, ("2 * m", "2 * len(y)"))
wrong(
    total_cost,
    "the loss is divided by m. It is a mean over the n examples of this batch.",
    ("np.mean(", "1 / m * np.sum("),
)
wrong(
    total_cost,
    "the losses are added up, so the cost grows with the batch. Take their mean.",
    ("np.mean", "np.sum"),
)
wrong(
    total_cost,
    "the loss has the wrong sign. A log-probability is never above 0, and a loss never below.",
    ("-np.mean", "np.mean"),
)
wrong(
    total_cost,
    "the labels pick whole rows. Each example needs one entry: its label's row, its own column.",
    (", np.arange(len(y))", ""),
)
wrong(
    total_cost,
    "the biases are in the penalty too. Only the weights pay.",
    (' if name.startswith("W")', ""),
)
wrong(
    total_cost,
    "the penalty has lost its half, so it would not match the gradient.",
    ("(2 * m)", "m"),
)
wrong(
    total_cost,
    "the penalty is multiplied by m. Check the brackets in the denominator.",
    ("(2 * m)", "2 * m"),
)
wrong(total_cost, "the penalty is missing.", (" + lambd * squares / (2 * m)", ""))


@right
def backward_pass(
    params: Params, As: list[Array], log_P: Array, y: Array, keep_prob: float, lambd: float, m: int
) -> Params:
    """The gradient of total_cost, for the batch for which forward_pass gave log_P and As.

    y: (n,); m: the size of the whole training set  →  a dictionary with the names and shapes
    of params
    """
    Y = np.arange(len(log_P))[:, None] == y
    dZ = (np.exp(log_P) - Y) / len(y)
    grads = {}
    for l in range(len(As), 0, -1):
        W, A = params[f"W{l}"], As[l - 1]
        grads[f"W{l}"] = dZ @ A.T + lambd / m * W
        grads[f"b{l}"] = dZ.sum(axis=1, keepdims=True)
        dZ = (W.T @ dZ) * (A > 0) / keep_prob  # after layer 1, this is not used
    return grads


@also_right(backward_pass)
def backward_dividing_late(
    params: Params, As: list[Array], log_P: Array, y: Array, keep_prob: float, lambd: float, m: int
) -> Params:
    n, delta, grads = y.size, np.exp(log_P), {}
    delta[y, range(n)] -= 1
    for i in reversed(range(len(params) // 2)):
        grads[f"b{i + 1}"] = delta.mean(axis=1).reshape(-1, 1)
        grads[f"W{i + 1}"] = np.dot(delta, As[i].T) / n + params[f"W{i + 1}"] * lambd / m
        if i:
            delta = np.dot(params[f"W{i + 1}"].T, delta) / keep_prob
            delta[As[i] == 0] = 0
    return grads


@also_right(backward_pass)
def backward_from_the_weights(
    params: Params, As: list[Array], log_P: Array, y: Array, keep_prob: float, lambd: float, m: int
) -> Params:
    L = len(As)
    Zs = {l: params[f"W{l}"] @ As[l - 1] + params[f"b{l}"] for l in range(1, L + 1)}
    E = np.exp(Zs[L] - Zs[L].max(axis=0))
    dZs = {L: (E / E.sum(axis=0) - np.eye(len(E))[:, y]) / len(y)}
    for l in range(L - 1, 0, -1):
        mask = As[l] != 0
        dZs[l] = params[f"W{l + 1}"].T @ dZs[l + 1] * mask / keep_prob * (Zs[l] > 0)
    grads = {f"W{l}": dZs[l] @ As[l - 1].T + lambd * params[f"W{l}"] / m for l in Zs}
    return grads | {f"b{l}": dZs[l].sum(1)[:, None] for l in Zs}


wrong(backward_pass, BY_THE_BATCH, ("lambd / m", "lambd / len(y)"))
wrong(
    backward_pass,
    "the gradient is not divided by keep_prob. The forward pass scaled the kept units up, and "
    "the backward pass has to do the same.",
    (" / keep_prob", ""),
)
wrong(
    backward_pass,
    "the loss's gradient is divided by m. The loss is a mean over the n examples of this batch.",
    ("/ len(y)", "/ m"),
)
wrong(
    backward_pass,
    "the loss's gradient is n times too large. The loss is a mean over the batch, not a sum.",
    (" / len(y)", ""),
)
wrong(
    backward_pass,
    "the biases' gradients are n times too small. The mean over the batch is taken once: how often "
    "are they divided by n?",
    ("dZ.sum", "dZ.mean"),
)
for summed in ("axis=0, keepdims=True)", "axis=0)", "axis=0)[:, None]"):
    wrong(
        backward_pass,
        "db has a number for each example, and needs one for each unit. A sum removes the axis "
        "that you name: which axis of dZ holds the examples?",
        ("axis=1, keepdims=True)", summed),
    )
wrong(
    backward_pass,
    "log_P is used as if it held probabilities. Undo the logarithm first.",
    ("np.exp(log_P)", "log_P"),
)
for gate in (" * (A >= 0)", ""):
    wrong(
        backward_pass,
        "gradient flows through units that were off or dropped. Those gave exactly 0, and had no "
        "effect on the cost.",
        (" * (A > 0)", gate),
    )
wrong(
    backward_pass,
    "the gradient is multiplied by the activations. A ReLU's slope is 1 or 0, whatever its value.",
    ("(A > 0)", "A"),
)
wrong(
    backward_pass,
    "the penalty is missing from the gradient, so λ would change nothing in training.",
    (" + lambd / m * W", ""),
)
wrong(
    backward_pass,
    "the penalty's term is half of what it should be. The 2 from the square cancels the half.",
    ("lambd / m", "lambd / (2 * m)"),
)
wrong(
    backward_pass,
    "the biases get a penalty's term too, but they are not in the penalty.",
    ("keepdims=True)", 'keepdims=True) + lambd / m * params[f"b{l}"]'),
)
wrong(
    backward_pass,
    "the loss's gradient has the wrong sign, so training would go uphill.",
    ("np.exp(log_P) - Y", "Y - np.exp(log_P)"),
)
wrong(backward_pass, causes.WRONG_SHAPE, (", keepdims=True", ""))
wrong(backward_pass, causes.CHANGED_INPUT, ("As[l - 1]", "As.pop()"))


@right
def both_gradients(
    params: Params,
    X: Array,
    y: Array,
    keep_prob: float,
    lambd: float,
    m: int,
    eps: float,
    seed: int,
) -> tuple[Params, Params]:
    """The gradient of the cost on one batch, found in two ways, with the same masks throughout.

    →  (grads, slopes), both with the names and shapes of params:
    grads from backward_pass, and slopes measured with a step of eps to each side
    """

    def cost_with(name: str, index: tuple[int, ...], step: float) -> float:
        moved = params | {name: params[name].copy()}
        moved[name][index] += step
        log_P, _ = forward_pass(moved, X, keep_prob, np.random.default_rng(seed))
        return total_cost(log_P, y, moved, lambd, m)

    slopes = {name: np.zeros(params[name].shape) for name in params}
    for name in params:
        for index in np.ndindex(params[name].shape):
            rise = cost_with(name, index, eps) - cost_with(name, index, -eps)
            slopes[name][index] = rise / (2 * eps)
    log_P, As = forward_pass(params, X, keep_prob, np.random.default_rng(seed))
    return backward_pass(params, As, log_P, y, keep_prob, lambd, m), slopes


@also_right(both_gradients)
def check_in_place(
    params: Params,
    X: Array,
    y: Array,
    keep_prob: float,
    lambd: float,
    m: int,
    eps: float,
    seed: int,
) -> Any:
    def run() -> tuple[np.ndarray, list[np.ndarray]]:
        return forward_pass(params, X, keep_prob, np.random.default_rng(seed))

    slopes = {}
    for name, array in params.items():
        slopes[name] = 0 * array
        for i in range(array.size):
            array.flat[i] += eps
            up = total_cost(run()[0], y, params, lambd, m)
            array.flat[i] -= 2 * eps
            slopes[name].flat[i] = (up - total_cost(run()[0], y, params, lambd, m)) / 2 / eps
            array.flat[i] += eps
    return [backward_pass(params, run()[1], run()[0], y, keep_prob, lambd, m), slopes]


@also_right(both_gradients)
def check_with_copies_of_a_generator(
    params: Params,
    X: Array,
    y: Array,
    keep_prob: float,
    lambd: float,
    m: int,
    eps: float,
    seed: int,
) -> Any:
    from copy import deepcopy

    rng, slopes = np.random.Generator(np.random.Philox(seed)), {}
    for name, array in params.items():
        costs = []
        for nudge in eps * np.eye(array.size).reshape(-1, *array.shape):
            for near in ({**params, name: array + nudge}, {**params, name: array - nudge}):
                out = forward_pass(near, X, keep_prob, deepcopy(rng))
                costs.append(total_cost(out[0], y, near, lambd, m))
        slopes[name] = np.subtract(costs[::2], costs[1::2]).reshape(array.shape) * 0.5 / eps
    log_P, As = forward_pass(params, X, keep_prob, rng)
    return backward_pass(params, As, log_P, y, keep_prob, lambd, m), slopes


BACKWARD = "backward_pass(params, As, log_P, y, keep_prob, lambd, m)"
wrong(
    both_gradients,
    "grads and slopes agree without dropout, but not with it. Does every forward pass drop the "
    "same units? That takes the same keep_prob, and a generator in the same state.",
    ("np.random.default_rng(seed)", "rng"),
    ("    slopes = {", "    rng = np.random.default_rng(seed)\n    slopes = {"),
)
wrong(
    both_gradients,
    "dropout is switched off, so its part of the backward pass is never tested.",
    ("keep_prob", "1.0"),
)
wrong(
    both_gradients,
    "every seed gives the same result. Are your generators made from the argument seed?",
    ("default_rng(seed)", "default_rng(0)"),
)
wrong(
    both_gradients,
    "the slopes are twice too large. How far apart are the two points?",
    ("(2 * eps)", "eps"),
)
wrong(
    both_gradients,
    "the difference between the two costs is multiplied by eps. Check the brackets in the "
    "denominator.",
    ("(2 * eps)", "2 * eps"),
)
wrong(
    both_gradients,
    "it steps to one side only, which is far less exact. Step to both.",
    ("index, -eps", "index, 0"),
    ("(2 * eps)", "eps"),
)
wrong(
    both_gradients,
    "the penalty is missing from the slopes. When one weight is moved, does the penalty in your "
    "cost move with it?",
    ("y, moved", "y, params"),
)
wrong(
    both_gradients,
    "the size of the batch is passed as m. Pass on the m that you were given.",
    ("lambd, m)", "lambd, len(y))"),
)
wrong(
    both_gradients,
    "its second result comes from the backward pass. That one has to be measured from the cost, "
    "or there is nothing to test the backward pass against.",
    (", slopes", f", {BACKWARD}"),
)
wrong(
    both_gradients,
    "its first result holds the measured slopes. That one has to come from the backward pass.",
    (BACKWARD, "slopes"),
)
wrong(
    both_gradients,
    "the two results are in the wrong order. The gradients of the backward pass come first.",
    (f"{BACKWARD}, slopes", f"slopes, {BACKWARD}"),
)
RISE = "rise = cost_with(name, index, eps) - cost_with(name, index, -eps)"
for last_step in ("-=", "+="):
    wrong(
        both_gradients,
        "an entry is not put back after its slope is measured, so each later slope is that of "
        "a different network.",
        ("    slopes = {", "    start, params = params, dict(params)\n    slopes = {"),
        (RISE, f"{RISE}\n            params[name] = params[name].copy()"),
        ("(2 * eps)", f"(2 * eps)\n            params[name][index] {last_step} eps"),
        ("    log_P, As =", "    params = start\n    log_P, As ="),
    )
wrong(
    both_gradients,
    "the second step starts from where the first ended, and not from the weight as it was. What "
    "does the entry hold just before each of the two costs is worked out?",
    ("params | {name: params[name].copy()}", "dict(params)"),
)


@right
def mini_batches(X: Array, y: Array, batch_size: int, rng: Generator) -> list[tuple[Array, Array]]:
    """All the examples in a random order, cut into batches. Only the last may be smaller.

    X: (features, m); y: (m,)  →  a list of pairs (X_batch, y_batch): (features, n) and (n,)
    """
    order = rng.permutation(len(y))
    pairs = []
    for start in range(0, len(y), batch_size):
        chosen = order[start : start + batch_size]
        pairs.append((X[:, chosen], y[chosen]))
    return pairs


@also_right(mini_batches)
def batches_one_by_one(X: Array, y: Array, batch_size: int, rng: Generator) -> Any:
    left = list(range(X.shape[1]))
    rng.shuffle(left)
    while left:
        yield X[:, left[-batch_size:]], y[left[-batch_size:]]
        del left[-batch_size:]


@also_right(mini_batches)
def batches_by_splitting(X: Array, y: Array, batch_size: int, rng: Generator) -> Any:
    if batch_size >= y.size:
        return [[X, y]]
    groups = np.split(rng.random(y.size).argsort(), np.arange(batch_size, y.size, batch_size))
    return [[X.take(np.sort(group), axis=1), y[np.sort(group)]] for group in groups]


wrong(
    mini_batches,
    "the labels are not in the same order as the examples, so the network would learn from wrong "
    "ones. One order has to serve both.",
    ("y[chosen]", "y[start : start + batch_size]"),
)
wrong(
    mini_batches,
    "the last, smaller batch is lost. With fewer examples than batch_size, nothing would train.",
    ("0, len(y),", "0, len(y) - batch_size + 1,"),
)
wrong(
    mini_batches,
    "an empty batch is added when batch_size divides m. Its mean loss would be NaN.",
    ("0, len(y),", "0, len(y) + 1,"),
)
wrong(
    mini_batches,
    "the examples are not shuffled before they are cut, so each batch always holds the same ones.",
    ("rng.permutation", "np.arange"),
)
wrong(
    mini_batches,
    "the batches do not hold each example just once. Shuffle once, and then cut that one order, "
    "with no gaps and no overlaps.",
    ("rng.permutation(len(y))", "rng.choice(len(y), len(y))"),
)
wrong(
    mini_batches,
    "the examples are shared out evenly. Every batch but the last has to hold just batch_size.",
    ("start in range(0, len(y), batch_size)", "part in np.array_split(order, -(-len(y) // n))"),
    ("order[start : start + batch_size]", "part"),
    ("// n", "// batch_size"),
)
wrong(mini_batches, causes.GLOBAL_RANDOM, ("rng.", "np.random."))


@right
def train_epoch(
    params: Params, X: Array, y: Array, settings: Settings, rng: Generator
) -> list[float]:
    """One step of descent on each mini-batch. It changes the dictionary params itself.

    settings has the keys "learning_rate", "lambd", "keep_prob" and "batch_size".
    X: (features, m); y: (m,)  →  a list: the cost of each batch, just before its step
    """
    keep_prob, lambd, m = settings["keep_prob"], settings["lambd"], len(y)
    costs = []
    for X_batch, y_batch in mini_batches(X, y, settings["batch_size"], rng):
        log_P, As = forward_pass(params, X_batch, keep_prob, rng)
        costs.append(total_cost(log_P, y_batch, params, lambd, m))
        grads = backward_pass(params, As, log_P, y_batch, keep_prob, lambd, m)
        for name in params:
            params[name] = params[name] - settings["learning_rate"] * grads[name]
    return costs


@also_right(train_epoch)
def epoch_in_place(params: Params, X: Array, y: Array, settings: Settings, rng: Generator) -> Any:
    k, penalty, seen = settings["keep_prob"], (settings["lambd"], X.shape[1]), []
    for_masks, for_order = rng.spawn(2)
    for inputs, labels in mini_batches(X, y, settings["batch_size"], for_order):
        out, kept = forward_pass(params, inputs, k, for_masks)
        seen += [total_cost(out, labels, params, *penalty)]
        for key, grad in backward_pass(params, kept, out, labels, k, *penalty).items():
            params[key] -= grad * settings["learning_rate"]
    return np.array(seen)


@also_right(train_epoch)
def epoch_with_decay(params: Params, X: Array, y: Array, settings: Settings, rng: Generator) -> Any:
    rate, size, history = settings["learning_rate"], settings["batch_size"], []
    order = np.argsort(rng.normal(size=len(y)))
    for i in range(0, len(y), size):
        batch = order[i : i + size]
        log_P, As = forward_pass(params, X[:, batch], settings["keep_prob"], rng)
        history.append(float(total_cost(log_P, y[batch], params, settings["lambd"], len(y))))
        d = backward_pass(params, As, log_P, y[batch], settings["keep_prob"], 0, 1)
        shrink = {"W": 1 - rate * settings["lambd"] / len(y), "b": 1}
        params.update({key: shrink[key[0]] * params[key] - rate * d[key] for key in d})
    return history


STEP = 'params[name] = params[name] - settings["learning_rate"] * grads[name]'
for call in ("lambd", "params, lambd", "keep_prob, lambd"):  # in both calls, or in one
    wrong(train_epoch, BY_THE_BATCH, (f"{call}, m)", f"{call}, len(y_batch))"))
for call in ("total_cost(log_P, y", "As, log_P, y"):
    wrong(train_epoch, ALL_LABELS, (f"{call}_batch", call))
wrong(
    train_epoch,
    "the caller's params never change, so nothing is learnt. Does each step reach the entries of "
    "the very dictionary that you were given?",
    ("    costs = []", "    costs, params = [], dict(params)"),
)
wrong(
    train_epoch,
    "the steps go uphill. The gradient points the way in which the cost rises.",
    ("] - settings", "] + settings"),
)
wrong(
    train_epoch,
    "only the weights take a step. The biases have to learn too.",
    ("in params:", 'in [key for key in params if key[0] == "W"]:'),
)
wrong(
    train_epoch,
    "it takes one step, after the last batch. Each batch needs a step, inside the loop.",
    ("        for name in params:\n    ", "    for name in params:\n"),
)
wrong(
    train_epoch,
    "only one batch is trained on, so most of the data goes unused. How many batches has your code "
    "been through when it returns?",
    ("    return costs", "        return costs"),
)
wrong(
    train_epoch,
    "every step uses the whole training set. Pass the batch to the forward pass.",
    ("X_batch, y_batch in", "_ in"),
    ("X_batch", "X"),
    ("y_batch", "y"),
)
wrong(
    train_epoch,
    "dropout is off in training. Both passes need the keep_prob of the settings.",
    ('settings["keep_prob"]', "1.0"),
)
wrong(
    train_epoch,
    "the backward pass is not given the keep_prob that the forward pass used.",
    ("y_batch, keep_prob", "y_batch, 1.0"),
)
wrong(
    train_epoch,
    "the penalty in the cost is measured after the step. Find the cost before the weights move.",
    ("        costs.append(total_cost(log_P, y_batch, params, lambd, m))\n", ""),
    (STEP, f"{STEP}\n        costs.append(total_cost(log_P, y_batch, params, lambd, m))"),
)
wrong(
    train_epoch,
    "every epoch has the same batches. Their order should come from the generator that you were "
    "given: what decides it in your code?",
    ('size"], rng', 'size"], np.random.default_rng(0)'),
)
wrong(train_epoch, causes.NO_RETURN, ("\n    return costs", ""))


@right
def train_network(
    params: Params,
    X: Array,
    y: Array,
    X_dev: Array,
    y_dev: Array,
    settings: Settings,
    rng: Generator,
) -> tuple[Params, list[float]]:
    """Trains from the weights in params, which it may change, and stops early.

    settings has the keys of train_epoch, and also "patience" and "max_epochs".
    →  (best_params, dev_errors), where dev_errors[e] is the dev error after e epochs
    """
    dev_errors = []
    for epoch in range(settings["max_epochs"] + 1):
        if epoch > 0:
            train_epoch(params, X, y, settings, rng)
        log_P, _ = forward_pass(params, X_dev, 1.0, rng)
        dev_errors.append(np.mean(log_P.argmax(axis=0) != y_dev))
        best_epoch = np.argmin(dev_errors)  # of equal ones, the first
        if best_epoch == epoch:
            best_params = {name: array.copy() for name, array in params.items()}
        if epoch - best_epoch >= settings["patience"]:
            break
    return best_params, dev_errors


@also_right(train_network)
def train_with_a_counter(
    params: Params,
    X: Array,
    y: Array,
    X_dev: Array,
    y_dev: Array,
    settings: Settings,
    rng: Generator,
) -> Any:
    import copy

    def error() -> float:
        scores = forward_pass(params, X_dev, 1, np.random.default_rng())[0]
        return 1 - (np.argmax(scores, 0) == y_dev).sum() / len(y_dev)

    best, errors, waited = copy.deepcopy(params), [error()], 0
    while waited < settings["patience"] and len(errors) <= settings["max_epochs"]:
        train_epoch(params, X, y, settings, rng)
        now, waited = error(), waited + 1
        if now < min(errors):
            best, waited = copy.deepcopy(params), 0
        errors.append(now)
    return best, errors


@also_right(train_network)
def train_keeping_every_epoch(
    params: Params,
    X: Array,
    y: Array,
    X_dev: Array,
    y_dev: Array,
    settings: Settings,
    rng: Generator,
) -> Any:
    models, wrongs = [params], []
    while True:
        guesses = np.exp(forward_pass(models[-1], X_dev, 1.0, rng)[0]).argmax(0)
        wrongs.append(int(np.count_nonzero(guesses - y_dev)))
        first = wrongs.index(min(wrongs))
        if len(wrongs) - 1 in (settings["max_epochs"], first + settings["patience"]):
            return [models[first], np.array(wrongs) / y_dev.size]
        models.append({key: 1 * models[-1][key] for key in params})
        train_epoch(models[-1], X, y, settings, rng)


equivalent(
    train_network,
    "log_P, _ = forward_pass(params, X_dev, 2.0, rng)",
    "Nothing is dropped, and forward_pass scales only below 1.",
)
COPY = "{name: array.copy() for name, array in params.items()}"
wrong(
    train_network,
    "it returns the last weights, and not the best. Training goes on changing params: are the "
    "arrays that you return safe from it?",
    (COPY, "params"),
)
wrong(
    train_network,
    "when the starting weights are the best, it returns the last ones. Training changes params, "
    "so epoch 0 needs a copy of each array, as every later best does.",
    (COPY, f"{COPY} if epoch else params"),
)
wrong(
    train_network,
    "dropout is left on for the dev error, which makes it too high and different at each try. "
    "Which keep_prob drops nothing?",
    ("1.0", 'settings["keep_prob"]'),
)
wrong(
    train_network,
    "it watches the train error, which goes on falling while the network overfits.",
    ("X_dev", "X"),
    ("y_dev", "y"),
)
wrong(
    train_network,
    "it trains on the dev set, which then says nothing about new data.",
    ("params, X, y,", "params, X_dev, y_dev,"),
)
wrong(
    train_network,
    "it waits one epoch too long. With a patience of 2, it stops after the second epoch in a row "
    "that brings no new best.",
    (">=", ">"),
)
wrong(
    train_network,
    "it never stops early. Count the epochs since the best one.",
    ("break", "pass"),
)
wrong(
    train_network,
    "the error to beat is never lowered, so anything better than the start counts as a new best.",
    (
        "np.argmin(dev_errors)",
        "max(e for e, error in enumerate(dev_errors) if error < dev_errors[0] or not e)",
    ),
)
wrong(
    train_network,
    "an error that only equals the best counts as progress. It has to be lower.",
    ("np.argmin(dev_errors)", "epoch - np.argmin(dev_errors[::-1])"),
)
wrong(
    train_network,
    "the count of bad epochs never goes back to 0. Patience is for epochs in a row.",
    ("epoch - best_epoch >=", "epoch + 1 - len(set(np.minimum.accumulate(dev_errors))) >="),
)
wrong(
    train_network,
    "each error is compared with the one before it. Compare it with the best so far.",
    (
        "np.argmin(dev_errors)",
        "epoch if not epoch or dev_errors[-1] < dev_errors[-2] else best_epoch",
    ),
)
wrong(
    train_network,
    "it trains one epoch too few. Epoch 0 is before any training, and does not count.",
    ('"] + 1', '"]'),
)
wrong(
    train_network,
    "the starting weights are never scored. They are epoch 0, and may be the best.",
    ('"] + 1', '"]'),
    ("epoch > 0", "True"),
)
wrong(
    train_network,
    "dev_errors has to begin with the error of the starting weights, which are epoch 0.",
    ("best_params, dev_errors", "best_params, dev_errors[1:]"),
)
wrong(
    train_network,
    "it records the share that is right. The error is the share that is wrong.",
    ("!=", "=="),
)
wrong(
    train_network,
    "dropout is off in training too. Only the dev error is measured without it.",
    ("y, settings, rng", 'y, settings | {"keep_prob": 1.0}, rng'),
)
