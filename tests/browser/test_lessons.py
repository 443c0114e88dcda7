"""Each lesson, as a student meets it: through `holdout`, in JupyterLab and Chromium."""

import re
import sys
from functools import partial

import pytest
from playwright.sync_api import expect

from autograder.answers import worked_cells
from course_utils.running.built_cells import content_id
from course_utils.show_lab import lab_class

from ..helpers import LESSONS, STUDENT, as_bytes, labs_in, released, worked
from .jupyterlab import HOLDOUT, NextNotebook, Notebook, changes, server, settle

# A walk jumps to each control's ends, so it would seldom see a picture that was made ahead.
NO_WORK_AHEAD = """
import os
if "welcome" not in os.environ["JPY_SESSION_NAME"]:
    import course_utils.labs.frame.ahead as _ahead
    _ahead.neighbours = lambda *args: ()
del os
"""


@pytest.fixture
def page(shared_page):
    return shared_page


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    home = tmp_path_factory.mktemp("jupyter")
    (startup := home / "IPYTHONDIR/profile_default/startup").mkdir(parents=True)
    (startup / "no_work_ahead.py").write_text(NO_WORK_AHEAD, encoding="utf-8")
    with server([*HOLDOUT, "--folder", str(home / "my wörk"), "--"], home) as address:
        (home / "my wörk/copy.ipynb").write_bytes(as_bytes(worked()))
        yield address


def move_every_control(lab, keep, restart):
    """To both ends, from the keyboard. Each control must change the picture."""

    def click(button, label):
        moved = changes(lab, button.click)
        keep(label)
        return moved

    def slide(handle, label):
        moved = []
        for key, end in (("Home", "aria-valuemin"), ("End", "aria-valuemax")):
            if handle.get_attribute("aria-valuenow") != handle.get_attribute(end):
                moved.append(changes(lab, partial(handle.press, key)))
                keep(f"{label}-{key}")
        return any(moved)

    def choose(group, label):
        buttons = group.locator("button").all()
        others = [each for each in buttons if "mod-active" not in each.get_attribute("class")]
        return sum(click(button, f"{label}-{n}") for n, button in enumerate(others)) > 0

    kinds = {"button.widget-button": click, ".noUi-handle": slide, ".widget-toggle-buttons": choose}
    tries = [
        partial(work, control, f"{work.__name__}{number}")
        for selector, work in kinds.items()
        for number, control in enumerate(lab.locator(selector).all())
    ]
    # One control may leave another nothing to do, as a full batch does a new order.
    if idle := [each for each in tries if not each()]:
        for handle in lab.locator(".noUi-handle").all():
            handle.press("Home")
        idle = [each for each in idle if not each()]
    if idle:
        restart()
        assert [each.args[1] for each in idle if not each()] == []


def restart(notebook, cell_id):
    lab = notebook.run(cell_id).locator(".holdout-lab")
    notebook.wait_until_idle()
    settle(lab)


def photograph_top_to_bottom(notebook, folder):
    page, size = notebook.page, notebook.page.viewport_size
    page.evaluate("document.querySelectorAll('.jp-Cell details').forEach(d => d.open = true)")
    page.set_viewport_size({"width": 1366, "height": 1600})
    scroller = page.locator(".jp-WindowedPanel-outer")
    for theme in ("Dark", "Light"):
        notebook.use_theme(theme)
        top = 0
        while top < scroller.evaluate("node => node.scrollHeight"):
            scroller.evaluate("(node, top) => node.scrollTop = top", top)
            page.wait_for_timeout(400)
            scroller.screenshot(path=folder / f"page-{theme.lower()}-{top // 1400:02}.png")
            top += 1400
    page.set_viewport_size(size)


@pytest.mark.parametrize("lesson", LESSONS)
def test_a_student_works_through_the_lesson(lesson, address, page, screenshots):
    notebook = NextNotebook(page, address, f"{lesson}.ipynb")
    notebook.run_all()
    cells, typed = released(lesson).cells, worked_cells(LESSONS[lesson], STUDENT)
    for name in [cell.id for cell in cells if cell.id in typed]:
        if name == "student":
            notebook.type_into(name, typed[name])
            continue
        expect(notebook.cell(f"test_{name}")).to_contain_text("not attempted")
        if name in LESSONS[lesson].questions:
            expect(notebook.run(content_id(f'ask("{name}")'))).to_contain_text("Answer with")
        notebook.type_into(name, typed[name])
        expect(notebook.run(f"test_{name}")).to_contain_text(f"✓ {name}:")

    for name in labs_in(lesson):
        kind = lab_class(name, {"LESSON": lesson})
        shown = next(cell.id for cell in cells if f'show("{name}"' in cell.source)
        cell = notebook.cell(shown)
        expect(cell.locator("img:visible").first).to_be_visible()
        if not kind.controls:
            continue
        lab = cell.locator(".holdout-lab")
        if kind.uses:
            expect(lab).to_contain_text("Running your")
            expect(lab).not_to_contain_text(re.compile("until you write|to switch on"))
        settle(lab)

        def keep(label, name=name, lab=lab):
            expect(lab.locator(".holdout-error")).to_have_count(0, timeout=1)
            if screenshots:
                lab.screenshot(path=screenshots / lesson / f"{name}-{label}.png")

        keep("start")
        move_every_control(lab, keep, partial(restart, notebook, shown))
        assert lab.evaluate("node => node.scrollWidth <= node.clientWidth + 1"), (
            f"{name} is too wide"
        )

    trouble = '[data-mime-type="application/vnd.jupyter.stderr"], mjx-merror, .holdout-error'
    assert page.locator(trouble).count() == 0
    prose = "".join(page.locator(".jp-MarkdownOutput").all_text_contents())
    assert "$" not in prose and "???" not in prose
    assert "grader" not in page.locator("#jp-menu-panel").inner_text().lower()
    if screenshots:
        photograph_top_to_bottom(notebook, screenshots / lesson)
    notebook.command("docmanager:save")
    notebook.close()


def test_a_slip_is_marked_on_its_line_and_a_quiz_lab_waits_for_the_student(address, page):
    notebook = NextNotebook(page, address, "copy.ipynb")
    notebook.run_all()
    notebook.type_into("l2_gradient", "def l2_gradient(W, lambd, m): return lambd / m + W")
    expect(notebook.run("test_l2_gradient").locator(".holdout-verdict span")).to_have_text(
        "lambd / m + W"
    )
    for student, said in (("", "This lab is drawn for you"), ("someone", "dev error")):
        notebook.type_into("student", f'student = "{student}"')
        lab = notebook.cell(content_id('show("l2.quiz_points")')).locator(".holdout-lab")
        expect(lab).to_contain_text(said)
    notebook.close()


def test_a_lab_works_in_notebook_7(page, tmp_path):
    (tmp_path / "03_l2.ipynb").write_bytes(as_bytes(worked()))
    with server([sys.executable, "-m", "notebook"], tmp_path / "home", cwd=tmp_path) as address:
        notebook = Notebook(page, address, "03_l2.ipynb", route="notebooks")
        notebook.run_all()
        lab = notebook.cell(content_id('show("l2.strength")')).locator(".holdout-lab")
        expect(lab).to_contain_text("Running your l2_penalty and l2_gradient")
        assert changes(lab, lambda: lab.locator(".noUi-handle").press("End"))
