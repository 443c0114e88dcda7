"""Grades each attempt that counts and has no result for the tests as they now stand."""

import shutil
import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path

from course_utils.folders import files_in
from course_utils.resources import DATA, PACKAGE

from .. import settings
from ..files import fingerprint, is_sealed
from ..problems import Problem
from ..store.records import Attempt, Result, Shown
from . import formgrader
from .term import Term


@dataclass(frozen=True)
class Options:
    cores: int
    confined: bool = True
    force: bool = False
    students: str = "*"  # a pattern, as in nbgrader


def grade(
    term: Term, names: list[str], options: Options, progress: Callable[..., Iterable[object]]
) -> tuple[list[tuple[str, Result]], int]:
    """The new results, each with its student, and how many were as they should be."""
    if refusal := settings.refusal(term.course):
        raise Problem(f"{refusal} Nothing was graded.")
    everyone = [
        (student, attempt)
        for name in names
        for student, attempt in sorted(term.counted(name).items())
        if student == options.students or fnmatchcase(student, options.students)
    ]
    tests = {name: term.tests(name) for name in {attempt.assignment for _, attempt in everyone}}
    ours = Path(__file__).parents[1], PACKAGE, DATA
    grader = fingerprint([fingerprint(path) for folder in ours for path in files_in(folder)])

    def is_done(student: str, attempt: Attempt) -> bool:
        name, result = attempt.assignment, term.result_of(attempt)
        shown, folder = (
            term.shown.get(name, student),
            term.course.folder("autograded", name, student),
        )
        if not (result and shown and shown.attempt == attempt.id and is_sealed(folder)):
            return False
        may_be_mended = any(item.remedy for item in result.items)
        return (result.tests, result.grader) == (tests[name], grader) and not may_be_mended

    todo = [pair for pair in everyone if options.force or not is_done(*pair)]
    results: list[tuple[str, Result]] = []
    for _ in (
        progress(_grade(term, todo, options, tests, grader, results), len(todo)) if todo else ()
    ):
        pass
    return results, len(everyone) - len(todo)


def _grade(
    term: Term,
    todo: list[tuple[str, Attempt]],
    options: Options,
    tests: dict[str, str],
    grader: str,
    results: list[tuple[str, Result]],
) -> Iterator[None]:
    from ..grading.worker import Job, Worker, grade_all

    staging = term.course.own_folder("staging")
    shutil.rmtree(staging)  # whatever a killed run left half done
    jobs = [
        Job(a.assignment, term.folder_of(a.id), staging / str(n)) for n, (_, a) in enumerate(todo)
    ]
    for job in jobs:
        term.assignment(job.assignment).require_python()
        if not job.hand_in.is_dir():
            raise Problem(f"{job.hand_in} is missing. Restore it from a backup.")
    worker = Worker(term.loaded, term.course.secret(), term.course.root, options.confined)
    written, last_write = 0, time.monotonic()
    try:
        for (student, attempt), (items, notes) in zip(
            todo, grade_all(worker, jobs, options.cores), strict=True
        ):
            name = attempt.assignment
            results.append((student, Result(name, attempt.id, tests[name], grader, notes, items)))
            # A few times a second, since each commit waits for the disk.
            if time.monotonic() - last_write > 0.3 or len(results) == len(todo):
                with term.gradebook.transaction():
                    formgrader.read_back(term)
                    for index in range(written, len(results)):
                        _record(term, *results[index], jobs[index].staged)
                written, last_write = len(results), time.monotonic()
            yield
    finally:
        shutil.rmtree(staging, ignore_errors=True)


def _record(term: Term, student: str, result: Result, staged: Path) -> None:
    """The folder goes in before the commit: a mark given for it after a kill is then in doubt."""
    name, shown = result.assignment, term.shown.get(result.assignment, student)
    folder = term.course.folder("autograded", name, student)
    if is_sealed(folder, and_unchanged=True):
        folder.rename(staged.with_name(f"{staged.name} replaced"))
    term.course.set_aside(folder)  # plain nbgrader's, or one that somebody has added to
    staged.rename(folder)
    term.gradebook.clear_penalty(name, student)  # as nbgrader does
    term.results.put(result)
    term.shown.put(Shown(name, student, result.attempt, shown.rows if shown else {}))
