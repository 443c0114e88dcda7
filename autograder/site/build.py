"""Brings a site up to date. The pages come last, so the old site works until the new one does."""

import os
import sys
import threading
from concurrent.futures import BrokenExecutor
from pathlib import Path

import click
import psutil

from ..basics.problems import Problem
from .figures import Figure
from .folder import WORK, opened, write
from .labs import fingerprint_of_outputs, labs_of
from .pages import Page, files_of_site
from .sources import Source
from .tasks import Task, drawing_tasks


def build(
    sources: list[Source], site: Path, jobs: int | None, is_for_a_class: bool
) -> tuple[int, int]:
    """How many pictures were drawn, and how many were there already."""
    plans = []
    for source in sources:
        if source.name.casefold() == "index":
            raise Problem("A lesson called index cannot have a page: index.html is the contents.")
        source.require_no_leak("\n".join(cell.source for cell in source.cells), str(source.path))
        running = Task(
            source, f"{WORK}/outputs/{source.name}-{fingerprint_of_outputs(source)}.json"
        )
        plans.append(
            (source, running, {lab: drawing_tasks(source, lab) for lab in labs_of(source)})
        )
    tasks = {running.record: running for _, running, _ in plans}
    # A task of each lab in turn, so that a broken lab is found early. Some labs are shown twice.
    drawing = (task for _, _, labs in plans for each in labs.values() for task in each)
    tasks |= {task.record: task for task in sorted(drawing, key=lambda task: task.numbers[0] > 0)}

    with opened(site) as folder:
        folder.claim([name for task in tasks.values() for name in task.files])
        due = [task for task in tasks.values() if not task.is_done(site)]
        if due:
            _do(due, site, jobs)
        pages = [
            Page(source, running.result(site), [Figure(site, *each) for each in labs.items()])
            for source, running, labs in plans
        ]
        files = files_of_site(pages, is_for_a_class)
        folder.claim(files)
        for name, content in files.items():
            write(site / name, content)
        folder.remove_the_unclaimed()
    return _pictures(due), _pictures([*tasks.values()]) - _pictures(due)


def _do(tasks: list[Task], site: Path, jobs: int | None) -> None:
    from joblib import Parallel, delayed, parallel_config

    bar = click.progressbar(
        length=_pictures(tasks), label="Drawing", show_pos=True, show_eta=False, file=sys.stderr
    )
    try:
        with bar, parallel_config("loky", initializer=_end_with, initargs=(os.getpid(),)):
            pool = Parallel(jobs or -1, return_as="generator_unordered", batch_size=1)
            for task, contents in pool(delayed(task.work)() for task in tasks):
                task.store(site, contents)
                bar.update(len(task.numbers))
    except BrokenExecutor as error:
        advice = "Run it again to finish; if memory is short, with --jobs 1."
        raise Problem(f"Drawing stopped: one of its processes was killed. {advice}") from error


def _end_with(parent: int) -> None:
    """Or a worker would wait for ever to hand its pictures to a build that has been killed."""

    def watch() -> None:
        psutil.Process(parent).wait()
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


def _pictures(tasks: list[Task]) -> int:
    return sum(len(task.numbers) for task in tasks)
