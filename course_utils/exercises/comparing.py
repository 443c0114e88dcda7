"""Whether a fact agrees with the right one, and if not, the most telling cause."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ..engine import Array
from . import causes
from .exercise import Exercise, Facts
from .facts import Estimate, Remarked
from .observing import UNUSABLE
from .reading_results import Unusable, as_array, as_dictionary, as_several
from .showing import as_text, labelled
from .verdict import Compared

FEW = 100  # numbers, for which a loop in Python is quicker than NumPy's calls


def require_equal(expected: Any, got: Any, name: str, tolerance: float) -> None:
    """Raise Unusable, with the most telling cause, unless `got` agrees with `expected`.

    With no `name`, only a yes or no is wanted, and the words, which are the slow part, are spared.
    """
    if _plainly_agrees(expected, got, tolerance):
        return
    if isinstance(expected, Remarked):
        expected = expected.value
    if isinstance(got, Remarked):
        try:
            return require_equal(expected, got.value, name, tolerance)
        except Unusable as problem:
            raise Unusable(problem.cause, f"{problem.evidence} ({got.remark})") from None
    if got is None and expected is not None:
        raise Unusable(causes.NO_RETURN, f"{name} is None")
    if isinstance(expected, Estimate):
        wanted = expected.value if expected.target is None else expected.target
        margin = expected.margin(both_measured=expected.target is None)
        if not near(wanted, got, margin):
            evidence = f"{name}: expected about {as_text(wanted, 3)}, got {as_text(got, 3)}"
            raise Unusable(causes.WRONG_VALUE, evidence)
    elif isinstance(expected, dict):
        got = as_dictionary(got, name, expected)
        for key in expected:
            require_equal(expected[key], got[key], name and f"{key} of {name}", tolerance)
    elif isinstance(expected, list) and not all(type(item) in (int, float) for item in expected):
        items = as_several(got, *(f"item {i}" for i in range(len(expected))))
        for i, pair in enumerate(zip(expected, items, strict=True)):
            require_equal(*pair, name and f"item {i} of {name}", tolerance)
    elif isinstance(expected, bool | str | set | None):
        if isinstance(expected, set) and isinstance(got, list) and all(type(x) is str for x in got):
            got = set(got)
        if type(got) is not type(expected) or got != expected:
            is_no_set = isinstance(expected, set) and not isinstance(got, set)
            cause = causes.WRONG_TYPE if is_no_set else causes.WRONG_VALUE
            raise Unusable(cause, _beside(name, expected, got))
    else:
        _require_close(np.asarray(expected), got, name, tolerance)


def _plainly_agrees(expected: Any, got: Any, tolerance: float) -> bool:
    """Stricter than `_require_close`, and much quicker. Most right answers pass."""
    if type(expected) is not type(got):
        return False
    if type(got) is float:
        return abs(got - expected) < tolerance * abs(expected) + 1e-12
    if type(got) is not np.ndarray:
        return type(got) in (bool, str, int) and got == expected
    if (got.dtype, got.shape) != (expected.dtype, expected.shape):
        return False
    if got.tobytes() == expected.tobytes():
        return np.count_nonzero(np.isfinite(got)) == got.size
    if got.dtype != float or got.size > FEW:
        return False
    pairs = zip(expected.ravel().tolist(), got.ravel().tolist(), strict=True)
    return all(abs(b - a) < tolerance * abs(a) + 1e-12 for a, b in pairs)


def near(wanted: Any, got: Any, margin: float) -> bool:
    value = got.value if isinstance(got, Estimate) else np.nan
    return np.shape(value) == np.shape(wanted) and bool(np.all(np.abs(value - wanted) <= margin))


@np.errstate(all="ignore")
def _require_close(expected: Array, got: Any, name: str, tolerance: float) -> None:
    array = as_array(got, name, expected.shape)
    size = np.abs(np.where(np.isfinite(expected), expected, 0.0))  # a mistake may have overflowed
    slack = tolerance * (size + 0.1 * size.max(initial=0)) if expected.dtype.kind == "f" else 0
    if np.count_nonzero(agrees := np.abs(array - expected) <= slack + 1e-12) == array.size:
        return
    if not name:
        raise Unusable(causes.WRONG_VALUE, "")
    cause, evidence = causes.WRONG_VALUE, _beside(name, expected, got)
    compared = Compared(evidence, name, expected, array, agrees)
    factor = float((array * expected).sum() / (size**2).sum())
    if (
        factor
        and expected.dtype.kind == "f"
        and np.allclose(array, factor * expected, rtol=1e-4, atol=0)
    ):
        cause = causes.WRONG_SIGN if abs(factor + 1) < 1e-4 else causes.WRONG_FACTOR
        raise Unusable(cause, evidence, float(f"{factor:.4g}"), compared)
    raise Unusable(cause, evidence, compared=compared)


def _beside(name: str, expected: Any, got: Any) -> str:
    if expected is True and got is False:
        return f"it should be that {name}"
    pair = as_text(expected), as_text(got)
    if any("\n" in text for text in pair):
        return f"{name}:\n{labelled('expected ', expected)}\n{labelled('got      ', got)}"
    return f"{name}: expected {pair[0]}, got {pair[1]}"


@dataclass(frozen=True)
class Failure:
    index: int  # of the case
    fact: str | None  # None: the case gave no usable result
    cause: str
    evidence: str
    factor: float | None = None
    compared: Compared | None = None


def failures_in(
    exercise: Exercise, expected: list[Facts], seen: list[Facts], worded: int
) -> list[Failure]:
    """Only those in the first `worded` cases get their cause and evidence."""
    failures = []
    for index, (wanted, got) in enumerate(zip(expected, seen, strict=True)):
        if UNUSABLE in got:
            failures.append(Failure(index, None, *got[UNUSABLE]))
            continue
        for fact in wanted:
            try:
                require_equal(
                    wanted[fact], got.get(fact), fact * (index < worded), exercise.tolerance
                )
            except Unusable as problem:
                failures.append(Failure(index, fact, **vars(problem)))
    return failures


def same(recorded: Any, got: Any, tolerance: float) -> bool:
    if isinstance(recorded, Estimate):
        return near(recorded.value, got, recorded.margin(both_measured=True))
    if isinstance(recorded, dict) and isinstance(got, dict) and recorded.keys() == got.keys():
        return all(same(recorded[key], got[key], tolerance) for key in recorded)
    try:
        require_equal(recorded, got, "", tolerance)
    except Unusable as problem:
        alike = problem.cause == causes.NOT_FINITE and isinstance(recorded, float | np.ndarray)
        return alike and np.allclose(got, recorded, rtol=tolerance, equal_nan=True)
    return True
