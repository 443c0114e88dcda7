"""The notebook that is run: the released one, with a student's answers and own cells in it."""

from dataclasses import dataclass, field
from functools import cached_property

from ..exercises.personal import STUDENT
from .built_cells import is_a_value
from .declarations import declarations
from .notebook_file import Cell


@dataclass(frozen=True, eq=False)
class Placed:
    """A cell of the notebook that will be run."""

    cell: Cell
    released: Cell | None = None  # None for a cell that the student added
    number: int | None = None  # its place in the hand-in, from 1

    @cached_property
    def is_written(self) -> bool:
        return not self.released or self.cell.source.strip() != self.released.source.strip()

    @property
    def label(self) -> str:
        if self.cell.grade_id:
            return f"the {'answer' if self.cell.is_answer else 'cell'} {self.cell.grade_id}"
        opening = self.cell.source.strip().partition("\n")[0][:40]
        return f"cell {self.number} ({opening})" if self.number else f"the cell {opening}"


@dataclass
class Assembly:
    cells: list[Placed] = field(default_factory=list)
    # The student's imports, definitions and constants. They run before the first answer, so it
    # does not matter in which cell or order they were written.
    declared: list[str] = field(default_factory=list)
    # By grade_id: another version of an answer, typed below its test, to try if the first fails.
    spares: dict[str, Placed] = field(default_factory=dict)
    repairs: list[str] = field(default_factory=list)
    recognised: float = 0  # the share of the released answer and test cells that were found
    never_had: set[str] = field(default_factory=set)  # answers of whose question there is no trace

    @property
    def answers_named(self) -> int:
        """How many answers define the very functions that their cells ask for."""
        asked = [(answer_names(p.released), p) for p in self.cells if p.released and p.is_written]
        return sum(bool(names & declarations(p.cell.source).written) for names, p in asked)

    @property
    def answers_written(self) -> int:
        return sum(placed.is_written for placed in self.cells if placed.cell.is_answer)

    @property
    def values(self) -> set[str]:
        """The grade_ids of the answers that are one value each."""
        return {placed.cell.grade_id for placed in self.cells if is_a_value(placed.cell)}

    @property
    def asks_for_student(self) -> bool:
        """Whether the student's copy had the cell from which their numbers are drawn."""
        return STUDENT in self.values - self.never_had

    def answer_to(self, placed: Placed) -> Placed | None:
        """The answer that a cell's marks are for: for a test, the nearest one above it."""
        above = self.cells[: self.cells.index(placed) + 1] if placed.cell.is_test else [placed]
        return next((each for each in reversed(above) if each.cell.is_answer), None)


def answer_names(released: Cell) -> frozenset[str]:
    """The functions and classes, or the value, that an answer cell asks for."""
    if is_a_value(released):
        return frozenset([released.grade_id])
    found = declarations(released.source)
    return found.stubs | found.written if released.kind == "code" else frozenset()
