"""Feeds a runner its steps, and carries on in a new one when a step has to be stopped."""

import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass
from typing import IO, Any, NamedTuple

import psutil

from ..exercises import plain_data
from .rules import MEMORY_LIMIT

MAX_REPLY = 32 * 2**20
MAX_STOPS = 12
MAX_MISHAPS = 3  # fresh starts after the machine, and not the notebook, has ended a runner
FROM_OUTSIDE = {1, 2, 9, 15}  # SIGHUP, SIGINT, SIGKILL and SIGTERM: no crash raises these
OPTIONAL_SECONDS = 20  # for all of a notebook's optional steps together
ENVIRONMENT = {
    "NBGRADER_EXECUTION": "autograde",
    "MALLOC_ARENA_MAX": "2",  # or each thread takes 64 MB of the address space
    "MPLBACKEND": "module://matplotlib_inline.backend_inline",
    "OPENBLAS_NUM_THREADS": "1",  # more can hang under a memory limit
    "PYTHONHASHSEED": "0",
    "PYTHONUTF8": "1",
}


class Pipes(NamedTuple):
    requests: IO[bytes]
    replies: IO[bytes]
    exit_code: Callable[[], int]  # waits for the end; negative for a signal


Start = Callable[[], AbstractContextManager[Pipes]]


class RunnerFailed(Exception):
    """The machine's trouble, for which nothing in the notebook is to blame."""


@dataclass(frozen=True, eq=False)
class Step:
    request: tuple[Any, ...]  # a method of Runner, and its arguments
    seconds: float  # of processor time, or of waiting
    read: Callable[[Any], Any]  # checks the reply, which the student's code could have forged
    optional: bool = False


@dataclass(frozen=True)
class Stopped:
    reason: str  # completes "The cell ..."
    at_fault: bool = True  # False for a step that was never reached
    for_memory: bool = False


def run_steps(steps: Sequence[Step], start: Start, memory: int = MEMORY_LIMIT) -> dict[Step, Any]:
    """The reply to each step, or why it was stopped."""
    for _ in range(MAX_MISHAPS - 1):
        with suppress(RunnerFailed):
            return _run_steps(steps, start, memory)
    return _run_steps(steps, start, memory)


def _run_steps(steps: Sequence[Step], start: Start, memory: int) -> dict[Step, Any]:
    results: dict[Step, Any] = {}
    optional_seconds = 0.0
    for _ in range(MAX_STOPS):
        with start() as pipes, _Session(pipes, memory) as session:
            for step in steps:
                # After a stop, the steps that went well are run again for the state they leave.
                done = step in results and step.request[0] == "try_cases"
                if done or isinstance(results.get(step), Stopped):
                    continue
                if step.optional and optional_seconds > OPTIONAL_SECONDS:
                    results[step] = Stopped("was left out, after slow cells before it", False)
                    continue
                results[step] = session.ask(step)
                optional_seconds += session.spent * step.optional
                if isinstance(results[step], Stopped):
                    break
        if len(results) == len(steps):
            break
    never = Stopped(f"was not reached, after {MAX_STOPS} others had to be stopped", False)
    return {step: results.get(step, never) for step in steps}


class _Session:
    """One runner, and a thread that kills it when the current step passes a limit."""

    def __init__(self, pipes: Pipes, memory: int) -> None:
        self.pipes, self.memory = pipes, memory
        try:
            greeting = pipes.replies.readline(2000)
            if not greeting.strip().isdigit():
                raise RunnerFailed(greeting.decode(errors="replace").strip() or "it ended at once")
            self.process = psutil.Process(int(greeting))
        except (OSError, psutil.Error) as error:
            raise RunnerFailed("it ended at once") from error
        self.step: Step | None = None
        self.stopped: Stopped | None = None
        self.spent, self.over = 0.0, threading.Event()

    def __enter__(self) -> "_Session":
        threading.Thread(target=self._watch, daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self.over.set()
        with suppress(psutil.Error):
            self.process.kill()

    def ask(self, step: Step) -> Any:
        self.step, self.spent = step, 0.0
        try:
            self.pipes.requests.write(pickle.dumps(step.request))
            self.pipes.requests.flush()
            return step.read(plain_data.receive(self.pipes.replies, MAX_REPLY))
        except (OSError, EOFError):
            if -self.pipes.exit_code() in FROM_OUTSIDE and not self.stopped:
                cause = "the machine keeps killing or starving the process that runs a notebook"
                raise RunnerFailed(cause) from None
        except (ValueError, TypeError, LookupError, RecursionError):
            pass  # the notebook's code has written over the reply
        return self.stopped or Stopped("crashed Python")

    def _watch(self) -> None:
        """No clock is read, so neither a busy machine nor a suspended grader changes a mark."""
        watched, tick = None, 0.05
        with suppress(psutil.Error):
            while not self.over.wait(tick):
                step, used = self.step, sum(self.process.cpu_times()[:2])
                if step is None:
                    continue
                if step is not watched:
                    watched, began, before, asleep, waited = step, used, used, 0.0, 0.0
                # Only Linux tells a sleeping process from one that queues for a processor.
                sleeps = not psutil.LINUX or self.process.status() == psutil.STATUS_SLEEPING
                asleep += tick * (sleeps and used == before)
                before, waited, self.spent = used, waited + tick, used - began + asleep
                if self.process.memory_info().rss > self.memory:
                    reason = f"used more than {self.memory // 2**20} MB of memory"
                    self.stopped = Stopped(reason, for_memory=True)
                elif self.spent > step.seconds:
                    self.stopped = Stopped(f"was still running after {step.seconds:g} seconds")
                if self.stopped or waited > 20 * step.seconds:
                    self.process.kill()


@contextmanager
def fresh_process(
    folder: os.PathLike[str], environment: Mapping[str, str], *module: str
) -> Iterator[Pipes]:
    """A new Python that runs this module. It needs no fork and no signals."""
    command = [sys.executable, "-P", "-m", *module]
    process = subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, cwd=folder, env=environment
    )
    assert process.stdin and process.stdout
    try:
        yield Pipes(process.stdin, process.stdout, process.wait)
    finally:
        process.kill()
        with suppress(OSError):
            process.communicate()
