"""No answer, key or secret is on the site."""

import inspect
import sys

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell

from autograder.answers import answer_key
from autograder.course.folder import Course
from autograder.site import cells, drawing
from autograder.site.folder import write
from autograder.site.labs import kind_of, labs_of
from autograder.site.pages import Page, files_of_site
from autograder.site.sources import holdouts_sources
from course_utils.exercises.personal import EXAMPLE
from course_utils.labs import StudentFunctions

from ..helpers import LESSONS, autograder
from .courses import edit_release, replace_in
from .reading import leaks_in, texts_in


def test_no_file_holds_an_answer_the_secret_or_a_path(built):
    course, site = built
    assert list(leaks_in(site, Course.at(course).own_lessons().values())) == []
    everything = "".join(text for _, text in texts_in(site))
    assert "clipped: [[2.]]" in everything  # the worked answer ran
    for private in (Course.at(course).secret(), str(course), sys.prefix):
        assert private not in everything


def test_the_text_of_every_lesson(tmp_path):
    pages = [Page(each, [], []) for each in holdouts_sources([])]
    for name, content in files_of_site(pages, is_for_a_class=False).items():
        write(tmp_path / name, content)
    assert list(leaks_in(tmp_path, LESSONS.values())) == []
    for page in pages:
        html = (tmp_path / page.address).read_text(encoding="utf-8")
        assert "$" not in html and "\\" not in html.split("<pre")[0]  # every formula was understood
        assert html.count("<details>") == sum(
            c.source.count("<details>") for c in page.source.cells
        )


@pytest.mark.parametrize("where", ["text", "output", "caption", "secret"])
def test_a_build_that_would_give_something_away_is_refused(copies, where):
    course, site = copies
    lesson = Course.at(course).lessons()["clipping"]
    body, secret = answer_key(lesson)["clip_gradient"].body, Course.at(course).secret()
    if where == "caption":
        replace_in(lesson.public / "labs/descent.py", 'yield f"', f'yield {body!r} + f"')
    else:
        cell = {
            "text": new_markdown_cell(body),
            "output": new_code_cell("import inspect\nprint(inspect.getsource(clip_gradient))"),
            "secret": new_markdown_cell(secret),
        }[where]
        edit_release(course, "clipping", lambda cells: [*cells, cell])
    assert "cannot go on the site" in autograder(
        "site", course, "-o", site, "--jobs", 1, fails=True
    )
    assert list(leaks_in(site, [lesson])) == []
    assert all(secret not in text for _, text in texts_in(site))


def test_personal_labs_and_code_to_mend_run_as_students_get_them():
    seen = set()
    for source in holdouts_sources([]):
        code = cells.code_to_run(source)
        for place, cell in enumerate(source.cells):
            answers = source.answers().get(cell.grade_id)
            if cell.grade_id in source.lesson.questions or (answers and answers.starter):
                assert code[place] == cell.source
        for lab in labs_of(source):
            kind = kind_of(source, lab.name)
            functions = StudentFunctions(kind.uses, drawing.namespace_for(source, kind))
            assert functions.student not in ("", EXAMPLE)  # whose keys are in source/
            for name, function in functions.written.items():
                if kind.is_personal or source.answers()[name].starter:
                    assert inspect.getsource(function).strip() in [c.source for c in source.cells]
                    seen.add(name)
    assert seen == {"recipe", "repaired_backward"}


def test_a_personal_lab_gets_no_worked_answer():
    (source,) = holdouts_sources(["03_l2"])
    shared = kind_of(source, "strength")
    personal = type("Personal", (shared,), {"is_personal": True})
    assert "l2_penalty" in drawing.namespace_for(source, shared)
    assert "l2_penalty" not in drawing.namespace_for(source, personal)
