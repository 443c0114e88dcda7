"""How one saved notebook stands: it is run as the grader runs it, on the public cases."""

import os
import re
import sys
from dataclasses import dataclass, field, replace
from functools import cache, partial
from pathlib import Path
from tempfile import TemporaryDirectory

from ..exercises import causes
from ..exercises.checking import checking_test
from ..exercises.verdict import Finding, Verdict
from ..folders import copy_into, data_files
from ..loader.finding import Lessons, NotInstalled, as_environment, available
from ..running.assembly import Assembly
from ..running.built_cells import exercise_tested, lessons_of, with_metadata
from ..running.declarations import declarations
from ..running.dependence import needed_by
from ..running.grade_ids import title_of
from ..running.notebook_file import Cell, Notebook, Unreadable, read_notebook
from ..running.notebook_run import NotebookRun, run_notebook
from ..running.obstacles import CONFINED
from ..running.recognition import best_fits
from ..running.replies import text_of
from ..running.rules import Rules
from ..running.scoring import score_test
from ..running.supervisor import ENVIRONMENT, fresh_process
from . import work_folder

IMPORTED = re.compile(r"^\s*(?:from +(\w+)[\w. ]* import|import +([\w., ]+))", re.MULTILINE)
ALWAYS_THERE = {"course_utils", "numpy", "matplotlib", "PIL", "IPython", "ipywidgets"}


@dataclass
class Progress:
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


def progress_in(released: dict[str, Notebook], path: Path) -> Progress:
    try:
        notebook = read_notebook(path)
    except Unreadable as cause:
        return Progress(path, notes=[f"The file {cause}."])
    hints = {path.stem: 1}
    lessons = available(path.parent)
    is_from_another_bundle = notebook.lesson in lessons.keys() - released.keys()
    for known in ({} if is_from_another_bundle else released, _as_set(path, notebook)):
        known = {name: with_metadata(each, lessons) for name, each in known.items()}
        if fits := best_fits(known, notebook, hints):
            break
    if not fits:
        return Progress(path, notes=["The file is not one of this course's lessons."])
    lesson, assembly = next(iter(fits.items()))
    try:
        lessons = lessons_of(known[lesson], lessons)
    except NotInstalled as cause:
        return Progress(path, notes=[str(cause)])
    found = Progress(path, lesson)
    ran = _run(assembly, lessons, path, found.notes) if assembly.answers_written else None
    not_asked = assembly.values & assembly.never_had
    for placed in (ran.assembly if ran else assembly).cells:
        cell = placed.cell
        if cell.is_test and title_of(cell.grade_id) not in not_asked:
            points = float(cell.nbgrader.get("points") or 0)
            verdict = Verdict(title_of(cell.grade_id), 0, (Finding(causes.NOT_ATTEMPTED),))
            if ran:
                score = score_test(ran, placed, points, cell.source)
                verdict = score.verdict or replace(verdict, findings=(Finding(score.doubt),))
                verdict = replace(verdict, share=(score.marks or 0) / (points or 1))
                found.notes += [score.doubt] * (score.doubt not in ("", *found.notes))
            found.results.append((verdict, points))
        elif cell.is_answer and cell.nbgrader.get("grade"):
            state = "written" if placed.is_written else "not written yet"
            found.notes.append(f"{cell.grade_id} is {state}; a person marks it.")
    if lacking := ", ".join(sorted(assembly.never_had)):
        found.notes.append(
            f"Your copy lacks the question {lacking}. To get it: holdout fresh {lesson}"
        )
    return found


def _as_set(path: Path, notebook: Notebook) -> dict[str, Notebook]:
    """An instructor's own assignment, of which we have no other copy, without its answers."""

    def unanswered(cell: Cell) -> Cell:
        is_stub = (
            "raise NotImplementedError" in cell.source and not declarations(cell.source).written
        )
        stub = "raise NotImplementedError()" if cell.kind == "code" else "YOUR ANSWER HERE"
        return replace(cell, source=stub) if cell.is_answer and not is_stub else cell

    cells = list(map(unanswered, notebook.cells))
    return (
        {path.stem: replace(notebook, cells=cells)} if any(cell.is_test for cell in cells) else {}
    )


def _run(assembly: Assembly, lessons: Lessons, path: Path, notes: list[str]) -> NotebookRun:
    """With the files beside it that its code names."""
    test_for = cache(lambda lesson, name: checking_test(lessons[lesson], name))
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
        environment |= as_environment(lessons.values())
        start = partial(fresh_process, Path(folder), environment, "course_utils.running.runner")
        ran = run_notebook(assembly, start, test_for, Rules())
    notes += [
        f"It stopped in {placed.label}: {error.splitlines()[0]}"
        for placed, outputs in ran.outputs.items()
        if placed.cell.is_locked
        and not placed.cell.is_test
        and (error := text_of(outputs, "error"))
    ]
    notes += [*ran.assembly.repairs, *ran.stops, *_warnings(assembly, sorted(own))]
    return ran


def _warnings(assembly: Assembly, own: list[Path]) -> list[str]:
    """Of what works here, and may not where the notebook is marked."""
    code = [placed for placed in assembly.cells if placed.cell.kind == "code"]
    written = "\n".join(placed.cell.source for placed in code if placed.is_written)
    given = "\n".join(placed.released.source for placed in code if placed.released)
    files = sorted({place.parts[0] for place in own})
    tests = [placed for placed in code if placed.cell.is_test]
    files_needed = files
    if all(exercise_tested(test.cell) for test in tests):  # marks then rest on the answers alone
        needed = "\n".join(each.cell.source for test in tests for each in needed_by(assembly, test))
        files_needed = [name for name in files if Path(name).stem in needed]
    known = {*sys.stdlib_module_names, *ALWAYS_THERE, *(Path(name).stem for name in files)}
    return [
        *(
            f"It uses {name}. Hand that in too, unless it came with the lesson."
            for name in files_needed
        ),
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
