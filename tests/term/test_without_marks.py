"""A lesson that carries no marks may be handed in all the same. That must change nothing."""

import shutil

import pytest

from autograder.course.folder import Course
from autograder.demo.made_up_class import make_class

from ..helpers import as_bytes, autograder, hand_in, read_csv, released
from .downloads import DOWNLOADS, FULL, TWO_OFF, WORKSHEETS
from .steps import fill, take_in

REFRESHER = as_bytes(released("refresher"))


def everything(course):
    """The exported marks, once all else that an instructor asks for has worked."""
    autograder("feedback", course)
    autograder("report", course)
    assert "refresher" not in (course / "report.html").read_text(encoding="utf-8")
    autograder("export", course, "-o", course / "marks.csv")
    columns = "student", "assignment", "status", "total", "out of"
    return [[row[name] for name in columns] for row in read_csv(course / "marks.csv")]


@pytest.mark.parametrize("platform", DOWNLOADS)
def test_beside_another_lesson_in_a_download(course, tmp_path, platform):
    files, without = DOWNLOADS[platform], shutil.copytree(course, tmp_path / "without")
    beside = {
        name.replace("03_l2", "refresher"): REFRESHER
        for name, content in files.items()
        if content in (FULL, TWO_OFF) and "03_l2" in name
    }
    take_in(without, files)
    take_in(course, files | beside)
    assert everything(course) == everything(without)


def test_in_submitted_under_its_own_name_and_under_another_lessons(course):
    hand_in(course, "ann", FULL)
    hand_in(course, "ann", REFRESHER, name="refresher.ipynb")
    hand_in(course, "ann", REFRESHER[:99], "refresher")
    assert "pending" not in autograder("grade", course)
    assert everything(course) == [["ann", "03_l2", "marked", "15", "15"]]


def test_it_is_no_rival_for_a_worksheets_column(course):
    take_in(course, {"jane_4101_5_refresher.ipynb": REFRESHER})
    take_in(course, {"jane_4101_10_x.ipynb": TWO_OFF, "zoë_4102_11_x.ipynb": FULL})
    sheet = WORKSHEETS["canvas"].replace("L2 lab", "Week 3")
    _, filled = fill(course, sheet.format("", ""), "--column", "Week 3")
    assert filled == sheet.format(19.07, 22)


def test_a_made_up_class_can_hand_it_in(course):
    make_class(Course.at(course), ["refresher", "03_l2"], 2)
    autograder("grade", course)
    assert [row[1:3] for row in everything(course)] == [["03_l2", "marked"]] * 2
