"""What an instructor does to a course's source notebooks."""

import nbformat

from .helpers import cell, worked


def edit_source(course, change, lesson="03_l2"):
    path = course / "source" / lesson / f"{lesson}.ipynb"
    notebook = nbformat.read(path, 4)
    change(notebook)
    nbformat.write(notebook, path)


def add_write_up(course):
    """Returns a function that makes a hand-in with a given write-up."""
    question = nbformat.v4.new_markdown_cell("A model answer.")
    question.metadata.nbgrader = {"schema_version": 3, "grade_id": "why", "points": 4}
    question.metadata.nbgrader |= {"grade": True, "solution": True, "locked": False}
    edit_source(course, lambda notebook: notebook.cells.append(question))

    def with_write_up(text, **bodies):
        notebook = worked(**bodies)
        notebook["cells"].append(dict(question, source=text))
        return notebook

    return with_write_up


def add_to_test(notebook, exercise, line):
    test = cell(notebook, f"test_{exercise}")
    test.source = test.source.replace("### END", f"{line}\n### END")


def demand_an_attribute(notebook, exercise):
    """A hidden line that only the instructor's own answer passes."""
    answer = cell(notebook, exercise)
    answer.source += f"\n### BEGIN SOLUTION\n{exercise}.key = 12345\n### END SOLUTION"
    add_to_test(notebook, exercise, f"assert {exercise}.key == 12345")
