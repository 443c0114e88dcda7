"""Answers to the exercises of 02_bias_variance."""

import numpy as np

from autograder.answers import also_right, equivalent, right, wrong
from course_utils.cases import causes
from course_utils.engine import Array
from course_utils.student_code import Function


@right
def diagnose(train_error: float, dev_error: float, best_error: float, tolerance: float) -> set[str]:
    """What is wrong with a model: a set of up to two strings, "high bias" and "high variance".

    Each is a problem when its own gap exceeds the tolerance. All four numbers are shares.
    With no problem the set is empty. No case has a gap exactly equal to the tolerance.
    """
    problems = set()
    if train_error - best_error > tolerance:
        problems.add("high bias")
    if dev_error - train_error > tolerance:
        problems.add("high variance")
    return problems


@also_right(diagnose)
def diagnose_by_table(
    train_error: float, dev_error: float, best_error: float, tolerance: float
) -> object:
    gaps = {"high variance": dev_error - train_error, "high bias": train_error - best_error}
    return frozenset(name for name, gap in gaps.items() if gap >= tolerance)


@also_right(diagnose)
def diagnose_by_mask(
    train_error: float, dev_error: float, best_error: float, tolerance: float
) -> object:
    gaps = np.diff(np.array([best_error, train_error, dev_error], np.float32))
    return list(np.array(["high bias", "high variance"])[gaps > tolerance])


BIAS_GAP, VARIANCE_GAP = "train_error - best_error", "dev_error - train_error"
for gap in (BIAS_GAP, VARIANCE_GAP):
    equivalent(diagnose, f"if {gap} >= tolerance:", "No graded gap equals its tolerance.")
wrong(
    diagnose,
    "with both problems it reports only high bias. A model can fit its training set badly and do "
    "worse still on new data, so ask the two questions separately.",
    ("if dev_error", "elif dev_error"),
)
wrong(
    diagnose,
    "high variance hides high bias. A model can have both, and the bias is the one to fix first.",
    ('problems.add("high variance")', 'problems = {"high variance"}'),
)
wrong(
    diagnose,
    "it reports only the larger gap. Each gap is compared with the tolerance, not with the other.",
    (f"{BIAS_GAP} > tolerance", f"{BIAS_GAP} > max(tolerance, {VARIANCE_GAP})"),
    ("if dev_error", "elif dev_error"),
)
wrong(
    diagnose,
    "bias is measured from zero, so a model is blamed for errors that no model could avoid. "
    "How low can the error go on this task?",
    (BIAS_GAP, "train_error"),
)
wrong(
    diagnose,
    "bias is read from the dev error, which holds the variance as well. Which error tells you "
    "whether the model can fit the examples that it has seen?",
    (BIAS_GAP, "dev_error - best_error"),
)
for reading in ("dev_error", "dev_error - best_error"):
    wrong(
        diagnose,
        "a high dev error alone is called high variance, even when the train error is just as "
        "high. Variance is how much worse the model does on new examples than on its own.",
        (VARIANCE_GAP, reading),
    )
wrong(
    diagnose,
    "the variance gap is read backwards. These are errors, not accuracies: which of the two is "
    "higher when a model overfits?",
    (VARIANCE_GAP, "train_error - dev_error"),
)
wrong(
    diagnose,
    "the bias gap is read backwards. A model that underfits has more error than the best possible.",
    (BIAS_GAP, "best_error - train_error"),
)
wrong(
    diagnose,
    "both gaps are read backwards. These are errors, not accuracies: lower is better.",
    (BIAS_GAP, "best_error - train_error"),
    (VARIANCE_GAP, "train_error - dev_error"),
)
for gaps in ([BIAS_GAP], [VARIANCE_GAP], [BIAS_GAP, VARIANCE_GAP]):
    wrong(
        diagnose,
        "a negative gap counts as a problem. A train error below the best is no underfitting, and "
        "a dev error below the train error is no overfitting, so the sign matters.",
        *((gap, f"abs({gap})") for gap in gaps),
    )
wrong(
    diagnose,
    "the two names are swapped, which would send you to the wrong cure. Bias is a failure on the "
    "training set itself.",
    ('"high bias"', "BIAS"),
    ('"high variance"', '"high bias"'),
    ("BIAS", '"high variance"'),
)
wrong(
    diagnose,
    "even a small gap counts as a problem, so nearly every model has both. A gap has to exceed the "
    "tolerance: how large is the number that yours is compared with?",
    ("> tolerance", "> 0"),
)
wrong(
    diagnose,
    "it never reports a problem, however large the gap. Follow a clear case by hand: which two "
    "numbers are compared, and what is then returned?",
    ("> tolerance", "> 100 * tolerance"),
)
EMPTY_BRACES = "with nothing to report it returns `{}`, which is an empty dictionary and not a set."
wrong(diagnose, EMPTY_BRACES, ("return problems", "return problems or {}"))
wrong(diagnose, causes.NO_RETURN, ("return problems", "return problems or None"))
for word, when in (("both", "len(problems) == 2"), ("neither", "not problems")):
    wrong(
        diagnose,
        "it uses a word of its own for two problems, or for none. The caller asks whether each of "
        "the two strings is in the set.",
        ("return problems", f"return {{{word!r}}} if {when} else problems"),
    )
wrong(
    diagnose,
    "the set holds single letters, so the caller would not find a name in it. Which step takes the "
    "string apart?",
    (".add(", ".update("),
)
for spelling in ('"High ', '"high_'):
    wrong(
        diagnose,
        "a name is not spelt as in the docstring, so the caller would not find it.",
        ('"high ', spelling),
    )
wrong(
    diagnose,
    "its verdict does not follow the tolerance that it is given. The caller decides how large a "
    "gap matters.",
    ("> tolerance", "> 0.03"),
)


@right
def next_steps(problems: set[str]) -> set[str]:
    """The remedies for the problem to tackle first, given a set such as `diagnose` returns.

    →  a set drawn from "bigger network", "train longer", "more data" and "regularization",
       which is empty when there is no problem.
    """
    if "high bias" in problems:
        return {"bigger network", "train longer"}
    if "high variance" in problems:
        return {"more data", "regularization"}
    return set()


@also_right(next_steps)
def steps_by_table(problems: set[str]) -> object:
    cures = {
        "high variance": ["regularization", "more data"],
        "high bias": ["train longer", "bigger network"],
    }
    return cures[min(problems)] if problems else []


@also_right(next_steps)
def steps_by_equality(problems: set[str]) -> object:
    steps = set()
    if problems == {"high variance"}:
        steps |= {"regularization", "more data"}
    elif problems & {"high bias"}:
        steps |= {"train longer", "bigger network"}
    return steps


FOR_BIAS, FOR_VARIANCE = '"bigger network", "train longer"', '"more data", "regularization"'
HAS_BIAS = 'if "high bias" in problems:'
wrong(
    next_steps,
    "with both problems it starts on the variance. Until the model can fit its training set, "
    "more data or a penalty cannot bring the dev error down to the best.",
    (HAS_BIAS, 'if problems == {"high bias"}:'),
)
wrong(
    next_steps,
    "with both problems it returns every remedy, and some work against each other. Take one "
    "problem at a time, and then diagnose again.",
    (
        HAS_BIAS,
        f"if len(problems) == 2:\n        return {{{FOR_BIAS}, {FOR_VARIANCE}}}\n    {HAS_BIAS}",
    ),
)
wrong(
    next_steps,
    "a model with both problems gets no advice at all. Which of your conditions holds when the set "
    "has two members?",
    ('"high bias" in problems', 'problems == {"high bias"}'),
    ('"high variance" in problems', 'problems == {"high variance"}'),
)
wrong(
    next_steps,
    "it advises more data for high bias. A model that cannot fit the examples it has will not "
    "fit more of them.",
    (FOR_BIAS, f'{FOR_BIAS}, "more data"'),
)
wrong(
    next_steps,
    "it advises regularization for high bias. That limits a model which is already too "
    "weak to fit its training set.",
    (FOR_BIAS, f'{FOR_BIAS}, "regularization"'),
)
for remedy in ("train longer", "bigger network"):
    wrong(
        next_steps,
        "it answers high variance with a closer fit to the training set, which the model already "
        "fits. What is missing is on the dev set.",
        (FOR_VARIANCE, f'{FOR_VARIANCE}, "{remedy}"'),
    )
wrong(
    next_steps,
    "the remedies are swapped. High bias calls for a stronger fit, and high variance for more "
    "data or a simpler fit.",
    (FOR_BIAS, "SWAP"),
    (FOR_VARIANCE, FOR_BIAS),
    ("SWAP", FOR_VARIANCE),
)
for remedies in (FOR_BIAS, FOR_VARIANCE):
    for one in remedies.split(", "):
        wrong(
            next_steps,
            "a remedy is missing. Each problem has two, and either may be the one you can afford.",
            (remedies, one),
        )
wrong(
    next_steps,
    "a model with no problem is treated for high variance. It needs no remedy.",
    ('"high variance" in problems', "True"),
)
wrong(next_steps, EMPTY_BRACES, ("set()", "{}"))
wrong(next_steps, causes.NO_RETURN, ("return set()", "pass"))
wrong(
    next_steps,
    causes.CHANGED_INPUT,
    ('"high variance" in problems', 'problems and problems.pop() == "high variance"'),
)
wrong(
    next_steps,
    "with both problems, its advice depends on which comes first, but a set has no order. Ask for "
    "each problem by name, the more urgent one first.",
    ('"high bias" in problems', 'list(problems)[:1] == ["high bias"]'),
)
wrong(
    next_steps,
    "it never gives a remedy, whatever the problems. Follow one of them, spelt as `diagnose` "
    "spells it, through your code: what is returned?",
    ('"high ', '"'),
)
wrong(
    next_steps,
    "a remedy is not spelt as in the docstring, so the caller would not know it.",
    ("regularization", "regularisation"),
)


@right
def learning_curve(
    fit: Function, X: Array, y: Array, X_dev: Array, y_dev: Array, sizes: list[int]
) -> tuple[list[float], list[float]]:
    """Train and dev error of a new model for each size, trained on the first that many examples.

    X: (features, m); y: (m,); X_dev: (features, m_dev); y_dev: (m_dev,); each size is at most m.
    predict = fit(X, y) trains a model, and predict(X) gives its class numbers, shaped like y.
    →  (train_errors, dev_errors), each a list or an array with one share for each size
    """
    train_errors, dev_errors = [], []
    for size in sizes:
        X_part, y_part = X[:, :size], y[:size]
        predict = fit(X_part, y_part)
        train_errors.append(np.mean(predict(X_part) != y_part))
        dev_errors.append(np.mean(predict(X_dev) != y_dev))
    return train_errors, dev_errors


@also_right(learning_curve)
def curve_from_accuracies(
    fit: Function, X: Array, y: Array, X_dev: Array, y_dev: Array, sizes: list[int]
) -> object:
    right = np.zeros((2, len(sizes)), np.float32)
    for k in reversed(range(len(sizes))):
        first = np.arange(sizes[k])
        model = fit(X.T[first].T, y[first])
        right[:, k] = (model(X) == y)[first].mean(), (model(X_dev) == y_dev).mean()
    return 1 - right


@also_right(learning_curve)
def curve_example_by_example(
    fit: Function, X: Array, y: Array, X_dev: Array, y_dev: Array, sizes: list[int]
) -> object:
    errors = []
    for n in sizes:
        model = fit(X[:, :n], y[:n])
        for inputs, labels in ((X, y[:n]), (X_dev, y_dev)):
            misses = [model(inputs[:, [i]])[0] != label for i, label in enumerate(labels)]
            errors.append(sum(misses) / len(labels))
    return [errors[::2], errors[1::2]]


ON_TRAIN, ON_DEV = "predict(X_part) != y_part", "predict(X_dev) != y_dev"
wrong(
    learning_curve,
    "the dev errors are measured on the training examples, so the curves coincide and any "
    "overfitting is hidden.",
    (ON_DEV, ON_TRAIN),
)
wrong(
    learning_curve,
    "the train error is measured on all of X, including examples that this model never saw. That "
    "makes it partly a dev error, and hides the gap.",
    (ON_TRAIN, "predict(X) != y"),
)
wrong(
    learning_curve,
    "the dev set shrinks with the training set. Every model needs the same, whole dev set, or "
    "the points of the curve cannot be compared.",
    (ON_DEV, "predict(X_dev[:, :size]) != y_dev[:size]"),
)
wrong(
    learning_curve,
    "every model is trained on all of X, so the dev curve is flat whatever the size.",
    ("fit(X_part, y_part)", "fit(X, y)"),
)
wrong(
    learning_curve,
    "the models are trained on the dev set, so the dev error says nothing about new examples.",
    ("fit(X_part, y_part)", "fit(X_dev, y_dev)"),
)
wrong(
    learning_curve,
    "it returns accuracies, so the curves are upside down. An error is the share that is wrong.",
    ("!=", "=="),
)
wrong(
    learning_curve,
    "it counts mistakes. A count grows with the size of the set, so only shares can be compared.",
    ("np.mean", "np.sum"),
)
wrong(
    learning_curve,
    "the errors are percentages. Everywhere in this course they are shares, from 0 to 1.",
    ("np.mean", "100 * np.mean"),
)
wrong(
    learning_curve,
    "every prediction is compared with every label, and not only with its own, so any model looks "
    "like a guess. Which shapes meet in your comparison?",
    (") != ", ")[:, None] != "),
)
wrong(
    learning_curve,
    "it measures how far apart the class numbers are, but they are only names: calling a 0 a 2 "
    "is one mistake, not two.",
    (ON_TRAIN, "abs(predict(X_part) - y_part)"),
    (ON_DEV, "abs(predict(X_dev) - y_dev)"),
)
wrong(
    learning_curve,
    "it trains on the last examples. The task takes the first, so that everyone's curve agrees.",
    (":size]", "-size:]"),
)
wrong(
    learning_curve,
    "the two curves are in the wrong order. The caller unpacks the train errors first.",
    ("return train_errors, dev_errors", "return dev_errors, train_errors"),
)
wrong(
    learning_curve,
    "fit gets more examples than labels. Examples are the columns of X: how many columns has the "
    "part that you pass?",
    ("X[:, :size]", "X[:size]"),
)
wrong(learning_curve, causes.WRONG_SHAPE, ("return train", "    return train"))
wrong(
    learning_curve,
    "the dev mistakes are divided by the number of features. Which axis of X_dev counts the "
    "examples?",
    (f"np.mean({ON_DEV})", f"np.sum({ON_DEV}) / len(X_dev)"),
)
wrong(
    learning_curve,
    "the train mistakes are divided by the size of the whole set. This model saw only a part.",
    (f"np.mean({ON_TRAIN})", f"np.sum({ON_TRAIN}) / len(y)"),
)
wrong(
    learning_curve,
    "every later size gets only the examples of the first, so the curves are flat. What do you "
    "cut, and where, for the second size?",
    ("X_part, y_part = X", "X_part, y_part = X, y = X"),
)


@right
def bias_and_variance(predictions: Array, truth: Array) -> tuple[float, float]:
    """The squared bias and the variance of n models, each averaged over m points.

    predictions: (n, m), a row for each model; truth: (m,)  →  (squared_bias, variance)
    """
    average = predictions.mean(axis=0)
    squared_bias = np.mean((average - truth) ** 2)
    variance = np.mean((predictions - average) ** 2)
    return squared_bias, variance


@also_right(bias_and_variance)
def bias_as_what_is_left(predictions: Array, truth: Array) -> object:
    variance = predictions.var(axis=0).mean()
    return np.array([np.square(predictions - truth).mean() - variance, variance], np.float32)


@also_right(bias_and_variance)
def decomposed_point_by_point(predictions: Array, truth: Array) -> object:
    totals = [0.0, 0.0]
    for answers, wanted in zip(predictions.T, truth, strict=True):
        centre = sum(answers) / len(answers)
        totals[0] += (wanted - centre) ** 2
        totals[1] += sum((answer - centre) ** 2 for answer in answers) / len(answers)
    return [total / len(truth) for total in totals]


BIAS, SPREAD = "np.mean((average - truth) ** 2)", "np.mean((predictions - average) ** 2)"
wrong(
    bias_and_variance,
    "the first result is the models' whole error, variance included. Bias belongs to the average "
    "model, so average over the models before you square.",
    (BIAS, "np.mean((predictions - truth) ** 2)"),
)
wrong(
    bias_and_variance,
    "it averages over the points before it squares, so too high in one place cancels too low in "
    "another, and a bad model can look unbiased.",
    (BIAS, "np.mean(average - truth) ** 2"),
)
for unsquared in ("np.mean(average - truth)", "np.mean(abs(average - truth))", f"{BIAS} ** 0.5"):
    wrong(
        bias_and_variance,
        "the bias is not squared. Only its square adds up with the variance to give the error.",
        (BIAS, unsquared),
    )
wrong(
    bias_and_variance,
    "the variance is measured around the truth, so it holds the bias too. Models that all give "
    "the same wrong answer have no variance.",
    (SPREAD, "np.mean((predictions - truth) ** 2)"),
)
for across_points in ("predictions.var()", "predictions.var(axis=1).mean()", "average.var()"):
    wrong(
        bias_and_variance,
        "the variance counts differences from one point to another, which a good model should "
        "have. It is about how the models differ at the same point.",
        (SPREAD, across_points),
    )
wrong(
    bias_and_variance,
    "the variance divides by n − 1. That suits other purposes, but the two terms add up to these "
    "models' error only if it is a plain mean.",
    (SPREAD, "predictions.var(axis=0, ddof=1).mean()"),
)
wrong(
    bias_and_variance,
    "the second result is a standard deviation. It is the square that adds up to the error.",
    (SPREAD, "predictions.std(axis=0).mean()"),
)
wrong(
    bias_and_variance,
    "it sums where it should average, so the results grow with the number of points.",
    ("np.mean", "np.sum"),
)
wrong(
    bias_and_variance,
    "the two results are in the wrong order. The caller unpacks the squared bias first.",
    ("return squared_bias, variance", "return variance, squared_bias"),
)
wrong(bias_and_variance, causes.WRONG_SHAPE, (SPREAD, "predictions.var(axis=0)"))
wrong(
    bias_and_variance,
    causes.CHANGED_INPUT,
    (f"variance = {SPREAD}", "predictions -= average\n    variance = np.mean(predictions**2)"),
)
wrong(
    bias_and_variance,
    "the variance is averaged over the models, but summed over the points. Take the mean of both.",
    (SPREAD, "np.sum((predictions - average) ** 2) / len(predictions)"),
)
wrong(
    bias_and_variance,
    "the variance comes out as 0, however much the models differ. What exactly do you square, and "
    "can it be anything but 0?",
    (SPREAD, "np.mean(predictions - average) ** 2"),
)


@right
def error_gaps(best: float, train: float, train_dev: float, dev: float) -> tuple[float, ...]:
    """Four errors, as shares  →  (bias, variance, mismatch), which add up to dev − best.

    A gap may be negative, and keeps its sign.
    """
    return train - best, train_dev - train, dev - train_dev


@also_right(error_gaps)
def gaps_by_diff(best: float, train: float, train_dev: float, dev: float) -> object:
    return np.diff(np.array([best, train, train_dev, dev], np.float32))


@also_right(error_gaps)
def mismatch_as_what_is_left(best: float, train: float, train_dev: float, dev: float) -> object:
    bias, variance = train - best, train_dev - train
    return [bias, variance, dev - best - bias - variance]


GAPS = "train - best, train_dev - train, dev - train_dev"
wrong(
    error_gaps,
    "the whole gap from train to dev is called variance, so you would regularize against what is "
    "really a change of source. Which held-out set comes from the same source as the training set?",
    ("train_dev - train,", "dev - train,"),
)
wrong(
    error_gaps,
    "the mismatch is measured from the train error, so it holds the variance too. Compare two "
    "sets that differ only in their source.",
    ("dev - train_dev", "dev - train"),
)
wrong(
    error_gaps,
    "bias is measured from zero, so the model is blamed for errors that no model could avoid.",
    ("train - best", "train"),
)
wrong(
    error_gaps,
    "every gap is measured from the best error, so each holds the ones before it. A gap should "
    "show what one more step adds.",
    (GAPS, "train - best, train_dev - best, dev - best"),
)
wrong(
    error_gaps,
    "the signs are flipped. These are errors, so a gap is positive when things get worse.",
    (GAPS, "best - train, train - train_dev, train_dev - dev"),
)
for unsigned in (f"np.abs([{GAPS}])", f"np.maximum([{GAPS}], 0)"):
    wrong(
        error_gaps,
        "negative gaps are lost, so the three no longer add up. Such a gap is useful: the dev "
        "examples may simply be easier, for instance.",
        (GAPS, unsigned),
    )
wrong(
    error_gaps,
    "variance and mismatch are swapped. The train-dev set shares the training set's source, so "
    "the step to it is about new examples alone.",
    (GAPS, "train - best, dev - train_dev, train_dev - train"),
)
wrong(
    error_gaps,
    "the gaps are in percentage points. They should be shares, like the errors.",
    (GAPS, f"100 * np.array([{GAPS}])"),
)
wrong(error_gaps, causes.WRONG_COUNT, (", dev - train_dev", ""))
