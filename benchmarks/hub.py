"""What a student costs a real hub: the memory and processor time of their server and kernel."""

import os
import re
import shutil
import time
from functools import partial
from typing import Any

import psutil

from tests.browser.jupyterlab import Notebook, browser_page, move, settle
from tests.helpers import as_bytes, worked
from tests.hub.machine import SET_UP, Machine, log_in, machine_with_users, running

from .timing import header, row

LESSONS = "03_l2", "04_dropout", "09_capstone", "11_your_own_data"
MOVES = 6  # in each lab


def processes(user: str) -> list[psutil.Process]:
    return [each for each in psutil.Process().children(recursive=True) if each.username() == user]


def processor_seconds(user: str) -> float:
    return sum(sum(each.cpu_times()[:4]) for each in processes(user))  # with children that ended


def wait_until_quiet(user: str) -> None:
    """As a student who looks at each picture: the lab does all its work ahead."""
    before = -1.0
    while (now := processor_seconds(user)) > before + 0.02:
        before = now
        time.sleep(0.4)


def report(stage: str, moves: object, user: str, began: float) -> None:
    memory = [each.memory_full_info() for each in processes(user)]
    resident, own = (sum(getattr(each, kind) for each in memory) / 2**20 for kind in ("rss", "uss"))
    row(
        stage,
        moves,
        f"{resident:.0f} MB",
        f"{own:.0f} MB",
        f"{processor_seconds(user) - began:.0f} s",
    )


def use_labs(notebook: Notebook, cells: list[str], user: str) -> int:
    """Each slider in turn, a step at a time. Returns the number of moves."""
    moves = 0
    for cell in cells:
        lab = notebook.cell(cell).locator(".jp-OutputArea")
        lab.locator("img").first.wait_for()
        handles = lab.locator(".noUi-handle").all()
        for handle in (handles * MOVES)[:MOVES]:
            settle(lab)
            is_last = handle.get_attribute("aria-valuenow") == handle.get_attribute("aria-valuemax")
            move(lab, partial(handle.press, "Home" if is_last else "ArrowRight"))
            wait_until_quiet(user)
            moves += 1
    return moves


def measure(machine: Machine, browser: Any) -> None:
    user = machine.students[0]
    page = log_in(browser, machine, user)
    page.locator(".jp-Launcher").wait_for()
    header("Server and kernel", "Moves", "Resident", "Not shared", "Processor time")
    report("Logged in", "", user, 0)
    for lesson in LESSONS:
        work, began = worked(lesson), processor_seconds(user)
        (machine.home(user) / f"{lesson}.ipynb").write_bytes(as_bytes(work))
        shutil.chown(machine.home(user) / f"{lesson}.ipynb", user)
        notebook = Notebook(page, f"{machine.address}/user/{user}", f"{lesson}.ipynb")
        notebook.run_all()
        wait_until_quiet(user)
        code = (each for each in work["cells"] if each["cell_type"] == "code")
        cells = [each["id"] for each in code if re.search(r'\bshow\("', each["source"])]
        report(lesson, use_labs(notebook, cells, user), user, began)
        notebook.command("docmanager:save")
        notebook.close()


def run() -> None:
    if os.geteuid() != 0:
        print("This one needs root, to add Unix users.")
        return
    with machine_with_users() as machine:
        machine.as_root(SET_UP)
        with running(machine), browser_page() as browser:
            measure(machine, browser)
