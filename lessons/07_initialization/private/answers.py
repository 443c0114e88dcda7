"""Answers to the exercises of 07_initialization."""

import numpy as np
from numpy.random import Generator

from autograder.answers import also_right, right, wrong, wrong_rewrite
from course_utils.cases import causes
from course_utils.engine import Array, Params


@right
def activation_scales(params: Params, X: Array) -> list[float]:
    """The root mean square of each layer's activations, with ReLU on every layer, the last too.

    params: {"W1", "b1", ..., "WL", "bL"}; X: (features, m)  →  L numbers, for A[1] to A[L]
    """
    A, scales = X, []
    for l in range(1, len(params) // 2 + 1):
        Z = params[f"W{l}"] @ A + params[f"b{l}"]
        A = np.maximum(Z, 0)
        scales.append(np.sqrt(np.mean(A**2)))
    return scales


@also_right(activation_scales)
def scales_by_norm(params: Params, X: Array) -> Array:
    layers = [X]
    while (l := len(layers)) and f"W{l}" in params:
        layers.append((np.dot(params[f"W{l}"], layers[-1]) + params[f"b{l}"]).clip(0))
    return np.array([np.linalg.norm(A) / A.size**0.5 for A in layers[1:]], np.float32)


@also_right(activation_scales)
def scales_by_moments(params: Params, X: Array) -> object:
    scales: tuple[float, ...] = ()
    for l in range(sum(name[0] == "W" for name in params)):
        X = params["W" + str(l + 1)] @ X + params["b" + str(l + 1)]
        X[X < 0] = 0
        scales += (float(np.hypot(X.mean(), X.std())),)
    return scales


RMS, LAYERS = "np.sqrt(np.mean(A**2))", "range(1, len(params) // 2 + 1)"
AS_TEXT = '[int(name[1:]) for name in sorted(params) if name[0] == "W"]'
FROM_THE_MEAN = (
    "it uses the standard deviation, which measures from the mean. After a ReLU the mean is not "
    "0, and the next layer feels that too. Measure from 0."
)
OF_Z = "it measures Z, negative entries and all. What reaches the next layer is A."
wrong(activation_scales, FROM_THE_MEAN, (RMS, "A.std()"))
wrong(activation_scales, OF_Z, ("A**2", "Z**2"))
wrong(
    activation_scales,
    "these are mean squares. Without the root they are not in the units of the activations, and "
    "every change looks twice as steep on a logarithmic axis.",
    (RMS, "np.mean(A**2)"),
)
wrong(
    activation_scales,
    "these are plain means of the activations. Square each entry before you average: it is mean "
    "squares that a layer multiplies by a predictable factor.",
    ("np.mean(A**2)", "np.mean(A)**2"),
)
wrong(
    activation_scales,
    "the squares are added up, so the result grows with the width and the number of examples. "
    "It should be the size of a typical entry.",
    ("np.mean", "np.sum"),
)
wrong(
    activation_scales,
    "there is no ReLU, so the signal never loses its negative half.",
    ("np.maximum(Z, 0)", "Z"),
)
wrong(
    activation_scales,
    "the last layer has no ReLU. Here it gets one like the others, so that all can be compared.",
    ("np.maximum(Z, 0)", "np.maximum(Z, 0) if 2 * l < len(params) else Z"),
)
wrong(
    activation_scales,
    "the biases are left out, so this is not the network that params describes.",
    (' + params[f"b{l}"]', ""),
)
wrong(
    activation_scales,
    "the last layer is missing. Layers count from 1 to L: which is the last that reaches your "
    "list?",
    (" + 1)", ")"),
)
wrong(
    activation_scales,
    "there is one number too many. The input is A[0], and the list starts at A[1].",
    ("X, []", "X, [np.sqrt(np.mean(X**2))]"),
)
wrong(
    activation_scales,
    "it works up to nine layers. Sorted as text, W10 comes before W2: count the layers instead.",
    (LAYERS, AS_TEXT),
)
wrong(
    activation_scales,
    "every layer is fed X. Each should get the activations of the layer before it.",
    ("@ A", "@ X"),
)
wrong(
    activation_scales,
    "it takes a root for each example and then their mean, which comes out a little low. Take one "
    "mean over all the entries, and then the root.",
    ("np.sqrt(np.mean(A**2))", "np.sqrt(np.mean(A**2, axis=0)).mean()"),
)
wrong(
    activation_scales,
    "the squares are averaged over the examples but summed over the units, so a wider layer looks "
    "larger. Take one mean over all the entries.",
    ("np.mean(A**2)", "np.sum(A**2) / A.shape[1]"),
)


@right
def forecast_scales(
    layer_sizes: list[int], variances: list[float], input_scale: float
) -> list[float]:
    """The scale to expect at each layer of a ReLU network with zero biases, from theory alone.

    layer_sizes: [n_0, ..., n_L]; variances: L numbers, those of W1 to WL
    input_scale: the root mean square of X  →  L root mean squares, for A[1] to A[L]
    """
    scale, scales = input_scale, []
    for l, variance in enumerate(variances):
        scale = scale * np.sqrt(layer_sizes[l] * variance / 2)
        scales.append(scale)
    return scales


@also_right(forecast_scales)
def forecast_by_product(
    layer_sizes: list[int], variances: list[float], input_scale: float
) -> Array:
    factors = 0.5 * np.array(layer_sizes[:-1], np.float32) * np.array(variances, np.float32)
    return input_scale * np.cumprod(factors) ** 0.5


@also_right(forecast_scales)
def forecast_by_squares(
    layer_sizes: list[int], variances: list[float], input_scale: float
) -> object:
    squares = [input_scale**2]
    for n, v in zip(layer_sizes, variances, strict=False):
        squares.append(squares[-1] * n * v / 2)
    return tuple(square**0.5 for square in squares[1:])


wrong(
    forecast_scales,
    "this is the forecast for layers with no activation function. What does a ReLU do to the "
    "mean square?",
    (" / 2", ""),
)
wrong(
    forecast_scales,
    "the ReLU halves the scale here. It halves the mean square, which takes less off the scale.",
    (" / 2)", ") / 2"),
)
wrong(
    forecast_scales,
    "the scale is multiplied by the factor that belongs to the mean square. How are the two "
    "related?",
    ("np.sqrt", ""),
)
wrong(
    forecast_scales,
    "these are mean squares. The task asks for their roots, to compare with activation_scales.",
    ("append(scale)", "append(scale**2)"),
)
wrong(
    forecast_scales,
    "it counts each layer's units. A unit's z is a sum with one term for each of its inputs, "
    "however many other units there are.",
    ("layer_sizes[l]", "layer_sizes[l + 1]"),
)
wrong(
    forecast_scales,
    "every layer starts again from the input's scale. Each multiplies what the one before it "
    "passed on, which is why depth matters.",
    ("= scale *", "= input_scale *"),
)
wrong(
    forecast_scales,
    "the input's scale is taken to be 1. Inputs twice as large make every layer twice as large.",
    ("input_scale, []", "1, []"),
)
wrong(
    forecast_scales,
    "input_scale is treated as a mean square, but it is already a root mean square.",
    ("input_scale, []", "input_scale**0.5, []"),
)
wrong(
    forecast_scales,
    "the variances are squared, as if they were standard deviations. They are squares already.",
    ("* variance /", "* variance**2 /"),
)
wrong(
    forecast_scales,
    "there is one number too many. The input is A[0], and the list starts at A[1].",
    ("input_scale, []", "input_scale, [input_scale]"),
)
wrong(
    forecast_scales,
    "the previous scale goes in unsquared. The formula links mean squares, and the scale is their "
    "root.",
    ("scale * np.sqrt(", "np.sqrt(scale * "),
)
wrong(
    forecast_scales,
    "a mean square is stored as the scale, and is then squared again at the next layer. Take the "
    "root each time.",
    ("scale * np.sqrt(", "scale**2 * ("),
)


@right
def weight_variance(scheme: str, fan_in: int, fan_out: int) -> float:
    """The variance of the starting weights of a layer with fan_in inputs and fan_out units.

    scheme: "he", "lecun" or "glorot"  →  a number
    """
    if scheme == "he":
        return 2 / fan_in
    if scheme == "lecun":
        return 1 / fan_in
    return 2 / (fan_in + fan_out)


@also_right(weight_variance)
def variance_by_table(scheme: str, fan_in: int, fan_out: int) -> object:
    fans = {"he": fan_in / 2, "lecun": fan_in, "glorot": (fan_in + fan_out) / 2}
    return np.float32(1 / fans[scheme])


@also_right(weight_variance)
def variance_by_gain(scheme: str, fan_in: int, fan_out: int) -> object:
    fan = fan_in + fan_out * (scheme == "glorot")
    return np.array((1.0 if scheme == "lecun" else 2.0) * fan**-1)


wrong(
    weight_variance,
    "these are standard deviations. The task asks for the variance; the root comes later, when "
    "the weights are drawn.",
    ("return ", "return np.sqrt("),
    ("fan_in\n", "fan_in)\n"),
    ("fan_out)", "fan_out))"),
)
wrong(
    weight_variance,
    "it divides by the number of units. A unit's z has one term for each of its inputs, so they "
    "are what the weights have to make up for.",
    ("/ fan_in", "/ fan_out"),
)
wrong(
    weight_variance,
    "for Glorot, fan_out is added after the division, which gives a huge variance. Both fans "
    "belong in the denominator.",
    ("(fan_in + fan_out)", "fan_in + fan_out"),
)
wrong(
    weight_variance,
    "He's scheme has Glorot's formula, which gives half the variance on a square layer. He's "
    "does not depend on fan_out.",
    ("2 / fan_in", "2 / (fan_in + fan_out)"),
)
wrong(
    weight_variance,
    "He's scheme does not make up for the half that a ReLU takes, so the mean square would halve "
    "at every layer.",
    ("2 / fan_in", "1 / fan_in"),
)
wrong(
    weight_variance,
    "He and LeCun have changed places. Which of them has a ReLU to make up for?",
    ('== "he"', '== "swapped"'),
    ('"lecun"', '"he"'),
    ('"swapped"', '"lecun"'),
)
wrong(
    weight_variance,
    "Glorot's variance is half of what it should be. On a square layer it should equal LeCun's.",
    ("2 / (", "1 / ("),
)
wrong(
    weight_variance,
    "Glorot's variance is three times too large. The 6 seen in libraries belongs to the bound of "
    "a uniform distribution, and not to its variance.",
    ("2 / (", "6 / ("),
)
wrong(
    weight_variance,
    "the variance is 0, and so would every weight be. It should be a small fraction: at which step "
    "is that lost?",
    (" / ", " // "),
)
wrong(
    weight_variance,
    "He's scheme divides by the number of units. It is the inputs that the weights have to make "
    "up for.",
    ("2 / fan_in", "2 / fan_out"),
)
wrong(
    weight_variance,
    "every scheme gets Glorot's variance. Follow the name `he`, spelt just so, through your code: "
    "which formula does it reach, and why?",
    ('"he"', '"He"'),
    ('"lecun"', '"LeCun"'),
)


@right
def initialize(layer_sizes: list[int], scheme: str, rng: Generator) -> Params:
    """Independent random weights with mean 0 and the scheme's variance, and zero biases.

    layer_sizes: [n_0, ..., n_L]  →  {"W1", "b1", ..., "WL", "bL"}
    Wl is (n_l, n_{l-1}) and bl is (n_l, 1).
    """
    params = {}
    for l in range(1, len(layer_sizes)):
        fan_in, fan_out = layer_sizes[l - 1], layer_sizes[l]
        std = np.sqrt(weight_variance(scheme, fan_in, fan_out))
        params[f"W{l}"] = rng.standard_normal((fan_out, fan_in)) * std
        params[f"b{l}"] = np.zeros((fan_out, 1))
    return params


@also_right(initialize)
def initialize_uniformly_and_backwards(
    layer_sizes: list[int], scheme: str, rng: Generator
) -> Params:
    params = {}
    for l in range(len(layer_sizes) - 1, 0, -1):
        n_in, n = layer_sizes[l - 1 : l + 1]
        bound = (3 * weight_variance(scheme, n_in, n)) ** 0.5
        params[f"b{l}"] = np.zeros((n, 1), int)
        params[f"W{l}"] = rng.uniform(-bound, bound, (n_in, n)).T.astype(np.float32)
    return params


@also_right(initialize)
def initialize_by_coin_and_laplace(layer_sizes: list[int], scheme: str, rng: Generator) -> object:
    params: dict[str, object] = {}
    for l, n in enumerate(layer_sizes[1:]):
        shape, std = (n, layer_sizes[l]), weight_variance(scheme, layer_sizes[l], n) ** 0.5
        W = rng.laplace(0, std / 2**0.5, shape) if l else rng.choice([-std, std], shape)
        params |= {f"W{l + 1}": W, f"b{l + 1}": [[0.0]] * n}
    return params


DRAW = "rng.standard_normal((fan_out, fan_in))"
wrong(
    initialize,
    "the weights are far too small, because the variance is used as their standard deviation. "
    "Multiplying draws by c multiplies their variance by c².",
    ("np.sqrt", ""),
)
wrong(
    initialize,
    "the draws are divided by the standard deviation, so the wider the layer, the larger its "
    "weights, and the signal explodes.",
    ("* std", "/ std"),
)
for fixed in ("0.01", "1"):
    wrong(
        initialize,
        "the weights have one fixed size, whatever the layer and the scheme. A shallow network "
        "may still learn, but in a deep one the signal vanishes or explodes.",
        ("* std", f"* {fixed}"),
    )
wrong(
    initialize,
    "every weight is positive, so all units start out doing much the same, and their terms add "
    "up instead of cancelling. The draws must be centred on 0.",
    ("rng.standard_normal", "rng.random"),
)
wrong(
    initialize,
    "the variance is a third of what it should be. A uniform distribution from −a to a has a "
    "variance of a²/3.",
    (DRAW, "rng.uniform(-1, 1, (fan_out, fan_in))"),
)
wrong(
    initialize,
    "the variance is three times what it should be, so the signal grows at every layer. What "
    "variance do your draws have before you scale them, and after?",
    ("np.sqrt(", "np.sqrt(3 * "),
)
wrong(
    initialize,
    "the variance is worked out with the two fans exchanged, which shows on any layer that is "
    "not square. A layer's fan_in is the size of the layer before it.",
    ("scheme, fan_in, fan_out", "scheme, fan_out, fan_in"),
)
for scheme in ("he", "lecun", "glorot"):
    wrong(
        initialize,
        "it uses the same scheme whichever is asked for, so the weights cannot be matched to the "
        "activation.",
        ("(scheme,", f'("{scheme}",'),
    )
for same in ("np.zeros", "np.ones"):
    wrong(
        initialize,
        "all the weights of a layer are equal, so its units are copies of one another and "
        "training can never tell them apart.",
        ("rng.standard_normal", same),
    )
wrong(
    initialize,
    "every unit of a layer gets the same row of weights, so they all compute the same thing. "
    "Each weight needs a draw of its own.",
    (DRAW, "np.tile(rng.standard_normal(fan_in), (fan_out, 1))"),
)
wrong(
    initialize,
    "the biases are not 0. The random weights already tell the units apart, and the variances "
    "were derived for layers with no bias.",
    ("np.zeros", "rng.standard_normal"),
)
wrong(
    initialize,
    "the biases are flat, and NumPy would line them up with the examples. Each must be a column, "
    "with one entry per unit.",
    ("(fan_out, 1)", "fan_out"),
)
wrong(
    initialize,
    "the last layer is missing. With L + 1 sizes there are L weight matrices.",
    ("len(layer_sizes)", "len(layer_sizes) - 1"),
)
wrong(
    initialize,
    "there is a layer 0. The first size is that of the input, which has no weights of its own.",
    ("range(1, ", "range("),
)
wrong(
    initialize,
    "the names count from 0, but the rest of the course looks for W1 first.",
    ("{l}", "{l - 1}"),
)
wrong(
    initialize,
    "a call is given a tuple where it expects a whole number. Which call is it, and how does it "
    "take a shape?",
    ("rng.standard_normal", "np.random.randn"),
)
wrong(
    initialize,
    "a Generator has no randn. Its normal draws come from standard_normal or normal, which take "
    "the shape as a tuple.",
    ("rng.standard_normal", "rng.randn"),
)
wrong(initialize, causes.WRONG_SHAPE, ("(fan_out, 1)", "(fan_out, fan_in)"))
wrong(initialize, causes.TRANSPOSED, ("((fan_out, fan_in))", "((fan_in, fan_out))"))
wrong(initialize, causes.GLOBAL_RANDOM, ("rng.standard_normal", "np.random.standard_normal"))
wrong(
    initialize,
    causes.SAME_EVERY_CALL,
    ("params = {}", "params, rng = {}, np.random.default_rng(3)"),
)
wrong(
    initialize,
    "the weights are made smaller again by a fixed factor. The scheme's variance takes the place "
    "of that old rule.",
    ("* std", "* std * 0.01"),
)


@right
def calibrate(params: Params, X: Array) -> Params:
    """The same network, with each layer rescaled so that its activations on X have a scale of 1.

    params: {"W1", "b1", ..., "WL", "bL"}, with ReLU on every layer; X: (features, m)
    →  a new dictionary, in which each layer's W and b are divided by one positive number.
       A layer whose activations are all 0 is left as it is.
    """
    A, calibrated = X, {}
    for l in range(1, len(params) // 2 + 1):
        W, b = params[f"W{l}"], params[f"b{l}"]
        Z = W @ A + b
        A = np.maximum(Z, 0)
        scale = np.sqrt(np.mean(A**2)) if A.any() else 1
        calibrated[f"W{l}"], calibrated[f"b{l}"] = W / scale, b / scale
        A = A / scale
    return calibrated


@also_right(calibrate)
def calibrate_by_measuring_again(params: Params, X: Array) -> Params:
    new = {name: array.copy() for name, array in params.items()}
    for l in range(len(params) // 2):
        if (scale := activation_scales(new, X)[l]) > 1e-12:
            new[f"W{l + 1}"] /= scale
            new[f"b{l + 1}"] /= scale
    return new


@also_right(calibrate)
def calibrate_by_running_again(params: Params, X: Array) -> Params:
    new = dict(params)
    for l in range(1, len(params) // 2 + 1):
        norm = np.linalg.norm((new[f"W{l}"] @ X + new[f"b{l}"]).clip(0))
        factor = (len(new[f"b{l}"]) * X.shape[1]) ** 0.5 / norm if norm else 1
        new |= {name: (factor * new[name]).astype(np.float32) for name in (f"b{l}", f"W{l}")}
        X = (new[f"W{l}"] @ X + new[f"b{l}"]).clip(0)
    return new


wrong(
    calibrate,
    "each layer is measured in the old network. Rescaling one layer changes what all the later "
    "ones receive, so each has to be measured after those before it are mended.",
    ("A = A / scale", "pass"),
)
OLD_BIASES = (
    "the biases keep their old size, so Z is not simply divided, and the scale does not come out "
    "at 1."
)
wrong(calibrate, OLD_BIASES, ("b / scale", "b"))


@wrong_rewrite(calibrate, OLD_BIASES)
def calibrate_the_weights_alone(params: Params, X: Array) -> Params:
    new = dict(params)
    for l in range(1, len(params) // 2 + 1):
        new[f"W{l}"] = new[f"W{l}"] / (activation_scales(new, X)[l - 1] or 1)
    return new


wrong(calibrate, FROM_THE_MEAN, (RMS, "A.std()"))
wrong(calibrate, OF_Z, ("A**2", "Z**2"))
wrong(
    calibrate,
    "it divides by the mean square, which turns a scale of s into 1/s and not into 1.",
    (RMS, "np.mean(A**2)"),
)
wrong(
    calibrate,
    "it multiplies by the scale, so a layer that was too large gets even larger.",
    ("/ scale", "* scale"),
)
wrong(
    calibrate,
    "a dead layer is divided by its scale of 0, which fills the network with infinities. No "
    "factor can revive it: leave it alone.",
    (" if A.any() else 1", ""),
)
wrong(
    calibrate,
    "a dead layer is divided by a tiny number, which makes its weights enormous and leaves it "
    "just as dead. Leave it alone.",
    (" if A.any() else 1", " + 1e-8"),
)
wrong(
    calibrate,
    "it stops at a dead layer. The next one still has its biases, and can be calibrated.",
    ("scale = np", "if not A.any():\n            return params | calibrated\n        scale = np"),
)
wrong(
    calibrate,
    "the last layer is not rescaled. Layers count from 1 to L: which is the last that your code "
    "reaches?",
    (" + 1)", ")"),
    ("X, {}", "X, dict(params)"),
)
wrong(
    calibrate,
    "the biases are left out of the measurement, so it is of another network than this one.",
    (" + b", ""),
)
wrong(calibrate, causes.CHANGED_INPUT, ("X, {}", "X, params"))
wrong(calibrate, OF_Z, ("A**2", "Z**2"), ("A.any()", "Z.any()"))
wrong(
    calibrate,
    "the next layer is measured on inputs that have not been through the ReLU, which are not the "
    "ones that it will get.",
    ("A = A / scale", "A = Z / scale"),
)
wrong(
    calibrate,
    "a layer that is weak but alive is taken for dead, and those are just the ones that need "
    "mending. A ReLU that is off gives exactly 0.",
    ("A.any()", "A.max() > 1e-3"),
)
wrong(
    calibrate,
    "layers that are alive are left as they were. Only a layer in which every activation is 0 is "
    "dead: which layers does your code rescale?",
    ("A.any()", "A.all()"),
)
