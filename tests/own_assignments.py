"""Assignments as an instructor writes them for nbgrader, with nothing of ours in them."""

import json

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from .helpers import as_bytes, autograder

KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}


def _flagged(cell, grade_id, **flags):
    unset = {"grade": False, "solution": False, "locked": False, "task": False}
    cell.metadata.nbgrader = {"schema_version": 3, "grade_id": grade_id} | unset | flags
    return cell


def answer(grade_id, header, body):
    source = f"{header}\n    ### BEGIN SOLUTION\n    {body}\n    ### END SOLUTION"
    return _flagged(new_code_cell(source), grade_id, solution=True)


def free_answer(grade_id, code):
    return _flagged(new_code_cell(code), grade_id, solution=True)


def checked(grade_id, visible, hidden="", points=2):
    hidden = hidden and f"\n### BEGIN HIDDEN TESTS\n{hidden}\n### END HIDDEN TESTS"
    return _flagged(
        new_code_cell(visible + hidden), grade_id, grade=True, locked=True, points=points
    )


def write_up(grade_id, model, points=4):
    return _flagged(new_markdown_cell(model), grade_id, grade=True, solution=True, points=points)


def task(grade_id, text, points=2):
    return _flagged(new_markdown_cell(text), grade_id, task=True, locked=True, points=points)


def given(grade_id, code):
    return _flagged(new_code_cell(code), grade_id, locked=True)


def doubling(hidden="assert double(-3) == -6", title="# Doubling"):
    """One question, worth 2."""
    return [
        new_markdown_cell(title),
        answer("q1", "def double(x):", "return 2 * x"),
        checked("q1_test", 'assert double(1) == 2, "you forgot the factor"', hidden),
    ]


RIGHT = "def double(x):\n    return x + x"
ONLY_VISIBLE = "def double(x):\n    return abs(2 * x)"
NO_FACTOR = "def double(x):\n    return x"


def write_source(course, name, cells, notebook=None):
    folder = course / "source" / name
    folder.mkdir(parents=True, exist_ok=True)
    content = new_notebook(cells=cells, metadata={"kernelspec": KERNEL})
    nbformat.write(content, folder / f"{notebook or name}.ipynb")


def set_assignment(course, name, cells, **other_notebooks):
    write_source(course, name, cells)
    for notebook, theirs in other_notebooks.items():
        write_source(course, name, theirs, notebook)
    autograder("release", course, "--assignment", name)


def configure(course, *lines):
    with (course / "nbgrader_config.py").open("a", encoding="utf-8") as config:
        config.writelines(f"{line}\n" for line in lines)


def answered(course, name, notebook=None, own=(), **answers):
    """The released notebook with these answers, and with `own` cells below its first."""
    content = json.loads((course / "release" / name / f"{notebook or name}.ipynb").read_bytes())
    for cell in content["cells"]:
        grade_id = cell["metadata"].get("nbgrader", {}).get("grade_id")
        cell["source"] = answers.get(grade_id, cell["source"])
    content["cells"][1:1] = map(new_code_cell, own)
    return content


def answered_bytes(*args, **answers):
    return as_bytes(answered(*args, **answers))
