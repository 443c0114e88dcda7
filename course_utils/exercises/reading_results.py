"""Reads a result in the form that its task asks for, or says how its form is wrong."""

import math
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..engine import Array, Params
from . import causes
from .showing import as_text
from .verdict import Compared


@dataclass
class Unusable(Exception):
    """A result has the wrong form, or is not the expected one."""

    cause: str
    evidence: str
    factor: float | None = None  # if it is a multiple of the expected one
    compared: Compared | None = None


def as_array(value: Any, name: str, shape: tuple[int, ...] | None = None) -> Array:
    """`value` as finite floats of this shape."""
    if value is None:
        raise Unusable(causes.NO_RETURN, f"{name} is None")
    try:
        array = np.asarray(value)
    except ValueError:
        array = np.array(None)
    if array.dtype.kind not in "biuf":
        raise Unusable(
            causes.WRONG_TYPE, f"{name} should hold only numbers, but is {as_text(value)}"
        )
    if shape == () and array.size == 1:
        array = array.reshape(())
    if shape is not None and array.shape != shape:
        cause = causes.TRANSPOSED if array.shape == shape[::-1] else causes.WRONG_SHAPE
        wanted = f"have shape {shape}" if shape else "be a single number"
        found = f"has shape {array.shape}" if array.shape else "is a single number"
        raise Unusable(cause, f"{name} should {wanted}, but {found}{_how(array.shape, shape)}")
    if np.count_nonzero(np.isfinite(array)) < array.size:
        raise Unusable(causes.NOT_FINITE, f"{name} is {as_text(array)}")
    return array.astype(float)


def _how(found: tuple[int, ...], wanted: tuple[int, ...]) -> str:
    if not (found and wanted):
        return ""
    if [n for n in found if n != 1] == [n for n in wanted if n != 1] and len(found) != len(wanted):
        return f": an axis of length 1 too {'many' if len(found) > len(wanted) else 'few'}"
    if found == (math.prod(wanted),):
        return ": all the entries in one row"
    return {1: ": an axis too many", -1: ": an axis too few"}.get(len(found) - len(wanted), "")


def as_several(value: Any, *names: str) -> list[Any]:
    """A tuple or list with one item for each name."""
    if value is None:
        raise Unusable(causes.NO_RETURN, "the result is None")
    if not isinstance(value, list | np.ndarray) or len(value) != len(names):
        raise Unusable(causes.WRONG_COUNT, f"expected ({', '.join(names)}), got {as_text(value)}")
    return list(value)


def as_facts(value: Any, *names: str) -> dict[str, Any]:
    """Several results, each as a fact of its own."""
    return dict(zip(names, as_several(value, *names), strict=True))


def as_dictionary(value: Any, name: str, keys: Collection[str]) -> dict[str, Any]:
    """A dictionary with just these keys, in any order."""
    if value is None:
        raise Unusable(causes.NO_RETURN, f"{name} is None")
    if not isinstance(value, dict) or set(value) != set(keys):
        found = f"has {as_text(list(value))}" if isinstance(value, dict) else f"is {as_text(value)}"
        if isinstance(value, dict) and set(value) < set(keys):
            found = f"lacks {as_text([key for key in keys if key not in value])}"
        wanted = f"a dictionary with the keys {list(keys)}"
        raise Unusable(causes.WRONG_KEYS, f"{name} should be {wanted}, but {found}")
    return value


def as_params(value: Any, name: str, shapes: Mapping[str, tuple[int, ...]]) -> Params:
    """A dictionary of finite arrays with these names and shapes, in this order."""
    arrays = as_dictionary(value, name, shapes)
    return {key: as_array(arrays[key], key, shape) for key, shape in shapes.items()}


def shapes_of(params: Params) -> dict[str, tuple[int, ...]]:
    return {name: array.shape for name, array in params.items()}
