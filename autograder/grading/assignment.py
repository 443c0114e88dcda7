"""An assignment as it is graded: its released notebooks, with the current tests put back in."""

import re
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from course_utils.folders import data_files
from course_utils.loader.finding import Lessons, NotInstalled, is_instructors
from course_utils.loader.lesson import Lesson
from course_utils.running.assembly import Assembly, Placed
from course_utils.running.built_cells import lessons_of, with_metadata
from course_utils.running.notebook_file import Cell, Notebook, Unreadable, read_notebook
from course_utils.running.rules import Rules

from ..basics.files import fingerprint
from ..basics.problems import Problem
from ..building.stamps import NO_MARK_RESTS_ON, written_in
from ..course import settings
from ..course.folder import Course
from ..store.gradebook import Gradebook
from ..store.names import cell_of, notebook_of

# Not .py or .md: nbgrader releases whatever lies beside a notebook, an instructor's notes included.
DATA_KINDS = ".csv", ".tsv", ".npy", ".npz", ".png", ".jpg", ".jpeg", ".gif"


@dataclass(frozen=True)
class Assignment:
    name: str
    released: dict[str, Notebook]
    full_marks: dict[str, float]  # by key, in the order of release
    tests: dict[str, str]  # each locked cell's text, with its hidden part
    files: dict[Path, Path]  # the instructor's data files, by their place beside the notebooks
    sources: dict[str, Notebook]  # with the instructor's own answers
    rules: Rules
    students_files: list[str]  # places at which the student's file counts, and not the instructor's
    ignored: list[str]  # patterns of the files that are no part of a hand-in
    lessons: Lessons  # those whose exercises it has
    broken_tests: dict[str, set[str]] = field(default_factory=dict)  # by notebook, once found

    @staticmethod
    def load(course: Course, gradebook: Gradebook, name: str) -> "Assignment":
        released, with_answers, known = {}, {}, course.lessons()
        lessons: dict[str, Lesson] = {}
        again = f"Run `{course.command('release', '--assignment', name)}`."
        for notebook in gradebook.notebooks(name):
            path = course.folder("release", name) / f"{notebook}.ipynb"
            try:
                released[notebook] = with_metadata(read_notebook(path), known)
                lessons |= lessons_of(released[notebook], known)
            except NotInstalled as error:
                missing = course.home / "lessons" / error.args[0]
                raise Problem(f"{name} needs {missing}, which is missing. Restore it.") from error
            except (OSError, Unreadable) as error:
                raise Problem(f"Cannot read {path}. {again}") from error
            with suppress(OSError, Unreadable):
                with_answers[notebook] = read_notebook(course.folder("source", name) / path.name)
        cells = {f"{n}/{cell.grade_id}": cell for n, nb in released.items() for cell in nb.cells}
        full_marks, sources = gradebook.full_marks(name), gradebook.sources(name)
        if not full_marks.keys() <= cells.keys():
            raise Problem(f"{name}'s release and gradebook disagree. {again}")
        tests = {key: sources[key] for key in cells if cells[key].is_locked and key in sources}
        ignored = settings.ignored(course)
        files = data_files(course.folder("source", name))
        files = {at: path for at, path in files.items() if not settings.is_among(at, ignored)}
        if any(
            notebook.lesson for notebook in released.values()
        ):  # else nbgrader released them all
            code = (text for key, text in tests.items() if cells[key].kind == "code")
            files = _files_needed(files, "\n".join(code))
        return Assignment(
            name,
            released,
            {key: full_marks[key] for key in cells if key in full_marks},
            tests,
            files,
            with_answers,
            settings.rules(course),
            settings.students_files(course, name),
            ignored,
            lessons,
        )

    def marks_in(self, notebook: str) -> dict[str, float]:
        """By grade_id."""
        return {
            cell_of(key): v for key, v in self.full_marks.items() if notebook_of(key) == notebook
        }

    def require_python(self) -> None:
        for name, notebook in self.released.items():
            language = notebook.metadata.get("kernelspec", {}).get("language") or "python"
            if language.lower() != "python":
                raise Problem(f"{self.name}/{name} is in {language}, and only Python is graded.")

    def with_tests(self, notebook: str, assembly: Assembly) -> Assembly:
        current = self._current[notebook]
        return replace(assembly, cells=[current.get(each.cell, each) for each in assembly.cells])

    @cached_property
    def _current(self) -> dict[str, dict[Cell, Placed]]:
        """By notebook, what takes the place of each locked cell."""
        found: dict[str, dict[Cell, Placed]] = {name: {} for name in self.released}
        for name, notebook in self.released.items():
            for cell in notebook.cells:
                if (source := self.tests.get(f"{name}/{cell.grade_id}")) is not None:
                    current = replace(cell, source=source)
                    found[name][cell] = Placed(current, current)
        return found

    def fingerprint(self, secret: str) -> str:
        """Changes with anything in the course that could change a mark, and not with prose."""
        cells = [
            (name, cell.grade_id, float(cell.nbgrader.get("points") or 0), cell.is_skipped)
            + (cell.source,) * (cell.kind == "code")
            for name, notebook in [*self.released.items(), *self.sources.items()]
            for cell in notebook.cells
            if cell.grade_id or (cell.kind == "code" and cell.source.strip())
        ]
        code = [text for key, text in self.tests.items() if key in self.full_marks]
        files = [(place.as_posix(), fingerprint(path)) for place, path in self.files.items()]
        chosen = self.rules.seconds, self.rules.ignored_stderr, self.rules.heard_lines
        own = [
            written_in(each, *NO_MARK_RESTS_ON)
            for each in filter(is_instructors, self.lessons.values())
        ]
        return fingerprint(
            [secret, cells, code, files, chosen, self.students_files, self.ignored, *own]
        )


def _files_needed(files: dict[Path, Path], code: str) -> dict[Path, Path]:
    """Students' code can read these, so what a bundle withholds stays out unless code names it."""
    named = set(re.findall(r"[\w-]+", code))
    return {
        place: path
        for place, path in files.items()
        if path.suffix.lower() in DATA_KINDS or Path(place.parts[0]).stem in named
    }
