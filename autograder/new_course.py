"""Makes an nbgrader course of our lessons."""

import json
import re
from pathlib import Path

import nbformat
from nbgrader.converters import GenerateAssignment

from course_utils.folders import files_in

from .building.masters import lessons, source_notebook
from .course import CONFIG_FILE, STEPS_FILE, Course
from .problems import Problem
from .releasing import release
from .settings import OURS, TAKE_OVER
from .term.session import open_term

CONFIG = """\
# Your own nbgrader settings go here. Those that confine students' code are in nbgrader_config.json,
# because after any error in this file nbgrader ignores the whole of it and carries on.
c = get_config()  # noqa: F821

c.CourseDirectory.course_id = {course_id}
"""


def configuration() -> dict[str, object]:
    """nbgrader_config.json."""
    steps = [f"{s.__module__}.{s.__name__}" for s in GenerateAssignment.preprocessors.default()]
    after = next(i for i, step in enumerate(steps, start=1) if step.endswith("ClearSolutions"))
    steps.insert(after, f"{OURS}DropIdleStubs")
    own: dict[str, dict[str, object]] = {
        "GenerateAssignment": {"preprocessors": steps},
        # Should an exporter ever fail to take over, nbgrader still runs no student's code.
        "Autograde": {
            "sanitize_preprocessors": [f"{OURS}GradeConfined"],
            "autograde_preprocessors": [],
        },
    }
    return {name: {**setting, **own.get(name, {})} for name, setting in TAKE_OVER.items()}


def init(folder: Path) -> list[str]:
    """Make a course, or add to one the lessons that it lacks. Returns the lessons added."""
    if not (folder / CONFIG_FILE).exists():
        if folder.exists() and files_in(folder):
            raise Problem(f"{folder} holds other files. Choose a new or empty folder.")
        folder.mkdir(parents=True, exist_ok=True)
        course_id = re.sub(r"[^\w.-]+", "_", folder.resolve().name)
        (folder / STEPS_FILE).write_text(json.dumps(configuration(), indent=2), encoding="utf-8")
        text = CONFIG.format(course_id=json.dumps(course_id))
        (folder / CONFIG_FILE).write_text(text, encoding="utf-8")
    course = Course.at(folder)
    with course.locked():
        if not course.database.exists():
            course.make_secret()
        added = [name for name in lessons() if not course.folder("source", name).exists()]
        for name in added:
            course.folder("source", name).mkdir(parents=True)
            nbformat.write(source_notebook(name), course.folder("source", name) / f"{name}.ipynb")
        for name in lessons():
            if not course.folder("release", name).exists():
                release(course, name, rehearse=name not in added)  # ours are known to work
        with open_term(course):  # which sets up our tables
            pass
    return added
