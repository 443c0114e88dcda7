"""Answers to the exercises of 08_gradient_checking."""

from collections.abc import Callable

import numpy as np

from autograder.answers import also_right, equivalent, right, starter, wrong, wrong_rewrite
from course_utils.cases import causes
from course_utils.engine import Array, Params

from ..public.cases import A_LIST

Curve = Callable[[float], float]
VectorCost = Callable[[Array], float]
Cost = Callable[[Params], float]

ONE_SIDED = (
    "the difference is one-sided, so its error shrinks only like eps, and right gradients would "
    "look doubtful. Step to both sides."
)
DOUBLED = "the slope comes out twice as steep as it is. How far apart are the two points?"
TIMES_EPS = (
    "it halves the difference and then multiplies by eps, so with a small eps every slope would "
    "be nearly 0. Python works through * and / from left to right: check the brackets."
)
BACKWARDS = "the two values are subtracted the wrong way round, so uphill comes out as downhill."
OWN_EPS = "it uses a step of its own. The best step depends on the problem, so the caller picks it."
FLOAT32 = (
    "it works in float32, whose seven digits cannot hold so small a step. Keep everything in "
    "float64."
)


@right
def numerical_derivative(f: Curve, x: float, eps: float) -> float:
    """The two-sided estimate of f's slope at x, with a step of eps to each side.

    f takes a number and returns a number; eps > 0  →  a number.
    """
    return (f(x + eps) - f(x - eps)) / (2 * eps)


@also_right(numerical_derivative)
def mean_of_both_sides(f: Curve, x: float, eps: float) -> object:
    ahead, behind = (f(x + eps) - f(x)) / eps, (f(x) - f(x - eps)) / eps
    return np.mean([ahead, behind])


@also_right(numerical_derivative)
def rise_over_run(f: Curve, x: float, eps: float) -> object:
    left, right = x - eps, x + eps
    return np.array((f(left) - f(right)) / (left - right), np.float32)


wrong(numerical_derivative, ONE_SIDED, ("f(x - eps)) / (2 * eps)", "f(x)) / eps"))
wrong(numerical_derivative, ONE_SIDED, ("f(x + eps)", "f(x)"), ("(2 * eps)", "eps"))
wrong(numerical_derivative, DOUBLED, ("(2 * eps)", "eps"))
wrong(numerical_derivative, TIMES_EPS, ("(2 * eps)", "2 * eps"))
wrong(numerical_derivative, BACKWARDS, ("f(x + eps) - f(x - eps)", "f(x - eps) - f(x + eps)"))
wrong(numerical_derivative, OWN_EPS, ("eps", "1e-7"))
wrong(numerical_derivative, FLOAT32, ("return", "x = np.float32(x); return"))
wrong(
    numerical_derivative,
    "only the second value is divided by the distance. The slope is the whole rise over the run.",
    ("(f(x + eps) - f(x - eps))", "f(x + eps) - f(x - eps)"),
)
wrong(
    numerical_derivative,
    "it steps only half of eps to each side. That is a sound estimate, but here eps is the step "
    "to each side, and the lab's error curves depend on it.",
    (" eps)", " eps / 2)"),
)


@right
def flatten(params: Params) -> Array:
    """All the entries as one vector: the arrays in the dictionary's order, each row by row.

    params: arrays of any shapes, under any names  →  an array, (number of entries,).
    """
    return np.concatenate([array.ravel() for array in params.values()])


@also_right(flatten)
def flatten_by_loop(params: Params) -> object:
    entries = []
    for name in params:
        for entry in params[name].flat:
            entries.append(entry)
    return np.array(entries)


@also_right(flatten)
def flatten_by_append(params: Params) -> Array:
    theta = np.empty(0)
    for array in params.values():
        theta = np.append(theta, array)
    return theta.astype(np.float32)


wrong(
    flatten,
    "it reads a matrix column by column. NumPy's reshape fills row by row, so the entries would "
    "come back scrambled. What decides the order in which yours are read?",
    ("ravel()", 'ravel("K")'),
)
wrong(
    flatten,
    "it sorts the names, which puts every W before every b, and W10 before W2. Keep the "
    "dictionary's own order, so that the vector can be cut up again.",
    ("params.values()", "map(params.get, sorted(params))"),
)
wrong(
    flatten,
    "the biases are left out, so a bug in their gradients would never be seen.",
    ("array in params.values()", 'name, array in params.items() if name[0] != "b"'),
)
wrong(
    flatten,
    "it expects the names W1, b1, W2 and so on. A checker should serve any model: take whatever "
    "the dictionary holds.",
    (
        "params.values()",
        '[params[f"{k}{l + 1}"] for l in range(len(params) // 2) for k in "Wb"]',
    ),
)
wrong(flatten, causes.WRONG_SHAPE, ("ravel()", "reshape(-1, 1)"))
wrong(flatten, causes.RAISED, (".ravel()", ""))
wrong(
    flatten,
    "it joins the names, and not the arrays. A loop over a dictionary gives only its keys.",
    ("array.ravel() for array in params.values()", "np.ravel(name) for name in params"),
)
wrong(flatten, A_LIST, ("values()])", "values()]).tolist()"))


@right
def unflatten(theta: Array, like: Params) -> Params:
    """Undo flatten: cut theta into arrays with the names, the order and the shapes of `like`.

    theta: (number of entries,)  →  a new dictionary. Its arrays may be views of theta.
    """
    params, start = {}, 0
    for name, array in like.items():
        params[name] = theta[start : start + array.size].reshape(array.shape)
        start += array.size
    return params


@also_right(unflatten)
def unflatten_by_split(theta: Array, like: Params) -> Params:
    pieces = np.split(theta.copy(), np.cumsum([array.size for array in like.values()]))
    return {name: pieces[i].reshape(like[name].shape) for i, name in enumerate(like)}


@also_right(unflatten)
def unflatten_entry_by_entry(theta: Array, like: Params) -> Params:
    entries, result = iter(theta), {name: np.zeros_like(like[name]) for name in like}
    for array in result.values():
        for index in np.ndindex(array.shape):
            array[index] = next(entries)
    return result


wrong(
    unflatten,
    "every array is cut from the front of theta, so they all share the same entries. Each has to "
    "begin where the last one ended.",
    ("start += array.size", "pass"),
)
wrong(
    unflatten,
    "the first two arrays are right, and later ones are cut from the wrong place. An array begins "
    "after all of the earlier ones, not only after the last.",
    ("start +=", "start ="),
)
wrong(
    unflatten,
    "it moves on by an array's number of rows, where it needs its number of entries.",
    ("start += array.size", "start += len(array)"),
)
wrong(
    unflatten,
    "it fills each matrix column by column, but flatten wrote it row by row, so the entries come "
    "back scrambled.",
    ("(array.shape)", '(array.shape, order="F")'),
)
wrong(
    unflatten,
    "it sorts the names, but flatten kept the dictionary's own order, so arrays get one another's "
    "entries.",
    ("like.items()", "sorted(like.items())"),
)
wrong(
    unflatten,
    "it returns the values of `like`, which is there only for its names and shapes. A nudge to "
    "theta would never reach the cost.",
    ("return params", "return dict(like)"),
)
wrong(unflatten, causes.WRONG_SHAPE, ("(array.shape)", "(array.shape).squeeze()"))
wrong(
    unflatten,
    "each piece stays a flat vector, as it was in theta. It needs the shape of its array in like.",
    (".reshape(array.shape)", ""),
)
wrong(unflatten, causes.CHANGED_INPUT, ("= {}, 0", "= like, 0"))


@right
def numerical_gradient(cost: VectorCost, theta: Array, eps: float) -> Array:
    """The two-sided estimate of the cost's slope along each entry of theta.

    cost takes a vector like theta and returns a number; theta: (n,) floats  →  an array, (n,).
    Afterwards theta must be as it was.
    """
    gradient = np.zeros(len(theta))
    for i in range(len(theta)):
        step = np.zeros(len(theta))
        step[i] = eps
        gradient[i] = (cost(theta + step) - cost(theta - step)) / (2 * eps)
    return gradient


@also_right(numerical_gradient)
def gradient_in_place(cost: VectorCost, theta: Array, eps: float) -> object:
    slopes = []
    for i in range(theta.size):
        theta[i] += eps
        above = cost(theta)
        theta[i] -= 2 * eps
        below = cost(theta)
        theta[i] += eps
        slopes.append((above - below) / eps / 2)
    return np.array(slopes)


@also_right(numerical_gradient)
def gradient_by_directions(cost: VectorCost, theta: Array, eps: float) -> Array:
    def along(direction: np.ndarray) -> float:
        return numerical_derivative(lambda t: cost(theta + t * direction), 0.0, eps)

    return np.array([along(direction) for direction in np.eye(len(theta))], np.float32)


wrong(numerical_gradient, ONE_SIDED, ("cost(theta - step)) / (2 * eps)", "cost(theta)) / eps"))
wrong(numerical_gradient, DOUBLED, ("(2 * eps)", "eps"))
wrong(numerical_gradient, TIMES_EPS, ("(2 * eps)", "2 * eps"))
wrong(numerical_gradient, BACKWARDS, ("step[i] = eps", "step[i] = -eps"))
wrong(numerical_gradient, OWN_EPS, ("eps", "1e-6"))
wrong(
    numerical_gradient,
    FLOAT32,
    ("theta + step", "np.float32(theta + step)"),
    ("theta - step", "np.float32(theta - step)"),
)
wrong(
    numerical_gradient,
    "the slopes are cut down to whole numbers, so most real gradients would become 0. At which "
    "step are their fractions lost?",
    ("gradient = np.zeros(len(theta))", "gradient = np.zeros(len(theta), int)"),
)
wrong(
    numerical_gradient,
    "it nudges all the entries at once, which gives the sum of the slopes. Move one and hold the "
    "others still.",
    ("step[i] = eps", "step[:] = eps"),
)
wrong(
    numerical_gradient,
    "the first slope is right, but earlier nudges are still there when the later slopes are "
    "measured. Start each entry from a clean step.",
    ("step[i] = eps", "step[: i + 1] = eps"),
)
wrong(
    numerical_gradient,
    "every slope is 0, as if the cost saw the same point twice. Follow one entry: what is the cost "
    "given at each of the two calls, and what is stored?",
    ("theta + step", "theta"),
    ("theta - step", "theta"),
)
wrong(
    numerical_gradient,
    "the lower point is theta itself, so the slope is about half of what it should be. What does "
    "the entry hold at each of the two calls?",
    ("theta - step", "theta"),
)
wrong(numerical_gradient, causes.WRONG_SHAPE, ("return gradient", "return gradient[:, None]"))


@wrong_rewrite(
    numerical_gradient,
    "an entry is nudged and not put back, so the later slopes are measured at the wrong point.",
)
def gradient_never_restored(cost: VectorCost, theta: Array, eps: float) -> Array:
    gradient = np.zeros(len(theta))
    for i in range(len(theta)):
        theta[i] += eps
        above = cost(theta)
        theta[i] -= 2 * eps
        gradient[i] = (above - cost(theta)) / (2 * eps)
    return gradient


wrong(numerical_gradient, A_LIST, ("return gradient", "return list(gradient)"))
wrong(
    numerical_gradient,
    "the entry is set to ±eps, so the slope is measured at 0 and not at theta. Add the step to "
    "what is there.",
    ("theta + step", "np.where(step, eps, theta)"),
    ("theta - step", "np.where(step, -eps, theta)"),
)


@right
def relative_difference(a: Array, b: Array) -> float:
    """‖a − b‖ / (‖a‖ + ‖b‖), and 0 when both are all zeros.

    a, b: arrays of one shape, whose entries may be tiny  →  a number from 0 to 1.
    If either holds a NaN, so may the result; it must not come out as a good score.
    For a matrix too, ‖·‖ is the square root of the sum of the squared entries.
    """
    size = np.linalg.norm(a) + np.linalg.norm(b)
    if size == 0:
        return 0.0
    return float(np.linalg.norm(a - b) / size)


@also_right(relative_difference)
def difference_by_sums(a: Array, b: Array) -> object:
    gap, first, second = (np.sqrt(np.sum(v**2)) for v in (b - a, a, b))
    return np.float32(gap / (first + second)) if gap else 0


@also_right(relative_difference)
def difference_with_a_guard(a: Array, b: Array) -> object:
    norm = np.linalg.norm
    return norm(a.ravel() - b.ravel()) / (norm(a.ravel()) + norm(b.ravel()) + 1e-12)


for sign in ("", "abs"):
    wrong(
        relative_difference,
        "it compares the two lengths, so a gradient that points the wrong way would score 0. "
        "Subtract first, and then measure.",
        ("np.linalg.norm(a - b)", f"{sign}(np.linalg.norm(a) - np.linalg.norm(b))"),
    )
wrong(
    relative_difference,
    "it divides by the first length and then adds the second, so even equal arrays do not score "
    "0. Check the brackets.",
    ("/ size", "/ np.linalg.norm(a) + np.linalg.norm(b)"),
)
wrong(
    relative_difference,
    "the lengths in the denominator are subtracted, so it vanishes just when the arrays agree.",
    ("(a) + np", "(a) - np"),
)
wrong(
    relative_difference,
    "the difference is not scaled, so tiny wrong gradients would pass and large right ones fail.",
    (" / size", ""),
)
wrong(
    relative_difference,
    "any difference at all scores 1, so a nearly right gradient looks as bad as a wrong one. What "
    "do your numerator and your denominator each measure?",
    ("np.linalg.norm(a) + np.linalg.norm(b)", "np.linalg.norm(a - b)"),
)
wrong(
    relative_difference,
    "it adds the arrays before it measures them, and opposite gradients cancel. Add their lengths.",
    ("np.linalg.norm(a) + np.linalg.norm(b)", "np.linalg.norm(a + b)"),
)
for one_length in (" + np.linalg.norm(b)", "np.linalg.norm(a) + "):
    wrong(
        relative_difference,
        "only one length is in the denominator, so a bug that makes that array zero cannot be "
        "scored. Use both.",
        (one_length, ""),
    )
wrong(
    relative_difference,
    "two arrays of zeros give 0/0, which is NaN. They agree perfectly, and a unit that is "
    "switched off really does have such a gradient.",
    ("size == 0", "False"),
)
for guard in ("1e-6", "1e-7", "1e-8", "1e-9"):
    wrong(
        relative_difference,
        "the constant that guards against 0/0 is large enough to change the score of small "
        "gradients. Treat the case of two zeros on its own.",
        ("/ size", f"/ (size + {guard})"),
    )
wrong(
    relative_difference,
    "it gives a perfect score to some arrays that differ, so a wrong gradient could pass. For "
    "which arrays does your code return 0?",
    ("size == 0", "a.all() == 0 and b.all() == 0"),
)
wrong(
    relative_difference,
    "it is right for vectors, but on a matrix norm(…, 2) is the largest singular value. Here a "
    "matrix is measured like one long vector.",
    ("(a)", "(a, 2)"),
    ("(b)", "(b, 2)"),
    ("(a - b)", "(a - b, 2)"),
)
wrong(
    relative_difference,
    "a flat vector is subtracted from a column, which broadcasts to a table of every pair, so "
    "equal arrays do not score 0.",
    ("a - b", "a.reshape(-1, 1) - b.ravel()"),
)
wrong(
    relative_difference,
    "a NaN gets a good score, so the worst of gradients would pass. Follow one through your code: "
    "at which step does it turn into a number?",
    ("size == 0", "not size > 0"),
)
wrong(
    relative_difference,
    "opposite arrays do not score 1 when they are tiny, so a wrong gradient could pass by being "
    "small. Only exact zeros need special care.",
    ("size == 0", "np.isclose(size, 0)"),
)
wrong(
    relative_difference,
    "arrays that are merely close get a perfect score, which hides small bugs. Only exact zeros "
    "need a case of their own.",
    ("size == 0", "np.allclose(a, b)"),
)
wrong(
    relative_difference,
    "one array of zeros is enough for a perfect score, so a backward pass that returns nothing "
    "but zeros would pass. Only two of them agree.",
    ("size == 0", "not a.any() or not b.any()"),
)
wrong(
    relative_difference,
    "it divides by the larger length. That is a sound score too, but this lesson's thresholds are "
    "for the sum of the two.",
    ("np.linalg.norm(a) + np.linalg.norm(b)", "max(np.linalg.norm(a), np.linalg.norm(b))"),
)


@right
def gradient_check(cost: Cost, params: Params, grads: Params, eps: float) -> dict[str, float]:
    """For each name, the relative difference between grads and the numerical gradient.

    cost takes a dictionary like params and returns a number. grads has the names and shapes of
    params, though perhaps in another order  →  {"W1": a number, "b1": a number, ...}.
    """
    slopes = numerical_gradient(lambda theta: cost(unflatten(theta, params)), flatten(params), eps)
    numerical = unflatten(slopes, params)
    return {name: relative_difference(grads[name], numerical[name]) for name in params}


@also_right(gradient_check)
def check_in_place(cost: Cost, params: Params, grads: Params, eps: float) -> object:
    scores = {}
    for name in grads:
        array, estimate = params[name], np.zeros(params[name].shape)
        for index in np.ndindex(array.shape):
            kept = array[index]
            array[index] = kept + eps
            above = cost(params)
            array[index] = kept - eps
            estimate[index] = (above - cost(params)) / (2 * eps)
            array[index] = kept
        scores[name] = relative_difference(estimate, grads[name])
    return scores


@also_right(gradient_check)
def check_name_by_name(cost: Cost, params: Params, grads: Params, eps: float) -> object:
    def score(name: str) -> object:
        def cost_of(entries: np.ndarray) -> float:
            return cost({**params, name: entries.reshape(params[name].shape)})

        estimate = numerical_gradient(cost_of, params[name].flatten(), eps)
        return np.float32(relative_difference(grads[name].ravel(), estimate))

    return {name: score(name) for name in sorted(params)}


wrong(
    gradient_check,
    "every score is 0, so every backward pass would pass, even one with bugs. Where does each of "
    "the two arrays that you compare come from?",
    ("(grads[name],", "(numerical[name],"),
)
wrong(
    gradient_check,
    "every score is 1, even for a right gradient. Print the two arrays that you compare: does the "
    "numerical one show how the cost moves with each nudge?",
    ("cost(unflatten(theta, params))", "cost(params)"),
)
for by_place in ("unflatten(flatten(grads), params)", "dict(zip(params, grads.values()))"):
    wrong(
        gradient_check,
        "it pairs entries by their place, but grads may list its names in another order than "
        "params: a backward pass makes them last layer first. Pair them by name.",
        ("(grads[name],", f"({by_place}[name],"),
    )
wrong(
    gradient_check,
    "every name gets the score of the whole vector, which says that there is a bug but not where.",
    ("grads[name], numerical[name]", "flatten({k: grads[k] for k in params}), slopes"),
)
wrong(
    gradient_check,
    "it measures the slopes at the point `grads`. They belong at the parameters, which is where "
    "the backward pass found its own.",
    ("flatten(params), eps", "flatten({k: grads[k] for k in params}), eps"),
)
wrong(
    gradient_check,
    "it compares the numerical gradient with the parameters, and never looks at `grads`.",
    ("(grads[name],", "(params[name],"),
)
wrong(
    gradient_check,
    "it looks at only the first entry of each array, and a bug can sit in any of them.",
    ("grads[name], numerical[name]", "grads[name][:1, :1], numerical[name][:1, :1]"),
)
wrong(
    gradient_check,
    "the slopes are cut up in the order of grads, but the vector that they belong to was laid out "
    "in the order of params.",
    ("unflatten(slopes, params)", "unflatten(slopes, grads)"),
)
wrong(gradient_check, OWN_EPS, (", eps)", ", 1e-5)"))
wrong(gradient_check, causes.WRONG_KEYS, ("in params}", 'in params if name[0] == "W"}'))
wrong(gradient_check, causes.RAISED, ("cost(unflatten(theta, params))", "cost(theta)"))


@right
def repaired_backward(params: Params, X: Array, y: Array, lambd: float) -> Params:
    """The gradient of: mean cross-entropy + λ/(2m) · ΣW². Tanh hidden layers, sigmoid output.

    X: (features, m); y: (m,) of 0s and 1s  →  a dictionary with the names and shapes of params.
    """
    L, m = len(params) // 2, X.shape[1]
    Z, A = {}, {0: X}
    for l in range(1, L + 1):
        Z[l] = params[f"W{l}"] @ A[l - 1] + params[f"b{l}"]
        A[l] = np.tanh(Z[l]) if l < L else 1 / (1 + np.exp(-Z[l]))

    grads = {}
    dZ = (A[L] - y) / m
    for l in range(L, 0, -1):
        W = params[f"W{l}"]
        grads[f"W{l}"] = dZ @ A[l - 1].T + lambd / m * W
        grads[f"b{l}"] = dZ.sum(axis=1, keepdims=True)
        if l > 1:
            dZ = (W.T @ dZ) * (1 - A[l - 1] ** 2)
    return grads


MEAN = "dZ.sum(", "dZ.mean("
HALF = "lambd / m", "lambd / (2 * m)"
SLOPE = "1 - A[l - 1] ** 2", "1 - Z[l - 1] ** 2"
starter(repaired_backward, MEAN, HALF, SLOPE)


@also_right(repaired_backward)
def backward_dividing_late(params: Params, X: Array, y: Array, lambd: float) -> Params:
    Zs, As, grads = [X], [X], {}
    for l in range(1, len(params) // 2 + 1):
        Zs.append(np.dot(params[f"W{l}"], As[-1]) + params[f"b{l}"])
        As.append(np.tanh(Zs[-1]))
    dZ = 0.5 + 0.5 * np.tanh(Zs[-1] / 2) - y.reshape(1, -1)
    for l in reversed(range(1, len(Zs))):
        grads[f"b{l}"] = dZ.mean(axis=1)[:, None]
        grads[f"W{l}"] = (np.dot(dZ, As[l - 1].T) + lambd * params[f"W{l}"]) / len(y)
        dZ = np.dot(params[f"W{l}"].T, dZ) / np.cosh(Zs[l - 1]) ** 2
    return grads


@also_right(repaired_backward)
def backward_example_by_example(params: Params, X: Array, y: Array, lambd: float) -> Params:
    L = len(params) // 2
    sums = {name: lambd * array * (name[0] == "W") for name, array in params.items()}
    for x, label in zip(X.T, y, strict=True):
        fed = [x]
        for l in range(1, L):
            fed.append(np.tanh(params[f"W{l}"] @ fed[-1] + params[f"b{l}"][:, 0]))
        dz = 1 / (1 + np.exp(-params[f"W{L}"] @ fed[-1] - params[f"b{L}"][:, 0])) - label
        for l in range(L, 0, -1):
            sums[f"W{l}"] += np.outer(dz, fed[l - 1])
            sums[f"b{l}"][:, 0] += dz
            dz = dz @ params[f"W{l}"] * (1 - np.square(fed[l - 1]))
    return {name: (total / len(y)).astype(np.float32) for name, total in sums.items()}


for condition in ("if l >= 1:", "if l > 0:"):
    equivalent(repaired_backward, condition, "The dZ that follows layer 1 is never used.")

SYMPTOMS = {
    MEAN: "Every db is too small, by a factor that grows with the number of examples.",
    HALF: "Every dW is wrong when λ is above 0, so training would not minimize the stated cost.",
    SLOPE: "The hidden layers are wrong even at λ = 0, and more so the larger the weights.",
}
for bug, symptom in SYMPTOMS.items():
    wrong(repaired_backward, f"one bug is left. {symptom} Which line could do that?", bug)
    others = [other for other in SYMPTOMS if other != bug]
    wrong(
        repaired_backward,
        f"one bug is mended, and two are left. Here is a sign of one. {SYMPTOMS[others[0]]}",
        *others,
    )
wrong(
    repaired_backward,
    "the last layer is right, but each step back divides by m again, so the early layers would "
    "hardly learn. The mean over the examples is taken once.",
    ("(W.T @ dZ)", "(W.T @ dZ / m)"),
)
wrong(
    repaired_backward,
    "the last layer is right, but dZ travels back through that layer's gradient. It has "
    "to return by the weights that carried the signal forward.",
    ("W.T @", 'grads[f"W{l}"].T @'),
)
wrong(
    repaired_backward,
    "the hidden layers' dZ is multiplied by Z as well as by the activation's slope. The chain "
    "rule asks for the slope alone.",
    ("(W.T @ dZ)", "(W.T @ dZ) * Z[l - 1]"),
)
wrong(
    repaired_backward,
    "the hidden layers use the slope of the sigmoid, but they are tanh units.",
    ("(1 - A[l - 1] ** 2)", "A[l - 1] * (1 - A[l - 1])"),
)
wrong(
    repaired_backward,
    "the hidden layers' slope applies tanh to a value that has been through tanh already.",
    ("A[l - 1] ** 2", "np.tanh(A[l - 1]) ** 2"),
)
wrong(
    repaired_backward,
    "the penalty has gone from the gradient, but it is still in the cost. Mend the term, and keep "
    "it.",
    (" + lambd / m * W", ""),
)
wrong(
    repaired_backward,
    "the loss is summed over the examples, where the cost takes their mean, so its gradient is m "
    "times too large.",
    ("(A[L] - y) / m", "A[L] - y"),
)
wrong(
    repaired_backward,
    "db is right, but dW's share of the loss is m times too large. If the division by m moves out "
    "of dZ, both of them need it.",
    ("(A[L] - y) / m", "A[L] - y"),
    MEAN,
)
wrong(repaired_backward, causes.RAISED, ("W.T @ dZ", "W @ dZ"))
wrong(repaired_backward, causes.WRONG_SHAPE, (", keepdims=True", ""))
wrong(repaired_backward, causes.WRONG_KEYS, ('grads[f"', 'grads[f"d'))
for factor in ("lambd", "2 * lambd / m"):
    wrong(
        repaired_backward,
        "the penalty's term still has the wrong factor. Differentiate the cost's own term for one "
        "weight.",
        ("lambd / m", factor),
    )
wrong(
    repaired_backward,
    "the hidden layers' slope has lost its square. What is the derivative of tanh?",
    ("A[l - 1] ** 2", "A[l - 1]"),
)

NUMERICAL = (
    "the hidden layers' gradients come out as 0 where they should be tiny. Numerical slopes do "
    "that, since rounding hides so small a change in the cost. They are for checking, and far too "
    "slow to train with: use the formulas of backpropagation."
)


@wrong_rewrite(repaired_backward, NUMERICAL)
def backward_by_numerical_slopes(params: Params, X: Array, y: Array, lambd: float) -> Params:
    def cost(theta: np.ndarray) -> float:
        moved, A, squares = unflatten(theta, params), X, 0.0
        for l in range(1, len(params) // 2 + 1):
            Z = moved[f"W{l}"] @ A + moved[f"b{l}"]
            A, squares = np.tanh(Z), squares + np.sum(moved[f"W{l}"] ** 2)
        return float(np.mean(np.logaddexp(0, Z) - y * Z) + lambd * squares / (2 * len(y)))

    return unflatten(numerical_gradient(cost, flatten(params), 1e-5), params)
