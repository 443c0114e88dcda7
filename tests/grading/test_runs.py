"""Running the grader again, twice at once, and killing it."""

import sqlite3
import subprocess
import sys
import time
from contextlib import closing

import nbformat
import psutil

from course_utils.folders import files_in

from ..editing import add_to_test, demand_an_attribute, edit_source
from ..helpers import (
    L2_MARKS,
    WRONG,
    autograder,
    cell,
    exported,
    gradebook,
    hand_in,
    result,
    scores,
    worked,
)


def test_only_what_has_changed_is_graded_again_and_manual_marks_survive(course):
    hand_in(course, "a", worked())
    hand_in(course, "b", worked(l2_penalty=WRONG))
    before = {path: path.read_bytes() for path in files_in(course / "submitted")}
    assert "Graded 2 " in autograder("grade", course)
    assert "Graded 0 " in autograder("grade", course)
    assert before == {path: path.read_bytes() for path in files_in(course / "submitted")}
    with gradebook(course) as book:
        grade = book.find_grade("test_l2_penalty", "03_l2", "03_l2", "b")
        grade.manual_score = 1.5
        book.find_comment("l2_penalty", "03_l2", "03_l2", "b").manual_comment = "Close."
        book.db.commit()

    hand_in(course, "b", worked(l2_penalty=WRONG, l1_penalty=WRONG))
    assert exported(course)["b"]["status"] == "pending"
    printed = autograder("grade", course)
    assert "Graded 1 " in printed and "marked by hand" not in printed

    def harder(notebook):
        demand_an_attribute(notebook, "l2_gradient")
        cell(notebook, "test_soft_threshold").metadata.nbgrader.points = 5

    edit_source(course, harder)
    assert "The tests have changed since" in autograder(
        "export", course, "-o", course / "marks.csv"
    )
    autograder("release", course)
    assert exported(course)["a"]["status"] == "pending"
    assert "Graded 2 " in autograder("grade", course)
    assert scores(course)["a"] == L2_MARKS | {"l2_gradient": 0, "soft_threshold": 5}
    assert "Graded 2 " in autograder("grade", course, "--force")
    assert exported(course)["b"]["l2_penalty"] == "1.5"
    with gradebook(course) as book:
        assert book.find_comment("l2_penalty", "03_l2", "03_l2", "b").comment == "Close."


def test_a_test_that_fails_on_the_instructors_own_answer_costs_nobody_a_mark(course):
    edit_source(course, lambda notebook: add_to_test(notebook, "l2_penalty", "l2_penalti()"))
    hand_in(course, "a", worked())
    assert "test_l2_penalty fails in the instructor's source" in autograder("grade", course)
    assert scores(course)["a"] == L2_MARKS | {"l2_penalty": None}


def test_a_right_answer_loses_nothing_to_a_chain_of_blank_ones(course):
    lesson, blank = "05_augmentation_early_stopping", "    raise NotImplementedError()"
    hand_in(course, "a", worked(lesson, shift_images=blank, augment=blank), lesson)
    autograder("grade", course)
    marks = scores(course, lesson)["a"]
    assert (marks["shift_images"], marks["augment"], marks["split_and_augment"]) == (0, 0, 2)


def test_a_private_file_beside_a_lesson_is_out_of_reach_unless_a_test_names_it(course):
    for name in ("solutions.py", "helper.py", "table.csv"):
        (course / "source/03_l2" / name).write_text("x = 1", encoding="utf-8")
    edit_source(course, lambda notebook: add_to_test(notebook, "l1_penalty", "import helper"))
    listing = "    import glob\n    raise Exception(sorted(glob.glob('*.*')))"
    hand_in(course, "a", worked(l2_penalty=listing))
    autograder("grade", course)
    assert scores(course)["a"] == L2_MARKS | {"l2_penalty": 0}
    assert "['helper.py', 'table.csv']" in result(course, "a").items["test_l2_penalty"].report

    (course / "source/03_l2/03_l2.ipynb").unlink()
    assert "Graded 1 " in autograder("grade", course, "--force")
    assert "['helper.py', 'table.csv']" in result(course, "a").items["test_l2_penalty"].report


def test_a_new_question_is_released_until_there_are_hand_ins(course):
    def add(grade_id):
        flags = {"schema_version": 3, "grade_id": grade_id, "grade": True, "points": 3}
        flags |= {"solution": False, "locked": True}
        question = nbformat.v4.new_code_cell("assert l1_penalty({}, 1, 1) == 0")
        question.metadata.nbgrader = flags
        return lambda notebook: notebook.cells.append(question)

    edit_source(course, add("extra"))
    assert "Released 03_l2" in autograder("release", course)
    hand_in(course, "a", worked())
    autograder("grade", course)
    assert scores(course)["a"] == L2_MARKS | {"extra": 3}

    release = (course / "release/03_l2/03_l2.ipynb").read_bytes()
    edit_source(course, add("too_late"))
    assert "added too_late" in autograder("release", course, fails=True)
    assert (course / "release/03_l2/03_l2.ipynb").read_bytes() == release
    assert scores(course)["a"] == L2_MARKS | {"extra": 3}


def test_a_source_that_nbgrader_refuses_leaves_the_release_as_it_was(course):
    def unclosed(notebook):
        answer = cell(notebook, "l2_penalty")
        answer.source = answer.source.replace("### END SOLUTION", "")

    release = (course / "release/03_l2/03_l2.ipynb").read_bytes()
    edit_source(course, unclosed)
    assert "no end solution statement" in autograder("release", course, fails=True)
    assert (course / "release/03_l2/03_l2.ipynb").read_bytes() == release


def test_a_killed_run_is_finished_by_two_more_at_once(course):
    for number in range(120):
        hand_in(course, f"s{number}", worked(**{"l2_penalty": WRONG} if number % 2 else {}))
    command = [sys.executable, "-m", "autograder", "grade", str(course)]
    victim = psutil.Popen(command, stdout=subprocess.DEVNULL)
    while not (course / "autograded").exists():
        assert victim.poll() is None
        time.sleep(0.01)
    family = victim.children(recursive=True)
    victim.kill()
    victim.wait()
    _, alive = psutil.wait_procs(family, timeout=5)
    assert [process for process in alive if process.status() != psutil.STATUS_ZOMBIE] == []
    with closing(sqlite3.connect(course / "gradebook.db")) as db:
        assert db.execute("pragma integrity_check").fetchall() == [("ok",)]

    both = [subprocess.Popen(command, stdout=subprocess.PIPE, text=True) for _ in range(2)]
    printed = "".join(process.communicate()[0] for process in both)
    assert [process.returncode for process in both] == [0, 0] and "Graded 0 " in printed
    totals = {student: row["total"] for student, row in exported(course).items()}
    assert totals == {f"s{number}": "13" if number % 2 else "15" for number in range(120)}


def test_the_demo_class_is_varied_labelled_and_kept_from_real_ones(new_course, tmp_path):
    before = (new_course / "gradebook.db").read_bytes()
    assert "is a real course" in autograder("demo", new_course, fails=True)
    assert (new_course / "gradebook.db").read_bytes() == before
    course = tmp_path / "trial"
    autograder("demo", course, "--students", 2)
    autograder("demo", course, "--students", 30)
    assert "cut short" in autograder("grade", course)
    rows = exported(course).values()
    assert len({row["total"] for row in rows}) > 5
    assert all(row["name"].startswith("Made-up") for row in rows)
    hand_in(course, "real", worked())
    assert "is a real course" in autograder("demo", course, fails=True)
