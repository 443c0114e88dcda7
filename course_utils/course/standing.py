"""How one saved notebook stands: it is run as the grader runs it, on the public cases."""

import os
import re
import sys
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from ..exercises import causes
from ..exercises.cases import catalogue
from ..exercises.judging import judge
from ..exercises.recording import recording
from ..exercises.verdict import Finding, Verdict
from ..folders import copy_into, data_files
from ..running.assembly import Assembly
from ..running.declarations import declarations
from ..running.grade_ids import title_of
from ..running.marking import Marked, mark
from ..running.notebook_file import Cell, Notebook, Unreadable, read_notebook
from ..running.obstacles import CONFINED
from ..running.planning import Test
from ..running.recognition import best_fits
from ..running.replies import text_of
from ..running.rules import Rules
from ..running.scoring import score_test
from ..running.supervisor import ENVIRONMENT, fresh_process
from . import work_folder

IMPORTED = re.compile(r"^\s*(?:from +(\w+)[\w. ]* import|import +([\w., ]+))", re.MULTILINE)
ALWAYS_THERE = {"course_utils", "numpy", "matplotlib", "PIL", "IPython", "ipywidgets"}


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
    hints = {path.stem: 1}
    fits = best_fits(released, notebook, hints) or best_fits(
        _as_set(path, notebook), notebook, hints
    )
    if not fits:
        return Standing(path, notes=["The file is not one of this course's lessons."])
    lesson, assembly = next(iter(fits.items()))
    standing = Standing(path, lesson)
    marked = _run(assembly, path, standing.notes) if assembly.answers_written else None
    for placed in (marked.assembly if marked else assembly).cells:
        cell = placed.cell
        if cell.is_test:
            points = float(cell.nbgrader.get("points") or 0)
            verdict = Verdict(title_of(cell.grade_id), 0, (Finding(causes.NOT_ATTEMPTED),))
            if marked:
                score = score_test(marked, placed, points, cell.source)
                verdict = score.verdict or replace(verdict, findings=(Finding(score.doubt),))
                verdict = replace(verdict, share=(score.marks or 0) / (points or 1))
                standing.notes += [score.doubt] * (score.doubt not in ("", *standing.notes))
            standing.results.append((verdict, points))
        elif cell.is_answer and cell.nbgrader.get("grade"):
            state = "written" if placed.is_written else "not written yet"
            standing.notes.append(f"{cell.grade_id} is {state}; a person marks it.")
    standing.notes += [
        f"Your copy lacks the question {name}. To get it: holdout fresh {lesson}"
        for name in sorted(assembly.never_had)
    ]
    return standing


def _as_set(path: Path, notebook: Notebook) -> dict[str, Notebook]:
    """An instructor's own assignment, of which we have no other copy, without its answers."""

    def unanswered(cell: Cell) -> Cell:
        is_stub = (
            "raise NotImplementedError" in cell.source and not declarations(cell.source).written
        )
        stub = "raise NotImplementedError()" if cell.kind == "code" else "YOUR ANSWER HERE"
        return replace(cell, source=stub) if cell.is_answer and not is_stub else cell

    cells = list(map(unanswered, notebook.cells))
    return {path.stem: Notebook(cells, {})} if any(cell.is_test for cell in cells) else {}


def _run(assembly: Assembly, path: Path, notes: list[str]) -> Marked:
    """With the files beside it that its code names."""
    code = "\n".join(placed.cell.source for placed in assembly.cells if placed.cell.kind == "code")
    modules = {f"{name}{ending}" for name in _imports(code) for ending in ("", ".py")}
    beside = {
        Path(each.name) / place: file
        for each in path.parent.iterdir()
        if each.name in modules or re.search(rf"""['"/ ]{re.escape(each.name)}(?![\w ])""", code)
        if each != path and (each.suffix or each.name in modules or f"{each.name}/" in code)
        for place, file in (data_files(each) if each.is_dir() else {Path(): each}).items()
    }
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        work_folder.add_data(Path(folder))
        own = {place: file for place, file in beside.items() if not (folder / place).exists()}
        copy_into(Path(folder), own)
        environment = os.environ | ENVIRONMENT | {"IPYTHONDIR": folder}
        start = partial(fresh_process, Path(folder), environment, "course_utils.running.runner")
        marked = mark(assembly, start, _public_test, Rules())
    notes += [
        f"It stopped in {placed.label}: {error.splitlines()[0]}"
        for placed, outputs in marked.outputs.items()
        if placed.cell.is_locked
        and not placed.cell.is_test
        and (error := text_of(outputs, "error"))
    ]
    notes += [*marked.assembly.repairs, *marked.stops, *_warnings(assembly, sorted(own))]
    return marked


def _warnings(assembly: Assembly, own: list[Path]) -> list[str]:
    """Of what works here, and may not where the notebook is marked."""
    code = [placed for placed in assembly.cells if placed.cell.kind == "code"]
    written = "\n".join(placed.cell.source for placed in code if placed.is_written)
    given = "\n".join(placed.released.source for placed in code if placed.released)
    files = sorted({place.parts[0] for place in own})
    known = {*sys.stdlib_module_names, *ALWAYS_THERE, *(Path(name).stem for name in files)}
    return [
        *(f"It uses {name}. Hand that in too, unless it came with the lesson." for name in files),
        *(
            f"It imports {name}, which the grader may not have. Do without it, or ask."
            for name in sorted(_imports(written) - _imports(given) - known)
        ),
        *(
            f"It uses {name}, and marking allows no other process and no network."
            for name in sorted({match[0] for match in CONFINED.finditer(written)})
        ),
    ]


def _imports(code: str) -> set[str]:
    names = (name for match in IMPORTED.findall(code) for name in "".join(match).split(","))
    return {re.split(r"\W", name.strip())[0] for name in names} - {""}


def _public_test(name: str) -> Test:
    exercise = catalogue()[name]
    cases = exercise.draw_cases()
    return Test(cases, lambda tried: judge(exercise, tried, cases, recording(name)))
