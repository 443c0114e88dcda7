import os
import sqlite3
from contextlib import closing

import nbformat
from nbformat.v4 import new_markdown_cell

from autograder.building.exercise_cells import flagged
from autograder.course.folder import Course
from autograder.releasing.generating import generate

from ..helpers import run

ROWS = (
    "select name, duedate, course_id from assignment join course on course.id = course_id",
    "select n.name, kernelspec, a.name from notebook n join assignment a on a.id = assignment_id",
    """select c.name, n.name, type, g.max_score, g.cell_type, t.max_score, t.cell_type, s.id = c.id
    from base_cell c join notebook n on n.id = notebook_id left join grade_cells g on g.id = c.id
    left join task_cells t on t.id = c.id left join solution_cells s on s.id = c.id""",
    """select c.name, n.name, cell_type, locked, source, checksum
    from source_cell c join notebook n on n.id = notebook_id""",
)


def test_a_first_release_is_just_what_nbgrader_would_make(course):
    path = course / "source/03_l2/03_l2.ipynb"
    notebook = nbformat.read(path, 4)
    notebook.cells.append(flagged(new_markdown_cell("Draw it."), "drawing", task=True, points=2))
    nbformat.write(notebook, path)

    def made(name, is_sound):
        database = course / f"{name}.db"
        folder = generate(Course.at(course), "03_l2", course / name, database, set(), is_sound)
        with closing(sqlite3.connect(database)) as db:
            rows = [sorted(db.execute(query), key=str) for query in ROWS]
        assert all(rows)
        return rows, (folder / path.name).read_bytes()

    assert made("ours", is_sound=True) == made("theirs", is_sound=False)


def test_init_waits_for_no_grammar_and_no_second_python(tmp_path):
    as_for_a_user = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    env = as_for_a_user | {"PYTHONPROFILEIMPORTTIME": "1", "PATH": ""}
    imported = run("autograder", "init", tmp_path / "course", env=env)
    assert "nbgrader.api" in imported
    assert "rfc3987_syntax." not in imported
