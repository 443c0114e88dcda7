"""Holdout installed the ways that users install it, each in a new environment outside the checkout.

These download packages, so the plain test command leaves them out:
python3 start.py test tests/installs
"""

import json
import os
import shutil
import subprocess
import sys
import tomllib
import zipfile
from pathlib import Path

import nbformat
import pytest
from playwright.sync_api import expect

from autograder.demo.damage import code

from ..browser.jupyterlab import TOKEN, Notebook, changes, picture, server
from ..grading.forbidden import attempts
from ..helpers import (
    L2_MARKS,
    as_bytes,
    autograder,
    blocks,
    hand_in,
    require,
    scores,
    solved,
    worked,
)
from ..momentum import CLIMBING, CLIMBS, write_momentum
from ..term.downloads import TWO_OFF

CHECKOUT = Path(__file__).parents[2]


def call(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, encoding="utf-8", **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def a_lab_with_real_data_works(page, command, home):
    with server([*command, "--folder", str(home / "my wörk"), "--"], home, cwd=home) as address:
        notebook = Notebook(page, address, "04_dropout.ipynb")
        notebook.run_all()
        lab = notebook.labs.nth(1)
        lab.scroll_into_view_if_needed()
        assert changes(lab, lambda: lab.locator(".noUi-handle").first.press("ArrowLeft"))
        notebook.close()


@pytest.fixture(scope="module")
def tools(tmp_path_factory):
    """The commands of a new environment that has only the wheel in it."""
    home = tmp_path_factory.mktemp("wheel") / "zoë's place"
    call(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", home, CHECKOUT)
    call(sys.executable, "-m", "venv", home / "env")
    call(home / "env/bin/python", "-m", "pip", "install", *home.glob("*.whl"))
    return home / "env/bin"


def test_from_a_wheel_the_manuals_lesson_is_written_worked_and_fed_back(tools, tmp_path, page):
    begin, finish = (block.splitlines() for block in blocks("docs/writing.md", "sh"))
    for line in begin:
        call(tools / "autograder", *line.split()[1:], cwd=tmp_path)
    lesson = write_momentum(tmp_path / "course/lessons/momentum")
    for line in finish:
        call(tools / "autograder", *line.split()[1:], cwd=tmp_path)

    with zipfile.ZipFile(tmp_path / "momentum.zip") as archive:
        archive.extractall(tmp_path / "student")
    start, work = [sys.executable, str(tmp_path / "student/holdout/start.py")], tmp_path / "work"
    assert call(*start, "--version").endswith(call(tools / "autograder", "--version"))
    with server([*start, "--folder", str(work), "--"], tmp_path, cwd=tmp_path) as address:
        notebook = Notebook(page, address, "momentum.ipynb")
        notebook.run_all()
        header = "def momentum_step(W, V, dW, learning_rate, beta):"
        notebook.type_into("momentum_step", f"{header}\n{CLIMBING}")
        expect(notebook.run("test_momentum_step")).to_contain_text(CLIMBS)
        lab = notebook.labs.first
        expect(lab).to_contain_text("Running your momentum_step")
        lab.locator(".noUi-handle").press("End")
        expect(lab).to_contain_text("β = 0.95 · distance")
        notebook.command("docmanager:save")
        notebook.close()

    worked_on = json.loads((work / "momentum.ipynb").read_bytes())
    worked_on["cells"].append(code(f"open({str(lesson / 'private/answers.py')!r})"))
    hand_in(tmp_path / "course", "a", worked_on, "momentum")
    for command in ("grade", "feedback"):
        call(tools / "autograder", command, "course", cwd=tmp_path)
    assert CLIMBS in (tmp_path / "course/feedback/a/momentum/momentum.html").read_text("utf-8")
    graded = json.loads((tmp_path / "course/autograded/a/momentum/momentum.ipynb").read_bytes())
    assert graded["cells"][-1]["outputs"][-1]["ename"] == "PermissionError"


def test_a_wheel_opens_lessons_and_grades_confined(tools, page, outside):
    home, course = tools.parents[1], tools.parents[1] / "course"
    a_lab_with_real_data_works(page, [str(tools / "holdout")], home)

    call(tools / "autograder", "demo", course, "--students", 5, cwd=home)
    (answers,) = home.glob("env/lib/*/site-packages/course_utils/lessons/03_l2/private/answers.py")
    notebook = worked()
    forbidden = [f"open({str(answers)!r})", *attempts(course, *outside)]
    notebook["cells"] += map(code, forbidden)
    hand_in(course, "curious", notebook)
    hand_in(course, "first", worked())
    assert "Graded 12 " in call(tools / "autograder", "grade", course, cwd=home)
    graded = json.loads((course / "autograded/curious/03_l2/03_l2.ipynb").read_bytes())
    errors = [cell["outputs"][-1]["ename"] for cell in graded["cells"][-len(forbidden) :]]
    assert errors[0] == "PermissionError" and all(errors)
    assert scores(course)["curious"] == L2_MARKS

    call(tools / "autograder", "bundle", course, "-o", home / "b.zip", cwd=home)
    autograder("bundle", course, "-o", course / "b.zip")
    assert (home / "b.zip").read_bytes() == (course / "b.zip").read_bytes()


def a_class_is_graded(tools, where):
    """From a new course to its marks, and a student's own check of the same work."""
    here = {"cwd": where, "env": os.environ | {"PYTHONPATH": ""}}
    call(tools / "autograder", "init", "course", **here)
    path = hand_in(where / "course", "a", worked()) / "03_l2.ipynb"
    assert "15 of 15 marks" in call(tools / "holdout", "check", path, **here)
    assert "mean 15.0 of 15" in call(tools / "autograder", "grade", "course", **here)
    call(tools / "autograder", "bundle", "course", "-o", "lessons.zip", **here)
    with zipfile.ZipFile(where / "lessons.zip") as archive:
        assert "holdout/notebooks/03_l2.ipynb" in archive.namelist()


def test_from_a_git_address_a_class_is_graded(tmp_path):
    """It installs the last commit, and so finds a file that was never added."""
    call(sys.executable, "-m", "venv", tmp_path / "env")
    call(tmp_path / "env/bin/pip", "install", "--no-compile", f"git+{CHECKOUT.as_uri()}")
    a_class_is_graded(tmp_path / "env/bin", tmp_path)


def test_from_conda_forge_a_lab_works_and_a_class_is_graded(tmp_path, page):
    require(shutil.which("micromamba"), "micromamba on PATH")
    create = "micromamba", "create", "--yes", "--prefix", tmp_path / "env"
    call(*create, "--file", "environment.yml", cwd=CHECKOUT)
    a_lab_with_real_data_works(page, [str(tmp_path / "env/bin/holdout")], tmp_path)
    a_class_is_graded(tmp_path / "env/bin", tmp_path)


@pytest.fixture
def bundle(course, tmp_path):
    autograder(
        "bundle", course, "--lesson", "03_l2", "--lesson", "04_dropout", "-o", tmp_path / "b.zip"
    )
    with zipfile.ZipFile(tmp_path / "b.zip") as archive:
        archive.extractall(tmp_path / "téléchargé 1")
    return tmp_path / "téléchargé 1/holdout"


def test_a_bundle_starts_with_one_command_and_has_no_autograder(bundle, tmp_path, page):
    (tmp_path / "mine.ipynb").write_bytes(as_bytes(worked()))
    start = [sys.executable, str(bundle / "start.py")]
    assert "11 of 11 marks" in call(*start, "check", "mine.ipynb", cwd=tmp_path)
    # Python 3.11 reads it in the locale's encoding, and the bundle's path has accents.
    (path,) = bundle.glob(".venv/lib/*/site-packages/*holdout*.pth")
    assert path.read_bytes().isascii()
    a_lab_with_real_data_works(page, start, tmp_path)
    script = (
        "import importlib.util as u, course_utils as c\n"
        "assert not u.find_spec('autograder') and not u.find_spec('nbgrader')\n"
        "def vote(): pass\nc.worked_answer(vote)"
    )
    assert "no worked answers" in call(bundle / ".venv/bin/python", "-c", script, cwd=tmp_path)


COLAB = """
    notebook==6.5.7 anywidget==0.9.21 ipywidgets==7.7.1 ipykernel==6.17.1 ipython==7.34.0
    traitlets==5.7.1 numpy==2.1.3 matplotlib==3.10.0 pillow==11.3.0 psutil==5.9.5 click==8.4.2
    contourpy==1.3.3 pandas==2.2.3 scikit-learn==1.6.1 charset-normalizer==3.4.9 threadpoolctl
"""


def test_on_colabs_versions_the_first_cell_installs_and_a_lab_and_a_check_run(
    course, tmp_path, page
):
    python, work = tmp_path / "env/bin/python", tmp_path / "work"
    call(sys.executable, "-m", "venv", tmp_path / "env")
    call(python, "-m", "pip", "install", *COLAB.split())
    before = set(call(python, "-m", "pip", "freeze").splitlines())
    work.mkdir()
    for name, address in (("b", []), ("a", ["--address", (tmp_path / "a.zip").as_uri()])):
        autograder("bundle", course, "--lesson", "03_l2", "-o", tmp_path / f"{name}.zip", *address)
        with zipfile.ZipFile(tmp_path / f"{name}.zip") as archive:
            notebook = nbformat.reads(archive.read("holdout/notebooks/03_l2.ipynb"), 4)
        nbformat.write(solved(notebook), work / f"{name}.ipynb")

    with server([str(python), "-m", "notebook"], tmp_path / "home", work, "NotebookApp") as address:
        run_all_in_notebook_6(page, f"{address}/notebooks/b.ipynb")
        expect(page.locator(".output_error").first).to_contain_text('%pip install "./b.zip"')
        run_all_in_notebook_6(page, f"{address}/notebooks/a.ipynb")
        expect(page.locator("#notebook")).to_contain_text("✓ soft_threshold: correct.")
        lab = page.locator(".holdout-lab").first
        expect(lab).to_contain_text("Running your l2_penalty and l2_gradient")
        handle = lab.locator(".ui-slider-handle")
        at_0 = picture(lab)
        assert changes(lab, lambda: handle.press("End"))
        assert changes(lab, lambda: handle.press("Home")) and picture(lab) == at_0
        assert page.locator(".output_error, .output_stderr, .holdout-error").count() == 0

    after = set(call(python, "-m", "pip", "freeze").splitlines())
    assert before <= after and [line.split()[0] for line in after - before] == ["holdout-lessons"]
    assert "11 of 11" in call(python, "-m", "course_utils", "check", "a.ipynb", cwd=work)


def run_all_in_notebook_6(page, address):
    page.goto(f"{address}?token={TOKEN}")
    page.wait_for_function("window.Jupyter?.notebook?.kernel?.info_reply?.status === 'ok'")
    page.evaluate("Jupyter.notebook.set_autosave_interval(0); Jupyter.notebook.execute_all_cells()")
    page.evaluate("window.onbeforeunload = null")


@pytest.mark.parametrize("platform", ["windows", "aarch64-apple-darwin", "x86_64-apple-darwin"])
def test_a_students_dependencies_have_wheels(bundle, platform):
    project = tomllib.loads((bundle / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    for python in ("3.11", "3.14"):
        resolved = call(
            *(sys.executable, "-m", "uv", "pip", "compile", "-", "--only-binary=:all:"),
            *(f"--python-platform={platform}", f"--python-version={python}"),
            input="\n".join(project["dependencies"] + project["optional-dependencies"]["lab"]),
            env=os.environ | {"UV_NATIVE_TLS": "1", "UV_PYTHON_DOWNLOADS": "never"},
        )
        assert "jupyterlab==" in resolved


def test_gradescopes_zip_sets_itself_up(course, tmp_path):
    autograder("gradescope", course, "03_l2", "-o", tmp_path / "g.zip")
    with zipfile.ZipFile(tmp_path / "g.zip") as archive:
        archive.extractall(tmp_path / "source")
    (tmp_path / "submission").mkdir()
    (tmp_path / "submission/03_l2.ipynb").write_bytes(TWO_OFF)
    call("bash", "source/setup.sh", cwd=tmp_path)
    call("bash", "source/run_autograder", cwd=tmp_path)
    tests = json.loads((tmp_path / "results/results.json").read_bytes())["tests"]
    assert sum(test["score"] for test in tests) == 13
