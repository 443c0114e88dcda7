"""Runs a released notebook in a process of its own, with the answers that may be run."""

import os
import pickle
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from course_utils.exercises.personal import STUDENT
from course_utils.folders import copy_into
from course_utils.loader.finding import as_environment
from course_utils.resources import HOME
from course_utils.running.replies import Outputs, read_outputs, text_of
from course_utils.running.supervisor import ENVIRONMENT, Step, Stopped, fresh_process, run_steps

from ..basics.problems import Problem
from .sources import VISITOR, Source

SECONDS = 120  # for a cell
# The site draws the labs itself, and the other two can print an answer or judge one.
SWITCH_OFF = """\
import course_utils
course_utils.show = course_utils.check = course_utils.worked_answer = lambda *_, **__: None"""
SHOWN = "stdout", "result", "display", "png"


def code_to_run(source: Source) -> dict[int, str]:
    """By the place of its cell."""
    typed = {name: each.source() for name, each in source.worked().items()}
    typed[STUDENT] = f"{STUDENT} = {VISITOR!r}"
    return {
        place: typed.get(cell.grade_id, cell.source) if cell.is_answer else cell.source
        for place, cell in enumerate(source.cells)
        if cell.kind == "code" and not cell.is_test and not cell.is_skipped
    }


def outputs_of(source: Source) -> list[Outputs]:
    """One for each cell that is run."""
    with work_folder(source) as work:
        outputs = _run(source, code_to_run(source), work)
    shown = [[] if source.cells[place].is_answer else each for place, each in outputs.items()]
    folders = work, source.lesson.folder.parent, HOME, sys.prefix, Path.home()
    return [
        [(kind, text if kind == "png" else _without(folders, text)) for kind, text in each]
        for each in shown
    ]


def variables_at(source: Source, place: int, names: Sequence[str]) -> dict[str, Any]:
    """Those of these that the notebook has set by then."""
    code = {at: text for at, text in code_to_run(source).items() if at <= place}
    with work_folder(source) as work:
        file = work / ".variables"
        code[place] = (
            f"{code[place]}\nimport pathlib, pickle\npathlib.Path({str(file)!r}).write_bytes("
            f"pickle.dumps({{k: v for k, v in globals().items() if k in {list(names)!r}}}))"
        )
        _run(source, code, work)
        return pickle.loads(file.read_bytes())


@contextmanager
def work_folder(source: Source) -> Iterator[Path]:
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        (work := Path(folder, "work")).mkdir()
        copy_into(work, source.files)
        yield work


def _run(source: Source, code: dict[int, str], work: Path) -> dict[int, Outputs]:
    environment = os.environ | ENVIRONMENT | as_environment(source.lessons_needed())
    environment |= {"IPYTHONDIR": str(work.parent), "NBGRADER_EXECUTION": ""}
    steps = [
        Step(("run", text, []), SECONDS, read_outputs) for text in (SWITCH_OFF, *code.values())
    ]
    start = partial(fresh_process, work, environment, "course_utils.running.runner")
    replies, outputs = run_steps(steps, start, memory=sys.maxsize), {}
    given = (name for name, each in source.answers().items() if each.starter)
    known = {STUDENT, *source.worked(), *given, *source.lesson.questions}
    is_unanswered = False  # a question that the instructor has added, which later cells may need
    for place, step in zip(code, steps[1:], strict=True):
        cell, reply = source.cells[place], replies[step]
        where = f"{source.name}, cell {place + 1} of {source.path}"
        if isinstance(reply, Stopped):
            raise Problem(f"{where} {reply.reason}.")
        is_unanswered |= cell.is_answer and cell.grade_id not in known
        error = text_of(reply, "error")
        if error and not (cell.may_raise or is_unanswered):
            raise Problem(f"{where} failed. {error}")
        outputs[place] = [(kind, text) for kind, text in reply if kind in SHOWN and text.strip()]
        if error and cell.may_raise:  # the lines below the first may be an answer's
            outputs[place].append(("stdout", error.partition("\n")[0]))
    return outputs


def _without(folders: Sequence[Path | str], text: str) -> str:
    """Paths say whose machine this is."""
    for folder in folders:
        text = text.replace(f"{folder}{os.sep}", f"…{os.sep}")
    return text
