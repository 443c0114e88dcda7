"""What a lab does in JupyterLab when code hangs or changes, and when its kernel goes."""

import nbformat
import pytest
from playwright.sync_api import expect

from autograder.building.masters import KERNEL
from course_utils.running.built_cells import content_id

from ..helpers import as_bytes, worked
from .jupyterlab import HOLDOUT, NextNotebook, Notebook, changes, move, picture, server, settle

LOG_CELL = content_id('experiment(recipe, note="")')
RIGHT = "def l2_gradient(W, lambd, m):\n    return factor(lambd, m) * W"
CELLS = {
    "setup": "from course_utils import check, show",
    "helper": "def factor(lambd, m):\n    print('debugging')\n    return lambd / m",
    "answer": RIGHT,
    "lab": 'show("l2.tanh", lambd=1)',
    "other": "6 * 7",
}


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    folder = tmp_path_factory.mktemp("labs")
    with server([*HOLDOUT, "--folder", str(folder), "--"], folder) as address:
        yield folder, address


@pytest.fixture
def page(shared_page):
    size = shared_page.viewport_size
    yield shared_page
    shared_page.set_viewport_size(size)


@pytest.fixture
def notebook(home, page, request):
    name = f"{request.node.name[5:25]}.ipynb"
    cells = [nbformat.v4.new_code_cell(source, id=id) for id, source in CELLS.items()]
    nbformat.write(
        nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": KERNEL}), home[0] / name
    )
    opened = NextNotebook(page, home[1], name)
    opened.run_all()
    opened.name, opened.lab = name, opened.labs.first
    opened.lab.scroll_into_view_if_needed()
    settle(opened.lab)
    yield opened
    opened.close()


def press(lab, key):
    move(lab, lambda: lab.locator(".noUi-handle").press(key))
    return picture(lab)


def test_a_loop_hangs_neither_the_lab_nor_check_nor_the_kernel(notebook):
    lab, endless = (
        notebook.lab,
        RIGHT.replace("    return", "    while lambd > 2.5: pass\n    return"),
    )
    notebook.type_into("answer", endless)
    expect(lab.locator(".holdout-outdated")).to_have_count(0)
    lab.locator(".noUi-handle").press("End")
    expect(notebook.run("other")).to_contain_text("42")
    expect(lab).to_contain_text("in l2_gradient, line 2:  while lambd > 2.5: pass")

    notebook.type_into("answer", endless.replace("2.5", "-1"))
    expect(lab).to_contain_text("The lab cannot run your l2_gradient")
    notebook.type_into("other", "check(l2_gradient)")
    expect(notebook.cell("other")).to_contain_text("in l2_gradient, line 2")


def test_a_mended_helper_shows_at_once_and_no_picture_of_the_old_code_comes_back(notebook):
    lab = notebook.lab
    at_1, beside = picture(lab), press(lab, "ArrowRight")
    lab.get_by_role("button", name="Pin").click()
    assert press(lab, "ArrowLeft") == at_1 != beside
    move(lab, lambda: notebook.type_into("helper", "def factor(lambd, m): return 0"))
    expect(lab).to_contain_text("does not pass its check")
    assert picture(lab) != at_1
    expect(lab.locator(".holdout-pinned")).to_contain_text("earlier code")

    # With the kernel's answers held up, only what the browser has kept could show.
    notebook.type_into("other", "import time; time.sleep(2)")
    lab.locator(".noUi-handle").press("ArrowRight")
    assert picture(lab) != beside
    settle(lab)
    assert picture(lab) != beside
    move(lab, lambda: notebook.type_into("helper", CELLS["helper"]))
    assert picture(lab) == beside
    assert "debugging" not in "".join(notebook.page.locator(".jp-OutputArea").all_inner_texts())


def test_a_kept_picture_needs_no_kernel_and_a_dead_lab_says_so(notebook):
    lab = notebook.lab
    at_1, beside = picture(lab), press(lab, "ArrowRight")
    assert not changes(lab, lab.get_by_role("button", name="Replay").click)
    notebook.page.evaluate("jupyterapp.shell.currentWidget.sessionContext.session.kernel.restart()")
    assert press(lab, "ArrowLeft") == at_1 != beside
    expect(lab.get_by_role("alert")).to_contain_text("This lab is not running")


def test_a_reopened_lesson_shows_its_last_picture_and_how_to_start(notebook, home):
    page, saved = notebook.page, notebook.page.locator(".holdout-saved")
    press(notebook.lab, "End")
    caption = notebook.lab.locator(".holdout-caption").inner_text()
    expect(saved).to_contain_text(caption)
    expect(saved).to_be_hidden()
    notebook.command("docmanager:save")

    reloaded = Notebook(page, home[1], notebook.name)  # with its kernel still there
    expect(reloaded.labs.first).to_contain_text(caption)
    assert changes(reloaded.labs.first, lambda: page.locator(".noUi-handle").press("Home"))
    reloaded.close()

    reopened = NextNotebook(page, home[1], notebook.name)
    expect(saved.locator("img")).to_be_visible()
    expect(saved).to_contain_text("choose Run ▸ Run All Cells")
    expect(page.get_by_text("Error displaying widget")).to_be_hidden()
    reopened.run_all()
    settle(reopened.labs.first)
    expect(saved).to_be_hidden()


def test_the_same_lab_works_in_two_cells_and_its_controls_have_names(notebook):
    notebook.type_into("other", CELLS["lab"])
    expect(notebook.labs).to_have_count(2)
    for lab in notebook.labs.all():
        handle = lab.get_by_role("slider", name="λ")
        lab.scroll_into_view_if_needed()
        assert changes(lab, lambda handle=handle: handle.press("End"))
        expect(handle).to_have_attribute(
            "aria-valuetext", lab.locator(".widget-readout").inner_text()
        )
        expect(lab.locator(".widget-readout")).to_have_attribute("contenteditable", "false")

    notebook.page.set_viewport_size({"width": 683, "height": 450})  # as at 200% zoom
    image = notebook.lab.locator("img")
    assert image.evaluate("img => [img.width >= 800, img.naturalWidth]") == [True, 1760]


def test_the_capstones_log_follows_its_notebook(home, page):
    folder, address = home
    run_once = "experiment(lambda: recipe() | {{'steps': {}}}, note='{}')"

    def log_after(name, steps, note):
        opened = NextNotebook(page, address, name)
        opened.run("setup")
        opened.type_into("student", 'student = "ann"')
        opened.run("recipe")
        opened.type_into(LOG_CELL, run_once.format(steps, note))
        expect(opened.cell(LOG_CELL)).to_contain_text("suggested runs")
        opened.wait_until_idle()
        table = opened.cell(LOG_CELL).locator(".jp-OutputArea").inner_text()
        opened.command("docmanager:save")
        opened.close()
        return table

    (folder / "week9").mkdir()
    (folder / "fetched.ipynb").write_bytes(as_bytes(worked("09_capstone")))  # which has no id
    for name in ("09_capstone.ipynb", "fetched.ipynb"):
        assert "used 1 of" in log_after(name, 10, "first")
        (folder / name).rename(folder / "week9" / name)
        assert "first" in log_after(f"week9/{name}", 20, "second")
