"""Runs a student's function on an exercise's cases. This is the only place where it runs."""

import copy
import os
import random
import sys
import time
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from dataclasses import dataclass, field
from pathlib import Path
from types import CodeType, FrameType
from typing import Any

import numpy as np

from ..student_code import Function, describe_error, is_written, their_lines
from .exercise import Case, Exercise, Seed
from .plain_data import as_plain_data, identical


@dataclass
class Outcome:
    """What a function did on one case, as plain data."""

    result: Any = None
    error: str = ""
    lines: str = ""  # where the error arose
    changed: list[str] = field(default_factory=list)  # the arguments that it changed
    repeatable: bool = True  # the same seed gave the same result again


@dataclass
class Trial:
    """What a function did on all the cases. No outcomes means that it is not written."""

    outcomes: list[Outcome] = field(default_factory=list)
    called: list[str] = field(default_factory=list)  # the notebook's functions that it called
    used_engine: bool = False
    stopped: str = ""  # where, if `check` had to stop it
    student: str | None = None  # as `student_in` found it at the time
    seconds: float = 0


def try_cases(exercise: Exercise, function: Any, cases: list[Case]) -> Trial:
    if not is_written(function):
        return Trial()
    seen: set[CodeType] = set()
    began = time.thread_time()
    with undisturbed():
        outcomes = [outcome_of(exercise, _watched(function, seen), case) for case in cases]
    neighbours = getattr(function, "__globals__", {})
    called = [
        name
        for name in sorted({code.co_name for code in seen} - {exercise.name})
        if getattr(neighbours.get(name), "__code__", None) in seen
    ]
    used_engine = any(original.__code__ in seen for original in exercise.engine_copies)
    return Trial(outcomes, called, used_engine, seconds=time.thread_time() - began)


def outcome_of(
    exercise: Exercise, function: Function, case: Case, with_lines: bool = True
) -> Outcome:
    try:
        results, changed = results_of(exercise, function, case, case.repeats)
        if case.repeats == 1:
            return Outcome(results[0], changed=changed)
        (again,), _ = results_of(exercise, function, case, 1)
        return Outcome(results, changed=changed, repeatable=identical(again, results[0]))
    except (Exception, SystemExit) as error:
        return Outcome(error=describe_error(error), lines=their_lines(error) if with_lines else "")


def results_of(
    exercise: Exercise, function: Function, case: Case, calls: int
) -> tuple[list[Any], list[str]]:
    """Calls with the same generator, each on its own copy of the other arguments."""
    seeds = {name: seed for name, seed in case.args.items() if isinstance(seed, Seed)}
    generators = {name: np.random.default_rng(seed.value) for name, seed in seeds.items()}
    results = []
    for _ in range(calls):
        args = {name: generators.get(name) or copy.deepcopy(v) for name, v in case.args.items()}
        results.append(as_plain_data(exercise.call(function, args)))
    watched = [name for name in args if name not in (*seeds, *exercise.may_change)]
    return results, [name for name in watched if _differs(args[name], case.args[name])]


def _differs(after: Any, before: Any) -> bool:
    """Nudging an entry and nudging it back is no change, though it may leave a rounding error."""
    if isinstance(before, dict):
        return list(after) != list(before) or any(_differs(after[k], before[k]) for k in before)
    is_array = isinstance(before, np.ndarray)
    if is_array and identical(after, before):
        return False
    if identical(as_plain_data(after), as_plain_data(before)):
        return False
    arrays = is_array and np.shape(after) == before.shape
    return not (arrays and np.allclose(after, before, rtol=1e-13, atol=1e-14))


def _watched(function: Function, seen: set[CodeType]) -> Function:
    """While it runs, each Python function that is called is added to `seen`."""

    def note(frame: FrameType, event: str, _: object) -> None:
        if event == "call":
            seen.add(frame.f_code)

    def watched(*args: Any) -> Any:
        before = sys.getprofile()
        sys.setprofile(note)
        try:
            return function(*args)
        finally:
            sys.setprofile(before)

    return watched


@contextmanager
def undisturbed() -> Iterator[None]:
    """Nothing is printed, and the global generators are left as they were."""
    with _muted(), _seeded_globally():
        yield


@contextmanager
def _muted() -> Iterator[None]:
    with (
        Path(os.devnull).open("w", encoding="utf-8") as nowhere,
        redirect_stdout(nowhere),
        redirect_stderr(nowhere),
        warnings.catch_warnings(action="ignore"),
        np.errstate(all="ignore"),
    ):
        yield


@contextmanager
def _seeded_globally() -> Iterator[None]:
    """Even a function that draws from the global generators does the same at every check."""
    numpy_state, python_state = np.random.get_state(), random.getstate()
    np.random.seed(0)
    random.seed(0)
    try:
        yield
    finally:
        np.random.set_state(numpy_state)
        random.setstate(python_state)
