"""An instructor in the browser: Formgrader, the report and a feedback page."""

import sys

from playwright.sync_api import expect

from autograder.course.folder import Course
from autograder.demo.damage import code
from autograder.demo.made_up_class import make_class

from ..editing import add_write_up
from ..helpers import L2_MARKS, NO_HALF, SCRIPT, WRONG, autograder, exported, hand_in, scores
from .jupyterlab import TOKEN, server

HOSTILE = f"My reasons. {SCRIPT} <img src=x onerror=\"document.title='owned'\"> [a](javascript:x)"


def test_a_manual_mark_from_formgrader_survives_a_regrade(course, page, tmp_path, screenshots):
    with_write_up = add_write_up(course)
    notebook = with_write_up(HOSTILE, l2_penalty=NO_HALF)
    notebook["cells"].append(code(f"from IPython.display import HTML\nHTML({SCRIPT!r})"))
    hand_in(course, "a", notebook)
    autograder("grade", course)
    witness, late = tmp_path / "ran.txt", with_write_up("Late.", l1_penalty=WRONG)
    late["cells"].append(code(f"open({str(witness)!r}, 'w')"))
    hand_in(course, "b", late)

    def look(name):
        assert page.title() != "owned" and not page.locator("a[href^=javascript\\:x]").count()
        if screenshots:
            page.screenshot(path=screenshots / "instructor" / f"{name}.png", full_page=True)

    with server([sys.executable, "-m", "jupyterlab"], tmp_path / "jupyter", cwd=course) as address:
        page.goto(f"{address}/lab?token={TOKEN}")
        page.goto(f"{address}/formgrader/manage_submissions/03_l2")
        page.locator("tr", has_text="needs autograding").locator(".autograde a").click()
        expect(page.locator(".modal")).to_contain_text("Successfully autograded")
        assert scores(course)["b"] == L2_MARKS | {"l1_penalty": 0, "why": None}
        assert not witness.exists()

        submissions = page.request.get(f"{address}/formgrader/api/submitted_notebooks/03_l2/03_l2")
        ours = next(each["id"] for each in submissions.json() if each["student"] == "a")
        page.goto(f"{address}/formgrader/submissions/{ours}/?index=0")
        expect(page.locator("#test_l2_gradient")).to_have_attribute("placeholder", "1")
        expect(page.locator("body")).to_contain_text("it is twice too large")
        with page.expect_response(lambda response: response.request.method == "PUT"):
            page.locator("#why").fill("3")
            page.locator("#why").blur()
        look("formgrader")

    autograder("grade", course, "--force")
    assert exported(course)["a"]["total"] == "16"
    for command, path in {
        "report": "report.html",
        "feedback": "feedback/a/03_l2/03_l2.html",
    }.items():
        autograder(command, course)
        page.goto((course / path).as_uri())
        expect(page.locator("body")).to_contain_text("twice too large")
        look(command)


def test_the_report_and_feedback_fit_a_phone(course, page, screenshots):
    make_class(Course.at(course), ["05_augmentation_early_stopping"], 30)
    for command in ("grade", "feedback", "report"):
        autograder(command, course)
    page.set_viewport_size({"width": 360, "height": 740})
    for path in (course / "report.html", *sorted(course.glob("feedback/*/*/*.html"))[:3]):
        page.goto(path.as_uri())
        assert page.evaluate("document.documentElement.scrollWidth") <= 360, path
        if screenshots:
            page.screenshot(path=screenshots / "phone" / f"{path.stem}.png", full_page=True)
