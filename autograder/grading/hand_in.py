"""Grades one student's folder for one assignment."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from course_utils.running.assembling import assemble
from course_utils.running.assembly import Assembly
from course_utils.running.marking import Marked, mark
from course_utils.running.notebook_file import MAX_BYTES, Unreadable, read_notebook
from course_utils.running.planning import Test
from course_utils.running.recognition import best_fit
from course_utils.running.supervisor import RunnerFailed

from ..answer_key import answer_key
from ..hidden import hidden_test_for
from ..receipts import RECEIPTS
from .assignment import Assignment
from .autograded import autograded_notebook
from .points import result_of, unmarked
from .result import Result
from .sandbox import Sandbox

MAX_FILES = 500


@dataclass(frozen=True)
class _Choice:
    assembly: Assembly
    path: Path


class HandIn:
    def __init__(self, assignment: Assignment, folder: Path, files: list[Path]) -> None:
        self.assignment = assignment
        self.versions: dict[str, list[_Choice]] = {name: [] for name in assignment.released}
        self.faults: list[str] = []  # the files that are none of the notebooks, and why
        self.data: dict[Path, Path] = {}
        if len(files) > MAX_FILES:
            self.faults.append(f"it has {len(files)} files, over the limit of {MAX_FILES}")
            return
        room = MAX_BYTES
        for path in files:
            place = path.relative_to(folder)
            is_data = str(place) not in RECEIPTS and not self._recognise(path)
            if is_data and path.stat().st_size <= room:
                self.data[place], room = path, room - path.stat().st_size

    def _recognise(self, path: Path) -> bool:
        """By its content, whatever it is called."""
        try:
            notebook = read_notebook(path)
        except Unreadable as cause:
            if Path(path.name) not in self.assignment.files:
                self.faults.append(f"{path.name} {cause}")
            return False
        if (fit := best_fit(self.assignment.released, notebook, path.stem)) is None:
            what = f"the lesson {notebook.lesson[:40]}" if notebook.lesson else "another notebook"
            self.faults.append(f"{path.name} is {what}")
            return False
        name, assembly = fit
        self.versions[name].append(_Choice(assembly, path))
        return True

    def grade(self, name: str, sandbox: Sandbox, secret: str) -> tuple[Result, Marked]:
        """One of the assignment's notebooks."""
        if not self.versions[name]:
            causes = "; ".join(self.faults[:5]) or "there is no such file"
            # As in nbgrader, a part that was simply left out gets zero.
            left_out = any(self.versions.values()) and not self.faults
            return self._ungraded(name, f"No readable {name}: {causes}.", 0 if left_out else None)

        run = partial(_run, self.assignment, name, sandbox, secret)
        try:
            chosen, notes, doubts = self._choose(name)
            marked = run(chosen, self.data)
            broken = self._broken_tests(name, run) if marked.failed_tests else set()
            result = result_of(marked, self.assignment.marks_in(name), broken)
        except RunnerFailed:
            raise
        except Exception as error:  # no hand-in may stop the others
            return self._ungraded(name, f"The grader failed on {name}: {error!r}.", None)
        result.notes = [*notes, *marked.assembly.repairs, *marked.stops]
        result.doubts += doubts
        return result, marked

    def notebook(self, name: str, result: Result, marked: Marked) -> dict[str, Any]:
        return autograded_notebook(marked, result, self.assignment.released[name].metadata)

    def _broken_tests(self, name: str, run: Callable[..., Marked]) -> set[str]:
        """Those that the instructor's own answers fail. The hand-in has no part in that run."""
        assignment = self.assignment
        if name not in assignment.broken_tests:
            released = assignment.released[name]
            model = assemble(released, assignment.sources.get(name, released))
            assignment.broken_tests[name] = (
                run(model, {}).failed_tests if model.answers_written else set()
            )
        return assignment.broken_tests[name]

    def _choose(self, name: str) -> tuple[Assembly, list[str], list[str]]:
        """Of several versions, the one with the most answers. Then notes and doubts."""
        expected = f"{name}.ipynb"
        *others, best = sorted(
            self.versions[name],
            key=lambda choice: (choice.assembly.answers_written, choice.path.name == expected),
        )
        notes = [] if best.path.name == expected else [f"{best.path.name} was taken as {expected}."]

        def answers(choice: _Choice) -> set[str]:
            cells = choice.assembly.cells
            return {p.cell.source for p in cells if p.cell.is_answer and p.is_written}

        doubts = [
            f"{other.path.name} has other answers than {best.path.name}, which was graded."
            for other in others
            if not answers(other) <= answers(best)
        ]
        return best.assembly, notes, doubts

    def _ungraded(self, name: str, doubt: str, score: float | None) -> tuple[Result, Marked]:
        released = self.assignment.released[name]
        untouched = assemble(released, released)
        result = unmarked(untouched.cells, self.assignment.marks_in(name))
        result.scores = dict.fromkeys(result.scores, score)
        result.blank, result.doubts = [], [doubt]
        return result, Marked(untouched)


def _run(
    assignment: Assignment,
    name: str,
    sandbox: Sandbox,
    secret: str,
    answers: Assembly,
    data: dict[Path, Path],
) -> Marked:
    def test_for(exercise: str) -> Test:
        hidden = hidden_test_for(exercise, secret)
        return Test(hidden.cases, hidden.judge)

    assembly = assignment.with_tests(name, answers)
    pyplot = any("matplotlib" in placed.cell.source for placed in assembly.cells)
    start = partial(sandbox.start, data | assignment.files, pyplot)
    return mark(assembly, start, test_for, lambda name: answer_key()[name].source())
