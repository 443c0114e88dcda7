"""The report of progress through the course, from the notebooks as they are saved."""

import os
import textwrap
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from ..resources import NOTEBOOKS
from ..running.notebook_file import read_notebook
from ..student_code import nbgrader_mode
from . import work_folder
from .saved_notebook import Progress, progress_in


def progress() -> None:
    """Show how far you are in each lesson. It reads the saved files, so save first."""
    if not nbgrader_mode():
        print(progress_report(work_folder.current()))


def progress_report(folder: Path, notebooks: Sequence[Path] = ()) -> str:
    """On the given notebooks, in full; or else on the best copy of each lesson in the folder."""
    released = {name: read_notebook(NOTEBOOKS / f"{name}.ipynb") for name in work_folder.lessons()}
    paths = notebooks or [path for each in work_folder.copies_in(folder).values() for path in each]
    if not paths:
        return (
            f"There are no lessons in {folder}. Run `holdout` first (on a hub, fetch a lesson), "
            "or say where with --folder."
        )
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        everything = list(pool.map(partial(progress_in, released), paths))
    if not notebooks:
        ranked = sorted(everything, key=lambda each: (each.marks, each.started), reverse=True)
        best = {each.lesson or each.path: each for each in reversed(ranked)}.values()
        everything = [each for each in everything if any(each is kept for kept in best)]
    sections = [_section(each, in_full=bool(notebooks)) for each in everything]
    return "\n".join([*sections, "", _next_step(everything)])


def _section(found: Progress, in_full: bool) -> str:
    total = sum(points for verdict, points in found.results if verdict.is_marked)
    heading = f"{found.lesson or found.path.name:<32}"
    if found.lesson and not found.results and not found.notes:
        return f"{heading}no marks, and nothing to hand in"
    if found.lesson and not found.started and not in_full:
        return f"{heading}not started"
    lines = [f"{heading}{found.marks:.3g} of {total:g} marks" if total else heading.strip()]
    for verdict, _ in found.results:
        text = str(verdict) if in_full else f"{verdict.sign} {verdict.exercise}"
        lines.append(textwrap.indent(text, "    "))
    if not all(verdict.is_marked for verdict, _ in found.results):
        lines.append("    The quiz is marked once you have handed in. ● is a well-formed answer.")
    lines += [f"    {note}" for note in found.notes]
    if found.lesson:
        lines.append(f"    The file to hand in: {found.path.resolve()}")
    return "\n".join(lines)


def _next_step(everything: list[Progress]) -> str:
    """Where the student left off: in a lesson that is begun, or else the first that is not."""
    remaining = [each for each in everything if each.unfinished]
    if not remaining:
        readable = all(each.lesson for each in everything)
        return "Every check passes." if readable else "Next: see to the file that cannot be read."
    lesson = next((each for each in remaining if each.started), remaining[0])
    verdict = lesson.unfinished[0]
    if not verdict.attempted:
        return f"Next: write {verdict.exercise}, in {lesson.path.name}."
    return f"Next: mend {verdict.exercise}, in {lesson.path.name}.\n{verdict}"
