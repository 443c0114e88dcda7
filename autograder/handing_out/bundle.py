"""The zip that students get: the released lessons, and all that it takes to run them."""

import json
import re
from importlib.metadata import metadata

from course_utils.folders import files_in
from course_utils.resources import HOME

from ..course import Course
from ..files import zipped
from ..grading.assignment import DATA_KINDS
from ..problems import Problem
from .packing import course_files, requirements

STUDENTS_NEED = """
    click contourpy ipykernel ipython ipywidgets jupyterlab matplotlib numpy pillow psutil traitlets
"""
SECRET_REGION = re.compile(rb"BEGIN (SOLUTION|HIDDEN TESTS|MARK SCHEME)")

README = """\
# Holdout

You need Python 3.11 or newer. Unpack this folder, open a terminal in it, and run:

    python3 start.py

On Windows, type `py start.py`. The first start takes a minute or two. JupyterLab then opens on your
own copies of the lessons, in the folder `holdout-work` in your home folder. A later bundle adds its
lessons to the same folder, and never touches your work.

Before you hand in, save your notebook and run:

    python3 start.py check

It runs your notebooks as the grader will, and names the file to hand in.
"""
PYPROJECT = """\
[build-system]
requires = ["hatchling>=1.27"]
build-backend = "hatchling.build"

[project]
name = "holdout-lessons"
version = "{version}"
requires-python = "{python}"
dependencies = {dependencies}
scripts = {{ holdout = "course_utils.cli:main" }}

[tool.hatch.build.targets.wheel]
only-include = ["course_utils", "data", "notebooks"]
sources = {{ data = "course_utils/data", notebooks = "course_utils/notebooks" }}
dev-mode-dirs = ["."]
"""


def make_bundle(course: Course, names: list[str]) -> tuple[bytes, list[str]]:
    """The zip, and the released files that were left out."""
    ours = metadata("holdout")
    pyproject = PYPROJECT.format(
        version=ours["Version"],
        python=ours["Requires-Python"],
        dependencies=json.dumps(requirements(STUDENTS_NEED.split())),
    )
    files = course_files() | {"start.py": (HOME / "start.py").read_bytes()}
    files |= {"README.md": README.encode(), "pyproject.toml": pyproject.encode()}
    left_out = []
    for name in names:
        folder = course.folder("release", name)
        for file in files_in(folder):
            place, content = f"notebooks/{file.relative_to(folder).as_posix()}", file.read_bytes()
            is_lesson = file.suffix == ".ipynb" and file.parent == folder
            if not is_lesson and file.suffix.lower() not in DATA_KINDS:
                left_out.append(str(file))
            elif is_lesson and SECRET_REGION.search(content):
                raise Problem(f"{file} still holds an answer or a hidden test. Release it again.")
            elif files.setdefault(place, content) != content:
                raise Problem(f"Two of these lessons have different files called {file.name}.")
    return zipped({f"holdout/{name}": content for name, content in files.items()}), left_out
