"""What a build redoes, keeps, removes and refuses."""

import os
import shutil
from base64 import b64encode

import pytest
from filelock import FileLock
from nbformat.v4 import new_code_cell, new_markdown_cell

from autograder.site import labs, sources
from autograder.site.folder import WORK
from autograder.site.tasks import Task

from ..helpers import autograder, blocks
from .courses import edit_release, replace_in

LABS = "lessons/clipping/public/labs"


def build(course, site, *args, fails=False):
    return autograder("site", course, "-o", site, "--jobs", 1, *args, fails=fails)


def contents(site):
    return {p.relative_to(site): p.read_bytes() for p in site.rglob("*") if p.is_file()}


def page_of(site, name="clipping"):
    return (site / f"{name}.html").read_text(encoding="utf-8")


def test_another_place_and_other_file_times_change_nothing(copies):
    course, site = copies
    for path in [*course.rglob("*"), *site.rglob("*")]:
        os.utime(path, (1e9, 1e9))
    assert "Drew 0 pictures; 47 had not changed" in build(course, site)
    files = (path for path in site.rglob("*") if path.is_file())
    assert {path.name for path in files if path.stat().st_mtime != 1e9} <= {"lock"}


def test_an_edit_redraws_only_its_lab_and_leaves_others_files_alone(copies):
    course, site = copies
    (old,) = site.glob("labs/clipping/descent-*")
    mine = [site / "CNAME", old / "notes.txt"]
    for path in mine:
        path.write_text("mine", encoding="utf-8")
    replace_in(course / LABS / "descent.py", "2.0, 0.16, 30", "2.0, 0.16, 31")
    replace_in(course / "lessons/clipping/private/lesson.py", "usual guard", "common guard")
    said = build(course, site, "--lesson", "clipping")
    assert "Drew 7 pictures; 40 had not changed" in said
    assert "brings in edits to (1):\n  clipping" in said
    assert "usual guard" in page_of(site) and "step 31" in page_of(site)
    assert all(path.exists() for path in mine) and list(old.iterdir()) == mine[1:]
    assert not list(site.rglob("refresher*"))


def test_what_a_labs_fingerprint_rests_on(copies):
    course, _ = copies
    lesson = course / "lessons/clipping"

    def changed_by(path, old, new):
        def folders():
            (source,) = sources.sources_of(sources.Course.at(course), ["clipping"])
            return {lab.name: lab.folder for lab in labs.labs_of(source)}

        before = folders()
        replace_in(path, old, new)
        return {name for name, folder in folders().items() if folder != before[name]}

    (course / LABS / "shared.py").write_text("SIZE = 1\n", encoding="utf-8")
    released = course / "release/clipping/clipping.ipynb"
    assert changed_by(course / LABS / "dice.py", "\n\n\n", "\nfrom . import shared\n") == {"dice"}
    assert changed_by(course / LABS / "shared.py", "1", "2") == {"dice"}
    assert changed_by(released, "bonus = 5", "bonus = 6") == {"dice"}
    assert changed_by(released, "usual guard", "common guard") == set()
    assert "descent" in changed_by(lesson / "private/answers.py", "@right", "X = 1\n@right")


def test_an_interrupted_build_keeps_the_old_site_and_its_own_work(built, copies, monkeypatch):
    course, site = copies
    for picture in [*site.glob("labs/*/descent-*/0.webp"), *site.glob("labs/*/dice-*/39.webp")]:
        picture.unlink()
    store = Task.store

    def store_and_stop(*args):
        store(*args)
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(Task, "store", store_and_stop)
        build(course, site, "--lesson", "clipping", fails=True)
    assert (site / "refresher.html").exists()
    assert "Drew 8 pictures" in autograder("site", course, "-o", site, "--jobs", 2)
    assert contents(site) == contents(built[1])


def test_nothing_of_anyone_elses_is_overwritten(copies, tmp_path):
    course, site = copies
    (theirs := tmp_path / "papers").mkdir()
    (theirs / "index.html").write_text("mine", encoding="utf-8")
    assert "is not a site" in build(course, theirs, fails=True)
    assert [path.name for path in theirs.iterdir()] == ["index.html"]

    with FileLock(site / WORK / "lock"):
        assert "Another `autograder site`" in build(course, site, fails=True)

    replace_in(site / WORK / "files.json", '"clipping.html",', "")
    (site / "clipping.html").write_text("mine", encoding="utf-8")
    assert "a file of yours" in build(course, site, fails=True)
    assert page_of(site) == "mine"

    replace_in(site / WORK / "files.json", '"index.html"', '"../papers/index.html"')
    assert "outside the site" in build(course, site, fails=True)
    assert (theirs / "index.html").exists()


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        (
            "        w = np.array(path)",
            "        w = np.array(path) + 1 // (limit != 3)",
            ("clipping, lab descent, at limit: 3: ", "descent.py, line 38", "ZeroDivisionError"),
        ),
        (
            "(0.1, 0.3, 1, 3, 10, 20, 100)",
            "range(10**6)",
            ("clipping, lab descent: ", "1,000,000 settings", "at most 2,500"),
        ),
    ],
)
def test_a_lab_that_cannot_be_drawn_is_named(copies, old, new, words):
    course, site = copies
    before = page_of(site)
    replace_in(course / LABS / "descent.py", old, new)
    said = build(course, site, fails=True)
    assert [each for each in words if each not in said] == []
    assert page_of(site) == before


def test_a_cell_that_fails_is_named(copies):
    course, site = copies
    edit_release(course, "refresher", lambda cells: [new_code_cell("1 / 0"), *cells])
    said = build(course, site, fails=True)
    assert "refresher, cell 1 of " in said and "ZeroDivisionError" in said


def test_only_released_lessons_go_in(copies):
    course, site = copies
    for step in ("source", "release"):
        exam = shutil.copytree(course / step / "refresher", course / step / "exam")
        (exam / "refresher.ipynb").rename(exam / "exam.ipynb")
    shutil.copytree(course / "lessons/clipping", course / "lessons/draft")
    assert "with refresher, clipping." in build(course, site)
    assert "no released lesson 'exam'" in build(course, site, "--lesson", "exam", fails=True)


def test_an_own_lesson_needs_its_course(tmp_path):
    told = autograder("site", "-o", tmp_path / "site", "--lesson", "clipping", fails=True)
    assert "no lesson 'clipping'" in told and "name its course" in told
    assert not (tmp_path / "site").exists()


def test_the_manuals_command(copies, monkeypatch):
    course, site = copies
    monkeypatch.chdir(course.parent)
    site.rename("site")
    (line,) = blocks("docs/site.md", "sh")
    assert "Wrote site, with refresher." in autograder(*line.split()[1:])


def test_an_instructors_text_runs_nothing_and_loads_nothing_from_elsewhere(copies):
    course, site = copies
    text = (
        'A <script>alert(1)</script><b onclick="alert(1)" style="background: url(//example.org)">'
        "bold</b> [link](javascript:alert(1)) ![far](https://example.org/a.png) "
        '<img src="../../holdout_secret.txt"> ![pasted](attachment:a.png)'
    )
    pasted = {"a.png": {"image/png": b64encode(b"a picture").decode()}}
    edit_release(
        course, "clipping", lambda cells: [*cells, new_markdown_cell(text, attachments=pasted)]
    )
    build(course, site)
    page = page_of(site)
    assert ">bold</b>" in page and 'alt="far"' in page
    assert [
        each
        for each in ("example.org", "onclick", "<script>", '"javascript', "secret")
        if each in page
    ] == []
    (picture,) = site.glob("pictures/*.png")
    assert picture.read_bytes() == b"a picture" and picture.name in page
