"""Plain data: None, numbers, text, arrays of numbers, lists, sets of text, and dictionaries.

Whatever a function returns is reduced to this before it is looked at, so that no method of a
student's object takes part in marking, and so that results can travel as JSON and bytes.
"""

import base64
import json
from collections.abc import Callable, Iterable, Iterator, Mapping, Set
from dataclasses import dataclass
from functools import partial
from numbers import Integral, Real
from typing import IO, Any

import numpy as np

MAX_ITEMS = 1_000_000  # far more than any case calls for


@dataclass(frozen=True, eq=False)
class Opaque:
    """Something that is not plain data. It equals nothing."""

    kind: str

    def __repr__(self) -> str:
        return f"<{self.kind}>"


def as_plain_data(value: Any) -> Any:
    """A copy of `value` that holds only plain data."""
    return _plain(value, 6, iter(range(MAX_ITEMS)))


def _plain(value: Any, depth: int, room: Iterator[int]) -> Any:
    """All levels share the `room`, since a list may hold itself."""
    if value is None or type(value) in (bool, int, float, str):
        return value
    if type(value) is np.ndarray and value.dtype.kind != "c":
        return _plain_array(value, depth, room)
    if isinstance(value, np.bool_):
        return bool(value)
    if isinstance(value, Real):
        return int(value) if isinstance(value, Integral) else float(value)
    if isinstance(value, complex) and not value.imag:  # NumPy's `eig` can give these
        return float(value.real)
    if isinstance(value, str):
        return "".join(value)
    if hasattr(value, "__array__") and not isinstance(value, type):
        return _plain_array(np.real_if_close(np.asarray(value)), depth, room)
    if depth and isinstance(value, Mapping):
        pairs = zip(value.items(), room, strict=False)
        return {str(key): _plain(item, depth - 1, room) for (key, item), _ in pairs}
    if depth and isinstance(value, Iterable):
        items = [_plain(item, depth - 1, room) for item, _ in zip(value, room, strict=False)]
        is_set = isinstance(value, Set) and all(isinstance(item, str) for item in items)
        return set(items) if is_set else items
    return Opaque(type(value).__name__)


def _plain_array(array: Any, depth: int, room: Iterator[int]) -> Any:
    if array.size > MAX_ITEMS:
        return Opaque(f"array of shape {array.shape}")
    if array.dtype.kind in "biuf" and array.ndim:
        return np.array(array, dtype=float if array.itemsize > 8 else None)
    return _plain(array.tolist(), depth - 1, room) if depth else Opaque("array")


def identical(a: Any, b: Any) -> bool:
    """Whether two pieces of plain data are exactly the same."""
    if isinstance(a, np.ndarray) and isinstance(b, np.ndarray):
        return a.shape == b.shape and a.tobytes() == b.tobytes()
    if isinstance(a, dict) and isinstance(b, dict):
        return list(a) == list(b) and all(identical(a[key], b[key]) for key in a)
    if isinstance(a, list) and isinstance(b, list):
        return len(a) == len(b) and all(map(identical, a, b))
    return type(a) is type(b) and (a == b or repr(a) == repr(b))  # NaN is only equal as text


def dumps(data: Any) -> str:
    return json.dumps(data, default=partial(_tagged, lambda raw: base64.b64encode(raw).decode()))


def loads(text: str | bytes, then: Callable[[Any], Any] = lambda item: item) -> Any:
    """`then` is given whatever each object of the JSON has become."""
    return json.loads(text, object_hook=lambda item: then(_untagged(base64.b64decode, item)))


def send(data: Any, stream: IO[bytes]) -> None:
    """The JSON's size, the JSON, and then the arrays' bytes, which would be slow as text."""
    arrays: list[bytes] = []

    def set_aside(raw: bytes) -> int:
        arrays.append(raw)
        return len(raw)

    text = json.dumps(data, default=partial(_tagged, set_aside)).encode()
    stream.writelines([b"%d\n" % len(text), text, *arrays])
    stream.flush()


def receive(stream: IO[bytes], most: int) -> Any:
    """What was sent, if it is at most so many bytes. The sender need not be trusted."""

    def read(size: int) -> bytes:
        nonlocal most
        if not 0 <= size <= most:
            raise ValueError("more than there is room for")
        if len(content := stream.read(size)) < size:
            raise EOFError
        most -= size
        return content

    if not (line := stream.readline(20)):
        raise EOFError
    return json.loads(read(int(line)), object_hook=partial(_untagged, read))


def _tagged(encode: Callable[[bytes], Any], value: Any) -> dict[str, Any]:
    if isinstance(value, np.ndarray):
        return {"$array": [value.dtype.str, value.shape, encode(value.tobytes())]}
    return {"$set": sorted(value)} if isinstance(value, set) else {"$opaque": value.kind}


def _untagged(decode: Callable[[Any], bytes], item: dict[str, Any]) -> Any:
    match item:
        case {"$array": [dtype, shape, content]} if np.dtype(dtype).kind in "biuf":
            return np.frombuffer(decode(content), dtype).reshape(shape)
        case {"$set": members}:
            return set(map(str, members))
        case {"$opaque": kind}:
            return Opaque(str(kind))
    return item
