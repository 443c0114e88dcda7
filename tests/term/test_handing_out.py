"""The bundle and Gradescope's zip. tests/installs runs them in environments of their own."""

import json
import subprocess
import sys
import zipfile

import nbformat
import pytest

from autograder.answers import answer_key

from ..editing import edit_source
from ..helpers import LESSONS, autograder, hand_in, run, solved
from ..own_assignments import doubling, set_assignment
from .downloads import FULL, TWO_OFF


def test_a_bundle_holds_the_chosen_lessons_and_no_secret(course, tmp_path):
    def reword(notebook):
        notebook.cells[0].source += "\n\nWelcome to our class."

    edit_source(course, reword)
    (course / "source/03_l2/my_solutions.py").write_text("private", encoding="utf-8")
    (course / "source/03_l2/extra.csv").write_text("1,2", encoding="utf-8")
    printed = autograder("bundle", course, "--assignment", "03_l2", "-o", tmp_path / "b.zip")
    assert "my_solutions.py" in printed
    with zipfile.ZipFile(tmp_path / "b.zip") as bundle:
        files = {name.removeprefix("holdout/"): bundle.read(name) for name in bundle.namelist()}
    assert sorted(n for n in files if "notebooks" in n) == [
        "notebooks/03_l2.ipynb",
        "notebooks/extra.csv",
    ]
    assert b"Welcome to our class" in files["notebooks/03_l2.ipynb"]
    assert {name.split("/")[0] for name in files if "/" in name} == {
        "course_utils",
        "data",
        "lessons",
        "notebooks",
    }

    everything = b"".join(files.values())
    assert (course / "holdout_secret.txt").read_bytes() not in everything
    assert not [name for name in files if "private" in name]
    for lesson in LESSONS.values():
        for name, answers in answer_key(lesson).items():
            if not lesson.exercises[name].engine_copies:
                assert answers.body.strip().encode() not in everything, name
    assert (LESSONS["09_capstone"].private / "held_out/recipe.npz").read_bytes() not in everything


@pytest.mark.parametrize("address", [[], ["--address", "https://example.invalid/a'b\\.zip"]])
def test_a_bundles_first_cell_is_no_part_of_a_hand_in(course, tmp_path, address):
    autograder("bundle", course, "--lesson", "03_l2", "-o", tmp_path / "b.zip", *address)
    with zipfile.ZipFile(tmp_path / "b.zip") as bundle:
        notebook = nbformat.reads(bundle.read("holdout/notebooks/03_l2.ipynb"), 4)
    nbformat.validate(notebook)
    first = next(cell.source for cell in notebook.cells if cell.cell_type == "code")
    exec(first, {})  # which does nothing here
    assert (repr(address[1]) if address else "%pip install") in first

    path = hand_in(course, "a", solved(notebook)) / "03_l2.ipynb"
    printed = autograder("grade", course) + run("course_utils", "check", path)
    assert "mean 15.0" in printed and "15 of 15" in printed
    assert "Repaired" not in printed and "subprocess" not in printed


@pytest.mark.parametrize(
    ("content", "total"), [(TWO_OFF, 13), (FULL[:99], 0)], ids=["whole", "cut"]
)
def test_run_autograder_in_gradescopes_layout(course, tmp_path, content, total):
    root = tmp_path / "autograder"
    autograder("gradescope", course, "03_l2", "-o", tmp_path / "g.zip")
    assert (tmp_path / "g.zip").stat().st_mode & 0o077 == 0  # it holds the answers
    with zipfile.ZipFile(tmp_path / "g.zip") as archive:
        assert archive.getinfo("run_autograder").external_attr >> 16 & 0o111
        archive.extractall(root / "source")
    (root / "source/.venv").symlink_to(sys.prefix)  # in place of setup.sh
    (root / "submission").mkdir()
    (root / "submission/mine.ipynb").write_bytes(content)
    subprocess.run(["bash", "source/run_autograder"], cwd=root, check=True, timeout=600)

    results = json.loads((root / "results/results.json").read_bytes())
    assert sum(test["score"] for test in results["tests"]) == total
    assert sum(test["max_score"] for test in results["tests"]) == 15
    assert ("cut short" in results["output"]) == (total == 0)
    assert results["output"].startswith("PENDING") == (total == 0)


def test_gradescopes_zip_installs_what_the_tests_need_and_proves_them(plain, tmp_path):
    set_assignment(plain, "hw", doubling(hidden="import autograd; assert double(-1) == -2"))
    autograder("gradescope", plain, "hw", "-o", tmp_path / "g.zip")
    with zipfile.ZipFile(tmp_path / "g.zip") as archive:
        assert "autograd" in archive.read("requirements.txt").decode().split()
        assert b"--prove" in archive.read("setup.sh")


@pytest.mark.parametrize(
    ("hidden", "cause"),
    [
        ("assert double(1) == 3", "do not pass"),
        ("import time; x = b'x' * 700 * 2**20; time.sleep(1)", "memory"),
    ],
)
def test_a_source_that_would_fail_on_gradescope_is_refused(plain, tmp_path, hidden, cause):
    set_assignment(plain, "hw", doubling(hidden=hidden))
    assert cause in autograder("gradescope", plain, "hw", "-o", tmp_path / "g.zip", fails=True)
