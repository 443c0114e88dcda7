"""Facts about a result. Most are plain data; these are the two kinds that are not."""

from dataclasses import dataclass
from typing import Any

from ..engine import Array

# Each estimate of a right answer falls outside its margin with a chance near 3 in 10¹².
STANDARD_ERRORS = 7


@dataclass(frozen=True)
class Estimate:
    """A measured number or array. Without a target, the right answer's own estimate serves."""

    value: Any
    standard_error: float
    target: float | None = None

    def margin(self, both_measured: bool) -> float:
        return STANDARD_ERRORS * self.standard_error * (2**0.5 if both_measured else 1) + 1e-9


def share(happened: Array, chance: float) -> Estimate:
    """The share of independent events that happened. Needs a hundred or more of each kind."""
    return Estimate(float(happened.mean()), (chance * (1 - chance) / happened.size) ** 0.5, chance)


@dataclass(frozen=True)
class Remarked:
    """A fact, with a remark that is shown if it is wrong but is never compared."""

    value: Any
    remark: str
