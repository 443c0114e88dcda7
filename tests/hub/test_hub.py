"""A term on a real JupyterHub. It adds Unix users and downloads packages, so it needs asking for:
python3 start.py test tests/hub
"""

import os
import re
import shutil
from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from autograder.answers import answer_key

from ..browser.jupyterlab import Notebook, changes
from ..helpers import LESSONS, NO_HALF, blocks, read_csv, require
from .machine import GIVE_BACK, RELEASE, SET_UP, log_in, machine_with_users, running

ANSWERS = answer_key(LESSONS["03_l2"])
IN_A_KERNEL = """async code => {
    const kernel = window.ours ??= await jupyterapp.serviceManager.kernels.startNew()
    const request = kernel.requestExecute({ code, store_history: false })
    let printed = ''
    request.onIOPub = ({ content }) => { printed += content.text ?? content.evalue ?? '' }
    await request.done
    return printed
}"""


class User:
    """Someone at the hub, in a browser."""

    def __init__(self, page, machine, name, screenshots):
        self.page, self.name, self.screenshots = log_in(page, machine, name), name, screenshots
        self.address = f"{machine.address}/user/{name}"
        self.page.locator(".jp-Launcher").wait_for()

    def python(self, code):
        return self.page.evaluate(IN_A_KERNEL, code)

    def shell(self, script):
        """From a kernel of their server, and so with its rights, folder and PATH."""
        script = f"set -e\n{script}"
        printed = self.python(f"import subprocess; print(*subprocess.getstatusoutput({script!r}))")
        assert printed.startswith("0 "), printed
        return printed[2:]

    def can_read(self, folder, text):
        """Whether it is in any file that they can find there."""
        grep = ["grep", "-rsqF", "--", text, str(folder)]
        status = self.python(f"import subprocess; print(subprocess.run({grep!r}).returncode)")
        return int(status) == 0

    def assignments(self, which):
        self.page.get_by_role("menuitem", name="Nbgrader").click()
        self.page.locator(".lm-Menu").get_by_text("Assignment List").click()
        return self.page.locator(f"#{which}_assignments_list")

    def look(self, name):
        if self.screenshots:
            self.page.screenshot(path=self.screenshots / "hub" / f"{name}.png")


@pytest.fixture(scope="module")
def machine():
    require(os.geteuid() == 0, "root, to add Unix users")
    require(shutil.which("npm"), "npm, for JupyterHub's proxy")
    with machine_with_users() as machine:
        machine.as_root(SET_UP)
        yield machine


@pytest.fixture(scope="module")
def hub(machine):
    with running(machine):
        yield machine


def work_and_hand_in(student, body, verdict):
    student.assignments("released").get_by_role("button", name="Fetch").click()
    expect(student.page.locator("#fetched_assignments_list")).to_contain_text("03_l2")
    notebook = Notebook(student.page, student.address, "03_l2/03_l2.ipynb")
    notebook.run_all()
    notebook.type_into("l2_penalty", ANSWERS["l2_penalty"].source(f"{body}  # by {student.name}"))
    expect(notebook.run("test_l2_penalty")).to_contain_text(verdict)
    lab = notebook.labs.first
    lab.scroll_into_view_if_needed()
    assert changes(lab, lambda: lab.locator(".noUi-handle").first.press("End"))
    student.look("lesson")
    notebook.command("docmanager:save")
    student.assignments("fetched").get_by_role("button", name="Submit").click()
    expect(student.page.locator("#submitted_assignments_list")).to_contain_text("UTC")


def read_feedback(student, marks):
    submitted = student.assignments("submitted")
    submitted.get_by_role("button", name="Fetch Feedback").click()
    link = submitted.get_by_text("view feedback")
    link.wait_for()
    student.look("assignments")
    link.click()
    student.page.locator(".jp-DirListing-item", has_text="03_l2.html").dblclick()
    shown = student.page.frame_locator(".jp-HTMLViewer iframe").locator("body")
    expect(shown).to_contain_text(f"{marks} of 15 marks")
    student.look("feedback")


def test_from_release_to_fetched_feedback_and_each_sees_only_their_own(hub, page, screenshots):
    teacher, a, b = (User(page, hub, name, screenshots) for name in (hub.teacher, *hub.students))
    teacher.shell(RELEASE)
    work_and_hand_in(a, ANSWERS["l2_penalty"].body.rstrip(), "✓ l2_penalty")
    work_and_hand_in(b, NO_HALF.rstrip(), "twice too large")
    assert re.search(r"03_l2 +2 of 11 marks", a.shell("holdout check"))
    b.page.locator("#fetched_assignments_list").get_by_text("Validate").dispatch_event("click")
    expect(b.page.locator(".jp-Dialog")).to_contain_text("twice too large")
    b.page.locator(".jp-Dialog").get_by_role("button").last.click()
    teacher.shell(GIVE_BACK)
    read_feedback(a, 2)
    read_feedback(b, 0)

    secret = (hub.course / "holdout_secret.txt").read_text(encoding="ascii")
    answer = max(ANSWERS["choose_lambda"].body.splitlines(), key=len).strip()
    for student, other in ((a, b), (b, a)):
        assert student.can_read(hub.top, f"# by {student.name}")
        for text in (answer, secret, f"# by {other.name}"):
            assert teacher.can_read(hub.course, text) and not student.can_read(hub.top, text), text
        assert student.python("import autograder") == "No module named 'autograder'"
        assert student.page.request.get(f"{student.address}/formgrader").status == 404
        assert student.page.goto(f"{other.address}/api/contents/03_l2").status == 403
        student.page.goto(f"{student.address}/lab")
    assert "curve_secretkey" in teacher.shell("cat $(jupyter --runtime-dir)/kernel-*.json")

    teacher.look("instructor")
    teacher.page.goto(f"{teacher.address}/formgrader/manage_submissions/03_l2")
    expect(teacher.page.locator("tr", has_text=a.name)).to_contain_text("2 / 15")
    teacher.look("formgrader")
    teacher.page.goto(f"{teacher.address}/formgrader/manage_assignments")
    teacher.page.locator("tr", has_text="03_l2").locator(".collect a").click()
    expect(teacher.page.locator(".modal")).to_contain_text("Students who have handed in 03_l2: 2")


def put_in_exchange(machine, sender, name, then=""):
    """By hand, and not by `submit`: the released notebook, under any name."""
    exchange = machine.folder / "exchange/course"
    script = f"""
        cp -r {exchange}/outbound/04_dropout "{exchange}/inbound/{name}"
        cd "{exchange}/inbound/{name}"
        printf {os.urandom(16).hex()} > submission_secret.txt
        {then}
    """
    machine.as_user(sender, script)


def test_collect_believes_neither_a_name_nor_a_time_nor_a_link(machine):
    teacher, (a, b), began = machine.teacher, machine.students, datetime.now(UTC)
    machine.as_user(teacher, RELEASE.replace("03_l2", "04_dropout"))
    early, later = (f"04_dropout+{year}-01-01 00:00:00.0 UTC+x" for year in (2020, 2099))
    link = f"ln -s {machine.course}/source/04_dropout/04_dropout.ipynb answers.ipynb; mkfifo pipe"
    put_in_exchange(machine, a, f"{a}+{early}", f"echo 2020-01-01 > timestamp.txt; {link}")
    put_in_exchange(machine, a, f"{a}+{later}", "rm submission_secret.txt")
    put_in_exchange(machine, a, f"{b}+{later}")
    put_in_exchange(machine, a, f"{a}+04_dropout+never")
    said = machine.as_user(teacher, "nbgrader collect 04_dropout")
    for warning in (f"{a} handed it in under the name {b}", "not complete", "no time", "is dated"):
        assert warning in said
    (collected,) = machine.course.glob("submitted/*/04_dropout")
    files = {path.name: path.read_text(encoding="utf-8") for path in collected.iterdir()}
    assert collected.parent.name == a
    assert files.keys() == {"04_dropout.ipynb", "submission_secret.txt", "timestamp.txt"}
    assert files["timestamp.txt"] >= f"{began:%F %T}"

    # A change after collection does not count, and b's work comes by another way.
    machine.as_user(a, f'cd "{machine.folder}/exchange/course/inbound/{a}+{early}"; touch more.py')
    by_mail = f"mkdir -p submitted/{b}/04_dropout; cp release/04_dropout/* submitted/{b}/04_dropout"
    steps = f"{by_mail}; umask 077\n{GIVE_BACK.replace('03_l2', '04_dropout')}"
    said = machine.as_user(teacher, steps)
    assert "Collected" not in said and f"{b} did not use the exchange" in said
    pages = list(machine.folder.glob("exchange/course/feedback/*"))
    assert pages and all(page.stat().st_mode & 0o004 for page in pages)
    exchange = machine.folder / "exchange"
    machine.as_user(a, f"mv {exchange}/course {exchange}/mine", fails=True)


def test_a_hub_is_not_set_up_with_a_group_that_is_not_there_or_with_open_answers(machine):
    command = f"cd /home/teacher\n{SET_UP.splitlines()[-1]}"
    said = machine.as_root(
        command.replace("--students students", "--students 'no one'"), fails=True
    )
    assert "no Unix group 'no one'" in said
    said = machine.as_user(machine.teacher, "autograder hub . x --students y", fails=True)
    assert "set up by root" in said
    (machine.folder / "instructor").chmod(0o755)
    try:
        assert "can read the answers" in machine.as_root(command, fails=True)
    finally:
        (machine.folder / "instructor").chmod(0o750)


def test_no_students_server_starts_while_the_answers_are_open(hub, page):
    student = hub.students[0]
    hub.as_root(f"usermod -aG teacher {student}")
    try:
        page = log_in(page, hub, student)
        page.goto(f"{hub.address}/hub/home")
        if page.locator("#stop").is_visible():
            page.locator("#stop").click()
            expect(page.locator("#start")).to_contain_text("Start")
        page.goto(f"{hub.address}/hub/spawn")
        expect(page.locator("body")).to_contain_text("The answers are not closed to you")
    finally:
        hub.as_root(f"gpasswd -d {student} teacher")


def test_a_course_is_shared_with_a_group_as_the_manual_says(machine):
    assistant, place = machine.students[1], machine.top / "shared"
    (share,) = blocks("docs/teaching.md", "bash")
    machine.as_root(
        f"mkdir {place}; cp -a {machine.course} {place}; usermod -aG teacher {assistant}"
    )
    export = f"cd {place}; {machine.folder}/instructor/bin/autograder export course -o ~/marks.csv"
    try:
        assert "not readable" in machine.as_user(assistant, export, fails=True)
        machine.as_user(
            machine.teacher, f"cd {place}\n{share.replace('assistants', machine.teacher)}"
        )
        assert "now private" not in machine.as_user(assistant, export)
        assert read_csv(machine.home(assistant) / "marks.csv")
    finally:
        machine.as_root(f"gpasswd -d {assistant} teacher; rm -r {place}")
