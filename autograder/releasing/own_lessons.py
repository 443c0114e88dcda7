"""The lessons in COURSE/lessons/: beginning one, and building it into source/."""

import re
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from course_utils.exercises.scoring import Scored
from course_utils.folders import copy_into, files_in
from course_utils.loader.aliases import is_taken
from course_utils.loader.finding import is_instructors
from course_utils.loader.lesson import Lesson
from course_utils.running.notebook_file import Notebook, Unreadable, read_notebook

from ..answers import answer_key
from ..basics.files import write_atomically
from ..basics.problems import Problem
from ..building import stamps
from ..building.authors import at, master_of, place_of_cases, running
from ..building.leaks import leaks
from ..building.recordings import write_recordings
from ..course.folder import SECRET_FILE, Course
from ..hidden import hidden_test_for

TEMPLATE = Path(stamps.__file__).parent / "template"


def new_lesson(course: Course, name: str) -> Path:
    folder = course.home / "lessons" / name
    if not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9_-]{0,59}", name):
        raise Problem(f"{name!r} will not do: use up to 60 of a-z, A-Z, 0-9, _ and -.")
    short, taken = Lesson(folder).short_name, course.lessons()
    if is_taken(short):
        raise Problem(f"course_utils.{short} is a part of Holdout. Choose another name.")
    for other in taken.values():
        if other.short_name.casefold() == short.casefold():
            raise Problem(f"There is a lesson {other.name} already. Choose another name.")
    for place in (folder, course.folder("source", name)):
        if place.exists():
            raise Problem(f"{place} exists already. Choose another name, or move it away.")
    draft = course.new_draft()
    copy_into(draft, {path.relative_to(TEMPLATE): path for path in files_in(TEMPLATE)})
    folder.parent.mkdir(exist_ok=True)
    return draft.rename(folder)


def build(course: Course, lesson: Lesson) -> None:
    """Its recorded facts always, and its source notebook if its author has changed anything."""
    require_sound(course, lesson)
    path, made_from = course.source_notebook(lesson.name), stamps.written_in(lesson)
    old = read_source(path)
    if old and old.built.get(stamps.MADE_FROM) == made_from:
        return
    from ..building.masters import source_notebook  # which is slow to import

    new = source_notebook(lesson)
    if not old or stamps.is_as_built(old, lesson):
        write_source(course, lesson, new)
    elif old.built.get(stamps.CELLS) != new.metadata.holdout[stamps.CELLS]:
        raise Problem(
            f"Both {lesson.folder} and {path} have been edited. Nothing has changed. Bring what "
            f"you need of the notebook into {master_of(lesson).name}, and delete the notebook."
        )


def require_sound(course: Course, lesson: Lesson) -> None:
    """That it gives nothing away, and that its right answers would get full marks here."""
    write_recordings(lesson)
    secret = course.secret() if (course.root / SECRET_FILE).exists() else "yet to be made"
    if found := list(leaks(lesson, secret)):
        raise Problem("\n".join(found))
    for name, answers in answer_key(lesson).items():
        with running(lesson, place_of_cases(lesson, name)):
            test = hidden_test_for(lesson, name, secret)
        if isinstance(test.exercise, Scored):  # which may take seconds to train
            continue
        if not (verdict := test.run(answers.function)).passed:
            text = f"this right answer would lose marks, and so would every other.\n{verdict}"
            raise Problem(at(answers.place, text))


def read_source(path: Path) -> Notebook | None:
    try:
        return read_notebook(path) if path.exists() else None
    except Unreadable as cause:
        raise Problem(f"{path} {cause}. Nothing has changed.") from cause


def write_source(course: Course, lesson: Lesson, notebook: Any) -> None:
    import nbformat

    notebook.metadata.holdout[stamps.MADE_FROM] = stamps.written_in(lesson)
    path = course.source_notebook(lesson.name)
    path.parent.mkdir(parents=True, exist_ok=True)
    if path.exists():  # a kernel's name or a slide's type is no edit, and is kept
        old = nbformat.read(path, 4)
        notebook.metadata = old.metadata | {"holdout": notebook.metadata.holdout}
        notebook.metadata.pop("widgets", None)
        built = {"nbgrader", "holdout", *["tags"] * is_instructors(lesson)}
        for cell in old.cells:
            theirs = {name: value for name, value in cell.metadata.items() if name not in built}
            if theirs and (heir := _heir(cell, notebook.cells)):
                heir.metadata |= theirs
    write_atomically(path, f"{nbformat.writes(notebook)}\n".encode())


def _heir(old: Any, cells: list[Any]) -> Any:
    """The same cell, or the one that it has been reworded into."""
    if same := next((cell for cell in cells if cell.id == old.get("id")), None):
        return same
    by_words: dict[Any, Any] = {tuple(cell.source.split()): cell for cell in cells}
    nearest = get_close_matches(tuple(old.source.split()), by_words, 1, 0.4)
    return by_words[nearest[0]] if nearest else None
