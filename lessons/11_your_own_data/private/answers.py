"""Answers to the exercises of 11_your_own_data."""

import numpy as np
from numpy.random import Generator

from autograder.answers import also_right, right, wrong, wrong_rewrite
from course_utils.engine import Array

Sets = tuple[Array, Array, Array]


@right
def split_by_group(groups: Array, n_dev: int, n_test: int, rng: Generator) -> Sets:
    """A random split that keeps each group whole. n_dev and n_test count groups, not rows.

    groups: (m,) whole numbers  →  (train, dev, test), three arrays of row indices
    """
    shuffled = rng.permutation(np.unique(groups))
    in_dev = np.isin(groups, shuffled[:n_dev])
    in_test = np.isin(groups, shuffled[n_dev : n_dev + n_test])
    rows = np.arange(len(groups))
    return rows[~in_dev & ~in_test], rows[in_dev], rows[in_test]


@also_right(split_by_group)
def split_by_loops(groups: Array, n_dev: int, n_test: int, rng: Generator) -> object:
    names = list(set(groups.tolist()))
    rng.shuffle(names)
    places = ["test"] * n_test + ["dev"] * n_dev + ["train"] * (len(names) - n_dev - n_test)
    home = dict(zip(names, places, strict=True))
    return [[i for i, g in enumerate(groups) if home[g] == s] for s in ("train", "dev", "test")]


@also_right(split_by_group)
def split_by_choice(groups: Array, n_dev: int, n_test: int, rng: Generator) -> object:
    dev = rng.choice(np.unique(groups), n_dev, replace=False)
    test = rng.choice(np.setdiff1d(groups, dev), n_test, replace=False)
    train = np.setdiff1d(groups, [*dev, *test])
    return [rng.permutation(np.where(np.isin(groups, each))[0]) for each in (train, dev, test)]


@wrong_rewrite(
    split_by_group,
    "the rows are divided one by one, so a group can be on both sides of the split. The network "
    "would then be tested on patients that it has trained on. What should be shuffled?",
)
def split_by_row(groups: Array, n_dev: int, n_test: int, rng: Generator) -> object:
    rows = rng.permutation(len(groups))
    return rows[n_dev + n_test :], rows[:n_dev], rows[n_dev : n_dev + n_test]


wrong(
    split_by_group,
    "dev and test do not get the number of groups that was asked for. The groups' numbers can be "
    "any at all: do you choose among those that occur?",
    ("rng.permutation(np.unique(groups))", "rng.permutation(len(np.unique(groups)))"),
)
wrong(
    split_by_group,
    "it returns the groups' numbers. The caller needs the indices of the rows that are in them.",
    ("rows[in_dev], rows[in_test]", "shuffled[:n_dev], shuffled[n_dev : n_dev + n_test]"),
    ("rows[~in_dev & ~in_test]", "shuffled[n_dev + n_test :]"),
)
wrong(
    split_by_group,
    "dev and test sometimes share a group, so choices made on dev would be fitted to test too. Is "
    "test chosen only from the groups that dev left?",
    ("shuffled[n_dev : n_dev + n_test]", "rng.permutation(shuffled)[:n_test]"),
)
wrong(
    split_by_group,
    "every call gives the same split. Groups are often numbered by date or by place, so the first "
    "few are not a fair sample. Let rng decide.",
    ("rng.permutation(np.unique(groups))", "np.unique(groups)"),
)
for of_rows in ("rng.permutation(groups)", "rng.choice(groups, n_dev + n_test, replace=False)"):
    wrong(
        split_by_group,
        "dev or test can get the wrong number of groups, and they can share one, as if a group "
        "could be chosen twice. How often is each group in the list that you choose from?",
        ("rng.permutation(np.unique(groups))", of_rows),
    )
wrong(
    split_by_group,
    "dev and test share groups. Choices made on dev would then be fitted to the test set too. "
    "Where should the test set's groups begin?",
    ("[n_dev : n_dev + n_test]", "[:n_test]"),
)
wrong(
    split_by_group,
    "some rows are in training and also in another set, so the network would be tested on rows "
    "that it has seen. Train is what is left after both of the others.",
    ("~in_dev & ~in_test", "~in_dev"),
)
wrong(
    split_by_group,
    "dev and test have each other's number of groups. The order is train, dev, test.",
    ("rows[in_dev], rows[in_test]", "rows[in_test], rows[in_dev]"),
)


@right
def baseline_error(y_train: Array, y_dev: Array) -> float:
    """The dev error of always answering with the training set's most common class.

    Either set may lack a class.
    y_train: (m_train,) and y_dev: (m_dev,) class numbers 0, 1, 2, ...  →  a share from 0 to 1
    """
    most_common = np.bincount(y_train).argmax()
    return np.mean(y_dev != most_common)


@also_right(baseline_error)
def baseline_by_unique(y_train: Array, y_dev: Array) -> float:
    classes, counts = np.unique(y_train, return_counts=True)
    return 1 - np.sum(y_dev == classes[np.argmax(counts)]) / y_dev.size


@also_right(baseline_error)
def baseline_by_lists(y_train: Array, y_dev: Array) -> float:
    guess = max(set(y_train), key=list(y_train).count)
    return len([label for label in y_dev if label != guess]) / len(y_dev)


wrong(
    baseline_error,
    "a place among the classes that occur is taken for a class number. The two differ as soon as "
    "the training set lacks a class.",
    ("np.bincount(y_train)", "np.unique(y_train, return_counts=True)[1]"),
)
wrong(
    baseline_error,
    "the class is chosen from the dev labels. A baseline is a model too, and may learn only from "
    "the training set.",
    ("bincount(y_train)", "bincount(y_dev)"),
)
wrong(
    baseline_error,
    "this is the share that the baseline gets right. The error is the share that it gets wrong.",
    ("!=", "=="),
)
wrong(
    baseline_error,
    "this is the error on the training set. The network will be judged on dev, so the baseline "
    "must be judged there too.",
    ("y_dev !=", "y_train !="),
)
wrong(
    baseline_error,
    "the result is 1, as if the baseline's answer matched no dev label. Print what you compare the "
    "labels with: is it a class number?",
    (".argmax()", ".max()"),
)
wrong(
    baseline_error,
    "it always answers with the highest class number, which need not be the most common class.",
    ("np.bincount(y_train).argmax()", "y_train.max()"),
)
wrong(
    baseline_error,
    "this counts the mistakes. As a share of the dev set, it could be compared with other errors.",
    ("np.mean", "np.sum"),
)


@right
def fill_empty(X: Array, X_train: Array) -> Array:
    """A copy of X in which each NaN is replaced by the training median of its feature.

    X: (features, m) and X_train: (features, m_train) may both hold NaN  →  (features, m)
    """
    medians = np.nanmedian(X_train, axis=1, keepdims=True)
    return np.where(np.isnan(X), medians, X)


@also_right(fill_empty)
def fill_by_rows(X: Array, X_train: Array) -> Array:
    filled = X.copy()
    for row, known in zip(filled, X_train, strict=True):
        row[np.isnan(row)] = np.median(known[~np.isnan(known)])
    return filled


@also_right(fill_empty)
def fill_by_places(X: Array, X_train: Array) -> Array:
    features, examples = np.nonzero(X != X)
    filled = np.array(X)
    filled[features, examples] = np.nanpercentile(X_train, 50, axis=1)[features]
    return filled


wrong(
    fill_empty,
    "the upper middle value is taken when a feature has an even number of them. The median lies "
    "halfway between the two in the middle.",
    ("np.nanmedian(X_train,", "np.nanquantile(X_train, 0.5, method='higher',"),
)
wrong(
    fill_empty,
    "the medians come from X itself. What a dev example gets would then depend on the other dev "
    "examples, and a single new one could not be filled at all. Which set may you learn from?",
    ("(X_train,", "(X,"),
)
wrong(
    fill_empty,
    "the medians come from X and X_train together, so dev and test examples help to prepare the "
    "inputs. That is a leak.",
    ("(X_train,", "(np.hstack([X, X_train]),"),
)
wrong(
    fill_empty,
    "it fills with the mean. One extreme value, or one typing mistake, can pull a mean far from "
    "what is typical. It hardly moves a median.",
    ("nanmedian", "nanmean"),
)
wrong(
    fill_empty,
    "one median serves all the features, so an empty age could get a typical blood pressure. "
    "Along which axis do one feature's values lie?",
    (", axis=1, keepdims=True", ""),
)
wrong(
    fill_empty,
    "it fills with 0, which for many features is an impossible value, far from all the real ones.",
    (", medians, X", ", 0, X"),
)
wrong(
    fill_empty,
    "NaN is left where the training set has an empty cell too. The plain median of values that "
    "include NaN is NaN, so those must be passed over.",
    ("nanmedian", "median"),
)
wrong(
    fill_empty,
    "nothing is filled, so NaN would spread to every weight. Follow one empty cell through your "
    "code: is it found, and what stands in its place in the result?",
    ("np.isnan(X)", "X == np.nan"),
)


@right
def one_hot(values: Array, train_values: Array) -> Array:
    """One row for each category in train_values, in alphabetical order: 1 where it occurs, else 0.

    values: (m,) and train_values: (m_train,) arrays of text  →  (categories, m)
    """
    categories = np.unique(train_values)
    return (categories[:, None] == values).astype(float)


@also_right(one_hot)
def one_hot_by_loops(values: Array, train_values: Array) -> Array:
    names = sorted(set(train_values))
    rows = np.zeros((len(names), len(values)), dtype=int)
    for i, value in enumerate(values):
        if value in names:
            rows[names.index(value), i] = 1
    return rows


@also_right(one_hot)
def one_hot_as_booleans(values: Array, train_values: Array) -> object:
    return [values == name for name in sorted(set(train_values.tolist()))]


wrong(
    one_hot,
    "there is a row for every training example, so a category that occurs twice gets two.",
    ("np.unique", "np.sort"),
)
wrong(
    one_hot,
    "the categories come from `values`. Then a row could mean one thing in training and another "
    "in dev, and the two might not even have the same number of rows.",
    ("unique(train_values)", "unique(values)"),
)
wrong(
    one_hot,
    "a category that training has never seen gets a row of its own. The network has no weights "
    "for that row. Such a value should be all zeros.",
    ("np.unique(train_values)", "np.union1d(train_values, values)"),
)
wrong(
    one_hot,
    "the examples are rows. In this course they are columns, and each category has a row.",
    ("categories[:, None] == values", "values[:, None] == categories"),
)
wrong(
    one_hot,
    "there is a row for each training example. A category needs only one, however often it occurs.",
    ("np.unique(train_values)", "train_values"),
)
wrong(
    one_hot,
    "the rows are in the order in which the categories first occur, so shuffling the training "
    "set would change what each row means. Sort them.",
    ("np.unique(train_values)", "np.array(list(dict.fromkeys(train_values)))"),
)


@right
def error_and_margin(predictions: Array, y: Array) -> tuple[float, float]:
    """The share of wrong predictions, and its 95% margin.

    predictions: (n,) and y: (n,) class numbers  →  (error, margin), both as shares
    """
    error = np.mean(predictions != y)
    return error, 1.96 * np.sqrt(error * (1 - error) / len(y))


@also_right(error_and_margin)
def margin_by_deviation(predictions: Array, y: Array) -> object:
    is_wrong = (predictions != y).astype(float)
    return [is_wrong.mean(), 1.959964 * is_wrong.std() / is_wrong.size**0.5]


@also_right(error_and_margin)
def margin_by_counts(predictions: Array, y: Array) -> object:
    n, hits = len(y), sum(p == label for p, label in zip(predictions, y, strict=True))
    return (n - hits) / n, 1.96 * (hits * (n - hits) / n**3) ** 0.5


wrong(
    error_and_margin,
    "the first number is the accuracy. The error is the share of predictions that are wrong.",
    ("!=", "=="),
)
wrong(
    error_and_margin,
    "the margin is one standard error, which covers the true error only two times in three. How "
    "many standard errors cover it 95 times in 100?",
    ("1.96 * ", ""),
)
wrong(
    error_and_margin,
    "n is outside the square root, so the margin is far too narrow. Four times as many examples "
    "should only halve it.",
    (" / len(y))", ") / len(y)"),
)
wrong(
    error_and_margin,
    "the square root is missing, so the margin is far too narrow. What you have is a multiple of "
    "the variance.",
    ("np.sqrt", ""),
)
wrong(
    error_and_margin,
    "the class numbers are subtracted, so with more than two classes some mistakes count twice. "
    "Class numbers are only names: a prediction is right or it is wrong.",
    ("np.mean(predictions != y)", "np.mean(np.abs(predictions - y))"),
)
