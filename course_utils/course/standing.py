"""How one saved notebook stands: it is run as the grader runs it, on the public cases."""

import os
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from ..exercises import causes
from ..exercises.cases import catalogue
from ..exercises.judging import judge
from ..exercises.recording import recording
from ..exercises.verdict import Finding, Verdict
from ..running.assembly import Assembly
from ..running.built_cells import exercise_tested
from ..running.marking import mark
from ..running.notebook_file import Notebook, Unreadable, read_notebook
from ..running.planning import Test
from ..running.recognition import best_fit
from ..running.supervisor import ENVIRONMENT, fresh_process
from . import work_folder


@dataclass
class Standing:
    """How one saved notebook stands."""

    path: Path
    lesson: str = ""  # empty if it could not be read as one
    results: list[tuple[Verdict, float]] = field(default_factory=list)  # each with its full marks
    notes: list[str] = field(default_factory=list)

    @property
    def marks(self) -> float:
        return sum(verdict.share * points for verdict, points in self.results)

    @property
    def started(self) -> bool:
        return any(verdict.attempted for verdict, _ in self.results)

    @property
    def unfinished(self) -> list[Verdict]:
        return [verdict for verdict, _ in self.results if not verdict.passed]


def standing_of(released: dict[str, Notebook], path: Path) -> Standing:
    try:
        notebook = read_notebook(path)
    except Unreadable as cause:
        return Standing(path, notes=[f"The file {cause}."])
    if (fit := best_fit(released, notebook, path.stem)) is None:
        return Standing(path, notes=["The file is not one of this course's lessons."])
    lesson, assembly = fit
    verdicts, notes = _run(assembly) if assembly.answers_written else ({}, [])
    standing = Standing(path, lesson, notes=notes)
    for placed in assembly.cells:
        if name := exercise_tested(placed.cell):
            unwritten = Verdict(name, 0, (Finding(causes.NOT_ATTEMPTED),))
            standing.results.append((verdicts.get(name, unwritten), placed.cell.nbgrader["points"]))
        elif placed.cell.is_answer and placed.cell.nbgrader.get("grade"):
            state = "written" if placed.is_written else "not written yet"
            standing.notes.append(f"{placed.cell.grade_id} is {state}; a person marks it.")
    return standing


def _run(assembly: Assembly) -> tuple[dict[str, Verdict], list[str]]:
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        work_folder.add_data(Path(folder))
        environment = os.environ | ENVIRONMENT | {"IPYTHONDIR": folder}
        start = partial(fresh_process, Path(folder), environment, "course_utils.running.runner")
        marked = mark(assembly, start, _public_test)
    return marked.verdicts, [*marked.assembly.repairs, *marked.stops]


def _public_test(name: str) -> Test:
    exercise = catalogue()[name]
    cases = exercise.draw_cases()
    return Test(cases, lambda tried: judge(exercise, tried, cases, recording(name)))
