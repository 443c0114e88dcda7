"""Our steps in nbgrader's own commands.

Every course's nbgrader_config.json names them by this module, so they must stay importable here.
"""

import io
from contextlib import redirect_stdout
from fnmatch import filter as matching
from functools import partial
from pathlib import Path
from typing import Any

import nbformat
from nbconvert.exporters import NotebookExporter
from nbgrader.converters import Autograde, GenerateAssignment, NbGraderException
from nbgrader.preprocessors import NbGraderPreprocessor

from .basics.problems import Problem
from .building.release_steps import DropIdleStubs
from .commands.give_back import give_feedback
from .commands.grading import grade_course
from .course.folder import Course
from .releasing import releases
from .term.grading import Options

__all__ = ["DropIdleStubs", "GradeConfined", "HideTests", "TakeOver"]


class TakeOver(NotebookExporter):
    """Makes Generate, Autograde and Generate Feedback run our commands, and nothing of nbgrader's.

    nbgrader deletes a folder before it tries to make it anew. An exporter is the only thing of ours
    that it builds before that, and if this one cannot be imported, it stops with nothing deleted.
    """

    def __init__(self, parent: Any, **options: Any) -> None:
        super().__init__(parent=parent, **options)
        _take_over(parent)


class HideTests(NbGraderPreprocessor):  # type: ignore[misc]
    """The same for Generate Feedback, in a course that has not been opened since format 1."""

    def __init__(self, parent: Any, **options: Any) -> None:
        super().__init__(parent=parent, **options)
        _take_over(parent.parent)


class GradeConfined(NbGraderPreprocessor):  # type: ignore[misc]
    """And for Autograde."""

    def preprocess(self, nb: Any, resources: Any) -> tuple[Any, Any]:
        course, where = Course(Path.cwd(), self.config), resources["nbgrader"]
        options = Options(cores=1, force=True, students=where["student"])
        grade_course(course, [where["assignment"]], options)
        folder = course.folder("autograded", where["assignment"], where["student"])
        return nbformat.read(folder / f"{where['notebook']}.ipynb", 4), resources


def _take_over(converter: Any) -> None:
    course = Course.for_nbgrader(Path(converter.coursedir.root), converter.config)
    converter.convert_notebooks = partial(_run_ours, converter, course)


def _run_ours(converter: Any, course: Course) -> None:
    directory, said = converter.coursedir, io.StringIO()
    try:
        with redirect_stdout(said), course.locked():
            names = matching(releases.sources(course), directory.assignment_id) or [
                directory.assignment_id
            ]
            if isinstance(converter, GenerateAssignment):
                releases.release_edits(course, names)
            elif isinstance(converter, Autograde):
                grade_course(
                    course, names, Options(1, force=converter.force, students=directory.student_id)
                )
            else:
                give_feedback(course, names, directory.student_id)
    except Problem as problem:
        converter.log.error(problem.message)
        raise NbGraderException(problem.message) from None
    finally:
        converter.log.info(said.getvalue())
