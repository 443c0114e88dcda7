"""A process that has done all the slow imports, and forks a confined runner on request.

It never loads an answer, and never reads a hand-in: each fork reads its own, after it has been
confined. So nothing is left in memory for a later fork to find.

    python -m autograder.grading.fork_server SOCKET-NUMBER [HIDDEN-FOLDER...]
    python -m autograder.grading.fork_server once [HIDDEN-FOLDER...]      without fork, for macOS
"""

import gc
import json
import os
import signal
import socket
import sys
from contextlib import suppress
from pathlib import Path

from course_utils.running import runner

from .confinement import Confinement
from .rehearsal import rehearse


def serve_forks(control: socket.socket, confinement: Confinement) -> None:
    ready = runner.Runner()
    rehearse(ready)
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
