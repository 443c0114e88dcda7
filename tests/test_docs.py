"""The manual's commands and examples are run, and its links followed."""

import os
import re
import shlex
import shutil
from pathlib import Path

import pytest

from course_utils.folders import files_in

from .helpers import as_bytes, blocks, read_csv, run, worked
from .momentum import CLIMBS, climbing, write_momentum
from .term.downloads import DOWNLOADS, WORKSHEETS, zipped

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md"))]


@pytest.mark.parametrize("page", ["README.md", "docs/teaching.md"])
def test_an_instructors_commands(page, tmp_path):
    zipped(tmp_path / "submissions.zip", DOWNLOADS["canvas"])
    (tmp_path / "canvas-gradebook.csv").write_bytes(WORKSHEETS["canvas"].format("", "").encode())
    for line in "".join(blocks(page, "sh")).splitlines():
        run(*shlex.split(line, comments=True), cwd=tmp_path)
    assert [row["L2 lab (7731)"] for row in read_csv(tmp_path / "upload.csv")][2] == "22"


def test_a_students_commands_and_the_engine_example(tmp_path, capsys):
    (tmp_path / "03_l2.ipynb").write_bytes(as_bytes(worked()))
    (line,) = blocks("docs/studying.md", "sh")
    assert "15 of 15" in run("course_utils", *line.split()[1:], cwd=tmp_path)
    exec(*blocks("docs/studying.md", "python"), {})
    assert capsys.readouterr().out.startswith("(32, 2) (150,) 0.")


def test_a_lesson_added_to_a_checkout_touches_only_its_folder_and_its_notebook(tmp_path):
    for folder in ("autograder", "course_utils", "lessons", "notebooks", "data"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    write_momentum(tmp_path / "lessons/10_momentum")
    before = {path: path.read_bytes() for path in files_in(tmp_path)}
    here = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": str(tmp_path)}}
    run("autograder.building", "10_momentum", **here)
    changed = [path for path in files_in(tmp_path) if before.get(path) != path.read_bytes()]
    assert [path.relative_to(tmp_path).as_posix() for path in changed] == [
        "lessons/10_momentum/public/recorded/momentum_step.json",
        "notebooks/10_momentum.ipynb",
    ]
    (tmp_path / "mine.ipynb").write_bytes(climbing(tmp_path / "notebooks/10_momentum.ipynb"))
    assert CLIMBS in run("course_utils", "check", "mine.ipynb", **here)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https:)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_to_a_heading_find_it(page):
    for target, anchor in re.findall(r"\]\((?!https:)([^)#]*)#([^)]+)", page.read_text("utf-8")):
        text = (page.parent / (target or page.name)).read_text("utf-8")
        headings = re.findall(r"(?m)^#+ (.+)", text.lower())
        assert anchor in [re.sub(r"[^\w -]", "", each).replace(" ", "-") for each in headings]
