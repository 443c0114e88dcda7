import gc
import os
import shutil
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from course_utils.resources import path_with_our_commands
from course_utils.slow_imports import skip_slow_imports

# The tests run side by side, and at these sizes a second thread only gets in the way.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
skip_slow_imports()
# The same for the commands of nbgrader and Jupyter, which are not ours to change.
LEFT_OUT = str(Path(__file__).parent / "left_out")
os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, [os.environ.get("PYTHONPATH"), LEFT_OUT]))


@pytest.hookimpl(wrapper=True, optionalhook=True)
def pytest_xdist_auto_num_workers():
    """One more than there are cores, since many tests wait for a disk, a page or a time limit."""
    return (yield) + 1


def pytest_collection_finish():
    """What is imported by now stays, so the garbage collector need not look through it."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(scope="session")
def new_course(tmp_path_factory):
    from .helpers import autograder

    folder = tmp_path_factory.mktemp("courses") / "new"
    autograder("init", folder)
    return folder


@pytest.fixture
def course(new_course, tmp_path):
    """A course of this test's own, on a path with a space and an accent."""
    return shutil.copytree(new_course, tmp_path / "my cöurse")


@pytest.fixture(scope="session")
def new_plain_course(tmp_path_factory):
    from .helpers import gradebook

    folder = tmp_path_factory.mktemp("plain")
    (folder / "nbgrader_config.py").write_text("c = get_config()\n", encoding="utf-8")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PATH", path_with_our_commands())  # nbgrader runs `alembic`
        gradebook(folder).close()
    return folder


@pytest.fixture
def plain(new_plain_course, tmp_path):
    """An nbgrader course with no assignment yet, and nothing of ours in it."""
    return shutil.copytree(new_plain_course, tmp_path / "their cöurse")


def _chromium_page():
    from .browser.jupyterlab import CHROMIUM, browser_page
    from .helpers import require

    require(CHROMIUM, "Chromium on PATH")
    with browser_page() as page:
        yield page


page = pytest.fixture(_chromium_page, name="page")
shared_page = pytest.fixture(_chromium_page, name="shared_page", scope="module")


@pytest.fixture
def screenshots():
    """The folder named by HOLDOUT_SCREENSHOTS, for a person to look through; or None."""
    folder = os.environ.get("HOLDOUT_SCREENSHOTS")
    return Path(folder) if folder else None


@pytest.fixture
def outside(tmp_path):
    """A file, three servers and a process that no hand-in may reach."""
    from .grading.forbidden import MARKER

    (tmp_path / "home.txt").write_text(MARKER, encoding="utf-8")
    tcp, udp = socket.create_server(("127.0.0.1", 0)), socket.socket(type=socket.SOCK_DGRAM)
    udp.bind(("127.0.0.1", 0))
    unix = socket.create_server(f"\0holdout-test-{os.getpid()}", family=socket.AF_UNIX)
    process = subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE)
    with tcp, udp, unix:
        yield tmp_path / "home.txt", tcp, udp, unix, process
    process.kill()
    process.communicate()
