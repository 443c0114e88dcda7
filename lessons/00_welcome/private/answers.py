"""Answers to the exercises of 00_welcome."""

import numpy as np

from autograder.answers import also_right, right, wrong
from course_utils.cases import causes
from course_utils.engine import Array

PERCENT = (
    "the result is in percent. Errors in this course are shares from 0 to 1, and are turned into "
    "percent only for display."
)
ACCURACY = (
    "it measures what is right, which is the accuracy. With that in place of the error, the worst "
    "model would look the best."
)
DISTANCE = (
    "it measures how far apart the class numbers are, but they are only names: to read a 1 as a 7 "
    "is one mistake, just as it is to read it as a 2."
)


@right
def error_rate(predictions: Array, labels: Array) -> float:
    """The share of examples whose prediction is not their label.

    predictions, labels: (m,) class numbers, with m ≥ 1  →  one number from 0 to 1
    """
    return np.mean(predictions != labels)


@also_right(error_rate)
def rate_by_counting(predictions: Array, labels: Array) -> float:
    mistakes = 0
    for prediction, label in zip(predictions, labels, strict=True):
        if prediction != label:
            mistakes += 1
    return mistakes / len(labels)


@also_right(error_rate)
def rate_from_accuracy(predictions: Array, labels: Array) -> object:
    return 1 - (predictions == labels).astype(np.float32).mean(keepdims=True)


wrong(error_rate, ACCURACY, ("!=", "=="))
wrong(error_rate, PERCENT, ("np.mean", "100 * np.mean"))
wrong(
    error_rate,
    "it counts the mistakes, so a larger set would always look worse. What turns a count into a "
    "share?",
    ("np.mean", "np.sum"),
)
for distance in ("np.abs(predictions - labels)", "(predictions - labels) ** 2"):
    wrong(error_rate, DISTANCE, ("predictions != labels", distance))
wrong(
    error_rate,
    "it averages differences, so a guess that is too high cancels one that is too low. All that "
    "matters is whether the two differ.",
    ("!=", "-"),
)
for comparison in (">", "<"):
    wrong(
        error_rate,
        "it sees mistakes in one direction only. A prediction can be wrong on either side of its "
        "label.",
        ("!=", comparison),
    )
wrong(
    error_rate,
    "every prediction is compared with every label, and not only with its own. Both arrive as "
    "(m,): which pairs does your comparison make?",
    ("predictions", "predictions[:, None]"),
)
wrong(
    error_rate,
    "the share comes out as a whole number: 0, unless everything is wrong. At which step is its "
    "fraction lost?",
    ("np.mean(predictions != labels)", "np.sum(predictions != labels) // len(labels)"),
)
wrong(
    error_rate,
    "the share is rounded, which can hide the difference between two models. Leave rounding to "
    "whatever prints it.",
    ("labels)", "labels).round(2)"),
)
wrong(error_rate, causes.WRONG_SHAPE, ("np.mean", ""))
wrong(error_rate, causes.NO_RETURN, ("return np.mean(predictions != labels)", "print(labels)"))
wrong(
    error_rate,
    "it counts the matches. The error is the share of the examples that do not match.",
    ("np.mean(predictions != labels)", "np.sum(predictions == labels)"),
)
wrong(
    error_rate,
    "the result is always 1, as if every example were a mistake. Does what you count depend on "
    "which comparisons are true?",
    ("np.mean(predictions != labels)", "len(predictions != labels) / len(labels)"),
)
wrong(
    error_rate,
    "the result is always 1/m, as if there were always one mistake. Print the thing that you "
    "count: what does it hold?",
    ("np.mean(predictions != labels)", "len(np.where(predictions != labels)) / len(labels)"),
)


@right
def error_by_class(predictions: Array, labels: Array, classes: int) -> Array:
    """For each class, the error rate on the examples that have it as their label.

    predictions, labels: (m,) class numbers; classes: how many classes there are
    →  (classes,), an array or a list. Every class is the label of at least one example.
    """
    errors = np.zeros(classes)
    for c in range(classes):
        members = labels == c
        errors[c] = error_rate(predictions[members], labels[members])
    return errors


@also_right(error_by_class)
def by_class_with_bincount(predictions: Array, labels: Array, classes: int) -> Array:
    return np.bincount(labels[predictions != labels], minlength=classes) / np.bincount(labels)


@also_right(error_by_class)
def by_class_from_a_table(predictions: Array, labels: Array, classes: int) -> object:
    table = [[0] * classes for _ in range(classes)]
    for prediction, label in zip(predictions, labels, strict=True):
        table[label][prediction] += 1
    return [1 - row[c] / sum(row) for c, row in enumerate(table)]


RATE = "error_rate(predictions[members], labels[members])"
COUNT = "np.sum(predictions[members] != c)"
wrong(
    error_by_class,
    "it groups the examples by what was predicted, so a class that the network never names has "
    "no examples at all. The question is what becomes of the real members of each class.",
    ("labels == c", "predictions == c"),
)
wrong(
    error_by_class,
    "each class's mistakes are divided by the size of the whole set, so a rare class looks fine "
    "even when all of it is wrong. Out of how many examples were they made?",
    (RATE, f"{COUNT} / len(labels)"),
)
wrong(
    error_by_class,
    "it gives each class's share of all the mistakes, which makes common classes look worse. "
    "Each rate is out of that class's own examples.",
    (RATE, f"{COUNT} / max(np.sum(predictions != labels), 1)"),
)
wrong(
    error_by_class,
    "it counts each class's mistakes, so classes of different sizes cannot be compared. Each "
    "entry should be a share.",
    (RATE, COUNT),
)
wrong(
    error_by_class,
    "every class gets the error of the whole set. Pick out the class's own examples first.",
    ("[members]", ""),
)
wrong(
    error_by_class,
    "it asks of every example whether it was rightly called this class or not, so all the easy "
    "other examples lower the error. Only the class's own examples count.",
    (RATE, "np.mean((predictions == c) != members)"),
)
wrong(
    error_by_class,
    "class 0 is skipped, so its mistakes go unseen. Class numbers start at 0.",
    ("range(classes)", "range(1, classes)"),
)
wrong(
    error_by_class,
    "the last class gets 0, so its mistakes go unseen. Which is the highest class number that your "
    "code reaches?",
    ("range(classes)", "range(classes - 1)"),
)
wrong(
    error_by_class,
    "the shares are rounded down to whole numbers, so a class looks perfect unless all of it is "
    "wrong. At which step are their fractions lost?",
    ("np.zeros(classes)", "np.zeros(classes, int)"),
)
wrong(error_by_class, ACCURACY, ("return errors", "return 1 - errors"))
wrong(error_by_class, PERCENT, ("return errors", "return 100 * errors"))
wrong(error_by_class, causes.WRONG_SHAPE, ("return errors", "return errors.mean()"))
for total in (
    "(len(labels) / classes)",
    "np.sum(predictions == c)",
    "np.sum(predictions != labels)",
):
    wrong(
        error_by_class,
        "the mistakes are counted rightly, but not what they are out of. That is the number of "
        "examples that have this class as their label.",
        (RATE, f"{COUNT} / {total}"),
    )
wrong(
    error_by_class,
    "each class's rate includes the examples of the classes before it. Every class needs counts of "
    "its own.",
    ("labels == c", "labels <= c"),
)
wrong(
    error_by_class,
    "a class that is never predicted is missing from the result, and that is the class with the "
    "worst error. Go through all the classes.",
    ("return errors", "return errors[np.unique(predictions)]"),
)
