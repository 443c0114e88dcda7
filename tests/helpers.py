"""Things that tests in several folders need."""

import copy
import csv
import json
import os
import re
import sqlite3
import subprocess
import sys
from collections.abc import Mapping
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import nbformat
import pytest
from click.testing import CliRunner
from nbformat import NotebookNode
from nbgrader.api import Gradebook

from autograder.answers import answer_key, worked_cells
from autograder.cli import main
from course_utils.loader.finding import installed
from course_utils.resources import NOTEBOOKS, path_with_our_commands

SEEDS = range(4)
each_seed = pytest.mark.parametrize("seed", SEEDS)
LESSONS = installed()
STUDENT = "made-up"


def require(is_there, what):
    """Skips a test that this machine cannot run. CI must run them all."""
    if not is_there:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"This test needs {what}.")


def lesson_of(test_file):
    return LESSONS[Path(test_file).parents[1].name]


def right_answers(lesson):
    return {name: answers.function for name, answers in answer_key(lesson).items()}


def released(lesson):
    return nbformat.read(NOTEBOOKS / f"{lesson}.ipynb", 4)


def blocks(page, language):
    text = (Path(__file__).parents[1] / page).read_text(encoding="utf-8")
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.MULTILINE | re.DOTALL)


def labs_in(lesson):
    code = "\n".join(cell.source for cell in released(lesson).cells if cell.cell_type == "code")
    return re.findall(r'\bshow\("([\w.]+)"', code)


def cell(notebook, grade_id):
    return next(cell for cell in notebook["cells"] if cell["id"] == grade_id)


def run(module, *args, fails=False, **options):
    """All that a command prints. No failure of ours may show a traceback."""
    command = [sys.executable, "-m", module, *map(str, args)]
    if module == "nbgrader":  # it needs an activated environment; our own commands must not
        options["env"] = options.get("env", os.environ) | {"PATH": path_with_our_commands()}
    done = subprocess.run(command, capture_output=True, encoding="utf-8", **options)
    printed = done.stdout + done.stderr
    assert bool(done.returncode) == fails, printed
    assert "Traceback" not in printed or module == "nbgrader", printed
    return printed


def autograder(*args, fails=False, **options):
    """In this process, which saves its imports, unless the test says how to start another."""
    if options:
        return run("autograder", *args, fails=fails, **options)
    done = CliRunner().invoke(main, list(map(str, args)), catch_exceptions=False)
    assert bool(done.exit_code) == fails, done.output
    return done.output


def worked(lesson="03_l2", **bodies):
    """A solved notebook as plain JSON data, with these functions' bodies in place of the right."""
    return json.loads(json.dumps(solved(released(lesson), bodies)))


def as_bytes(notebook):
    return notebook if isinstance(notebook, bytes) else json.dumps(notebook).encode()


def hand_in(course, student, notebook, lesson="03_l2", name=None):
    folder = course / "submitted" / student / lesson
    folder.mkdir(parents=True, exist_ok=True)
    (folder / (name or f"{lesson}.ipynb")).write_bytes(as_bytes(notebook))
    return folder


def gradebook(course):
    return Gradebook(f"sqlite:///{course / 'gradebook.db'}")


def scores(course, lesson="03_l2"):
    """Each student's automatic marks by cell, as nbgrader's own API reads them."""
    with gradebook(course) as book:
        return {
            submission.student_id: {
                grade.name.removeprefix("test_"): grade.auto_score
                for notebook in submission.notebooks
                for grade in notebook.grades
            }
            for submission in book.assignment_submissions(lesson)
        }


def result(course, student, lesson="03_l2"):
    """What grading stored: its notes, and its items by the name of their cell."""
    with closing(sqlite3.connect(course / "gradebook.db")) as db:
        ((notes, items),) = db.execute(
            """select notes, items from holdout_result join holdout_shown
            using (assignment, attempt) where assignment = ? and student = ?""",
            [lesson, student],
        )
    items = {item["key"].split("/")[1]: SimpleNamespace(**item) for item in json.loads(items)}
    return SimpleNamespace(notes=json.loads(notes), items=items)


def read_csv(path, encoding="utf-8-sig", **options):
    with path.open(encoding=encoding, newline="") as file:
        return list(csv.DictReader(file, **options))


def exported(course):
    """The rows of `autograder export`, by student."""
    autograder("export", course, "-o", course / "marks.csv")
    return {row["student"]: row for row in read_csv(course / "marks.csv")}


L2_MARKS = {
    "l2_penalty": 2,
    "l2_gradient": 1,
    "weight_decay_step": 2,
    "choose_lambda": 2,
    "l1_penalty": 1,
    "l1_gradient": 1,
    "soft_threshold": 2,
} | dict.fromkeys(LESSONS["03_l2"].questions, 1)
WRONG = "    return 0"


SCRIPT = "<script>document.title='owned'</script>"
NO_HALF = answer_key(LESSONS["03_l2"])["l2_penalty"].body.replace("(2 * m)", "m")


def solved(released: NotebookNode, bodies: Mapping[str, str] | None = None, student=STUDENT):
    """With the right answer to each exercise, except those for which a body is given."""
    notebook, lesson = copy.deepcopy(released), LESSONS[released.metadata.holdout.lesson]
    typed = worked_cells(lesson, student)
    typed |= {name: answer_key(lesson)[name].source(body) for name, body in (bodies or {}).items()}
    for cell in notebook.cells:
        cell.source = typed.get(cell.metadata.get("nbgrader", {}).get("grade_id"), cell.source)
    return notebook
