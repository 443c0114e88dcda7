"""What the site is made from: released notebooks, each with its lesson."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from course_utils.folders import data_files, files_in
from course_utils.loader.finding import Lessons, installed
from course_utils.loader.lesson import Lesson
from course_utils.resources import NOTEBOOKS
from course_utils.running.notebook_file import Cell

from ..answers import Answers, answer_key
from ..basics.problems import Problem
from ..building import stamps
from ..building.authors import running
from ..building.leaks import SECRET_REGION, answers_in
from ..course.folder import SECRET_FILE, Course
from ..releasing.own_lessons import read_source
from ..releasing.releases import is_edited

VISITOR = "a guest"  # the value of `student`. No key is ever worked out for it.


@dataclass(frozen=True)
class Source:
    lesson: Lesson
    lessons: Lessons  # all that its notebook can reach
    path: Path  # of the released notebook
    cells: list[Cell]
    files: dict[Path, Path]  # that go beside it
    secret: str = ""  # the course's, to be kept out

    @property
    def name(self) -> str:
        return self.lesson.name

    def lessons_needed(self) -> list[Lesson]:
        """Its own, and those whose public folder its notebook or its own folder imports."""
        code = [cell.source for cell in self.cells if cell.kind == "code"]
        files = (path for path in files_in(self.lesson.public) if path.suffix == ".py")
        code += (path.read_text(encoding="utf-8-sig", errors="replace") for path in files)
        named = set(re.findall(r"\bcourse_utils(?:\.| import )(\w+)", "\n".join(code)))
        return [
            each
            for each in self.lessons.values()
            if each == self.lesson or each.short_name in named
        ]

    def answers(self) -> dict[str, Answers]:
        with running(self.lesson, (self.lesson.private / "answers.py", 1)):
            return answer_key(self.lesson)

    def worked(self) -> dict[str, Answers]:
        """The answers that are run. Where code is given to mend, or the answer differs by student,
        its results would tell too much, so the exercise stays as students get it."""
        answers = self.answers().items()
        return {name: each for name, each in answers if not (each.starter or each.personal)}

    def require_no_leak(self, text: str, place: str) -> None:
        self.answers()
        if self.secret and self.secret in text:
            found = "the course's secret"
        elif SECRET_REGION.search(text) or any(answers_in(self.lesson, self.path, text)):
            found = "an answer"
        else:
            return
        raise Problem(f"{self.name}: {place} holds {found}, so it cannot go on the site.")


def holdouts_sources(chosen: Sequence[str]) -> list[Source]:
    for name in set(chosen) - installed().keys():
        raise Problem(
            f"Holdout has no lesson {name!r}. There are: {', '.join(installed())}. "
            "For one of your own, name its course: `autograder site COURSE`."
        )
    notebooks = {name: NOTEBOOKS / f"{name}.ipynb" for name in installed()}
    return [
        Source(installed()[name], installed(), path, _cells(path), {})
        for name, path in _chosen(notebooks, chosen).items()
    ]


def sources_of(course: Course, chosen: Sequence[str]) -> list[Source]:
    """Its lessons as they were last released. Other assignments, which may be exams, stay out."""
    lessons = course.lessons()
    secret = course.secret() if (course.root / SECRET_FILE).exists() else ""
    notebooks = {
        name: course.folder("release", name) / f"{name}.ipynb"
        for name in lessons
        if course.source_notebook(name).is_file()
    }
    return [
        Source(lessons[name], lessons, path, _cells(path), data_files(path.parent), secret)
        for name, path in _chosen(notebooks, chosen).items()
    ]


def has_unreleased_edits(course: Course, source: Source) -> bool:
    notebook = read_source(course.source_notebook(source.name))
    if notebook and source.name in course.own_lessons():
        is_built = notebook.built.get(stamps.MADE_FROM) == stamps.written_in(source.lesson)
        if not is_built and stamps.is_as_built(notebook, source.lesson):
            return True
    return is_edited(course, source.name)


def _chosen(notebooks: dict[str, Path], chosen: Sequence[str]) -> dict[str, Path]:
    released = {name: path for name, path in notebooks.items() if path.is_file()}
    if not released:
        raise Problem("No lesson has been released. `autograder release` does that.")
    for name in set(chosen) - released.keys():
        raise Problem(f"There is no released lesson {name!r}. There are: {', '.join(released)}.")
    return {name: path for name, path in released.items() if name in chosen or not chosen}


def _cells(path: Path) -> list[Cell]:
    notebook = read_source(path)
    return notebook.cells if notebook else []
