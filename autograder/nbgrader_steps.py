"""Our steps in nbgrader's own commands.

Every course's nbgrader_config.json names them by this module, so they must stay importable here.
"""

import atexit
from functools import cache
from pathlib import Path
from typing import Any

import nbformat
from nbgrader.converters import GenerateAssignment, GenerateFeedback
from nbgrader.preprocessors import ClearHiddenTests, NbGraderPreprocessor

from course_utils.folders import files_in

from .building.release_steps import DropIdleStubs
from .course import Course
from .gradebook import Entry, Gradebook
from .grading.assignment import Assignment
from .grading.hand_in import HandIn
from .grading.sandbox import Sandbox
from .grading.self_test import require_confinement

__all__ = ["DropIdleStubs", "GradeConfined", "HideTests", "configuration"]


def configuration() -> dict[str, Any]:
    """nbgrader_config.json: where our steps join nbgrader's or replace them."""

    def theirs(converter: Any) -> list[str]:
        return [f"{step.__module__}.{step.__name__}" for step in converter.preprocessors.default()]

    releasing = theirs(GenerateAssignment)
    after = next(i for i, step in enumerate(releasing, start=1) if step.endswith("ClearSolutions"))
    releasing.insert(after, f"{__name__}.DropIdleStubs")
    return {
        "Autograde": {
            "sanitize_preprocessors": [f"{__name__}.GradeConfined"],
            "autograde_preprocessors": [],
        },
        "GenerateAssignment": {"preprocessors": releasing},
        "GenerateFeedback": {"preprocessors": [f"{__name__}.HideTests", *theirs(GenerateFeedback)]},
    }


class GradeConfined(NbGraderPreprocessor):  # type: ignore[misc]
    """Gives `nbgrader autograde` and Formgrader's button the same repairs and confinement.

    If it cannot be imported, or the self-test fails, nbgrader stops and runs no student's code.
    """

    def preprocess(self, nb: Any, resources: Any) -> tuple[Any, Any]:
        course = Course(Path.cwd(), dict(self.config.CourseDirectory))
        name, student, notebook = (
            resources["nbgrader"][key] for key in ("assignment", "student", "notebook")
        )
        folder = course.folder("submitted", name, student)
        with course.locked(), Gradebook(course.database) as gradebook:
            hand_in = HandIn(Assignment.load(course, gradebook, name), folder, files_in(folder))
            result, marked = hand_in.grade(notebook, _sandbox(course.root), course.secret())
            with gradebook.transaction():
                entry = Entry(gradebook, name, student)
                entry.set_auto_scores(notebook, result.scores, result.blank, result.digests())
        for doubt in result.doubts:
            self.log.warning("%a needs a person: %a", student, doubt)
        return nbformat.from_dict(hand_in.notebook(notebook, result, marked)), resources


class HideTests(ClearHiddenTests):  # type: ignore[misc]
    """For `nbgrader generate_feedback`. A failed test's traceback would quote the test."""

    def preprocess_cell(self, cell: Any, resources: Any, index: int) -> tuple[Any, Any]:
        if self.begin_test_delimeter in cell.source:
            for output in cell.get("outputs", []):
                if output.output_type == "error":
                    output.traceback = [output.ename]
        return super().preprocess_cell(cell, resources, index)


@cache
def _sandbox(root: Path) -> Sandbox:
    sandbox = Sandbox([root])
    atexit.register(sandbox.__exit__)
    require_confinement(sandbox)
    return sandbox
