"""Who else on the machine can read a course. tests/hub tries it with real users."""

import stat

import pytest

from autograder.basics.problems import Problem
from autograder.course.folder import Course
from autograder.hub.setting_up import set_up

from ..helpers import autograder, hand_in, worked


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


def test_marks_written_outside_the_course_are_closed_to_other_users(course, tmp_path):
    hand_in(course, "a", worked())
    autograder("grade", course)
    for command, name in (("export", "marks.csv"), ("report", "report.html")):
        autograder(command, course, "-o", tmp_path / name)
        assert not (tmp_path / name).stat().st_mode & stat.S_IRWXO


def test_a_hub_is_not_set_up_among_other_files(course, tmp_path):
    (tmp_path / "srv/exchange/theirs").mkdir(parents=True)
    with pytest.raises(Problem, match="exchange is not of a hub that Holdout made"):
        set_up(tmp_path / "srv", Course.at(course), "students")
    assert [path.name for path in (tmp_path / "srv").iterdir()] == ["exchange"]
