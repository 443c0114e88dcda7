"""Answers to the exercises of 06_normalization."""

import numpy as np

from autograder.answers import also_right, right, wrong, wrong_rewrite
from course_utils.cases import causes
from course_utils.engine import Array, Params


@right
def descent_limits(X: Array) -> tuple[float, float]:
    """What the inputs alone say about gradient descent on a linear model with squared error.

    X: (features, m), with no curvature of 0  →  (rate_limit, condition), two numbers
    rate_limit is the learning rate above which descent diverges.
    condition is the largest curvature divided by the smallest.
    """
    H = X @ X.T / X.shape[1]
    curvatures = np.linalg.eigvalsh(H)
    return 2 / curvatures.max(), curvatures.max() / curvatures.min()


@also_right(descent_limits)
def limits_by_singular_values(X: Array) -> object:
    values = np.linalg.svd(X.astype(np.float32), compute_uv=False)
    return [float(2 * len(X.T) / values[0] ** 2), float(values[0] / values[-1]) ** 2]


@also_right(descent_limits)
def limits_by_outer_products(X: Array) -> object:
    H = np.mean([np.outer(x, x) for x in X.T], axis=0)
    return np.array([2 / max(np.linalg.eig(H)[0]), np.linalg.cond(H)])


wrong(
    descent_limits,
    "H is a sum over the examples, so the limit falls as the data grows. The cost is a mean, and "
    "so is its curvature.",
    (" / X.shape[1]", ""),
)
wrong(
    descent_limits,
    "H is divided by the number of features. The cost is a mean over examples, which are columns.",
    ("X.shape[1]", "len(X)"),
)
wrong(
    descent_limits,
    "H is divided by m − 1. It is the curvature of a mean over m examples, not an estimate of a "
    "variance.",
    ("X.shape[1]", "(X.shape[1] - 1)"),
)
wrong(
    descent_limits,
    "the condition number is far out of range, as if one curvature were 0. The bowl has one "
    "direction for each weight: what shape is your H?",
    ("X @ X.T", "X.T @ X"),
)
for covariance in ("np.cov(X)", "np.cov(X, bias=True)", "np.atleast_2d(np.cov(X))"):
    wrong(
        descent_limits,
        "it uses the covariance, which takes the means away first. The model sees the inputs as "
        "they are, and a mean far from 0 makes the bowl steeper.",
        ("X @ X.T / X.shape[1]", covariance),
    )
wrong(
    descent_limits,
    "it reads the curvatures off the diagonal of H, which is right only when the valley runs "
    "along an axis. A slanted valley is steeper across, and flatter along, than either axis shows.",
    ("np.linalg.eigvalsh", "np.diag"),
)
wrong(
    descent_limits,
    "the limit is half of what it should be. At that rate the steepest direction lands exactly on "
    "its lowest point. How far can a step overshoot, and still end up closer than it began?",
    ("2 / curvatures", "1 / curvatures"),
)
wrong(
    descent_limits,
    "the limit comes from the flattest direction. One rate serves all directions, so the first "
    "to diverge sets the limit.",
    ("2 / curvatures.max()", "2 / curvatures.min()"),
)
wrong(
    descent_limits,
    "the condition number is upside down. It is 1 for a round bowl, and grows as the bowl narrows.",
    ("curvatures.max() / curvatures.min()", "curvatures.min() / curvatures.max()"),
)
wrong(
    descent_limits,
    "this is the square root of the condition number: the ratio of a contour's length to its "
    "width. The number of steps grows with the ratio of the curvatures.",
    ("curvatures.max() / curvatures.min()", "np.linalg.cond(X)"),
)
wrong(
    descent_limits,
    "the two results are the wrong way round. The caller unpacks rate_limit first.",
    ("return 2", "return (2"),
    ("curvatures.min()", "curvatures.min())[::-1]"),
)
wrong(
    descent_limits,
    "it takes the first and last eigenvalue for the smallest and largest, but `eig` and `eigvals` "
    "do not sort them.",
    ("eigvalsh", "eigvals"),
    (".max()", "[-1]"),
    (".min()", "[0]"),
)
wrong(
    descent_limits,
    "it takes the second eigenvalue for the largest. There is one for each feature, and there may "
    "be any number.",
    (".max()", "[1]"),
)


@right
def fit_normalizer(X_train: Array) -> tuple[Array, Array]:
    """Each feature's mean and standard deviation (dividing by m) over the training examples.

    X_train: (features, m)  →  (mean, std), both (features, 1)
    std is 1 for a feature whose values are all equal.
    """
    mean = X_train.mean(axis=1, keepdims=True)
    std = X_train.std(axis=1, keepdims=True)
    constant = X_train.min(axis=1) == X_train.max(axis=1)
    std[constant] = 1
    return mean, std


@also_right(fit_normalizer)
def fit_by_formula(X_train: Array) -> object:
    m = X_train.shape[1]
    mean = np.sum(X_train, axis=1).reshape(-1, 1) / m
    std = np.sqrt(np.sum((X_train - mean) ** 2, axis=1, keepdims=True) / m)
    return mean, np.where(std < 1e-12, 1.0, std)


@also_right(fit_normalizer)
def fit_row_by_row(X_train: Array) -> object:
    means, stds = [], []
    for row in X_train.astype(np.float32):
        means.append([row.mean()])
        stds.append([1 if np.isclose(row.std(), 0) else row.std()])
    return [means, stds]


@also_right(fit_normalizer)
def fit_with_a_generous_threshold(X_train: Array) -> object:
    std = np.sqrt(np.var(X_train, axis=1))
    return np.stack([np.mean(X_train, axis=1), np.where(std > 1e-4, std, 1)])[..., None]


STD, GUARD = "X_train.std(axis=1, keepdims=True)", "X_train.min(axis=1) == X_train.max(axis=1)"
wrong(
    fit_normalizer,
    "std holds the variance. Dividing by that turns a spread of σ into 1/σ, so the widest "
    "feature would become the narrowest.",
    ("X_train.std", "X_train.var"),
)
wrong(
    fit_normalizer,
    "the spread divides by m − 1. That suits an estimate for a population, but here the training "
    "set itself should come out with a spread of exactly 1.",
    (STD, "X_train.std(axis=1, keepdims=True, ddof=1)"),
)
wrong(
    fit_normalizer,
    "the spread is measured from 0 and not from the mean, so a feature far from 0 would be "
    "squeezed too much.",
    (STD, "np.sqrt(np.mean(X_train**2, axis=1, keepdims=True))"),
)
wrong(
    fit_normalizer,
    "std holds the range, which depends on the two most extreme examples. The task asks for the "
    "standard deviation.",
    (STD, "np.ptp(X_train, axis=1, keepdims=True)"),
)
wrong(
    fit_normalizer,
    "the statistics are taken for each example, across its features, which mixes their units. A "
    "feature is a row: which axis runs along it?",
    ("axis=1, keepdims=True", "axis=0, keepdims=True"),
    (GUARD, "std < 1e-12"),
)
for whole in ("", "keepdims=True"):
    wrong(
        fit_normalizer,
        "one mean and one spread cover the whole array, so the features would keep their "
        "different scales. Each needs its own.",
        ("axis=1, keepdims=True", whole),
        ("std[constant] = 1", "std = np.where(std < 1e-12, 1, std)"),
    )
wrong(
    fit_normalizer,
    "the results are flat, and NumPy would line them up with the examples: an error, or a silent "
    "fault if X is square. They must stay columns.",
    (", keepdims=True", ""),
)
wrong(
    fit_normalizer,
    "a constant feature keeps its spread of 0, and dividing by that gives NaN. What does the "
    "task ask for instead?",
    ("std[constant] = 1", "pass"),
)
wrong(
    fit_normalizer,
    "one constant feature is missed: rounding makes its computed spread tiny, but not 0. "
    "Dividing by that would make any new value enormous. How else could you find it?",
    (GUARD, "std == 0"),
)
for tiny in ("1e-10", "1e-9", "1e-8", "1e-7", "1e-6", "1e-5"):
    wrong(
        fit_normalizer,
        "a constant feature gets a tiny std. That avoids NaN in training, but a new example that "
        "differs there would become enormous. The task asks for 1.",
        ("std[constant] = 1", f"std[constant] = {tiny}"),
    )
for threshold in ("0.01", "1"):
    wrong(
        fit_normalizer,
        "a feature that varies only a little is taken for constant, so it would stay too small "
        "to be learned from. Real spreads can be as low as 0.001.",
        (GUARD, f"std < {threshold}"),
    )
wrong(
    fit_normalizer,
    "a constant feature's mean is set to 0, so it would never be centred. Only its std needs "
    "special care.",
    ("std[constant] = 1", "std[constant], mean[constant] = 1, 0"),
)
wrong(
    fit_normalizer,
    "the two results are the wrong way round. The caller unpacks the mean first.",
    ("mean, std", "std, mean"),
)
wrong(
    fit_normalizer,
    "a constant feature with large values is missed, and keeps a tiny spread. Rounding error grows "
    "with a feature's values: does your test for a constant allow for that?",
    (GUARD, "std < 1e-15"),
)
wrong(
    fit_normalizer,
    "with integer input the means lose their fractions, so the features would not be centred. At "
    "which step do they become whole numbers?",
    ("return mean,", "return mean.astype(X_train.dtype),"),
)


@right
def normalize(X: Array, mean: Array, std: Array) -> Array:
    """X with each feature shifted and scaled by the statistics given.

    X: (features, m), which may hold integers; mean, std: (features, 1)  →  (features, m)
    """
    return (X - mean) / std


@also_right(normalize)
def normalize_a_copy(X: Array, mean: Array, std: Array) -> Array:
    result = X.astype(np.float32)
    result -= mean
    result /= std + 1e-8
    return result


@also_right(normalize)
def normalize_row_by_row(X: Array, mean: Array, std: Array) -> object:
    return [row / std[j, 0] - mean[j, 0] / std[j, 0] for j, row in enumerate(X)]


wrong(
    normalize,
    "only the mean is divided, so the spread stays as it was. Division comes before subtraction "
    "unless brackets say otherwise.",
    ("(X - mean)", "X - mean"),
)
wrong(
    normalize,
    "it scales first and shifts second. The mean is in the feature's original units, so it has "
    "to be subtracted before they change.",
    ("(X - mean) / std", "X / std - mean"),
)
wrong(
    normalize,
    "it divides by the variance, which turns a spread of σ into 1/σ and not into 1.",
    ("/ std", "/ std**2"),
)
wrong(
    normalize,
    "it takes a square root, but std is already the standard deviation. The spreads come closer "
    "together without becoming equal.",
    ("/ std", "/ np.sqrt(std)"),
)
wrong(normalize, "the features are centred, but they keep their different spreads.", (" / std", ""))
wrong(
    normalize,
    "the features are scaled but not centred, and a mean far from 0 narrows the bowl too.",
    ("(X - mean)", "X"),
)
wrong(
    normalize,
    "it measures X itself and ignores the statistics that it was given. Those come from the "
    "training set, and X may be any other data, even a single example.",
    ("mean) / std", "X.mean(axis=1, keepdims=True)) / X.std(axis=1, keepdims=True)"),
)
wrong(
    normalize,
    "with integer input the results lose their fractions, and most of their detail with them. At "
    "which step do they become whole numbers?",
    ("return (X - mean) / std", "out = X.copy(); out[:] = (X - mean) / std; return out"),
)
wrong(
    normalize,
    causes.CHANGED_INPUT,
    ("return (X - mean) / std", "X[:] = (X - mean) / std; return X"),
)
wrong(normalize, causes.CHANGED_INPUT, ("return (X - mean)", "X -= mean; return X"))


@right
def normalize_splits(X_train: Array, X_dev: Array, X_test: Array) -> tuple[Array, ...]:
    """The three sets, ready for a network that will be trained on the first.

    Each is (features, its own m)  →  (X_train, X_dev, X_test), normalized, in the same shapes
    """
    mean, std = fit_normalizer(X_train)
    return tuple(normalize(X, mean, std) for X in (X_train, X_dev, X_test))


@also_right(normalize_splits)
def splits_one_by_one(X_train: Array, X_dev: Array, X_test: Array) -> object:
    mu, sigma = X_train.mean(axis=1)[:, None], X_train.std(axis=1)[:, None]
    sigma[sigma < 1e-10] = 1
    return [(X_train - mu) / sigma, (X_dev - mu) / sigma, (X_test - mu) / sigma]


@also_right(normalize_splits)
def splits_joined_and_cut(X_train: Array, X_dev: Array, X_test: Array) -> object:
    joined = normalize(np.hstack([X_train, X_dev, X_test]), *fit_normalizer(X_train))
    return np.split(joined.astype(np.float32), np.cumsum([len(X_train.T), len(X_dev.T)]), axis=1)


APPLY, FIT = "normalize(X, mean, std)", "fit_normalizer(X_train)"
wrong(
    normalize_splits,
    "each set is normalized by its own statistics, so one measurement means different things in "
    "different sets, and a lone example becomes all zeros. Which did the network learn with?",
    (APPLY, "normalize(X, *fit_normalizer(X))"),
)
wrong(
    normalize_splits,
    "the mean comes from the training set, but each set uses its own spread. An example's "
    "prediction would then depend on which others came with it.",
    (APPLY, "normalize(X, mean, fit_normalizer(X)[1])"),
)
wrong(
    normalize_splits,
    "the spread comes from the training set, but each set is centred on its own mean, which "
    "erases any real difference between the sets.",
    (APPLY, "normalize(X, fit_normalizer(X)[0], std)"),
)
for pooled in ("X_train, X_dev, X_test", "X_train, X_dev"):
    wrong(
        normalize_splits,
        "the statistics include held-out examples, which then affect training and are no "
        "longer a fair test. Only one set may be measured.",
        (FIT, f"fit_normalizer(np.hstack([{pooled}]))"),
    )
LEFT_RAW = (
    "held-out data comes back raw, so the network would be tested on numbers of a size that it "
    "has never seen. Is every set normalized, with statistics of the training set as it came in?"
)
wrong(normalize_splits, LEFT_RAW, (APPLY, f"(X if X is not X_train else {APPLY})"))
wrong(
    normalize_splits,
    "the test set comes back raw, so the network would be tested on numbers of a size that it has "
    "never seen. It needs just what dev gets.",
    (APPLY, f"(X if X is X_test else {APPLY})"),
)
wrong(
    normalize_splits,
    LEFT_RAW,
    (f"mean, std = {FIT}", f"X_train = normalize(X_train, *{FIT})\n    mean, std = {FIT}"),
)
wrong(
    normalize_splits,
    "a feature that is constant in training is divided by its spread of 0. Your fit_normalizer "
    "already deals with that.",
    (FIT, "X_train.mean(axis=1, keepdims=True), X_train.std(axis=1, keepdims=True)"),
)
wrong(
    normalize_splits,
    "dev and test have changed places, so their labels would no longer match.",
    ("X_dev, X_test", "X_test, X_dev"),
)
wrong(normalize_splits, causes.WRONG_COUNT, (", X_test", ""))


@wrong_rewrite(normalize_splits, causes.CHANGED_INPUT)
def splits_in_place(X_train: Array, X_dev: Array, X_test: Array) -> object:
    mean, std = fit_normalizer(X_train)
    for X in (X_train, X_dev, X_test):
        X[:] = normalize(X, mean, std)
    return X_train, X_dev, X_test


wrong(
    normalize_splits,
    "the mean and the spread have changed places. fit_normalizer returns the mean first.",
    ("mean, std = ", "std, mean = "),
)


@right
def fold_normalizer(params: Params, mean: Array, std: Array) -> Params:
    """A network that does to raw inputs what `params` does to normalized ones.

    params: {"W1", "b1", ..., "WL", "bL"}; mean, std: (features, 1)
    →  a new dictionary with the same names and shapes, in which only the first layer differs
    """
    W1 = params["W1"] / std.T
    b1 = params["b1"] - W1 @ mean
    return params | {"W1": W1, "b1": b1}


@also_right(fold_normalizer)
def fold_by_diagonal(params: Params, mean: Array, std: Array) -> Params:
    folded = {name: array.copy() for name, array in params.items()}
    folded["b1"] += params["W1"] @ normalize(np.zeros_like(mean), mean, std)
    folded["W1"] = params["W1"] @ np.diag(1 / std.ravel())
    return folded


@also_right(fold_normalizer)
def fold_feature_by_feature(params: Params, mean: Array, std: Array) -> Params:
    folded = {name: params[name].astype(np.float32) for name in sorted(params)}
    for j in range(len(mean)):
        folded["W1"][:, j] /= std[j, 0]
        folded["b1"][:, 0] -= folded["W1"][:, j] * mean[j, 0]
    return folded


wrong(
    fold_normalizer,
    "the first layer is unchanged, so the network still expects normalized inputs.",
    (' | {"W1": W1, "b1": b1}', ""),
)
wrong(
    fold_normalizer,
    "the weights are multiplied by the spread. A feature whose raw values are large needs a "
    "smaller weight to have the same effect.",
    ("/ std.T", "* std.T"),
)
wrong(
    fold_normalizer,
    "the spreads are lined up with the rows of W1, which are units. Each feature owns a column.",
    ("std.T", "std"),
)
wrong(
    fold_normalizer,
    "the biases are unchanged, so the inputs are scaled but never centred. Where does the "
    "constant term go when you multiply out?",
    (" - W1 @ mean", ""),
)
wrong(
    fold_normalizer,
    "the biases are corrected with the old weights. The mean is in raw units, so it has to be "
    "divided by the spread as the inputs are.",
    ("- W1 @", '- params["W1"] @'),
)
wrong(
    fold_normalizer,
    "the mean is divided by the spread twice: the new weights have done that once already.",
    ("@ mean", "@ (mean / std)"),
)
wrong(
    fold_normalizer,
    "the mean's effect is added to the biases. An input equal to the mean should give the old "
    "bias and nothing more.",
    ("- W1", "+ W1"),
)
wrong(
    fold_normalizer,
    "the old biases are lost. The correction for the mean is added to what was learned.",
    ('params["b1"] - W1', "-W1"),
)
wrong(fold_normalizer, causes.WRONG_KEYS, ("params | ", ""))
wrong(
    fold_normalizer,
    causes.CHANGED_INPUT,
    ("return params |", "params |="),
    ("b1}", "b1}; return params"),
)


wrong(
    fold_normalizer,
    "the means' effect is summed over the whole layer, so every bias moves by the same amount. "
    "Each unit has its own.",
    ("W1 @ mean", "np.sum(W1 @ mean)"),
)
