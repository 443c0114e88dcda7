import shutil

import pytest

from ..helpers import autograder
from .courses import small_course


@pytest.fixture(scope="session")
def built(new_course, tmp_path_factory):
    """A course with the lesson `clipping`, and its site. No test may change either."""
    folder = tmp_path_factory.mktemp("sites")
    course = small_course(new_course, folder / "course")
    autograder("site", course, "-o", folder / "the cöurse", "--jobs", 1)
    return course, folder / "the cöurse"


@pytest.fixture
def copies(built, tmp_path):
    return [shutil.copytree(each, tmp_path / each.name) for each in built]
