"""The exercises of 11_your_own_data. Their cases are made up, so no mark depends on a file."""

from itertools import combinations
from typing import Any

import numpy as np
import numpy.ma  # `nanmedian` needs it: loaded here once, and not again for each hand-in

from course_utils.cases import (
    Case,
    Draw,
    Exercise,
    Facts,
    Part,
    Remarked,
    Seed,
    Unusable,
    as_array,
    as_facts,
    as_several,
    as_text,
    causes,
    numbers,
)
from course_utils.engine import Array
from course_utils.student_code import Function

SETS = "train", "dev", "test"
ONCE = "each row is in exactly one set"
APART = {(a, b): f"no group is in both {a} and {b}" for a, b in combinations(SETS, 2)}
SIZES = {"dev": "the number of groups in dev", "test": "the number of groups in test"}
VARIES = "dev and test change from call to call"
WORDS = ["bus", "car", "bike", "walk", "train", "boat", "taxi", "tram", "van", "plane"]


def split_cases(draw: Draw) -> list[Case]:
    def case(count: int, n_dev: int, n_test: int, repeats: int = 1) -> Case:
        """The groups have two or three rows each, and their numbers are not places."""
        names = 100 + draw.permutation(800)[:count]
        groups = np.r_[draw.permutation(names), names, names[::2]]
        args = {"groups": groups, "n_dev": n_dev, "n_test": n_test, "rng": Seed.drawn(draw)}
        return Case(args, repeats=repeats)

    sizes = [(4, 1, 1), (7, 2, 1), (9, 2, 3), (6, 2, 0), (60, 21, 17)]
    return [*(case(*each) for each in sizes), case(40, 9, 11, repeats=4)]


MASK = "it returns a mask, with True or False for every row. The caller needs the rows' numbers."


def as_rows(result: Any, m: int) -> dict[str, Array]:
    sets = {}
    for name, value in zip(SETS, as_several(result, *SETS), strict=True):
        rows = as_array(value, name)
        is_mask = rows.size and np.asarray(value).dtype == bool
        if is_mask or rows.ndim != 1 or not set(rows.tolist()) <= set(range(m)):
            wanted = f"{name} should list row indices from 0 to {m - 1}"
            cause = MASK if is_mask else causes.WRONG_TYPE
            raise Unusable(cause, f"{wanted}, but is {as_text(value)}")
        sets[name] = rows.astype(int)
    return sets


def split_facts(case: Case, result: Any) -> Facts:
    groups = case.args["groups"]
    if case.repeats > 1:
        calls = [as_rows(one, len(groups)) for one in result]
        return {
            VARIES: all(
                len({frozenset(sets[name].tolist()) for sets in calls}) > 1 for name in SIZES
            )
        }
    sets = as_rows(result, len(groups))
    held = {name: set(groups[rows].tolist()) for name, rows in sets.items()}
    facts: Facts = {fact: not held[a] & held[b] for (a, b), fact in APART.items()}
    facts[ONCE] = sorted(np.concatenate(list(sets.values())).tolist()) == list(range(len(groups)))
    for name, fact in SIZES.items():
        count, wanted = len(held[name]), case.args[f"n_{name}"]
        facts[fact] = Remarked(f"n_{name}" if count == wanted else "another", f"it has {count}")
    return facts


def baseline_cases(draw: Draw) -> list[Case]:
    def labels(*counts: int) -> Array:
        return draw.permutation(np.repeat(np.arange(len(counts)), counts))

    def few() -> int:
        return int(draw.randint(1, 4))

    pairs = [
        (labels(4, 1), labels(4 + few(), few())),
        (labels(2, 5), labels(4 + few(), few())),  # dev has another commonest class
        (labels(2, 1, 5), labels(few(), 9 + few(), 3 + few())),
        (labels(5, 2, 4), labels(draw.randint(20, 40), draw.randint(50, 90), 7)),
        (labels(1, 2, 1, 3), labels(few(), few())),  # and here none of the training set's
        (labels(0, 2, 0, 4), labels(few(), 4 + few(), 8 + few(), 13 + few())),  # classes are absent
    ]
    return [Case({"y_train": y_train, "y_dev": y_dev}) for y_train, y_dev in pairs]


def fill_cases(draw: Draw) -> list[Case]:
    def table(features: int, m: int, gaps: bool) -> Array:
        """Each feature has a level of its own, and one value far above the others."""
        steps = [draw.permutation(2 ** np.arange(m)) for _ in range(features)]
        X = np.round(np.array(steps) + numbers(draw, features, 1) + 0.05, 2)
        X += 10 * np.arange(features)[:, None]
        for feature in range(features * gaps):
            X[feature, feature % m] = np.nan
        return X

    shapes = [(1, 3, 3, False), (2, 3, 4, True), (3, 3, 5, True), (4, 4, 6, True)]
    cases = []
    for features, m, m_train, gaps in shapes:
        X = table(features, m, True) + 20
        cases.append(Case({"X": X, "X_train": table(features, m_train, gaps)}))
    zeros = np.array([[0.0, np.nan, np.nan], [np.nan, -4.0, np.nan], [1.5, 0.0, 2.5]])
    return [*cases, Case({"X": zeros, "X_train": table(3, 4, True)})]


def one_hot_cases(draw: Draw) -> list[Case]:
    def case(kinds: int, used: list[int]) -> Case:
        """`used` picks from training's words, and then one more that training does not have."""
        words = np.sort(draw.permutation(WORDS)[: kinds + 1])
        known = np.delete(words, unseen := int(draw.randint(kinds + 1)))
        values = np.append(known, words[unseen])[draw.permutation(used)]
        train_values = np.r_[known[::-1], known[-1:]]
        return Case({"values": values.tolist(), "train_values": train_values.tolist()})

    return [
        case(2, [0, 1, 1]),
        case(3, [0, 2, 2, 0]),
        case(3, [0, 1, 2, 3, 3]),
        case(2, [1]),
        case(6, [0, 1, 2, 2, 3, 5, 5, 6, 6]),
        Case({"values": ["cart", "car", "art"], "train_values": ["car", "cart", "art"]}),
    ]


def with_arrays(function: Function, args: dict[str, Any]) -> Any:
    """A case holds its text in lists, which `check` can print."""
    return function(*map(np.array, args.values()))


def margin_cases(draw: Draw) -> list[Case]:
    def case(n: int, mistakes: int, classes: int) -> Case:
        y = draw.permutation(np.arange(n) % classes)
        predictions = y.copy()
        predictions[:mistakes] = (y[:mistakes] + max(classes - 2, 1)) % classes
        return Case({"predictions": predictions, "y": y})

    return [
        case(draw.randint(7, 10), draw.randint(2, 4), 2),
        case(draw.randint(11, 16), draw.randint(2, 5), 4),
        case(draw.randint(150, 250), draw.randint(20, 60), 3),
    ]


def margin_facts(case: Case, result: Any) -> Facts:
    return as_facts(result, "the error", "the margin")


EXERCISES = (
    Exercise("split_by_group", split_cases, split_facts),
    Exercise("baseline_error", baseline_cases),
    Exercise("fill_empty", fill_cases),
    Exercise("one_hot", one_hot_cases, call=with_arrays),
    Exercise(
        "error_and_margin",
        margin_cases,
        margin_facts,
        parts=(Part("the error", 1, ("the error",)), Part("the margin", 1, ("the margin",))),
        tolerance=1e-4,  # 1.96 may be given to more places
    ),
)
