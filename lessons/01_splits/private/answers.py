"""Answers to the exercises of 01_splits."""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator

from autograder.answers import also_right, right, wrong
from course_utils.cases import causes
from course_utils.engine import Array

from ..public.cases import A_MASK, NOT_FLAT, NOT_INTEGERS, OUT_OF_RANGE, WITH_REPLACEMENT

Sets = tuple[Array, Array, Array]

SWAPPED = "dev and test have each other's sizes. Dev comes before test, in and out."
SAME_START = (
    "dev and test share examples, so choosing a model on dev also tunes it to test. Which examples "
    "are still free once dev has taken its own?"
)
TRAINS_ON_TEST = (
    "the test examples are in train too, so the final score would reward memory. Train gets only "
    "what neither of the others took."
)
TRAINS_ON_DEV = (
    "dev examples are in train too, so the dev error would reward memory and look too good. "
    "Each set needs its own part of one shuffled order."
)
TEST_TOO_SMALL = (
    "test is too small, and can be empty. At which positions does it start and end, and how many "
    "examples lie between them?"
)
MINUS_ZERO = (
    "it breaks when a set should be empty. Try a size of 0 by hand: at which positions does each "
    "set then start and end?"
)


@right
def split_indices(m: int, fractions: tuple[float, float, float], rng: Generator) -> Sets:
    """Deal the examples 0, ..., m − 1 at random into three sets, each example into exactly one.

    fractions: the shares of (train, dev, test), which add up to 1. Dev's or test's may be 0.
    →  (train, dev, test): vectors or lists of integer indices, each in any order.
    The sizes of dev and test are each within one of m times their fraction.
    """
    _, dev_fraction, test_fraction = fractions
    n_dev, n_test = round(m * dev_fraction), round(m * test_fraction)
    order = rng.permutation(m)
    dev = order[:n_dev]
    test = order[n_dev : n_dev + n_test]
    train = order[n_dev + n_test :]
    return train, dev, test


@also_right(split_indices)
def split_at_running_totals(m: int, fractions: tuple[float, ...], rng: Generator) -> object:
    return np.split(np.argsort(rng.random(m)), np.rint(m * np.cumsum(fractions[:2])).astype(int))


@also_right(split_indices)
def split_lists_rounding_down(m: int, fractions: tuple[float, ...], rng: Generator) -> object:
    left = list(range(m))
    rng.shuffle(left)
    dev, test = ([left.pop() for _ in range(int(m * share))] for share in fractions[1:])
    return sorted(left), sorted(dev), sorted(test)


@also_right(split_indices)
def split_by_drawing_twice(m: int, fractions: tuple[float, ...], rng: Generator) -> object:
    test = rng.choice(m, int(np.ceil(m * fractions[2])), replace=False)
    rest = np.setdiff1d(np.arange(m), test)
    dev = rng.choice(rest, int(np.ceil(m * fractions[1])), replace=False)
    return np.setdiff1d(rest, dev), dev, test


SIZES = "round(m * dev_fraction), round(m * test_fraction)"
TEST, TRAIN = "order[n_dev : n_dev + n_test]", "order[n_dev + n_test :]"
for unshuffled in ("np.arange(m)", "np.arange(m); rng.permutation(order)"):
    wrong(
        split_indices,
        "the sets follow the data's own order, so a file sorted by class would give dev only a few "
        "classes. Is the order that you cut a shuffled one?",
        ("rng.permutation(m)", unshuffled),
    )
wrong(
    split_indices,
    "each set is a block of neighbours, and neighbours in a file tend to be alike. Shuffle "
    "before you cut, so that any example can land in any set.",
    ("rng.permutation(m)", "np.roll(np.arange(m), rng.integers(m))"),
)
wrong(split_indices, TRAINS_ON_DEV, (TRAIN, f"np.r_[dev, {TRAIN}]"))
wrong(
    split_indices,
    TRAINS_ON_DEV,
    (TRAIN, "order[: m - n_dev - n_test]"),
    (TEST, "order[m - n_test :]"),
)
wrong(split_indices, TRAINS_ON_TEST, (TRAIN, "order[n_dev:]"))
wrong(split_indices, SAME_START, (TEST, "order[:n_test]"))
wrong(
    split_indices,
    "dev is not a random sample, and it overlaps the other sets, so some examples are used twice "
    "and others never. Do all three come from one shuffled order?",
    ("order[:n_dev]", "np.arange(n_dev)"),
)
wrong(
    split_indices,
    "the sets overlap, as if each were drawn without regard to the others. Do all three come from "
    "separate parts of one shuffled order?",
    (TEST, "rng.permutation(m)[:n_test]"),
    (TRAIN, "rng.permutation(m)[n_dev + n_test :]"),
)
wrong(
    split_indices,
    "test overlaps the other sets, and some examples are in none. Is each number in test the "
    "index, among all m, of an example that the others left?",
    (TEST, "rng.permutation(m - n_dev)[:n_test]"),
)
wrong(split_indices, WITH_REPLACEMENT, ("rng.permutation(m)", "rng.choice(m, m)"))
wrong(
    split_indices,
    "when the sizes have to be rounded, some examples are left in no set. Work out two sizes, and "
    "let train have whatever remains.",
    ("round", "int"),
    (TRAIN, f"{TRAIN}[: int(m * fractions[0])]"),
)
wrong(
    split_indices,
    "when the sizes have to be rounded, test can end up more than one above its share. Which set "
    "gets what rounding leaves over? It matters least in train.",
    (SIZES, "int(m * dev_fraction), m - int(m * fractions[0]) - int(m * dev_fraction)"),
)
wrong(
    split_indices,
    "when test's share is 0 and the other sizes have to be rounded, test is not empty and the sets "
    "overlap. Size dev and test first, and give train the rest.",
    ("round(m * test_fraction)", "m - round(m * fractions[0]) - round(m * dev_fraction)"),
    (TEST, f"{TEST} if n_test >= 0 else order[-n_test:]"),
)
wrong(
    split_indices,
    "dev is too small when its fraction is tiny, though m is large enough to give it several "
    "examples. At which step are they lost?",
    ("m * dev_fraction", "m * round(dev_fraction, 2)"),
)
wrong(
    split_indices,
    "test is smaller than its share. Every fraction is a share of all m examples: of how many is "
    "test's taken?",
    ("m * test_fraction", "(m - n_dev) * test_fraction"),
    ("n_dev, n_test = round(m * dev_fraction), ", "n_dev = round(m * dev_fraction); n_test = "),
)
wrong(
    split_indices,
    MINUS_ZERO,
    (TEST, "order[-n_test:]"),
    (TRAIN, "order[n_dev : m - n_test]"),
)
wrong(split_indices, MINUS_ZERO, (TEST, "order[-n_test:]"), (TRAIN, "order[n_dev:-n_test]"))
wrong(
    split_indices,
    "the sizes of dev and test miss their shares by more than one example. They have to be right "
    "at every call, and not only on average: what decides them?",
    (
        "order = rng.permutation(m)",
        "lots = np.searchsorted(np.cumsum(fractions[:2]), rng.random(m), 'right')\n"
        "    n_dev, n_test = np.sum(lots == 1), np.sum(lots == 2)\n"
        "    order = np.argsort((lots - 1) % 3)",
    ),
)
wrong(split_indices, SWAPPED, ("train, dev, test", "train, test, dev"))
wrong(split_indices, OUT_OF_RANGE, ("rng.permutation(m)", "rng.permutation(m) + 1"))
wrong(split_indices, NOT_INTEGERS, ("rng.permutation(m)", "rng.permutation(m) * 1.0"))
wrong(split_indices, causes.WRONG_COUNT, ("train, dev, test", "train, dev"))
wrong(split_indices, causes.GLOBAL_RANDOM, ("rng.", "np.random."))
wrong(split_indices, causes.SAME_EVERY_CALL, ("rng.", "np.random.default_rng(0)."))
wrong(
    split_indices,
    MINUS_ZERO,
    ("order[:n_dev]", "order[-(n_dev + n_test) : -n_test]"),
    (TEST, "order[-n_test:]"),
    (TRAIN, "order[: -(n_dev + n_test)]"),
)
wrong(split_indices, TEST_TOO_SMALL, (TEST, "order[n_dev:n_test]"), (TRAIN, "order[n_test:]"))
wrong(
    split_indices,
    "dev is too small, and test is too large and overlaps train. At which positions does each set "
    "start and end, and how many examples lie between them?",
    ("order[:n_dev]", "order[m - n_dev - n_test : n_dev]"),
    (TEST, "order[n_dev:]"),
    (TRAIN, "order[: m - n_dev - n_test]"),
)
wrong(
    split_indices,
    "the sets are apart, but dev and test do not have their own sizes. The caller unpacks train "
    "first, then dev, then test: how large is each that you return?",
    ("train, dev, test", "dev, test, train"),
)


@right
def dev_size(error: float, margin: float) -> int:
    """The least whole number n for which 1.96 · sqrt(error · (1 − error) / n) ≤ margin.

    0 < error < 1 and margin > 0, both as shares: one percentage point is 0.01.
    """
    n = 1.96**2 * error * (1 - error) / margin**2
    return int(np.ceil(n))


@also_right(dev_size)
def size_by_counting_up(error: float, margin: float) -> int:
    n = 1
    while 1.96 * (error * (1 - error) / n) ** 0.5 > margin:
        n += 1
    return n


@also_right(dev_size)
def size_as_a_float(error: float, margin: float) -> object:
    spread = np.sqrt(np.float32(error - error * error))
    return -(-np.square(1.96 * spread / margin) // 1)


wrong(
    dev_size,
    "it rounds down, to a size that just misses the margin. Which way must it go to be safe?",
    ("np.ceil", "np.floor"),
)
wrong(
    dev_size,
    "it rounds to the nearest, which half of the time is a size that just misses the margin.",
    ("np.ceil", "np.round"),
)
wrong(
    dev_size,
    "the bound is right, but a set holds a whole number of examples. Which is the least that is "
    "enough?",
    ("int(np.ceil(n))", "n"),
)
wrong(
    dev_size,
    "it is one more than is needed. The task asks for the least size that meets the margin.",
    ("np.ceil(n)", "np.ceil(n) + 1"),
)
wrong(
    dev_size,
    "1.96 is not squared, so the set is about half of what it should be. To free n from the "
    "root, everything on both sides gets squared.",
    ("1.96**2", "1.96"),
)
wrong(
    dev_size,
    "the margin is not squared, so the set is far too small. Half the margin should cost four "
    "times the examples.",
    ("margin**2", "margin"),
)
wrong(
    dev_size,
    "the 1.96 is missing. A margin of one standard error is missed by about a third of dev sets.",
    ("1.96**2 * ", ""),
)
wrong(
    dev_size,
    "it uses 2 for 1.96. That is a good rough value, but it gives 4% more than the least size.",
    ("1.96", "2"),
)
wrong(
    dev_size,
    "the variance of one example is taken to be the error itself. That is close for small errors "
    "only: a model that is always wrong has no variance at all.",
    (" * (1 - error)", ""),
)
wrong(
    dev_size,
    "this is the square root of the size. The formula has n under a root, so square both sides.",
    ("np.ceil(n)", "np.ceil(n**0.5)"),
)
wrong(
    dev_size,
    "the margin is read as the width of the whole interval, so the set is four times too large. "
    "It is the distance allowed on each side.",
    ("margin**2", "(margin / 2) ** 2"),
)
wrong(
    dev_size,
    "it ignores the error, and sizes the set for the worst case of one half. A good model needs "
    "far fewer examples for the same margin.",
    ("error * (1 - error)", "0.25"),
)
wrong(
    dev_size,
    "the variance is squared too, though it stood under the root. Squaring only takes the root "
    "away.",
    ("error * (1 - error)", "(error * (1 - error)) ** 2"),
)
wrong(
    dev_size,
    "it rounds to the nearest and then adds one, which half of the time is one too many.",
    ("np.ceil(n)", "round(n) + 1"),
)
wrong(
    dev_size,
    "3.84 is not quite 1.96², and for a large set that shows. Let Python do the squaring.",
    ("1.96**2", "3.84"),
)


@right
def choose_and_test(dev_errors: Array, test_error: Callable[[int], float]) -> tuple[int, float]:
    """Choose a model, and give an honest estimate of its error on new examples.

    dev_errors: (models,), the dev error of each
    test_error: a function. test_error(i) scores model i on the test set. Call it exactly once.
    →  (chosen, error): the index of the lowest dev error (the first, in a tie), and the estimate
    """
    chosen = int(np.argmin(dev_errors))
    return chosen, test_error(chosen)


@also_right(choose_and_test)
def choose_by_a_loop(dev_errors: Array, test_error: Callable[[int], float]) -> object:
    best = 0
    for i, error in enumerate(dev_errors):
        if error < dev_errors[best]:
            best = i
    return [best, np.float32(test_error(best))]


@also_right(choose_and_test)
def choose_by_sorting(dev_errors: Array, test_error: Callable[[int], float]) -> object:
    winner = np.argsort(dev_errors, kind="stable")[0]
    return np.array([winner, test_error(winner)])


EVERY_TEST = "[test_error(i) for i in range(len(dev_errors))]"
for estimate in ("dev_errors[chosen]", "min(dev_errors[chosen], test_error(chosen))"):
    wrong(
        choose_and_test,
        "it reports the winner's dev error, which holds the luck that made it the winner. The "
        "estimate has to come from examples that had no part in the choice.",
        ("test_error(chosen)", estimate),
    )
wrong(
    choose_and_test,
    "it mixes the dev error into the estimate, and with it some of the winner's luck.",
    ("test_error(chosen)", "(dev_errors[chosen] + test_error(chosen)) / 2"),
)
for estimate in ("test_error(chosen)", "scores[chosen]"):
    wrong(
        choose_and_test,
        "it chooses on the test set, which makes that a second dev set, and its lowest score as "
        "flattering as any other. Choose before you look.",
        (
            "chosen = int(np.argmin(dev_errors))",
            f"scores = {EVERY_TEST}; chosen = np.argmin(scores)",
        ),
        ("test_error(chosen)", estimate),
    )
wrong(
    choose_and_test,
    "it reports the best test error of any model, which is flattering, and may not even belong "
    "to the chosen one.",
    ("test_error(chosen)", f"min({EVERY_TEST})"),
)
wrong(
    choose_and_test,
    "the result is right, but every model was scored on the test set. Once you have seen those "
    "scores, they will affect your next choice. Test the winner alone.",
    ("test_error(chosen)", f"{EVERY_TEST}[chosen]"),
)
wrong(
    choose_and_test,
    "it chooses the highest dev error. These are errors and not accuracies, so lower is better.",
    ("argmin", "argmax"),
)
wrong(
    choose_and_test,
    "a tie goes to the last of the models. The task gives it to the first, so that everyone's "
    "function agrees.",
    ("np.argmin(dev_errors)", "len(dev_errors) - 1 - np.argmin(dev_errors[::-1])"),
)
wrong(
    choose_and_test,
    "the two results are in the wrong order. The caller unpacks the model's index first.",
    ("chosen, test_error(chosen)", "test_error(chosen), chosen"),
)
wrong(choose_and_test, causes.WRONG_COUNT, ("return chosen, ", "return "))
wrong(
    choose_and_test,
    "the result is right, but test_error is called twice, and every call counts. Look at the test "
    "set once, and keep what you saw.",
    ("return chosen,", "print(test_error(chosen)); return chosen,"),
)
wrong(
    choose_and_test,
    "it returns the lowest dev error where the caller needs to know which model had it.",
    ("return chosen,", "return dev_errors[chosen],"),
)


@right
def split_mismatched(is_target: Array, n_dev: int, n_test: int, rng: Generator) -> Sets:
    """Draw dev and test at random from the target examples alone. Train is all the rest.

    is_target: (m,) Booleans, True for an example of the kind that users will send
    n_dev, n_test: exact sizes. Either may be 0, and there are enough target examples for both.
    →  (train, dev, test): vectors or lists of integer indices into all m examples, each in any
       order, with every example in exactly one.
    """
    targets = rng.permutation(np.flatnonzero(is_target))
    dev = targets[:n_dev]
    test = targets[n_dev : n_dev + n_test]
    spare = targets[n_dev + n_test :]
    train = np.concatenate([np.flatnonzero(~is_target), spare])
    return train, dev, test


@also_right(split_mismatched)
def mismatched_by_dealing(is_target: Array, n_dev: int, n_test: int, rng: Generator) -> object:
    train: list[int] = []
    dev: list[int] = []
    test: list[int] = []
    for i in rng.permutation(len(is_target)).tolist():
        if is_target[i] and len(test) < n_test:
            test.append(i)
        elif is_target[i] and len(dev) < n_dev:
            dev.append(i)
        else:
            train.append(i)
    return train, dev, test


@also_right(split_mismatched)
def mismatched_by_choice(is_target: Array, n_dev: int, n_test: int, rng: Generator) -> object:
    held = rng.choice(np.where(is_target)[0], n_dev + n_test, replace=False)
    return [np.delete(np.arange(len(is_target)), held), np.sort(held[:n_dev]), held[n_dev:]]


TARGETS, HELD_TEST = "rng.permutation(np.flatnonzero(is_target))", "targets[n_dev : n_dev + n_test]"
REST = "np.concatenate([np.flatnonzero(~is_target), spare])"
ALL_THE_REST = REST, "np.setdiff1d(np.arange(len(is_target)), np.r_[dev, test])"
wrong(
    split_mismatched,
    "dev and test hold examples from the other source, so they would reward a model for data that "
    "users never send. Which examples can your draw pick?",
    (TARGETS, "rng.permutation(len(is_target))"),
    ALL_THE_REST,
)
wrong(
    split_mismatched,
    "dev and test hold examples from the other source, and are no random sample of the targets. Is "
    "each number in them the index of a target among all m examples?",
    (TARGETS, "rng.permutation(is_target.sum())"),
    ALL_THE_REST,
)
wrong(
    split_mismatched,
    "dev and test are drawn from the other source. True marks the examples that they should hold.",
    ("(is_target)", "(is_target == 0)"),
    ("~is_target", "is_target"),
)
for name, old in (("dev", "targets[:n_dev]"), ("test", HELD_TEST)):
    wrong(
        split_mismatched,
        "dev and test come from different sources, so you would tune for one thing and be judged "
        "on another. Both must be drawn from the targets.",
        (old, f"rng.permutation(np.flatnonzero(~is_target))[:n_{name}]"),
        ALL_THE_REST,
    )
wrong(
    split_mismatched,
    "the target examples that dev and test do not need are thrown away. They are the most useful "
    "training data that you have.",
    (REST, "np.flatnonzero(~is_target)"),
)
wrong(
    split_mismatched,
    "some examples are in no set. Train should hold all that dev and test do not take, from both "
    "sources.",
    (REST, "spare"),
)
wrong(
    split_mismatched,
    "it takes the targets in the data's own order, so dev and test could come from different "
    "days or writers. Draw them at random.",
    (TARGETS, "np.flatnonzero(is_target)"),
)
wrong(
    split_mismatched,
    "the held-out examples are in train too, so both scores would reward memory. Train gets only "
    "what dev and test did not take.",
    (REST, "np.arange(len(is_target))"),
)
wrong(split_mismatched, TRAINS_ON_TEST, ("targets[n_dev + n_test :]", "targets[n_dev:]"))
wrong(split_mismatched, SAME_START, (HELD_TEST, "targets[:n_test]"), ALL_THE_REST)
wrong(
    split_mismatched,
    WITH_REPLACEMENT,
    (TARGETS, "rng.choice(np.flatnonzero(is_target), n_dev + n_test)"),
    ALL_THE_REST,
)
wrong(
    split_mismatched,
    "test is too large. It should hold exactly n_test examples, and the targets that are left go "
    "to train.",
    (HELD_TEST, "targets[n_dev:]"),
    ALL_THE_REST,
)
wrong(split_mismatched, MINUS_ZERO, (HELD_TEST, "targets[-n_test:]"), ALL_THE_REST)
wrong(split_mismatched, SWAPPED, ("train, dev, test", "train, test, dev"))
wrong(split_mismatched, A_MASK, (REST, "~np.isin(range(len(is_target)), np.r_[dev, test])"))
wrong(split_mismatched, causes.GLOBAL_RANDOM, ("rng.", "np.random."))
wrong(split_mismatched, causes.SAME_EVERY_CALL, ("rng.", "np.random.default_rng(0)."))
wrong(split_mismatched, causes.CHANGED_INPUT, ("return", "is_target[dev] = False; return"))
wrong(split_mismatched, TEST_TOO_SMALL, (HELD_TEST, "targets[n_dev:n_test]"), ALL_THE_REST)
wrong(
    split_mismatched, NOT_FLAT, ("np.flatnonzero(is_target)", "np.where(is_target)"), ALL_THE_REST
)
wrong(
    split_mismatched,
    "dev and test change from call to call, but are no random sample of all the targets. Can every "
    "target be held out, wherever it is in the file?",
    (TARGETS, "rng.permutation(np.flatnonzero(is_target)[: n_dev + n_test])"),
    ALL_THE_REST,
)
