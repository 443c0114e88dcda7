"""Turns a master, a jupytext percent script, into nbgrader's source and released notebooks.

A master may hold three things that plain jupytext does not know:

    # %% exercise="l2_penalty" points=2      the marks line, the answer cell and the test cell
    # %% [markdown] writeup="id" points=4    a written answer, marked by a person
    # ??? Title                              in Markdown: folds the indented lines below it
"""

import re
import textwrap
from pathlib import Path

import jupytext
from nbformat import NotebookNode
from nbformat.v4 import new_notebook

from course_utils.running.built_cells import content_id

from .exercise_cells import exercise_cells, flagged

MASTERS = Path(__file__).parent.parent / "lessons"
KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}
FOLD = re.compile(r"^\?\?\? (.+)\n((?:(?: {4}.*)?\n)*)", re.MULTILINE)


def lessons() -> list[str]:
    return sorted(path.stem for path in MASTERS.glob("[0-9]*.py"))


def source_notebook(lesson: str) -> NotebookNode:
    cells = []
    for cell in jupytext.read(MASTERS / f"{lesson}.py", fmt="py:percent").cells:
        options, cell.metadata = cell.metadata, NotebookNode()
        if "exercise" in options:
            cells += exercise_cells(options.exercise, options.points)
            continue
        if cell.cell_type == "markdown":
            cell.source = _unfold(cell.source)
        if "writeup" in options:
            flagged(cell, options.writeup, grade=True, solution=True, points=options.points)
        cells.append(cell)
    flagged(next(cell for cell in cells if cell.cell_type == "code"), "setup", locked=True)
    for cell in cells:
        # Ids that follow the content keep diffs small, and let the grader recognise our own cells.
        name = cell.metadata.get("nbgrader", {}).get("grade_id")
        cell.id = name or content_id(cell.source)
    return new_notebook(cells=cells, metadata={"kernelspec": KERNEL, "holdout": {"lesson": lesson}})


def _unfold(markdown: str) -> str:
    def details(match: re.Match[str]) -> str:
        title = re.sub(r"`(.+?)`", r"<code>\1</code>", match[1])  # Markdown stops at <summary>
        body = _unfold(textwrap.dedent(match[2]))
        opening = f"<details><summary>{title}</summary><blockquote>"
        return f"{opening}\n\n{body}\n\n</blockquote></details>\n\n"

    return FOLD.sub(details, markdown + "\n").strip()
