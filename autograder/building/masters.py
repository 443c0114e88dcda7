"""Turns a master, a jupytext percent script, into nbgrader's source notebook.

A master may hold six things that plain jupytext does not know:

    # %% exercise="NAME" points=2            the marks line, the answer cell and the test cell
    # %% student=true                        the cell of `student`, and what it is for
    # %% question="quiz_NAME" points=1       the same as an exercise, and the cell that asks it
    # %% [markdown] writeup="ID" points=4    a written answer, marked by a person
    # %% demonstration=true                  code that no answer needs, and marking leaves out
    # ??? Title                              in Markdown: folds the indented lines below it
"""

import json
import re
import textwrap
from collections.abc import Iterator

import jupytext
from nbformat import NotebookNode
from nbformat.v4 import new_notebook

from course_utils.exercises.personal import STUDENT
from course_utils.loader.finding import VARIABLE
from course_utils.loader.lesson import Lesson
from course_utils.running.built_cells import content_id
from course_utils.running.notebook_file import Notebook, parse_notebook

from ..basics.problems import Problem
from . import stamps
from .authors import at, master_of, pieces_of_master, running
from .exercise_cells import exercise_cells, flagged
from .quiz_cells import question_cells, student_cells

KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}
FOLD = re.compile(r"^\?\?\? (.+)\n((?:(?: {4}.*)?\n)*)", re.MULTILINE)
IN_A_TITLE = re.compile(r"`(?P<code>.+?)`|\*(?P<em>\w[^*`]*)\*")
ONLY_A_LAB = re.compile(r"""show\(["'][\w.]+["'][^()\n]*\)""")
MEANT_AS_A_HEADER = re.compile(
    r"\A.*(points|writeup)|^[#% ]*\[markdown\]|\bwriteup ?=", re.MULTILINE
)
FILLED = "exercise", "question", "student"  # cells that the build writes
OPTIONS = *FILLED, "writeup", "points", "demonstration", "tags"


def source_notebook(lesson: Lesson) -> NotebookNode:
    cells = [cell for _, cell in cells_by_line(lesson)]
    notebook = new_notebook(cells=cells, metadata={"kernelspec": KERNEL})
    stamp = stamps.content_of(as_read(notebook))
    notebook.metadata["holdout"] = {"lesson": lesson.name, stamps.CELLS: stamp}
    return notebook


def as_read(notebook: NotebookNode) -> Notebook:
    return parse_notebook(json.dumps(notebook).encode())


def cells_by_line(lesson: Lesson) -> list[tuple[int, NotebookNode]]:
    """Each cell of the source notebook, after the line of the master on which it begins."""
    cells: dict[str, tuple[int, NotebookNode]] = {}
    for line, written in _written_cells(lesson):
        with running(lesson, (master_of(lesson), line)):
            is_set_up = written.cell_type == "code" and "setup" not in cells
            for cell in _set_up(lesson, written) if is_set_up else _built(lesson, written):
                # Ids that follow the content keep diffs small.
                name = cell.metadata.get("nbgrader", {}).get("grade_id")
                if name in cells:
                    raise ValueError(f"{name} is on line {cells[name][0]} already.")
                cell.id = name or content_id(cell.source)
                while cell.id in cells:
                    cell.id = content_id(cell.id)
                cells[cell.id] = line, cell
    if "setup" not in cells:
        raise Problem(at((master_of(lesson), 1), "there is no code cell."))
    for kind, names in (("exercise", lesson.exercises), ("question", lesson.questions)):
        for name in names:
            if name not in cells:
                text = f'no cell begins with `# %% {kind}="{name}" points=1`.'
                raise Problem(at((master_of(lesson), 1), text))
            is_personal = kind == "question" or getattr(names[name], "variant", None)
            if is_personal and cells.get(STUDENT, cells[name])[0] >= cells[name][0]:
                text = f"{name} needs a cell `# %% student=true` above it."
                raise Problem(at((master_of(lesson), cells[name][0]), text))
    return list(cells.values())


def _written_cells(lesson: Lesson) -> Iterator[tuple[int, NotebookNode]]:
    line = 1
    for piece in pieces_of_master(lesson):
        for cell in jupytext.reads(piece, fmt="py:percent").cells if piece.strip() else []:
            yield line, cell
        line += piece.count("\n")


def _set_up(lesson: Lesson, cell: NotebookNode) -> list[NotebookNode]:
    if cell.metadata.keys() & FILLED:
        raise ValueError("a cell that imports `check` has to come before the first exercise.")
    cell.metadata = NotebookNode()
    cell.source += f'\n\n{VARIABLE} = "{lesson.name}"  # where the checks and labs come from'
    return [flagged(cell, "setup", locked=True)]


def _built(lesson: Lesson, cell: NotebookNode) -> list[NotebookNode]:
    options, cell.metadata = cell.metadata, NotebookNode()
    options.pop("lines_to_next_cell", None)
    for name in options.keys() - {"title", *OPTIONS}:
        known = f'The options are {", ".join(OPTIONS)}, as in exercise="NAME" points=2'
        raise ValueError(
            f"{options[name] if 'encoded' in name else name} is not understood. {known}."
        )
    is_marked = options.keys() & {*FILLED, "writeup"}
    if MEANT_AS_A_HEADER.search(f"{'' if is_marked else options}\n{cell.source}"):
        raise ValueError(
            "this cell has a header that is not understood, so students would get its text. "
            'Write `# %% [markdown] writeup="NAME" points=4`, or `# %% exercise="NAME" points=2`.'
        )
    if options.keys() & FILLED:
        if cell.source.strip():
            raise ValueError("the build fills an exercise's cell. Begin a new one below it.")
        return _filled(lesson, options)
    if "tags" in options:
        cell.metadata.tags = options.tags
    if cell.cell_type == "markdown":
        cell.source = _unfold(cell.source)
    elif options.get("demonstration") or ONLY_A_LAB.fullmatch(cell.source):
        cell.metadata.holdout = {"demonstration": cell.source}
    if "writeup" in options:
        if not re.fullmatch(r"[a-zA-Z0-9_-]+", str(options.writeup)):
            raise ValueError("a write-up's name can hold only letters, digits, _ and -.")
        if cell.cell_type != "markdown":
            raise ValueError("a write-up is prose: put [markdown] after the %%.")
        flagged(cell, options.writeup, grade=True, solution=True, points=_points(options))
    return [cell] if cell.source.strip() or "writeup" in options else []


def _filled(lesson: Lesson, options: NotebookNode) -> list[NotebookNode]:
    if "student" in options:
        return student_cells(lesson)
    if "question" in options:
        name, known, cells = options.question, list(lesson.questions), question_cells
    else:
        name, known, cells = options.exercise, list(lesson.exercises), exercise_cells
    if name not in known:
        raise ValueError(
            f"{name} is not among {known}. Put it in quotes, with no comma after them."
        )
    return cells(lesson, name, _points(options))


def _points(options: NotebookNode) -> float:
    if type(options.get("points")) not in (int, float) or options.points < 0:
        raise ValueError("it needs its marks, as in points=2.")
    return options.points


def _as_html(match: re.Match[str]) -> str:
    return f"<{match.lastgroup}>{match['code'] or match['em']}</{match.lastgroup}>"


def _unfold(markdown: str) -> str:
    def details(match: re.Match[str]) -> str:
        title = IN_A_TITLE.sub(_as_html, match[1])  # Markdown stops at <summary>
        body = _unfold(textwrap.dedent(match[2]))
        opening = f"<details><summary>{title}</summary><blockquote>"
        return f"{opening}\n\n{body}\n\n</blockquote></details>\n\n"

    return FOLD.sub(details, markdown + "\n").strip()
