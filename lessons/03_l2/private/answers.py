"""Answers to the exercises of 03_l2."""

import numpy as np

from autograder.answers import also_right, right, wrong
from course_utils.cases import causes
from course_utils.engine import Array, Params

BIASES = (
    "the biases are in the penalty too. A bias only shifts a unit and cannot make the boundary "
    "bend, so shrinking it adds error and gains nothing. Which entries of params are weights?"
)
LAST_LAYER = (
    "the last layer's weights are left out, so the network could avoid the penalty by growing "
    "them while it shrinks the rest. How many weight matrices does params hold?"
)
FIRST_LAYERS = (
    "only the first few layers count. params can describe a network of any depth, and a layer "
    "outside the penalty is free to grow."
)
NO_M = (
    "it is m times too large. The loss is a mean over m examples, and the penalty has to be "
    "scaled in the same way, so that it counts for less as the data grows."
)
ONE_LAYER = (
    "only the last layer counts, so all the others are free to grow. Does every layer's term reach "
    "the total?"
)
NO_LAMBDA = "λ has no effect, so the penalty could not be raised, lowered or switched off."


@right
def l2_penalty(params: Params, lambd: float, m: int) -> float:
    """The L2 penalty of a network of any depth.

    params: {"W1": (n_1, n_0), "b1": (n_1, 1), "W2": ...}  →  one number
    """
    total = 0.0
    for l in range(1, len(params) // 2 + 1):
        W = params[f"W{l}"]
        total += np.sum(W**2)
    return lambd / (2 * m) * total


@also_right(l2_penalty)
def l2_penalty_by_norms(params: Params, lambd: float, m: int) -> object:
    norms = [np.linalg.norm(array) for name, array in params.items() if name[0] == "W"]
    return np.array(0.5 * lambd * np.dot(norms, norms) / m)


@also_right(l2_penalty)
def l2_penalty_by_loops(params: Params, lambd: float, m: int) -> float:
    total = 0
    for name in sorted(params):
        print("adding", name)
        for w in params[name].flat if "W" in name else []:
            total += w * w
    return float(total * lambd / m / 2)


wrong(l2_penalty, BIASES, ("np.sum(W**2)", 'np.sum(W**2) + np.sum(params[f"b{l}"] ** 2)'))
wrong(l2_penalty, LAST_LAYER, ("// 2 + 1", "// 2"))
for depth in (2, 3):
    wrong(l2_penalty, FIRST_LAYERS, ("len(params) // 2", f"min({depth}, len(params) // 2)"))
wrong(l2_penalty, ONE_LAYER, ("total +=", "total ="))
wrong(l2_penalty, NO_M, ("(2 * m)", "2"))
wrong(l2_penalty, NO_LAMBDA, ("lambd /", "1 /"))
wrong(
    l2_penalty,
    "it is m² times too large, so it would hide the loss. Python works through `/` and `*` from "
    "left to right: does your line divide by m, or multiply by it?",
    ("(2 * m)", "2 * m"),
)
wrong(
    l2_penalty,
    "it is twice too large. The formula has a half, which cancels the 2 that comes from "
    "differentiating a square; without it the cost and its gradient disagree.",
    ("(2 * m)", "m"),
)
wrong(
    l2_penalty,
    "each matrix adds its norm, not its squared norm. Doubling the weights should make the "
    "penalty four times as large; yours only doubles.",
    ("np.sum(W**2)", "np.linalg.norm(W)"),
)
wrong(
    l2_penalty,
    "the weights are summed first and squared afterwards, so a huge positive weight and a huge "
    "negative one cancel and cost nothing.",
    ("np.sum(W**2)", "np.sum(W) ** 2"),
)
wrong(
    l2_penalty,
    "it takes the mean of each layer's squares, so a weight in a wide layer costs almost nothing. "
    "Every weight should count the same.",
    ("np.sum(W**2)", "np.mean(W**2)"),
)
wrong(
    l2_penalty,
    "the weights are not squared, so a large negative weight lowers the cost.",
    ("W**2", "W"),
)
wrong(
    l2_penalty,
    "it adds up the weights' sizes, as L1 does. L2 has to charge a large weight much more than "
    "two weights of half its size.",
    ("W**2", "np.abs(W)"),
)
wrong(
    l2_penalty,
    "the first layer is counted twice and the last not at all, so the last layer is free to grow.",
    ('f"W{l}"', 'f"W{1 if l == len(params) // 2 else l}"'),
)
wrong(
    l2_penalty,
    "it divides by a layer's width. m is the number of training examples, which no weight matrix "
    "knows: that is why it is passed in.",
    ("(2 * m)", '(2 * params["W1"].shape[1])'),
)
wrong(
    l2_penalty,
    "on a matrix, the norm of order 2 is its largest singular value, which leaves most of the "
    "weights uncounted. The penalty needs the sum of all their squares.",
    ("np.sum(W**2)", "np.linalg.norm(W, 2) ** 2"),
)
wrong(
    l2_penalty,
    "a weight matrix with a single column is left out, as if it were a bias. Only the names tell "
    "the two apart.",
    ("np.sum(W**2)", "np.sum(W**2) * (W.shape[1] > 1)"),
)
wrong(l2_penalty, causes.CHANGED_INPUT, ("total += np.sum(W**2)", "W **= 2; total += np.sum(W)"))
wrong(l2_penalty, causes.NO_RETURN, ("return lambd", "penalty = lambd"))
wrong(
    l2_penalty,
    "only the first layer counts, so all the others are free to grow. How many layers has your "
    "code added up when it returns?",
    ("    return lambd", "        return lambd"),
)
wrong(
    l2_penalty,
    "the factor is applied again at every layer, so the early ones hardly count. Add up all the "
    "squares first, and scale once.",
    ("total += np.sum(W**2)", "total = lambd / (2 * m) * (total + np.sum(W**2))"),
    ("return lambd / (2 * m) * total", "return total"),
)


@right
def l2_gradient(W: Array, lambd: float, m: int) -> Array:
    """What the L2 penalty adds to dW.

    W: (n_l, n_{l-1})  →  an array of the same shape
    """
    return lambd / m * W


@also_right(l2_gradient)
def l2_gradient_by_loops(W: Array, lambd: float, m: int) -> object:
    return [[2 * w * lambd / (2 * m) for w in row] for row in W]


@also_right(l2_gradient)
def l2_gradient_on_a_copy(W: Array, lambd: float, m: int) -> Array:
    term = W.astype(np.float32)
    term *= lambd
    return term / m


wrong(l2_gradient, NO_M, ("lambd / m", "lambd"))
wrong(l2_gradient, NO_LAMBDA, ("lambd / m", "1 / m"))
for summed in ("np.sum(W)", "np.sum(W) * np.ones_like(W)"):
    wrong(
        l2_gradient,
        "the weights are summed, so every weight would be moved by the same amount. Only one "
        "term of the penalty holds a given weight: what is the derivative of that term?",
        ("* W", f"* {summed}"),
    )
wrong(
    l2_gradient,
    "it is half as large as it should be. What does differentiating w² put in front, and what "
    "does that do to the half in the penalty?",
    ("/ m", "/ (2 * m)"),
)
wrong(
    l2_gradient,
    "it is twice too large. Differentiating w² does give a 2, but the penalty has a half.",
    ("lambd /", "2 * lambd /"),
)
wrong(
    l2_gradient,
    "the sign is flipped, so weights would grow as λ rises. A gradient points uphill; it is the "
    "update that subtracts it.",
    ("lambd /", "-lambd /"),
)
for penalty in ("np.sum(W**2) / 2", "W**2 / 2", "W**2"):
    wrong(
        l2_gradient,
        "this is the penalty's value, not its slope. It is never negative, so it would push "
        "negative weights further from zero.",
        ("* W", f"* {penalty}"),
    )
wrong(
    l2_gradient,
    "it divides by m twice, so the penalty would be m times too weak.",
    ("/ m", "/ m / m"),
)
wrong(
    l2_gradient,
    "W is in the denominator, so the smallest weights get the hardest push. Check the brackets.",
    ("m * W", "(m * W)"),
)
wrong(l2_gradient, causes.CHANGED_INPUT, ("return lambd / m * W", "W *= lambd / m; return W"))
wrong(l2_gradient, causes.TRANSPOSED, ("* W", "* W.T"))


@right
def weight_decay_step(W: Array, dW: Array, learning_rate: float, lambd: float, m: int) -> Array:
    """W after one step of gradient descent with L2. dW holds no penalty term.

    W, dW: (n_l, n_{l-1})  →  a new array of the same shape
    """
    shrink = 1 - learning_rate * lambd / m
    return shrink * W - learning_rate * dW


@also_right(weight_decay_step)
def decay_as_gradient(W: Array, dW: Array, learning_rate: float, lambd: float, m: int) -> Array:
    return W - learning_rate * (dW + l2_gradient(W, lambd, m))


@also_right(weight_decay_step)
def decay_by_loops(W: Array, dW: Array, learning_rate: float, lambd: float, m: int) -> Array:
    new = W.copy()
    for index in np.ndindex(W.shape):
        new[index] -= learning_rate * dW[index] + W[index] * learning_rate * lambd / m
    return new


wrong(
    weight_decay_step,
    "the weights grow instead of decaying: your factor is above 1.",
    ("1 - learning", "1 + learning"),
)
wrong(
    weight_decay_step,
    "the same amount is taken off every weight, so negative weights move away from zero. "
    "Decay takes a share of each weight.",
    ("shrink * W", "W - (1 - shrink)"),
)
wrong(
    weight_decay_step,
    "nothing decays: this is a plain step, whatever λ is. dW holds no penalty term, so that part "
    "is up to you.",
    ("shrink * W", "W"),
)
wrong(
    weight_decay_step,
    "the decay ignores the learning rate, so weights shrink even when it is 0. The penalty's "
    "gradient is part of the step, and is scaled like the rest.",
    ("learning_rate * lambd", "lambd"),
)
wrong(
    weight_decay_step,
    "the decay is twice as strong as it should be, as if λ were doubled. Add up all that λ takes "
    "off W in your step, and compare it with the penalty's gradient.",
    ("* dW", "* (dW + lambd / m * W)"),
)
wrong(
    weight_decay_step,
    "the decay is m times too strong. Look again at the penalty's gradient.",
    ("lambd / m", "lambd"),
)
wrong(
    weight_decay_step,
    "the decay is half as strong as it should be. The half in the penalty is gone from its "
    "gradient.",
    ("/ m", "/ (2 * m)"),
)
wrong(
    weight_decay_step,
    "it steps first and shrinks afterwards, so the step is shrunk too. Both terms should be "
    "worked out from the old W.",
    ("shrink * W - learning_rate * dW", "shrink * (W - learning_rate * dW)"),
)
wrong(
    weight_decay_step,
    "the step goes uphill. dW points the way in which the loss rises.",
    ("W - learning", "W + learning"),
)
wrong(
    weight_decay_step,
    "the weights decay but never learn: dW is not used.",
    (" - learning_rate * dW", ""),
)
wrong(
    weight_decay_step,
    "W comes back as it went in, so nothing would train. Does the step reach the array that you "
    "return?",
    ("return shrink * W - learning_rate * dW", "new = shrink * W - learning_rate * dW; return W"),
)
wrong(
    weight_decay_step,
    "the decay is built from dW, so it only rescales the step. It is the weights that must shrink.",
    ("shrink * W - learning_rate * dW", "W - learning_rate * (dW + lambd / m * dW)"),
)
wrong(
    weight_decay_step,
    "the penalty's term is added to the weights, outside the step, so they grow. The learning "
    "rate and the minus sign have to cover both terms: check the brackets.",
    ("1 - learning_rate *", "1 +"),
)
wrong(
    weight_decay_step,
    causes.CHANGED_INPUT,
    ("return shrink * W -", "dW += lambd / m * W; return W -"),
)
wrong(
    weight_decay_step,
    "the decay is right, but dW is not scaled by the learning rate.",
    ("learning_rate * dW", "dW"),
)


@right
def choose_lambda(lambdas: Array, dev_errors: Array, tolerance: float) -> float:
    """The largest λ whose dev error is at most `tolerance` above the lowest dev error.

    lambdas, dev_errors: (k,), in matching but any order  →  one of the lambdas
    """
    good_enough = dev_errors <= dev_errors.min() + tolerance
    return lambdas[good_enough].max()


@also_right(choose_lambda)
def choose_from_the_top(lambdas: Array, dev_errors: Array, tolerance: float) -> object:
    for lambd, error in sorted(zip(lambdas, dev_errors, strict=True), reverse=True):
        if error - min(dev_errors) <= tolerance:
            return float(lambd)
    return None


@also_right(choose_lambda)
def choose_by_where(lambdas: Array, dev_errors: Array, tolerance: float) -> object:
    return np.max(np.where(dev_errors - np.min(dev_errors) > tolerance, -np.inf, lambdas))


CHOICE = "lambdas[good_enough].max()"
wrong(
    choose_lambda,
    "a poor λ is accepted when it comes before the best one. When is the lowest error known?",
    ("dev_errors.min()", "np.minimum.accumulate(dev_errors)"),
)
wrong(
    choose_lambda,
    "it picks the λ with the lowest dev error, even when a larger one is within the tolerance. So "
    "small a lead may be luck, and among equals we want the simplest model. Which λs does your "
    "code count as good enough?",
    (CHOICE, "lambdas[dev_errors.argmin()]"),
)
wrong(
    choose_lambda,
    "it picks the smallest λ that is good enough, which is the least restrained model. Which way "
    "does λ go as the network gets simpler?",
    (".max()", ".min()"),
)
wrong(
    choose_lambda,
    "it takes the last λ that is good enough, which is the largest only if they come sorted.",
    (".max()", "[-1]"),
)
wrong(
    choose_lambda,
    "it returns a position in the list. The caller needs the value of λ to train with.",
    (CHOICE, "np.where(good_enough, lambdas, -1).argmax()"),
)
wrong(
    choose_lambda,
    "a position among the λs that are good enough is used on the whole list, where it points at "
    "another one.",
    (CHOICE, "lambdas[lambdas[good_enough].argmax()]"),
)
wrong(
    choose_lambda,
    "it returns a dev error. The caller needs the value of λ to train with.",
    ("lambdas[", "dev_errors["),
)
wrong(
    choose_lambda,
    "it passes over a larger λ that is within the tolerance. The tolerance is a difference between "
    "two errors: what is the highest error that your code accepts?",
    ("+ tolerance", "* (1 + tolerance)"),
)
wrong(
    choose_lambda,
    "it always returns the largest λ, however badly that underfits. Which λs does your code count "
    "as good enough?",
    (".min()", ".max()"),
)
wrong(
    choose_lambda,
    "with a tolerance of 0 nothing qualifies, not even the best λ. 'At most' includes 'equal'.",
    ("<=", "<"),
)
wrong(
    choose_lambda,
    "it passes over a larger λ that is good enough, as if the tolerance were far smaller. That is "
    "in the same units as the errors: what is the highest error that your code accepts?",
    ("+ tolerance", "+ tolerance / 100"),
)
wrong(
    choose_lambda,
    "it returns a position in the list. The caller needs the value of λ to train with.",
    (CHOICE, "np.flatnonzero(good_enough).max()"),
)
wrong(
    choose_lambda,
    "it goes wrong when the λs do not come sorted. Does each λ stay paired with its own error?",
    ("lambdas[", "np.sort(lambdas)["),
)
wrong(
    choose_lambda,
    "of the λs that are good enough it takes the one with the highest error, which need not be "
    "the largest.",
    (".max()", "[dev_errors[good_enough].argmax()]"),
)


@right
def l1_penalty(params: Params, lambd: float, m: int) -> float:
    """The L1 penalty of a network of any depth.

    params: {"W1": (n_1, n_0), "b1": (n_1, 1), "W2": ...}  →  one number
    """
    total = 0.0
    for l in range(1, len(params) // 2 + 1):
        total += np.sum(np.abs(params[f"W{l}"]))
    return lambd / m * total


@also_right(l1_penalty)
def l1_penalty_by_norm(params: Params, lambd: float, m: int) -> object:
    flat = np.concatenate([array.ravel() for name, array in params.items() if "b" not in name])
    return np.linalg.norm(flat, 1) * lambd / m


@also_right(l1_penalty)
def l1_penalty_by_loops(params: Params, lambd: float, m: int) -> float:
    return sum(lambd * abs(w) / m for k in params if k[0] == "W" for w in params[k].flat)


SIZES = 'np.sum(np.abs(params[f"W{l}"]))'
wrong(l1_penalty, BIASES, (SIZES, f"{SIZES} + {SIZES.replace('W', 'b')}"))
wrong(l1_penalty, LAST_LAYER, ("// 2 + 1", "// 2"))
wrong(l1_penalty, FIRST_LAYERS, ("len(params) // 2", "min(3, len(params) // 2)"))
wrong(l1_penalty, ONE_LAYER, ("total +=", "total ="))
wrong(l1_penalty, NO_M, ("lambd / m", "lambd"))
wrong(
    l1_penalty,
    "this is the ordinary length of each matrix, which is what `np.linalg.norm` gives by "
    "default. For the weights (3, 4), L1 is 7 and yours is 5.",
    (SIZES, 'np.linalg.norm(params[f"W{l}"])'),
)
wrong(
    l1_penalty,
    "only the largest column of each matrix counts: on a matrix, that is what the norm of "
    "order 1 means. Every weight has to pay.",
    (SIZES, 'np.linalg.norm(params[f"W{l}"], 1)'),
)
for cancelling in ('np.sum(params[f"W{l}"])', 'np.abs(np.sum(params[f"W{l}"]))'):
    wrong(
        l1_penalty,
        "positive and negative weights cancel, so huge weights can cost nothing. Each weight has "
        "to lose its sign before they are added.",
        (SIZES, cancelling),
    )
wrong(
    l1_penalty,
    "it is half as large as it should be. L2 has a half to cancel the 2 from its square; L1 has "
    "no square, so this cost would disagree with its gradient.",
    ("/ m", "/ (2 * m)"),
)
wrong(
    l1_penalty,
    "it takes each layer's mean, so a weight in a wide layer costs almost nothing.",
    ("np.sum", "np.mean"),
)


@right
def l1_gradient(W: Array, lambd: float, m: int) -> Array:
    """What the L1 penalty adds to dW. At a weight of exactly 0, that is 0.

    W: (n_l, n_{l-1})  →  an array of the same shape
    """
    return lambd / m * np.sign(W)


@also_right(l1_gradient)
def l1_gradient_by_comparing(W: Array, lambd: float, m: int) -> Array:
    return ((W > 0) * 1 - (W < 0)) * lambd / m


@also_right(l1_gradient)
def l1_gradient_with_a_warning(W: Array, lambd: float, m: int) -> Array:
    return np.nan_to_num(W / np.abs(W)) * (lambd / m)


wrong(l1_gradient, NO_M, ("lambd / m", "lambd"))
wrong(
    l1_gradient,
    "this is L2's gradient, which fades as a weight nears zero and so never gets it there. "
    "How steep is |w|, far from zero and close to it?",
    ("np.sign(W)", "W"),
)
wrong(
    l1_gradient,
    "it is never negative, so negative weights would be pushed further from zero. You need the "
    "slope of |w|, not its value.",
    ("np.sign", "np.abs"),
)
for zero_goes in ("W >= 0", "W > 0"):
    wrong(
        l1_gradient,
        "a weight of exactly 0 gets a push, which would move it off zero again. Here the "
        "gradient at 0 is 0.",
        ("np.sign(W)", f"np.where({zero_goes}, 1, -1)"),
    )
wrong(
    l1_gradient,
    "negative weights get no push, so only positive ones would shrink. What is the slope of |w| "
    "to the left of zero?",
    ("np.sign(W)", "(W > 0)"),
)
wrong(
    l1_gradient,
    "it is half as large as it should be. The L1 penalty has no half.",
    ("/ m", "/ (2 * m)"),
)
wrong(l1_gradient, causes.NOT_FINITE, ("np.sign(W)", "W / np.abs(W)"))
wrong(l1_gradient, causes.WRONG_SIGN, ("lambd /", "-lambd /"))
wrong(
    l1_gradient,
    "this is the slope of |w| alone. The penalty's factor in front belongs in its gradient too.",
    ("lambd / m * ", ""),
)


@right
def soft_threshold(W: Array, threshold: float) -> Array:
    """Every weight moved `threshold` towards zero, stopping at zero if it gets there.

    W: (n_l, n_{l-1}); threshold ≥ 0  →  a new array of the same shape
    """
    size = np.maximum(np.abs(W) - threshold, 0)
    return np.sign(W) * size


@also_right(soft_threshold)
def threshold_by_clipping(W: Array, threshold: float) -> Array:
    return W - np.clip(W, -threshold, threshold)


@also_right(soft_threshold)
def threshold_by_cases(W: Array, threshold: float) -> Array:
    new = np.zeros(W.shape)
    new[threshold < W] = W[threshold < W] - threshold
    new[-threshold > W] = W[-threshold > W] + threshold
    return new


SIZE = "np.maximum(np.abs(W) - threshold, 0)"
wrong(
    soft_threshold,
    "small weights overshoot zero and come out on the other side, just as in plain descent. "
    "They should stop at zero.",
    (SIZE, "np.abs(W) - threshold"),
)
wrong(
    soft_threshold,
    "small weights become zero, but large ones do not move, so nothing restrains them. Every "
    "weight should move towards zero.",
    (SIZE, "np.abs(W) * (np.abs(W) > threshold)"),
)
wrong(
    soft_threshold,
    "the sizes are right, but negative weights come back positive, which makes it another network.",
    ("np.sign(W) * size", "size"),
)
wrong(
    soft_threshold,
    "every negative weight becomes zero, however large. It is a weight's size that should be "
    "compared with the threshold.",
    ("np.abs(W)", "W"),
)
for largest in ("np.max(np.abs(W) - threshold)", "np.max(np.abs(W) - threshold, 0)"):
    wrong(
        soft_threshold,
        "weights end up with each other's sizes. `np.max` picks the largest of many entries, and "
        "takes its second argument for an axis; you need a choice for each entry.",
        (SIZE, largest),
    )
wrong(
    soft_threshold,
    "weights of up to twice the threshold become zero, though only those within it should. Which "
    "values does your code compare with the threshold?",
    (SIZE, "(np.abs(W) - threshold) * (np.abs(W) > 2 * threshold)"),
)
wrong(
    soft_threshold,
    "this is the distance that each weight should move, not where it ends up.",
    (SIZE, "np.minimum(np.abs(W), threshold)"),
)
wrong(
    soft_threshold,
    causes.CHANGED_INPUT,
    ("return np.sign(W) * size", "W[:] = np.sign(W) * size; return W"),
)
wrong(
    soft_threshold,
    "large negative weights move away from zero. Which way is towards zero for them?",
    ("np.sign(W) * size", "np.where(size > 0, W - threshold, 0)"),
)
wrong(
    soft_threshold,
    "some weights that are larger than the threshold become zero, though they should only shrink. "
    "Which values does your code compare with the threshold?",
    (
        "size = np.maximum(np.abs(W) - threshold, 0)",
        "size = np.abs(W) - threshold; size[np.abs(size) < threshold] = 0",
    ),
)
