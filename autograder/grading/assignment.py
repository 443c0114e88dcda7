"""An assignment as it is graded: its released notebooks, with the current tests put back in."""

import re
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path

from course_utils.folders import data_files, files_in
from course_utils.resources import DATA, PACKAGE
from course_utils.running.assembly import Assembly, Placed
from course_utils.running.notebook_file import Notebook, Unreadable, read_notebook

from ..course import Course
from ..files import fingerprint
from ..gradebook import Gradebook, Key
from ..problems import Problem

# Not .py or .md: nbgrader releases whatever lies beside a notebook, an instructor's notes included.
DATA_KINDS = ".csv", ".tsv", ".npy", ".npz", ".png", ".jpg", ".jpeg", ".gif"


@dataclass(frozen=True)
class Assignment:
    name: str
    released: dict[str, Notebook]
    full_marks: dict[Key, float]
    tests: dict[Key, str]  # each locked cell's text, with its hidden part
    files: dict[Path, Path]  # the instructor's data files, by their place beside the notebooks
    sources: dict[str, Notebook]  # with the instructor's own answers
    broken_tests: dict[str, set[str]] = field(default_factory=dict)  # by notebook, once found

    @staticmethod
    def load(course: Course, gradebook: Gradebook, name: str) -> "Assignment":
        released, with_answers = {}, {}
        for notebook in gradebook.notebooks(name):
            path = course.folder("release", name) / f"{notebook}.ipynb"
            try:
                released[notebook] = read_notebook(path)
            except (OSError, Unreadable) as error:
                raise Problem(f"Cannot read {path}. Run `autograder release` again.") from error
            with suppress(OSError, Unreadable):
                with_answers[notebook] = read_notebook(course.folder("source", name) / path.name)
        places = [(n, cell.grade_id) for n, notebook in released.items() for cell in notebook.cells]
        full_marks, sources = gradebook.full_marks(name), gradebook.sources(name)
        if not full_marks.keys() <= set(places):
            raise Problem(f"{name}'s release and gradebook disagree. Run `autograder release`.")
        locked = [(n, c.grade_id) for n, nb in released.items() for c in nb.cells if c.is_locked]
        tests = {key: sources[key] for key in locked if key in sources}
        return Assignment(
            name,
            released,
            {key: full_marks[key] for key in places if key in full_marks},
            tests,
            _files_needed(course.folder("source", name), released, tests),
            with_answers,
        )

    def marks_in(self, notebook: str) -> dict[str, float]:
        return {cell: marks for (name, cell), marks in self.full_marks.items() if name == notebook}

    def with_tests(self, notebook: str, assembly: Assembly) -> Assembly:
        def current(placed: Placed) -> Placed:
            source = self.tests.get((notebook, placed.cell.grade_id))
            if source is None:
                return placed
            cell = replace(placed.cell, source=source)
            return Placed(cell, cell)

        return replace(assembly, cells=list(map(current, assembly.cells)))

    def fingerprint(self, secret: str) -> str:
        """Changes when anything does that could change a mark, the grader itself included."""
        notebooks = [*self.released.values(), *self.sources.values()]
        cells = [vars(cell) for notebook in notebooks for cell in notebook.cells]
        texts = repr([secret, cells, self.full_marks, self.tests, _grader_fingerprint()])
        return fingerprint(list(self.files.values()), texts)


def _files_needed(
    source: Path, released: dict[str, Notebook], tests: dict[Key, str]
) -> dict[Path, Path]:
    """Students' code can read these, so what a bundle withholds stays out unless code names it."""
    files = data_files(source)
    if not any(notebook.lesson for notebook in released.values()):  # nbgrader has released them all
        return files
    code = "\n".join(
        tests.get((name, cell.grade_id), "")
        for name, notebook in released.items()
        for cell in notebook.cells
        if cell.kind == "code"
    )
    named = set(re.findall(r"[\w-]+", code))
    return {
        place: path
        for place, path in files.items()
        if path.suffix.lower() in DATA_KINDS or Path(place.parts[0]).stem in named
    }


@cache
def _grader_fingerprint() -> str:
    folders = Path(__file__).parent.parent, PACKAGE, DATA
    return fingerprint([path for folder in folders for path in files_in(folder)])
