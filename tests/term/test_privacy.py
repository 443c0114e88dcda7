"""Who else on the machine can read a course. tests/hub tries it with real users."""

import shutil
import stat

import pytest

from ..helpers import autograder


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


def test_a_new_course_is_private(new_course):
    assert mode(new_course) == 0o700


@pytest.mark.parametrize("exists", [False, True])
def test_a_new_term_is_private(course, tmp_path, exists):
    shutil.rmtree(course / "source")  # there is then nothing to release
    if exists:
        (tmp_path / "next").mkdir(0o755)
    printed = autograder("init", tmp_path / "next", "--from", course)
    assert mode(tmp_path / "next") == 0o700 and ("now private" in printed) == exists


@pytest.mark.parametrize(
    ("before", "after"),
    [(0o755, 0o700), (0o775, 0o700), (0o2755, 0o2700), (0o2775, 0o2770), (0o2770, 0o2770)],
    ids=oct,
)
def test_an_open_course_is_closed_to_all_but_a_group_that_it_was_shared_with(course, before, after):
    course.chmod(before)
    printed = autograder("grade", course)
    assert mode(course) == after and ("now private" in printed) == (before != after)
