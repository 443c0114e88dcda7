"""The folder that holds a student's notebooks. None of those is ever written over."""

import hashlib
import json
import re
import shutil
from itertools import count
from pathlib import Path
from typing import Any
from uuid import uuid4

from ..folders import copy_into, data_files, files_in
from ..loader.finding import KEPT, installed, is_instructors
from ..resources import NOTEBOOKS
from ..running.notebook_file import Unreadable, read_notebook

DEFAULT = Path.home() / "holdout-work"


def lessons() -> list[str]:
    return sorted(path.stem for path in NOTEBOOKS.glob("*.ipynb"))


def current() -> Path:
    """The folder that we are in if it holds lessons, as in a notebook's cell; else the default."""
    return Path.cwd() if any(copies_in(Path.cwd()).values()) else DEFAULT


def copies_in(folder: Path) -> dict[str, list[Path]]:
    """Of each lesson, whatever they are called, with the original name first.

    On a hub, each lesson is fetched into a folder of its own name.
    """
    found: dict[str, list[Path]] = {lesson: [] for lesson in lessons()}
    places = [*(folder / lesson for lesson in found), folder]
    paths = [path for place in places for path in place.glob("[!.]*.ipynb")]
    for path in sorted(paths, key=lambda path: (len(path.name), path.name)):
        named = [name for name in found if re.search(rf"{re.escape(name)}(?![^\W_])", path.stem)]
        lesson = _stamp_of(path).get("lesson") or max(named, key=len, default="")
        found.get(str(lesson), []).append(path)
    return found


def add_missing(folder: Path) -> list[Path]:
    add_data(folder)
    _keep_instructors_lessons(folder / KEPT)
    return [add_copy(folder, lesson) for lesson, copies in copies_in(folder).items() if not copies]


def _keep_instructors_lessons(kept: Path) -> None:
    """So that this week's notebook still runs from next week's bundle."""
    for name, lesson in installed().items():
        if is_instructors(lesson) or name in lessons():
            shutil.rmtree(kept / name, ignore_errors=True)
        if is_instructors(lesson):
            files = {path.relative_to(lesson.folder): path for path in files_in(lesson.public)}
            copy_into(kept / name, files)


def add_data(folder: Path) -> None:
    """The files that an instructor has put beside the lessons."""
    data = data_files(NOTEBOOKS)
    copy_into(folder, {place: data[place] for place in data if not (folder / place).exists()})


def add_copy(folder: Path, lesson: str) -> Path:
    """Under the lesson's own name, or else the first numbered name that is free."""
    folder.mkdir(parents=True, exist_ok=True)
    notebook = _released(lesson)
    notebook["metadata"]["holdout"]["copy"] = uuid4().hex  # for what a lesson keeps about this copy
    for number in count(1):
        path = folder / (f"{lesson}.ipynb" if number == 1 else f"{lesson}-{number}.ipynb")
        try:
            with path.open("x", encoding="utf-8") as file:
                json.dump(notebook, file, indent=1, ensure_ascii=False)
        except FileExistsError:
            continue
        break
    return path


def update_notices(folder: Path) -> list[str]:
    notices = []
    for lesson, copies in copies_in(folder).items():
        versions = {_stamp_of(path).get("version") for path in copies} - {None}
        if versions and _released(lesson)["metadata"]["holdout"]["version"] not in versions:
            notices.append(
                f"{lesson} has a newer version. To put it beside yours: holdout fresh {lesson}"
            )
    return notices


def _released(lesson: str) -> Any:
    """Stamped with its version, which then travels with the student's copy."""
    notebook = json.loads((NOTEBOOKS / f"{lesson}.ipynb").read_bytes())
    text = json.dumps([cell["source"] for cell in notebook["cells"]])
    version = hashlib.sha256(text.encode()).hexdigest()[:12]
    notebook["metadata"]["holdout"] = {"lesson": lesson, "version": version}
    return notebook


def _stamp_of(path: Path) -> dict[str, Any]:
    try:
        return read_notebook(path).built
    except (OSError, Unreadable):
        return {}
