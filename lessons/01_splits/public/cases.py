"""The exercises of 01_splits."""

from itertools import combinations
from typing import Any

import numpy as np

from course_utils.cases import (
    STANDARD_ERRORS,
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
    limited,
)
from course_utils.engine import Array
from course_utils.student_code import Function

SETS = "train", "dev", "test"
NOT_INDICES = "each set must be a vector of indices, which can pick columns out of X."
NOT_INTEGERS = (
    "a set holds floats, which cannot pick columns out of X, even when they are whole. Which step "
    "is the first to give floats?"
)
A_MASK = "a set is a mask of True and False. The caller needs the indices of its examples."
OUT_OF_RANGE = (
    "a set holds a number that is no example's index. The m examples are numbered from 0 to m − 1."
)
NOT_FLAT = "a set is not a flat vector of indices. Which step gives it the extra axis?"
WITH_REPLACEMENT = (
    "some examples are drawn twice, so a set holds fewer than it seems to. "
    "Once an example is dealt, it must not be drawn again."
)

APART = {pair: f"{pair[0]} and {pair[1]} share no example" for pair in combinations(SETS, 2)}
COMPLETE = "every example is in a set"
SIZE = {name: f"the size of {name}" for name in SETS[1:]}
PURE = {name: f"how many of {name} are target examples" for name in SETS[1:]}
SCATTERED = {name: f"{name} is a random sample, not a block or a pattern" for name in SETS[1:]}
VARIES = "dev and test each change from call to call"
PARTITION = (*APART.values(), COMPLETE, *SIZE.values())
AT_RANDOM = Part("choosing at random", facts=(*SCATTERED.values(), VARIES), tags=("large", "again"))


def _why_not_indices(indices: Array, kind: str, m: int) -> str:
    if indices.ndim != 1:
        return NOT_INDICES
    if kind not in "iu":
        return {"f": NOT_INTEGERS, "b": A_MASK}.get(kind, NOT_INDICES)
    return OUT_OF_RANGE if np.count_nonzero((indices < 0) | (indices >= m)) else ""


def as_sets(result: Any, m: int) -> dict[str, Array]:
    sets = {}
    for name, value in zip(SETS, as_several(result, *SETS), strict=True):
        indices = as_array(value, name)
        kind = np.asarray(value).dtype.kind if indices.size else "i"
        if indices.ndim > 1:
            raise Unusable(NOT_FLAT, f"{name} has shape {indices.shape}")
        if cause := _why_not_indices(indices, kind, m):
            raise Unusable(cause, f"{name} is {as_text(value)}")
        sets[name] = indices.astype(int)
        if np.count_nonzero(np.bincount(sets[name])) < len(indices):
            raise Unusable(WITH_REPLACEMENT, f"{name} lists an example more than once")
    return sets


def is_scattered(chosen: Array) -> bool:
    """Whether the True entries look like a random sample of several hundred.

    Each statistic counts independent events, or ones that vary less than those would.
    """
    share, pairs = chosen.mean(), len(chosen) // 2
    first, second = chosen[: 2 * pairs : 2], chosen[1 : 2 * pairs : 2]
    events = [(part, share) for part in (*np.array_split(chosen, 3), first)]
    events.append((first == second, share**2 + (1 - share) ** 2))  # a block has too many
    return 0 < share < 1 and all(
        abs(np.count_nonzero(happened) / len(happened) - p)
        < STANDARD_ERRORS * (p * (1 - p) / len(happened)) ** 0.5
        for happened, p in events
    )


def split_facts(
    case: Case, result: Any, eligible: Array, sizes: tuple[float, float], slack: float
) -> Facts:
    """eligible: (m,), True for the examples that dev and test may hold."""
    m = len(eligible)
    if case.repeats > 1:
        calls = [as_sets(one, m) for one in result]
        return {
            VARIES: all(
                len({frozenset(sets[name].tolist()) for sets in calls}) > 1 for name in SIZE
            )
        }
    sets = as_sets(result, m)
    counts = {name: np.bincount(indices, minlength=m) for name, indices in sets.items()}
    facts: Facts = {fact: not counts[a] @ counts[b] for (a, b), fact in APART.items()}
    facts[COMPLETE] = np.count_nonzero(sum(counts.values())) == m
    for name, wanted in zip(SIZE, sizes, strict=True):
        excess = len(sets[name]) - wanted
        fault = "too large" if excess > 0 else "too small"
        fine = f"within one of {wanted:g}" if slack else str(wanted)
        size = fine if abs(excess) <= slack + 1e-6 else fault
        facts[SIZE[name]] = Remarked(size, f"it has {len(sets[name])}")
        if not eligible.all():
            targets = eligible[sets[name]]
            # Only in a large set does "none" say more than that the draw was unlucky.
            fault = "none" if case.tag == "large" and not targets.any() else "not all"
            facts[PURE[name]] = "all" if targets.all() else fault
        if case.tag == "large":
            facts[SCATTERED[name]] = bool(is_scattered(counts[name][eligible] > 0))
    return facts


def indices_cases(draw: Draw) -> list[Case]:
    def case(m: int, fractions: tuple[float, ...], tag: str = "", repeats: int = 1) -> Case:
        return Case({"m": m, "fractions": fractions, "rng": Seed.drawn(draw)}, tag, repeats)

    return [
        case(20, (0.5, 0.3, 0.2)),
        # Rounding train and dev down leaves test with more than one too many.
        case(5 * draw.randint(6, 12) + 4, (0.6, 0.2, 0.2)),
        case(10 * draw.randint(4, 9), (0.7, 0.3, 0.0)),
        case(10 * draw.randint(4, 9) + 3, (0.8, 0.0, 0.2)),
        # Both halves round up, to one more than there is.
        case(4 * draw.randint(10, 20) + 3, (0.5, 0.5, 0.0)),
        case(draw.randint(10, 20), (1.0, 0.0, 0.0)),
        case(draw.randint(1100, 1200), (0.995, 0.004, 0.001)),
        case(20 * draw.randint(70, 80), (0.4, 0.35, 0.25), "large"),
        case(draw.randint(30, 40), (0.5, 0.25, 0.25), "again", repeats=5),
    ]


def observe_indices(case: Case, result: Any) -> Facts:
    m, (_, dev, test) = case.args["m"], case.args["fractions"]
    return split_facts(case, result, np.ones(m, bool), (m * dev, m * test), slack=1)


def mismatched_cases(draw: Draw) -> list[Case]:
    def case(is_target: Array, n_dev: int, n_test: int, tag: str = "", repeats: int = 1) -> Case:
        args = {"is_target": is_target, "n_dev": n_dev, "n_test": n_test, "rng": Seed.drawn(draw)}
        return Case(args, tag, repeats)

    def mixed(m: int, targets: int) -> Array:
        return draw.permutation(m) < targets

    return [
        case(mixed(24, 10), 5, 3),
        case(np.arange(40) >= draw.randint(22, 26), 4, 7),
        case(mixed(draw.randint(35, 45), 15), 9, 6),  # no target example is left for train
        case(mixed(draw.randint(35, 45), 15), 8, 0),
        case(mixed(draw.randint(35, 45), 15), 0, 8),
        case(mixed(draw.randint(2400, 2500), 1400), draw.randint(480, 520), 400, "large"),
        case(mixed(draw.randint(50, 60), 30), 9, 7, "again", repeats=5),
    ]


def observe_mismatched(case: Case, result: Any) -> Facts:
    sizes = case.args["n_dev"], case.args["n_test"]
    return split_facts(case, result, case.args["is_target"], sizes, slack=0)


def size_cases(draw: Draw) -> list[Case]:
    def case(percents: tuple[int, int], thousandths: tuple[int, int], past: float) -> Case:
        """The exact bound lies about `past` beyond a whole number, so never close to one."""
        while True:
            error, margin = draw.randint(*percents) / 100, draw.randint(*thousandths) / 1000
            if abs(error * (1 - error) / (margin / 1.96) ** 2 % 1 - past) < 0.15:
                return Case({"error": error, "margin": margin})

    return [
        case((10, 40), (50, 100), past=0.25),
        case((5, 30), (20, 50), past=0.75),
        case((60, 95), (20, 60), past=0.25),
        case((1, 9), (6, 12), past=0.75),
        case((1, 5), (400, 600), past=0.25),  # one example is enough
    ]


def choice_cases(draw: Draw) -> list[Case]:
    def case(models: int, best: int, tied: int | None = None) -> Case:
        dev_errors, test_errors = (draw.permutation(40)[:models] + 110 for _ in range(2))
        dev_errors[best] = draw.randint(80, 100)
        # The winner on dev is not the winner on test, nor its test error anyone else's.
        test_errors[best] = draw.randint(102, 110)
        test_errors[best - 1] = draw.randint(60, 80)
        if tied is not None:
            dev_errors[tied], test_errors[tied] = dev_errors[best], 101
        return Case({"dev_errors": dev_errors / 1000, "what test_error gives": test_errors / 1000})

    return [
        case(3, 1),
        case(4, 0),
        case(5, 4),
        case(6, draw.randint(1, 3), tied=draw.randint(3, 6)),
        case(1, 0),
        case(12, draw.randint(2, 11)),
    ]


def call_with_a_test_set(function: Function, args: dict[str, Any]) -> Any:
    looks: list[int] = []

    def test_error(model: int) -> float:
        looks.append(model)
        return float(args["what test_error gives"][model])

    return function(args["dev_errors"], limited(test_error, 1000, "test_error")), len(looks)


def observe_choice(case: Case, result: Any) -> Facts:
    returned, looks = result
    return as_facts(returned, "chosen", "error") | {"the number of calls of test_error": looks}


EXERCISES = (
    Exercise(
        "split_indices",
        indices_cases,
        observe_indices,
        parts=(Part("three separate sets of the right sizes", 2, facts=PARTITION), AT_RANDOM),
    ),
    Exercise("dev_size", size_cases),
    Exercise(
        "choose_and_test",
        choice_cases,
        observe_choice,
        call_with_a_test_set,
        may_change=("what test_error gives",),  # the function never gets hold of it
    ),
    Exercise(
        "split_mismatched",
        mismatched_cases,
        observe_mismatched,
        parts=(
            Part("the right examples in each set", 2, facts=(*PARTITION, *PURE.values())),
            AT_RANDOM,
        ),
    ),
)
