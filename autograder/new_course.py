"""Makes an nbgrader course of our lessons."""

import json
import re
from pathlib import Path

import nbformat

from course_utils.folders import files_in

from .building.masters import lessons, source_notebook
from .course import CONFIG_FILE, STEPS_FILE, Course
from .nbgrader_steps import configuration
from .problems import Problem
from .releasing import (
    release,
)

CONFIG = """\
# Your own nbgrader settings go here. Those that confine students' code are in nbgrader_config.json,
# because after any error in this file nbgrader ignores the whole of it and carries on.
c = get_config()  # noqa: F821

c.CourseDirectory.course_id = {course_id}
"""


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
        course.secret()
        added = [name for name in lessons() if not course.folder("source", name).exists()]
        for name in added:
            course.folder("source", name).mkdir(parents=True)
            nbformat.write(source_notebook(name), course.folder("source", name) / f"{name}.ipynb")
        for name in lessons():
            if not course.folder("release", name).exists():
                release(course, name, rehearse=name not in added)  # ours are known to work
    return added
