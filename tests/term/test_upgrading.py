"""A newer Holdout in a course that is under way, and a new term from an old one."""

import json
import re
import shutil
import tarfile
from dataclasses import replace

import pytest

from autograder.grading import examiner
from autograder.term import grading
from course_utils.folders import files_in

from ..editing import edit_source
from ..helpers import WRONG, autograder, cell, gradebook, hand_in, run, scores, worked
from ..momentum import write_momentum
from ..own_assignments import configure
from .steps import totals
from .test_stored_formats import HERE, unpacked


@pytest.fixture
def stricter(monkeypatch):
    """Installs a Holdout that takes a mark off l2_penalty."""
    scored = examiner.scored

    def less(item, *args):
        item = scored(item, *args)
        return replace(item, score=1) if item.key.endswith("l2_penalty") and item.score else item

    def install():
        monkeypatch.setattr(grading, "this_holdout", lambda: "newer")
        monkeypatch.setattr(examiner, "scored", less)

    return install


def test_no_mark_moves_until_the_instructor_has_seen_it(course, stricter):
    hand_in(course, "moves", worked())
    hand_in(course, "stays", worked(l2_penalty=WRONG))
    autograder("grade", course)
    stricter()
    for command in (["upgrade"], ["grade"], ["grade", "--force"], ["upgrade"]):
        printed = autograder(command[0], course, *command[1:])
        assert "moves, 03_l2: l2_penalty from 2 to 1" in printed and "stays," not in printed
        assert totals(course) == {"moves": "15", "stays": "13"}
        assert scores(course)["moves"]["l2_penalty"] == 2

    assert "moves, 03_l2: was 15, now 14" in autograder("upgrade", course, "--apply")
    assert totals(course) == {"moves": "14", "stays": "13"}
    assert "nothing to bring in" in autograder("upgrade", course)
    assert "2 had not changed" in autograder("grade", course)


def test_a_mark_by_hand_is_not_unsettled_unseen(course, stricter):
    hand_in(course, "a", worked())
    autograder("grade", course)
    autograder("mark", course, "03_l2", "a", "l2_penalty", 1.5, "--reason", "Nearly.")
    stricter()
    autograder("grade", course)
    assert totals(course) == {"a": "14.5"}


def sources(course):
    return {path.stem: path.read_bytes() for path in course.glob("source/*/*.ipynb")}


@pytest.fixture
def old(tmp_path):
    """A course as the first release made it, with its ten lessons and a worked copy of each."""
    with tarfile.open(HERE / "format_1/every_lesson.tar.xz") as archive:
        archive.extractall(tmp_path, filter="data")
    return tmp_path / "course"


def test_new_text_goes_only_where_nothing_is_edited_or_handed_in(old):
    for name in set(sources(old)) - {"01_splits", "03_l2", "04_dropout", "06_normalization"}:
        shutil.rmtree(old / "source" / name)
    edit_source(old, lambda notebook: notebook.cells.pop(), "01_splits")
    edit_source(old, lambda nb: cell(nb, "setup").update(execution_count=1), "04_dropout")
    edit_source(old, lambda nb: nb.metadata.kernelspec.update(name="ours"), "04_dropout")
    edit_source(old, lambda nb: nb.cells[0].metadata.update(tags=["mine"]), "04_dropout")
    hand_in(old, "a", (old.parent / "worked/03_l2.ipynb").read_bytes())
    before = sources(old)

    shown = autograder("upgrade", old)
    for line in (
        "01_splits: you have edited it",
        "03_l2: it has hand-ins",
        r"04_dropout: \d+ cells",
    ):
        assert re.search(line, shown)
    assert sources(old) == before and "Would be added (3):\n  10_whole_network" in shown
    assert "06_normalization was not as" not in autograder("upgrade", old, "--apply")
    assert b'"ours"' in sources(old)["04_dropout"] and b'"mine"' in sources(old)["04_dropout"]
    changed = {name for name, content in before.items() if content != sources(old)[name]}
    assert changed == {"04_dropout", "06_normalization"}
    assert "LESSON" in (old / "release/04_dropout/04_dropout.ipynb").read_text(encoding="utf-8")
    assert "new text (" not in autograder("upgrade", old)


@pytest.mark.parametrize("where", ["old", "course"])
def test_notebooks_of_the_first_release_get_the_same_marks(old, where, request):
    course = request.getfixturevalue(where)
    marks = json.loads((old.parent / "worked/marks.json").read_bytes())
    for name in marks:
        hand_in(course, "a", (old.parent / f"worked/{name}.ipynb").read_bytes(), name)
    printed = autograder("grade", course)
    got = {name: scores(course, name)["a"] for name in marks}
    if where == "old":
        assert got == marks and "Repaired" not in printed and "no trace" not in printed
    else:  # they never had its quizzes, nor a capstone of their own, so those marks wait
        marks["09_capstone"]["writeup"] = None  # blank, but the text beside it is not this course's
        assert {name: {cell: got[name][cell] for cell in marks[name]} for name in marks} == marks
        assert "no trace of the question quiz_" in printed and "no cell for `student`" in printed


def test_notebooks_of_the_first_release_still_run_and_check(old):
    for name, said in (("00_welcome", "✗ error_rate"), ("09_capstone", "✓ recipe")):
        cells = json.loads((old.parent / f"worked/{name}.ipynb").read_bytes())["cells"]
        script = "\n".join("".join(c["source"]) for c in cells if c["cell_type"] == "code")
        (old / "script.py").write_text(script, encoding="utf-8")
        assert said in run("script", cwd=old)
    assert "✓ l2_gradient" in run("course_utils", "check", old.parent / "worked/03_l2.ipynb")


def test_init_brings_back_a_deleted_lesson_only_when_asked(course):
    for step in ("source", "release"):
        shutil.rmtree(course / step / "04_dropout")
    with gradebook(course) as book:
        book.remove_assignment("04_dropout")
    assert "No lesson is new" in autograder("init", course)
    assert "04_dropout" not in sources(course)
    autograder("init", course, "--lesson", "04_dropout")
    assert (course / "release/04_dropout/04_dropout.ipynb").exists()


def test_a_lesson_that_is_new_in_holdout_is_added_once(course, tmp_path, monkeypatch):
    from autograder.building.recordings import write_recordings
    from course_utils.loader.finding import installed
    from course_utils.loader.lesson import Lesson

    write_recordings(newer := Lesson(write_momentum(tmp_path / "10_momentum")))
    monkeypatch.setitem(installed(), newer.name, newer)
    assert "Would be added (1):\n  10_momentum" in autograder("upgrade", course)
    autograder("upgrade", course, "--apply")
    shutil.rmtree(course / "source/10_momentum")
    assert "No lesson is new" in autograder("init", course)


def test_a_new_term_has_the_lessons_as_edited_and_nothing_of_the_students(tmp_path):
    old, new = unpacked(tmp_path), tmp_path / "next year"
    write_momentum(old / "lessons/momentum")
    configure(old, f"c.Execute.timeout = 7\nc.CourseDirectory.root = (\n{str(old)!r})")
    (old / "roster.py").write_text("STUDENTS = []", encoding="utf-8")
    before = {path: path.read_bytes() for path in files_in(old)}
    assert "now private" not in autograder("init", new, "--from", old)
    assert new.stat().st_mode & 0o077 == 0

    assert {path: path.read_bytes() for path in files_in(old)} == before
    added_since = "10_whole_network", "11_your_own_data", "refresher"
    assert sources(new).keys() == {*sources(old), "momentum", *added_since}
    assert sources(old).items() <= sources(new).items()
    assert (new / "holdout_secret.txt").read_bytes() != before[old / "holdout_secret.txt"]
    assert "timeout = 7" in (new / "nbgrader_config.py").read_text(encoding="utf-8")
    with gradebook(new) as book:
        assert not book.students and not book.find_assignment("03_l2").duedate
    assert not list(new.glob("[saf]*ed*/*")) and not list(new.glob("holdout/attempts/*"))
    assert not (new / "roster.py").exists()
    assert "holds other files" in autograder("init", new, "--from", old, fails=True)


def test_a_new_term_never_shares_a_folder_with_the_old(course, tmp_path):
    configure(course, f"c.CourseDirectory.submitted_directory = {str(course / 'in')!r}")
    assert "both terms" in autograder("init", tmp_path / "new", "--from", course, fails=True)
    assert not (tmp_path / "new").exists()
