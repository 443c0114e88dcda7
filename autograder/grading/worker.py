"""A process of the pool: it grades the hand-ins that have changed, and stages the results."""

import json
import multiprocessing
import os
import threading
from dataclasses import dataclass, field
from datetime import datetime
from multiprocessing.util import Finalize
from pathlib import Path
from typing import NamedTuple

from course_utils.folders import copy_into, files_in

from ..course import Course
from ..files import fingerprint
from ..gradebook import Key
from ..problems import Problem
from ..receipts import read_timestamp, receipts
from .assignment import Assignment
from .hand_in import HandIn
from .result import read_results
from .sandbox import Sandbox
from .self_test import require_confinement


@dataclass(frozen=True)
class Job:
    assignment: str
    student: str
    recorded: dict[Key, float | None]  # the automatic marks that the gradebook holds now


class Rows(NamedTuple):
    """The part of a result that goes into the gradebook, which is far smaller than the whole."""

    notebook: str
    scores: dict[str, float | None]
    blank: list[str]
    digests: dict[str, str]


@dataclass
class Graded:
    assignment: str
    student: str
    rows: list[Rows] = field(default_factory=list)  # one for each notebook
    notes: list[str] = field(default_factory=list)
    staged: Path | None = None  # its new autograded folder; None if nothing had changed
    time: datetime | None = None


class Worker:
    sandbox: Sandbox | None = None  # started when first needed, so a run with no changes is quick

    def __init__(
        self,
        course: Course,
        assignments: dict[str, Assignment],
        secret: str,
        staging: Path,
        confined: bool,
    ) -> None:
        self.course, self.assignments, self.secret = course, assignments, secret
        self.staging, self.confined = staging, confined
        self.tests = {name: each.fingerprint(secret) for name, each in assignments.items()}

    def work_on(self, job: Job) -> Graded:
        assignment, graded = self.assignments[job.assignment], Graded(job.assignment, job.student)
        submitted = self.course.folder("submitted", job.assignment, job.student)
        autograded = self.course.folder("autograded", job.assignment, job.student)
        files = files_in(submitted)
        work, tests = fingerprint(files), self.tests[job.assignment]

        before = read_results(autograded, assignment.released)
        scores = {(n, cell): s for n, result in before.items() for cell, s in result.scores.items()}
        same = [
            result for result in before.values() if (result.work, result.tests) == (work, tests)
        ]
        if len(same) == len(assignment.released) and scores == job.recorded:
            return graded

        graded.staged = self.staging / job.assignment / job.student
        graded.staged.mkdir(parents=True)
        hand_in = HandIn(assignment, submitted, files)
        for name in assignment.released:
            result, marked = hand_in.grade(name, self._sandbox(), self.secret)
            result.work, result.tests = work, tests
            try:
                graded.time = read_timestamp(submitted)
            except Problem as problem:
                result.doubts.append(problem.message)
            notebook = json.dumps(hand_in.notebook(name, result, marked))
            (graded.staged / f"{name}.ipynb").write_text(notebook, encoding="ascii")
            graded.rows.append(Rows(name, result.scores, result.blank, result.digests()))
            graded.notes += result.notes
        # Formgrader serves these files, so none that a student could write is among them.
        copy_into(graded.staged, assignment.files | receipts(submitted))
        return graded

    def _sandbox(self) -> Sandbox:
        if self.sandbox is None:
            sandbox = Sandbox([self.course.root], self.confined)
            Finalize(None, sandbox.__exit__, exitpriority=0)
            if self.confined:
                require_confinement(sandbox)
            self.sandbox = sandbox
        return self.sandbox


_worker: Worker


def become(worker: Worker) -> None:
    global _worker
    _worker = worker

    def end_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            if worker.sandbox:
                worker.sandbox.__exit__()
            os._exit(1)

    threading.Thread(target=end_with_parent, daemon=True).start()


def work_on(job: Job) -> Graded:
    return _worker.work_on(job)
