"""A student's folder, and `holdout check`."""

import json
import shutil

from click.testing import CliRunner

from course_utils import cli
from course_utils.course import launch, work_folder
from course_utils.resources import NOTEBOOKS

from ..helpers import WRONG, as_bytes, run, worked


def test_work_is_never_overwritten_and_new_versions_are_announced(tmp_path, monkeypatch):
    bundle, folder = tmp_path / "bundle", tmp_path / "work"
    bundle.mkdir()
    monkeypatch.setattr(work_folder, "NOTEBOOKS", bundle)
    shutil.copy(NOTEBOOKS / "03_l2.ipynb", bundle)
    shutil.copytree(bundle, bundle / ".ipynb_checkpoints")  # someone has opened the original
    (mine,) = work_folder.add_missing(folder)
    work = mine.read_bytes().replace(b"YOUR CODE HERE", b"my work")
    mine.write_bytes(work)
    assert work_folder.add_missing(folder) == work_folder.update_notices(folder) == []

    shutil.copy(NOTEBOOKS / "04_dropout.ipynb", bundle)
    newer = (bundle / "03_l2.ipynb").read_bytes().replace(b"The problem", b"The trouble")
    (bundle / "03_l2.ipynb").write_bytes(newer)
    assert [path.name for path in work_folder.add_missing(folder)] == ["04_dropout.ipynb"]
    assert "holdout fresh 03_l2" in work_folder.update_notices(folder)[0]

    assert b"The trouble" in work_folder.add_copy(folder, "03_l2").read_bytes()
    assert work_folder.update_notices(folder) == [] and mine.read_bytes() == work


def test_check_shows_progress_the_next_step_and_the_file_to_hand_in(tmp_path):
    work_folder.add_missing(tmp_path)
    copy = run("course_utils", "fresh", "03_l2", "--folder", tmp_path).split()[-1]
    assert copy.endswith("03_l2-2.ipynb")
    (tmp_path / "03_l2-2.ipynb").write_bytes(
        as_bytes(worked(l1_gradient="    return lambd / m * W"))
    )
    report = " ".join(run("course_utils", "--folder", tmp_path, "check").split())
    assert "03_l2 14 of 15 marks ✓ l2_penalty" in report and "04_dropout not started" in report
    assert f"The file to hand in: {copy}" in report
    assert (
        "Next: mend l1_gradient, in 03_l2-2.ipynb. ✗ l1_gradient: in your code, this is L2's"
        in report
    )

    in_a_cell = "from course_utils import progress; progress()"
    printed = run("timeit", "-n1", "-r1", in_a_cell, cwd=tmp_path)
    assert "14 of 15 marks" in printed


def test_a_renamed_lesson_is_known_by_its_content(tmp_path):
    (tmp_path / "Smith final.ipynb").write_bytes(as_bytes(worked()))
    assert tmp_path / "03_l2.ipynb" not in work_folder.add_missing(tmp_path)
    assert "15 of 15" in run("course_utils", "check", "--folder", tmp_path)


def test_check_finds_lessons_that_were_fetched_into_folders(tmp_path):
    for place in ("03_l2", "04_dropout", "old"):
        (tmp_path / place).mkdir()
    (tmp_path / "03_l2/03_l2.ipynb").write_bytes(as_bytes(worked(l1_gradient=WRONG)))
    (tmp_path / "old/03_l2.ipynb").write_bytes(as_bytes(worked()))
    shutil.copy(NOTEBOOKS / "04_dropout.ipynb", tmp_path / "04_dropout")
    report = " ".join(run("course_utils", "check", cwd=tmp_path).split())
    assert "03_l2 14 of 15 marks" in report and "04_dropout not started" in report
    assert f"The file to hand in: {tmp_path / '03_l2/03_l2.ipynb'}" in report


def test_the_welcome_lesson_opens_until_a_start_has_worked(tmp_path, monkeypatch):
    opened = []
    monkeypatch.setattr(launch, "launch", lambda folder, first, options: opened.append(first))
    for start in range(3):
        CliRunner().invoke(cli.main, ["--folder", str(tmp_path)], catch_exceptions=False)
        if start == 1:
            (tmp_path / ".ipynb_checkpoints").mkdir()  # as JupyterLab does on opening one
    assert opened == [tmp_path / "00_welcome.ipynb"] * 2 + [None]


def test_check_survives_a_crash_and_names_a_file_that_is_no_lesson(tmp_path):
    notebook = worked(l2_penalty="    import os; os._exit(1)", l1_penalty=WRONG)
    (tmp_path / "mine.ipynb").write_bytes(as_bytes(notebook))
    (tmp_path / "cut.ipynb").write_bytes(as_bytes(notebook)[:999])
    (tmp_path / "other.ipynb").write_text(json.dumps({"cells": []}), encoding="utf-8")
    report = run("course_utils", "check", "mine.ipynb", "cut.ipynb", "other.ipynb", cwd=tmp_path)
    for expected in ("12 of 15 marks", "l2_penalty crashed Python", "cut short", "not one of this"):
        assert expected in report
