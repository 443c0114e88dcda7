"""What nbgrader would release without a word, though it would cost marks or leak an answer."""

import re
from difflib import get_close_matches
from pathlib import Path

from course_utils.running.notebook_file import Notebook, Unreadable, read_notebook

from .course import Course
from .names import cell_of, notebook_of
from .problems import Problem
from .store.gradebook import Gradebook

STRAY = re.compile(r".*(-Copy\d+|-checkpoint| \(\d+\)| - Copy| copy)|Untitled\d*")
MARKERS = [
    f"{end} {region}"
    for end in ("begin", "end")
    for region in ("solution", "hidden tests", "mark scheme")
]


def before(course: Course, name: str) -> set[str]:
    """Returns the stray copies that were released and have been deleted, to be dropped."""
    notebooks, lessons = _notebooks(course.folder("source", name)), set()
    for path, notebook in sorted(
        notebooks.items(), key=lambda pair: (pair[0].stem != name, len(pair[0].stem))
    ):
        if STRAY.fullmatch(path.stem) or (
            notebook.lesson in lessons and _repeats(notebook, notebooks)
        ):
            raise Problem(
                f"{path} looks like a stray copy, and would be handed out and graded as part of "
                f"{name}. Nothing has changed. Delete it, or move it out of source/."
            )
        lessons |= {notebook.lesson} - {""}
        for number, cell in enumerate(notebook.cells, start=1):
            if not re.fullmatch(r"[a-zA-Z0-9_-]*", cell.grade_id):
                raise Problem(
                    f"Cell {number} of {path} has the id {cell.grade_id!r}. An id can hold only "
                    "letters, digits, _ and -. Nothing has changed."
                )
    if not course.database.exists():
        return set()
    with Gradebook(course.database) as gradebook:
        if not gradebook.penalties(name):  # nbgrader has no hand-ins
            return set()
        gone = set(gradebook.notebooks(name)) - {path.stem for path in notebooks}
        strays = set(filter(STRAY.fullmatch, gone))
        was = {key for key in gradebook.sources(name) if notebook_of(key) not in strays}
    now = {
        f"{p.stem}/{c.grade_id}" for p, each in notebooks.items() for c in each.cells if c.grade_id
    }
    if changes := [
        f"{'added' if key in now else 'removed'} {cell_of(key)}" for key in sorted(now ^ was)
    ]:
        raise Problem(
            f"{name} has hand-ins, so nbgrader cannot take added or removed cells "
            f"({', '.join(changes)}). Nothing has changed. Undo that in the source notebook: a "
            "question can be dropped with `autograder adjust --void`, or set as a new assignment."
        )
    return strays


def after(course: Course, name: str, released: Path) -> None:
    """nbgrader knows a marker only as it is spelt, and releases what a misspelt one should hide."""
    for path, notebook in _notebooks(released).items():
        source = course.folder("source", name) / path.name
        typed = {line for cell in read_notebook(source).cells for line in cell.source.splitlines()}
        for line in (line for cell in notebook.cells for line in cell.source.splitlines()):
            words = " ".join(re.findall("[a-z]+", line.lower())).replace("start ", "begin ")
            is_marker = line.lstrip().startswith(("#", "=", "BEGIN", "END")) and (
                words.startswith("begin hidden") or get_close_matches(words, MARKERS, cutoff=0.88)
            )
            if is_marker and line in typed:
                raise Problem(
                    f"{source} has the line {line.strip()!r}, which nbgrader does not take for a "
                    "marker, so students would see what it is meant to hide. Nothing has changed. "
                    "The markers are BEGIN or END, then SOLUTION, HIDDEN TESTS or MARK SCHEME."
                )


def _repeats(notebook: Notebook, everyone: dict[Path, Notebook]) -> bool:
    ids = {cell.grade_id for cell in notebook.cells if cell.is_answer}
    others = (each for each in everyone.values() if each is not notebook)
    return any(cell.grade_id in ids for each in others for cell in each.cells)


def _notebooks(folder: Path) -> dict[Path, Notebook]:
    found = {}
    for path in sorted(folder.glob("[!.]*.ipynb")):
        try:
            found[path] = read_notebook(path)
        except Unreadable as cause:
            raise Problem(f"{path} {cause}. Nothing has changed.") from cause
    return found
