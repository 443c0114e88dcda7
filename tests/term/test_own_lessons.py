"""A lesson in COURSE/lessons/, from `new-lesson` to its marks."""

import json
import os
import shutil
import subprocess
import sys
import zipfile
from importlib.metadata import version

import nbformat
import pytest
from nbclient import NotebookClient

from autograder.demo.damage import code

from ..editing import edit_source
from ..helpers import LESSONS, as_bytes, autograder, cell, exported, hand_in, result, run, worked
from ..momentum import CLIMBING, CLIMBS, RIGHT, answered, change, climbing, write_momentum
from ..own_assignments import doubling, set_assignment
from .steps import totals

CASES, ANSWERS = "public/cases.py", "private/answers.py"
LAB, MASTER = "public/labs/descent.py", "private/lesson.py"


@pytest.fixture
def lesson(course):
    return write_momentum(course / "lessons/momentum")


def release(course):
    autograder("release", course, "--assignment", "momentum")
    return course / "release/momentum/momentum.ipynb"


def bundle(course, *lessons, fails=False):
    chosen = [word for name in lessons or ["momentum"] for word in ("--lesson", name)]
    return autograder("bundle", course, *chosen, "-o", course / "b.zip", fails=fails)


def unpacked(archive, folder):
    with zipfile.ZipFile(archive) as opened:
        opened.extractall(folder)
    return folder


def as_student(bundle_folder, *code, cwd):
    """Python, with the bundle's course_utils in front of the checkout's."""
    environment = os.environ | {"PYTHONPATH": str(bundle_folder / "holdout")}
    command = [sys.executable, "-P", *code]
    done = subprocess.run(command, cwd=cwd, env=environment, capture_output=True, encoding="utf-8")
    return done.stdout + done.stderr


def test_a_new_lesson_is_whole_and_meets_every_rule(course):
    autograder("new-lesson", course, "week-3")
    assert "✓ week-3 meets every rule" in autograder("verify", course)
    bundle(course, "week-3")
    trial = course.with_name("trial")
    autograder("demo", trial, "--from", course, "--assignment", "week-3", "--students", 20)
    autograder("grade", trial)
    autograder("report", trial)
    assert "made longer" in (trial / "report.html").read_text(encoding="utf-8")
    assert not list(course.glob("submitted/*"))


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("03_l2", "a lesson 03_l2 already"),
        ("Dropout", "a lesson 04_dropout already"),
        ("engine", "a part of Holdout"),
        ("../up", "will not do"),
        ("hw", "exists already"),
    ],
)
def test_a_name_that_is_taken_or_unfit_is_refused(course, name, cause):
    (course / "source/hw").mkdir()
    assert cause in autograder("new-lesson", course, name, fails=True)
    assert not (course / "lessons").exists()


def test_it_is_graded_fed_back_and_kept_from_students_code(course, lesson):
    other = write_momentum(course / "lessons/exam")
    assert "✓ momentum" in autograder("verify", course, "--assignment", "momentum")
    released, private = release(course), [lesson / ANSWERS, lesson / MASTER, other / CASES]
    curious = answered(released)
    prying = [f"open({str(path)!r})" for path in private]
    prying += [f"import os; os.listdir({str(lesson / 'private')!r})"]
    curious["cells"] += map(code, [f"open({str(lesson / CASES)!r}).close()", *prying])
    hand_in(course, "curious", curious, "momentum")
    hand_in(course, "climber", climbing(released), "momentum")
    autograder("grade", course)

    assert totals(course) == {"climber": "0", "curious": "2"}
    ran = json.loads((course / "autograded/curious/momentum/momentum.ipynb").read_bytes())["cells"]
    errors = [[out["ename"] for out in each["outputs"]] for each in ran[-len(prying) - 1 :]]
    assert errors == [[], *[["PermissionError"]] * len(prying)]
    autograder("feedback", course)
    assert CLIMBS in (course / "feedback/climber/momentum/momentum.html").read_text("utf-8")


def test_two_lessons_may_have_an_exercise_of_the_same_name(course, lesson, tmp_path):
    for name in (CASES, ANSWERS, LAB, MASTER):
        change(lesson / name, "momentum_step", "l2_gradient")
    lesson.rename(course / "lessons/01_a")  # which sorts before ours
    bundle(course, "01_a", "03_l2")
    theirs = answered(course / "release/01_a/01_a.ipynb", name="l2_gradient")
    hand_in(course, "a", theirs, "01_a")
    hand_in(course, "a", worked())
    autograder("grade", course)
    scores = [result(course, "a", name).items["test_l2_gradient"] for name in ("01_a", "03_l2")]
    assert [item.score for item in scores] == [2, 1]

    home = unpacked(course / "b.zip", tmp_path / "bundle")
    ours = f"from course_utils import check\n{cell(worked(), 'l2_gradient')['source']}\n"
    for first, sign in (("", "✓"), ("LESSON = '03_l2'", "✓"), ("LESSON = '01_a'", "✗")):
        script = f"{first}\n{ours}check(l2_gradient)"
        assert as_student(home, "-c", script, cwd=tmp_path).startswith(f"{sign} l2_gradient")


def test_it_still_runs_from_next_weeks_bundle(course, lesson, tmp_path):
    bundle(course)
    first, work = unpacked(course / "b.zip", tmp_path / "first"), tmp_path / "work"
    bundle(course, "03_l2")
    second = unpacked(course / "b.zip", tmp_path / "second")
    assert not (second / "holdout/lessons/momentum").exists()

    work.mkdir()
    (work / "momentum.ipynb").write_bytes(climbing(release(course)))
    check = "-m", "course_utils", "check", "momentum.ipynb"
    assert "needs the lesson momentum" in as_student(second, *check, cwd=work)
    start = "from course_utils.course.work_folder import *; add_missing(Path())"
    assert as_student(first, "-c", start, cwd=work) == ""
    assert CLIMBS in as_student(second, *check, cwd=work)


@pytest.mark.parametrize("option", ["", " demonstration=true"])
def test_a_given_cell_a_public_module_and_data_are_there_in_marking(course, lesson, option):
    (lesson / "public/one.txt").write_text("1", encoding="utf-8")
    tools = "from pathlib import Path\nONE = int((Path(__file__).parent / 'one.txt').read_text())"
    (lesson / "public/tools.py").write_text(tools, encoding="utf-8")
    given = f"# %%{option}\nfrom course_utils.momentum.tools import ONE\n\n# %% exercise"
    change(lesson / MASTER, "# %% exercise", given)
    bundle(course)
    hand_in(course, "a", answered(release(course), f"{RIGHT} * ONE"), "momentum")
    autograder("grade", course)
    assert totals(course) == {"a": "2"}


def test_the_source_notebook_runs_in_the_course(course, lesson):
    release(course)
    notebook = nbformat.read(course / "source/momentum/momentum.ipynb", 4)
    here = {"metadata": {"path": course / "source/momentum"}}
    NotebookClient(notebook, resources=here).execute()
    assert "✓ momentum_step" in cell(notebook, "test_momentum_step").outputs[0].data["text/plain"]


def test_marks_rest_on_its_cases_and_answers_and_not_on_its_labs_or_prose(course, lesson):
    hand_in(course, "a", answered(release(course)), "momentum")
    autograder("grade", course)
    change(lesson / LAB, "Contours", "The contours")
    change(lesson / MASTER, "has to creep", "must creep")
    (lesson / "private/notes.md").write_text("For next year", encoding="utf-8")
    assert "1 had not changed" in autograder("grade", course)
    assert "must creep" in release(course).read_text(encoding="utf-8")

    change(lesson / CASES, "(4, 3)", "(5, 3), (1, 1)")
    assert totals(course) == {"a": ""}
    autograder("grade", course)
    assert totals(course) == {"a": "2"}
    shutil.rmtree(lesson)
    assert "which is missing" in exported(course)["a"]["pending because"] + autograder(
        "grade", course, fails=True
    )
    assert totals(course) == {"a": ""}


def test_an_edit_to_the_built_notebook_is_never_written_over(course, lesson):
    release(course)
    edit_source(course, lambda nb: nb.cells[0].update(source="# Ours"), "momentum")
    change(lesson / LAB, "Contours", "The contours")
    assert "# Ours" in release(course).read_text(encoding="utf-8")
    change(lesson / MASTER, "has to creep", "must creep")
    assert "have been edited" in autograder("release", course, fails=True)
    assert "# Ours" in (course / "source/momentum/momentum.ipynb").read_text(encoding="utf-8")


def test_it_goes_to_gradescope(course, lesson, tmp_path):
    change(lesson / CASES, "def step_cases", "import yaml\ndef step_cases")
    autograder("gradescope", course, "momentum", "-o", tmp_path / "g.zip")
    source = unpacked(tmp_path / "g.zip", tmp_path / "autograder/source")
    assert "pyyaml" in (source / "requirements.txt").read_text(encoding="utf-8").split()
    (source / ".venv").symlink_to(sys.prefix)  # in place of setup.sh
    (source.parent / "submission").mkdir()
    prying = f"    open({str(source / 'lessons/momentum' / ANSWERS)!r})\n{RIGHT}"
    notebooks = {body: answered(release(course), body) for body in (RIGHT, CLIMBING, prying)}
    shutil.rmtree(course)
    for body, said in ((RIGHT, "correct"), (CLIMBING, CLIMBS), (prying, "does not allow")):
        (source.parent / "submission/mine.ipynb").write_bytes(as_bytes(notebooks[body]))
        subprocess.run(["bash", "source/run_autograder"], cwd=source.parent, check=True)
        (test,) = json.loads((source.parent / "results/results.json").read_bytes())["tests"]
        assert said in test["output"] and test["score"] == 2 * (body == RIGHT)


def line_of(path, text):
    lines = path.read_text(encoding="utf-8").splitlines()
    return f"{path}, line {next(n for n, line in enumerate(lines, 1) if text in line)}: "


READS_PRIVATE = "open(__file__.replace('public/cases', 'private/lesson'))"
TYPO = "[__import__('course_utils.cases').cases.Part('W', facts=['the W'])]"
ONLY_W = TYPO.replace("the W", "the new W")
# A file, an edit to it, text on the line that must be named, and what must be said.
CANNOT_BE_BUNDLED = [
    (CASES, "cases = []", "cases = [", "cases = [", "SyntaxError"),
    (CASES, "draw.randint(1, 5)", "draw.integers(1, 5)", "draw.integers", "AttributeError"),
    (CASES, "draw.randint(1, 5)", "__import__('random').random()", "def step_", "from `draw`"),
    (CASES, '"W", "V"', '"V", "W"', "def step_", "takes ['W', 'V', 'dW'"),
    (CASES, "Case(arrays | rates)", "arrays | rates", "def step_", "list of one Case"),
    (CASES, ', "the new V"', "", "as_facts(result", "expected (the new W)"),
    (CASES, "EXERCISES = [", "EXERCISES = 1 or [", "EXERCISES", "needs EXERCISES"),
    (CASES, "def observe", "import autograder.hidden\ndef observe", "import autog", "cannot"),
    (CASES, "def observe", f"{READS_PRIVATE}\ndef observe", "open(", "No such"),
    (CASES, "return as_facts(result,", "return [result] or (0,", "def observe", "a dictionary"),
    (CASES, "observe)]", f"observe, parts={TYPO})]", "EXERCISES", "or tag 'the W'"),
    (CASES, "observe)]", f"observe, parts={ONLY_W})]", "def observe", "no Part covers"),
    (ANSWERS, '"W + ")', '"any(0 for _ in iter(int, 1)) + ")', "iter(int", "still running"),
    (LAB, 'get("momentum_step")', 'get("step")', 'get("step")', "not in the lab's `uses`"),
    (MASTER, '" points=2', '", points=2', "# %% exercise", "no comma"),
    (CASES, "def observe", "if 0: from .labs import x\ndef observe", "if 0", "rest on labs/"),
    (MASTER, '"descent")', '"descent")\n# %% [markdown] points=4\n# Model.', "points=4", "header"),
    (MASTER, '"descent")', '"descent")\n# %% [markdown] writeup "a"\n# Model.', '"a"', "header"),
    (MASTER, "# Momentum", '# Momentum\n# % [markdown] writeup="a"', "[markdown]", "header"),
    (ANSWERS, '("W - ", "W + ")', '("W -- ", "W + ")', "W -- ", "not in the right answer"),
    (ANSWERS, '("W - ", "W + ")', '"W - ", "W + "', '"W + "', "a pair in brackets"),
    (ANSWERS, '"W + ")', '"W + (")', '"W + ("', "SyntaxError"),
    (ANSWERS, '"W + ")', '"0 + W - ")', "0 + W", "passes every case"),
    (ANSWERS, "@right\n", "", "@also_right", "has no @right"),
    (ANSWERS, "    V = beta", "    V.sort(9)\n    V = beta", "V.sort", "AxisError"),
    (ANSWERS, "    V = beta", "    W *= 1.5\n    V = beta", "@right", "changes its input"),
    (ANSWERS, "@right\n", "@right\ndef extra():\n    'Text.'\n@right\n", "@right", "no Exercise"),
    (MASTER, '"momentum_step" points', '"momentum" points', "# %% exercise", "not among"),
    (MASTER, " points=2", "", "# %% exercise", "as in points=2"),
    (MASTER, " points=2", " point=2", "# %% exercise", "point is not understood"),
    (MASTER, '"momentum_step" points', "momentum_step points", "# %% exercise", "momentum_step"),
    (MASTER, "import check, show", "import check, show\n1 / 0", "1 / 0", "ZeroDivisionError"),
    (MASTER, 'show("descent")', 'show("ascent")', "ascent", "no lab called"),
    (MASTER, 'show("descent")', 'show("descent", beta=2)', "beta=2", "must be one of"),
    (MASTER, "Work out", "V=beta*V+dW\n# return W-learning_rate*V,V", "beta*V", "answer to"),
    (LAB, "0.02, beta)", "0.02 / (0.95 - beta), beta)", "0.95 - beta", "ZeroDivisionError"),
    (LAB, "import numpy", "from ...private import x\nimport numpy", "private", "cannot import"),
    (LAB, "class Descent", f"def mine(W, V):\n{RIGHT}\nclass Descent", "V = beta", "this answer"),
]  # fmt: skip


@pytest.mark.parametrize(("file", "old", "new", "line", "said"), CANNOT_BE_BUNDLED)
def test_a_fault_stops_the_bundle_and_names_its_line(course, lesson, file, old, new, line, said):
    change(lesson / file, old, new)
    printed = bundle(course, fails=True)
    assert line_of(lesson / file, line) in printed and said in printed
    assert not (course / "b.zip").exists()


def test_files_as_other_editors_and_authors_write_them(course, lesson):
    change(lesson / ANSWERS, "    V = beta", "#    print(V)\n    V = beta")
    change(lesson / CASES, "import Case,", "import Part, Case,")
    change(lesson / CASES, "observe)]", "observe, parts=(Part('a', 0.5), Part('b', 0.25)))]")
    change(lesson / CASES, '"the new V")', '"the new V") | {"it is finite": np.isfinite(1)}')
    change(lesson / CASES, "def step_cases", "import numpy as np\ndef step_cases")
    for name in (ANSWERS, CASES, MASTER):
        text = (lesson / name).read_text(encoding="utf-8")
        text = text.replace("    ", "  ") if name == ANSWERS else text
        (lesson / name).write_text(text, encoding="utf-8-sig", newline="\r\n")
    assert "✓ momentum" in autograder("verify", course)
    stub = "".join(cell(json.loads(release(course).read_bytes()), "momentum_step")["source"])
    assert '\n    """One step' in stub and compile(stub, "stub", "exec")
    (lesson / MASTER).write_bytes("# %% [markdown]\n# café".encode("cp1252"))
    assert "Save it as UTF-8" in autograder("release", course, fails=True)


@pytest.mark.parametrize("steps", [["source"], ["source", "release"]])
def test_a_dropped_lesson_stands_in_nobodys_way(course, lesson, tmp_path, steps):
    hand_in(course, "a", answered(release(course)), "momentum")
    autograder("grade", course)
    for folder in (lesson, *(course / step / "momentum" for step in steps)):
        shutil.rmtree(folder)
    (tmp_path / "download").mkdir()
    (tmp_path / "download/b.ipynb").write_bytes(as_bytes(worked()))
    assert "03_l2: 1 marked" in autograder("grade", course, tmp_path / "download")
    for command in ("upgrade", "report", "feedback", "release"):
        autograder(command, course)


def test_lessons_of_like_names_and_text_are_kept_apart(course, tmp_path):
    work = tmp_path / "work"
    work.mkdir()
    for name in ("week10", "week1"):
        lesson = write_momentum(course / "lessons" / name)
        if name == "week1":
            change(lesson / ANSWERS, "    V = beta", "    dW = 2 * dW\n    V = beta")
        bundle(course, name)
        home = unpacked(course / "b.zip", tmp_path / name)
        start = "from course_utils.course.work_folder import *; print(*add_missing(Path()))"
        assert as_student(home, "-c", start, cwd=work) == f"{name}.ipynb\n"
    (work / "week10.ipynb").write_bytes(as_bytes(answered(work / "week10.ipynb")))
    assert "2 of 2" in as_student(home, "-m", "course_utils", "check", "week10.ipynb", cwd=work)


def test_an_answer_that_needs_what_students_lack_stops_the_bundle(course, lesson):
    change(lesson / ANSWERS, "@right\n", "ONE = 1\n@right\n")
    change(lesson / ANSWERS, "    V = beta", "    W = W * ONE\n    V = beta")
    assert "name 'ONE' is not defined" in bundle(course, fails=True)


@pytest.mark.parametrize("way", ["copy", "link", "secret", "beside the notebook", "draft"])
def test_a_private_file_never_goes_into_the_bundle(course, lesson, way):
    held_out = lesson / "private/labels.csv"
    held_out.write_text("1,0,1", encoding="utf-8")
    release(course)
    if way == "link":
        (lesson / "public/more").symlink_to(lesson / "private")
    elif way == "draft":
        model = (
            '# %% [markdown] writeup="why" points=1\n# ' + "Steps across the valley cancel. " * 2
        )
        change(lesson / MASTER, "# %%\nshow", f"{model}\n# %%\nshow")
        (lesson / "public/old.txt").write_text(model, encoding="utf-8")
    elif way == "secret":
        shutil.copy(course / "holdout_secret.txt", lesson / "public/notes.txt")
    else:
        shutil.copy(held_out, lesson / "public" if way == "copy" else course / "source/momentum")
    assert {"link": "is a link", "secret": "the secret", "draft": "model answer"}.get(
        way, "is a copy"
    ) in bundle(course, fails=True)


BELOW_STANDARD = [
    (ANSWERS, "@also_right(momentum_step)\ndef on_", "def on_", "needs 2 other right"),
    (ANSWERS, "velocity += dW", "velocity -= dW", "would lose marks"),
    (ANSWERS, 'wrong(momentum_step, "the old', '(momentum_step, "the old', "needs 4 mistakes"),
    (ANSWERS, "Which way is down?", "Write W - learning_rate * V, V.", "gives away a line"),
    (ANSWERS, '("* V, V", "* dW, V")', '("W - ", "1 * W + ")', "do not single this mistake out"),
    (ANSWERS, "    V = beta", "    while 1 > 5: pass\n    V = beta", "with `while 2 > 5:`"),
    (CASES, "    cases = []", "    cases, draw = [], type(draw)(0)", "a table of the results"),
    (MASTER, "Hint 2", "More", "needs `??? Hint 1`"),
    (MASTER, 'show("descent")', "np.pi", "no lab with a control"),
    (MASTER, 'show("descent")', 'momentum_step(*[1] * 5)\nshow("descent")', "before any exercise"),
    (LAB, '"the path"}', '"the path", "other": None}', "uses other, which is no exercise"),
]  # fmt: skip


@pytest.mark.parametrize(("file", "old", "new", "said"), BELOW_STANDARD)
def test_verify_finds_what_is_below_our_standard(course, lesson, file, old, new, said):
    change(lesson / file, old, new)
    assert said in autograder("verify", course, fails=True)


def test_verify_finds_marks_for_junk(course, lesson):
    change(lesson / CASES, "return as_facts(", "return {'x': 0} if result == 0 else as_facts(")
    change(lesson / CASES, '"the new V")', '"the new V") | {"x": 0}')
    change(lesson / CASES, "observe)]", "observe, parts=(Part('x', facts=['x']), Part('all')))]")
    change(lesson / CASES, "import Case,", "import Part, Case,")
    assert "earns marks by returning" in autograder("verify", course, fails=True)


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("from course_utils import check; check(double)", "'double' is not an exercise"),
        ("import helper", "No module named 'helper'"),
    ],
)
def test_a_plain_notebook_that_would_not_run_is_not_bundled(plain, line, said):
    set_assignment(plain, "hw", [*doubling(), nbformat.v4.new_code_cell(line)])
    (plain / "source/hw/helper.py").write_text("", encoding="utf-8")
    assert said in bundle(plain, "hw", fails=True)


def test_a_copy_of_our_test_cell_with_another_test_in_it_is_the_instructors(course):
    def add_a_question(notebook):
        copy = nbformat.from_dict(json.loads(json.dumps(cell(notebook, "test_l2_penalty"))))
        copy.update(id="more", source="assert l1_gradient(np.ones((1, 1)), 2, 1) == 2")
        copy.metadata.nbgrader.grade_id = "more"
        notebook.cells.append(copy)

    edit_source(course, add_a_question)
    hand_in(course, "a", worked(l2_penalty="    return 0"))
    autograder("grade", course)
    assert result(course, "a").items["more"].score == 2


def test_a_lessons_public_folder_is_imported_once():
    from course_utils.capstone import log

    assert log is LESSONS["09_capstone"].module("public.log")
    with pytest.raises(ModuleNotFoundError):
        import course_utils.capstone.answers  # noqa: F401


@pytest.mark.parametrize("command", ["autograder", "course_utils"])
def test_version(command):
    assert run(command, "--version") == f"Holdout {version('holdout')}\n"
