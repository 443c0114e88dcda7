"""Grades a class on all cores. Workers grade, and this process alone writes the results."""

import multiprocessing
import shutil
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor

from course_utils.running.supervisor import RunnerFailed

from ..course import Course
from ..gradebook import Entry, Gradebook
from ..problems import Problem
from .assignment import Assignment
from .worker import Graded, Job, Worker, become, work_on


def grade_class(
    course: Course,
    names: list[str],
    jobs: int,
    confined: bool,
    force: bool,
    show_progress: Callable[[Iterator[Graded], int], Iterator[Graded]],
) -> list[Graded]:
    """The caller holds the course's lock."""
    with Gradebook(course.database) as gradebook:
        todo, assignments = [], {}
        for name in names:
            recorded = {} if force else gradebook.submissions(name)
            for student in course.students_who_handed_in(name):
                grades = recorded[student].grades if student in recorded else {}
                todo.append(Job(name, student, {key: g.auto for key, g in grades.items()}))
                if name not in assignments:
                    assignments[name] = Assignment.load(course, gradebook, name)
    if not todo:
        return []

    staging = course.own_folder("staging")
    shutil.rmtree(staging)  # whatever a killed run left half done
    context = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
    worker = Worker(course, assignments, course.secret(), staging, confined)
    pool = ProcessPoolExecutor(min(jobs, len(todo)), context, become, (worker,))
    try:
        graded = pool.map(work_on, todo, chunksize=1 + min(len(todo) // (16 * jobs), 3))
        return _record(course, show_progress(graded, len(todo)))
    except RunnerFailed as error:
        raise Problem(f"Grading stopped: {error}. Run it again to finish.") from error
    finally:
        pool.shutdown(cancel_futures=True)
        shutil.rmtree(staging, ignore_errors=True)


def _record(course: Course, stream: Iterator[Graded]) -> list[Graded]:
    """A few times a second, since each commit waits for the disk."""
    done: list[Graded] = []
    written, last_write = 0, time.monotonic()
    with Gradebook(course.database) as gradebook:
        for graded in stream:
            done.append(graded)
            if time.monotonic() - last_write > 0.3:
                _write(course, gradebook, done[written:])
                written, last_write = len(done), time.monotonic()
        _write(course, gradebook, done[written:])
    return done


def _write(course: Course, gradebook: Gradebook, batch: list[Graded]) -> None:
    """Marks first and folders after, because nbgrader takes a folder to mean finished work."""
    changed = [(graded, graded.staged) for graded in batch if graded.staged]
    with gradebook.transaction():
        for graded, _ in changed:
            entry = Entry(gradebook, graded.assignment, graded.student)
            entry.set_time(graded.time)
            for rows in graded.rows:
                entry.set_auto_scores(*rows)
    for graded, staged in changed:
        folder = course.folder("autograded", graded.assignment, graded.student)
        folder.parent.mkdir(parents=True, exist_ok=True)
        if folder.exists():
            folder.rename(staged.with_name(f"{staged.name} replaced"))
        staged.rename(folder)
