"""What holds for each lesson as a whole."""

import json
import re

import pytest
from nbclient import NotebookClient

from autograder.answer_key import answer_key
from autograder.building.masters import lessons, source_notebook
from autograder.building.release_steps import released_notebook
from course_utils.exercises.cases import catalogue
from course_utils.labs import lab_class

from ..helpers import labs_in, released, solved

each_lesson = pytest.mark.parametrize("lesson", lessons())


def marks(lesson):
    tests = (cell for cell in released(lesson).cells if cell.id.startswith("test_"))
    return {cell.id.removeprefix("test_"): cell.metadata.nbgrader.points for cell in tests}


@each_lesson
def test_the_committed_notebook_is_what_the_master_builds(lesson):
    assert released(lesson) == released_notebook(source_notebook(lesson)), (
        "Stale: run `python -m autograder.building`"
    )


@each_lesson
def test_a_released_notebook_holds_no_answer_and_no_hidden_test(lesson):
    text = "\n".join(cell.source for cell in released(lesson).cells)
    assert not re.search("HIDDEN|hidden_test|SOLUTION|MARK SCHEME|autograder", text)
    assert "???" not in text
    for name in marks(lesson):
        answers = answer_key()[name]
        given = (answers.starter or "").splitlines()
        lines = [line.strip() for line in answers.body.splitlines() if line not in given]
        assert lines and answers.body not in text
        assert not [line for line in lines if len(line) > 30 and line in text]


@each_lesson
def test_each_exercise_is_followed_by_hints_in_stages(lesson):
    cells = released(lesson).cells
    for name in marks(lesson):
        after = cells[[cell.id for cell in cells].index(name) :]
        prose = next(c.source for c in after if c.cell_type == "markdown" and "\n" in c.source)
        assert "Hint 1" in prose and "Hint 2" in prose, name


@each_lesson
def test_a_third_of_the_marks_lie_on_work_that_the_engine_does_not_hold(lesson):
    own = [points for name, points in marks(lesson).items() if not catalogue()[name].engine_copies]
    assert 3 * sum(own) >= sum(marks(lesson).values()) > 0


@each_lesson
def test_labs_use_only_their_own_lessons_exercises(lesson):
    kinds = [lab_class(name) for name in labs_in(lesson)]
    assert {name for kind in kinds for name in kind.uses} <= set(marks(lesson))
    assert any(kind.controls for kind in kinds)
    assert len(kinds) >= 2 or lesson[:2] in ("00", "09")


@each_lesson
@pytest.mark.parametrize("state", ["untouched", "solved"])
def test_a_lesson_runs_from_the_top_without_a_complaint(lesson, state, tmp_path):
    notebook = solved(released(lesson)) if state == "solved" else released(lesson)
    NotebookClient(notebook, timeout=300, resources={"metadata": {"path": tmp_path}}).execute()
    streams = [out for cell in notebook.cells for out in cell.get("outputs", []) if "text" in out]
    assert [out.text for out in streams if out.name == "stderr"] == []
    printed = "".join(out.text for out in streams)
    for name in marks(lesson):
        assert f"{'✓' if state == 'solved' else '○'} {name}:" in printed
    assert "holdout-error" not in json.dumps(notebook.metadata)
