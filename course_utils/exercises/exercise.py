"""What an exercise is made of."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import count, pairwise
from typing import Any

import numpy as np

from ..engine import Params
from ..student_code import Function

Facts = dict[str, Any]
# Cases come from RandomState: unlike Generator's, its numbers never change with NumPy's version.
Draw = np.random.RandomState
PUBLIC_SEED = 0


@dataclass(frozen=True)
class Seed:
    """Stands in a case for the `rng` argument: the function gets a fresh generator."""

    value: int

    @staticmethod
    def drawn(draw: Draw) -> "Seed":
        return Seed(int(draw.randint(2**31 - 1)))


@dataclass(frozen=True)
class Case:
    args: dict[str, Any]  # plain data, in the order of the function's parameters
    tag: str = ""  # lets a part cover some cases only
    repeats: int = 1  # above 1, for random functions: the result is the list of that many calls
    context: Any = None  # for `observe` alone; a student's code never receives it

    def first(self, result: Any) -> Any:
        """What the first call returned."""
        return result[0] if self.repeats > 1 else result


@dataclass(frozen=True)
class Part:
    """A share of the marks. It covers the named facts on the tagged cases; by default, all."""

    description: str
    weight: int = 1
    facts: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()

    def covers(self, case: Case, fact: str | None) -> bool:
        """A fact of None stands for a case that gave no usable result."""
        on_case = not self.tags or case.tag in self.tags
        return on_case and (fact is None or not self.facts or fact in self.facts)


def _call(function: Function, args: dict[str, Any]) -> Any:
    return function(*args.values())


def _the_result(case: Case, result: Any) -> Facts:
    return {"the result": result}


@dataclass(frozen=True, eq=False)
class Exercise:
    name: str
    cases: Callable[[Draw], list[Case]]  # smallest first: the first that fails is shown
    observe: Callable[[Case, Any], Facts] = _the_result
    call: Callable[[Function, dict[str, Any]], Any] = _call  # builds any callbacks from the args
    parts: tuple[Part, ...] = (Part("the right result"),)
    engine_copies: tuple[Function, ...] = ()  # calling one of these earns nothing
    may_change: tuple[str, ...] = ()  # the arguments that the task allows it to change
    tolerance: float = 1e-5  # relative; wide enough for float32

    def draw_cases(self, seed: int = PUBLIC_SEED) -> list[Case]:
        return self.cases(Draw(seed))


def numbers(draw: Draw, *shape: int) -> Any:
    """Short decimals of either sign and never 0, so that a failing case can be worked by hand."""
    return draw.randint(1, 30, shape) * (2 * draw.randint(0, 2, shape) - 1) / 10


def random_params(draw: Draw, sizes: Sequence[int]) -> Params:
    """A network's parameters, with biases that are not zero."""
    params = {}
    for l, (n_in, n) in enumerate(pairwise(sizes), start=1):
        params[f"W{l}"], params[f"b{l}"] = numbers(draw, n, n_in), numbers(draw, n, 1)
    return params


def limited(callback: Function, most: int, name: str) -> Function:
    """A callback that ends a loop which would otherwise call it for ever."""
    calls = count(1)

    def call(*args: Any, **keywords: Any) -> Any:
        if next(calls) > most:
            raise RuntimeError(f"{name} was called over {most:,} times. Does your loop ever end?")
        return callback(*args, **keywords)

    return call
