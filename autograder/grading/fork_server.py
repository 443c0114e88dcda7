"""A process that has done all the slow imports, and forks a confined runner on request.

It never loads an answer, and never reads a hand-in: each fork reads its own, after it has been
confined. So nothing is left in memory for a later fork to find.

    python -m autograder.grading.fork_server SOCKET-NUMBER [HIDDEN-FOLDER...]
    python -m autograder.grading.fork_server once [HIDDEN-FOLDER...]      without fork, for macOS
"""

import gc
import io
import json
import os
import pickle
import signal
import socket
import sys
from contextlib import suppress
from pathlib import Path

import numpy as np

from course_utils.engine import Params
from course_utils.exercises import plain_data
from course_utils.exercises.calling import try_cases
from course_utils.exercises.exercise import Case, Draw, Exercise, Seed, random_params
from course_utils.running import runner

from .confinement import Confinement


def serve_forks(control: socket.socket, confinement: Confinement) -> None:
    ready = runner.Runner()
    _rehearse(ready)
    endings: dict[int, int] = {}  # for each fork, the pipe that is told its exit code

    def report_endings(*_: object) -> None:
        for pid in list(endings):
            with suppress(OSError):
                if (ended := os.waitpid(pid, os.WNOHANG))[0]:
                    with open(endings.pop(pid), "wb") as pipe:  # noqa: PTH123
                        pipe.write(b"%d" % os.waitstatus_to_exitcode(ended[1]))

    signal.signal(signal.SIGCHLD, report_endings)
    gc.freeze()
    while True:
        message, descriptors, _, _ = socket.recv_fds(control, 2**16, 2)
        if not descriptors:  # the grader has finished or died
            os.killpg(0, signal.SIGKILL)
        scratch, wants_pyplot, variables = json.loads(message)
        os.environ.update(variables)
        with suppress(Exception):  # the fork tries again, and says what is wrong
            runner.load_lessons()
        if wants_pyplot:
            import matplotlib.pyplot  # noqa: F401
        channel, ending = descriptors
        if (pid := os.fork()) == 0:
            signal.signal(signal.SIGCHLD, signal.SIG_DFL)
            for descriptor in (control.detach(), ending, *endings.values()):
                os.close(descriptor)
            _serve(ready, channel, confinement, Path(scratch))
        os.close(channel)
        endings[pid] = ending
        report_endings()


def _rehearse(ready: runner.Runner) -> None:
    """Whatever is first used in a fork is loaded, looked up or compiled again in every fork."""
    ready.run("from course_utils import *; from course_utils import datasets; 0.5", [])
    ready.run("def _():\n    return 1 / 0\n_()", [])

    def answer(params: Params, rng: np.random.Generator) -> object:
        W = params["W1"] @ rng.normal(size=(2, 2))
        return {"W": np.unique(W)}, [W.mean(), W.std(), np.sum(W > 0), np.linalg.norm(W)], {"W"}

    cases = [Case({"params": random_params(Draw(0), (2, 2)), "rng": Seed(0)}, repeats=2)]
    for _ in range(8):  # by when Python has tuned the code that it runs
        ready.run("import numpy as np\ndef _(x):\n    return x", [])
        trial = try_cases(Exercise("", list), answer, pickle.loads(pickle.dumps(cases)))
        plain_data.send(vars(trial.outcomes[0]), io.BytesIO())
    ready.shell.reset(new_session=True)


def _serve(ready: runner.Runner, channel: int, confinement: Confinement, scratch: Path) -> None:
    try:
        runner.silence_standard_streams()
        confinement.enter(scratch)
        ready.serve(os.fdopen(channel, "rb"), os.fdopen(channel, "wb", closefd=False))
    except Exception as error:
        os.write(channel, f"{error!r}\n".encode())
    finally:
        os._exit(0)


if __name__ == "__main__":
    mode, *hidden = sys.argv[1:]
    prepared = Confinement([Path(folder) for folder in hidden])
    if mode == "once":
        runner.main(lambda: prepared.enter(Path.cwd()))
    else:
        serve_forks(socket.socket(fileno=int(mode)), prepared)
