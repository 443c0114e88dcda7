"""The machine's trouble costs no marks, and is told without a traceback."""

import errno
import os
import resource
import signal
import subprocess
import sys
import time

import psutil
import pytest

from course_utils.running.supervisor import ENVIRONMENT, Step, Stopped, fresh_process, run_steps

from ..editing import edit_source
from ..helpers import L2_MARKS, autograder, cell, exported, hand_in, scores, worked

# It says that it has begun, through its scratch folder, and then takes a while.
SLOW = """    import os, time
    if not os.path.exists("begun"):
        open("begun", "w").write(str(os.getpid()))
        time.sleep(1)
    return lambd / m * W"""


@pytest.fixture
def grading(course, tmp_path):
    """Starts a grader on a slow hand-in and a quick one. Gives it, and waits for a slow runner."""
    hand_in(course, "a", worked(l2_gradient=SLOW))
    hand_in(course, "b", worked())
    (scratch := tmp_path / "scratch").mkdir()
    command = [sys.executable, "-m", "autograder", "grade", str(course), "--jobs", "2"]
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    grader, seen = psutil.Popen(command, env=os.environ | {"TMPDIR": str(scratch)}, **options), {""}

    def next_runner():
        while grader.poll() is None:
            try:
                pids = {path.read_text(encoding="utf-8") for path in scratch.glob("*/*/begun")}
            except OSError:
                continue
            for pid in pids - seen:
                seen.add(pid)
                return psutil.Process(int(pid))
            time.sleep(0.02)
        return None

    return grader, next_runner


def test_a_runner_that_is_killed_is_started_again(course, grading):
    grader, next_runner = grading
    next_runner().kill()
    assert "Stopped" not in grader.communicate()[0] and scores(course)["a"] == L2_MARKS


def test_one_that_is_killed_every_time_leaves_the_mark_pending(course, grading):
    grader, next_runner = grading
    while runner := next_runner():
        runner.kill()
    assert "Run it again" in grader.communicate()[0]
    assert exported(course)["a"]["status"] == "pending"


def test_a_killed_worker_is_named(course, grading):
    grader, next_runner = grading
    next_runner().parent().parent().kill()
    printed = grader.communicate()[0]
    assert "was killed" in printed and "Traceback" not in printed
    autograder("grade", course)
    assert scores(course)["a"] == L2_MARKS


def runner_in(folder):
    environment = os.environ | ENVIRONMENT | {"IPYTHONDIR": str(folder)}
    return lambda: fresh_process(folder, environment, "course_utils.running.runner")


def test_time_for_which_the_grader_was_suspended_does_not_count(tmp_path):
    """Twenty times the limit goes by, as two minutes do after Ctrl+Z."""
    script = (
        f"from {__name__} import Step, run_steps, runner_in\n"
        "code = 'import os, time; time.sleep(.1); os.kill(os.getppid(), 19); time.sleep(6.1)'\n"
        "steps = [Step(('run', '0', []), 30, list), Step(('run', code, []), 0.3, list)]\n"
        f"print(run_steps(steps, runner_in({str(tmp_path)!r}))[steps[1]])"
    )
    grader = psutil.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE, text=True)
    while grader.status() != psutil.STATUS_STOPPED:
        assert grader.poll() is None
        time.sleep(0.01)
    time.sleep(6.05)
    grader.send_signal(signal.SIGCONT)
    assert grader.communicate()[0].strip() == "[]"


def test_time_asleep_counts_where_the_system_never_says_so(tmp_path, monkeypatch):
    monkeypatch.setattr(psutil, "LINUX", False)
    monkeypatch.setattr(psutil.Process, "status", lambda _: psutil.STATUS_RUNNING)
    step = Step(("run", "import time; time.sleep(3)", []), 0.3, list)
    assert isinstance(run_steps([step], runner_in(tmp_path))[step], Stopped)


def test_a_full_disk(course, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    hand_in(course, "a", worked())
    with monkeypatch.context() as patch:
        patch.setattr("pathlib.Path.write_text", lambda *_, **__: full())
        assert "No space left" in autograder("grade", course, fails=True)
    autograder("grade", course)
    assert scores(course)["a"] == L2_MARKS


def test_a_secret_that_is_not_text(course):
    hand_in(course, "a", worked())
    (course / "holdout_secret.txt").write_bytes("secret".encode("utf-16"))
    assert "holdout_secret.txt is not UTF-8" in autograder("grade", course, fails=True)


@pytest.mark.parametrize("kilobytes", [1_500_000, 1_000_000])
def test_a_limit_on_memory_is_worked_within_or_named(course, kilobytes):
    def limit():
        resource.setrlimit(resource.RLIMIT_AS, (kilobytes * 1024,) * 2)

    hand_in(course, "a", worked())
    printed = autograder("grade", course, preexec_fn=limit, fails=kilobytes < 1_500_000)
    assert "--unconfined" not in printed
    assert "ulimit -v" in printed or scores(course)["a"] == L2_MARKS


def test_a_cell_id_with_a_space_is_named(course):
    edit_source(
        course, lambda n: cell(n, "test_l1_penalty").metadata.nbgrader.update(grade_id="my test")
    )
    assert "has the id 'my test'" in autograder("release", course, fails=True)
