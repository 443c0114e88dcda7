"""Who else on the machine can read a course. tests/hub tries it with real users."""

import stat

import pytest

from ..helpers import autograder


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


def test_a_new_course_is_private(new_course):
    assert mode(new_course) == 0o700


@pytest.mark.parametrize(
    ("before", "after"),
    [(0o775, 0o700), (0o2755, 0o2700), (0o2775, 0o2770), (0o2770, 0o2770), (0o1777, 0o1777)],
    ids=oct,
)
def test_an_open_course_is_closed_to_all_but_a_group_that_it_was_shared_with(course, before, after):
    course.chmod(before)
    printed = autograder("grade", course)
    assert mode(course) == after and ("now private" in printed) == (before != after)
