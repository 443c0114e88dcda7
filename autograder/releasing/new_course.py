"""Makes an nbgrader course of our lessons, or of an earlier term's."""

import json
import re
import shutil
from collections.abc import Collection
from pathlib import Path
from tempfile import TemporaryDirectory

from nbgrader.converters import GenerateAssignment

from course_utils.folders import copy_into, files_in
from course_utils.loader.finding import installed

from ..basics.problems import Problem
from ..building.masters import source_notebook
from ..building.stamps import FORMAT_1
from ..course.folder import CONFIG_FILE, STEPS, STEPS_FILE, Course
from ..course.settings import OURS, TAKE_OVER
from ..term.session import open_term
from . import releases
from .own_lessons import write_source

LEFT_BEHIND = ".ipynb_checkpoints", "__pycache__"
CONFIG = """\
# Your own nbgrader settings go here. Those that confine students' code are in nbgrader_config.json,
# because after any error in this file nbgrader ignores the whole of it and carries on.
c = get_config()  # noqa: F821

"""


def configuration() -> dict[str, dict[str, object]]:
    """nbgrader_config.json."""
    steps = [f"{s.__module__}.{s.__name__}" for s in GenerateAssignment.preprocessors.default()]
    after = next(i for i, step in enumerate(steps, start=1) if step.endswith("ClearSolutions"))
    steps.insert(after, f"{OURS}DropIdleStubs")
    own: dict[str, dict[str, object]] = {
        "GenerateAssignment": {"preprocessors": steps},
        # Should an exporter ever fail to take over, nbgrader still runs no student's code.
        "Autograde": {
            "sanitize_preprocessors": [f"{OURS}GradeConfined"],
            "autograde_preprocessors": [],
        },
    }
    return {name: {**setting, **own.get(name, {})} for name, setting in TAKE_OVER.items()}


def init(folder: Path, again: Collection[str] = ()) -> list[str]:
    """Make a course, or add to one the lessons that are new to it, and those asked for `again`."""
    for name in set(again) - installed().keys():
        raise Problem(f"There is no lesson {name!r}. There are: {', '.join(installed())}.")
    if not (folder / CONFIG_FILE).exists():
        _require_empty(folder)
        folder.mkdir(0o700, parents=True, exist_ok=True)
        (folder / STEPS_FILE).write_text(json.dumps(configuration(), indent=2), encoding="utf-8")
        (folder / CONFIG_FILE).write_text(CONFIG + _course_id(folder), encoding="utf-8")
    course = Course.at(folder)
    with course.locked():
        if not course.database.exists():
            course.make_secret()
        added = add_lessons(course, [*new_lessons(course), *again])
        with open_term(course):  # which sets up our tables
            pass
    return added


def new_lessons(course: Course) -> list[str]:
    """Holdout's lessons that the course has never had."""
    had = {*releases.ever_released(course), *course.own_lessons()}
    first = {name for name, each in installed().items() if (each.private / FORMAT_1).exists()}
    had |= first if had & first else set()  # format 1 gave a course all of its lessons
    return [n for n in installed() if n not in had and not course.folder("source", n).exists()]


def add_lessons(course: Course, names: list[str]) -> list[str]:
    """Those of them that source/ lacks. It also finishes what a killed `init` began."""
    added = [name for name in dict.fromkeys(names) if not course.source_notebook(name).exists()]
    for name in added:
        write_source(course, installed()[name], source_notebook(installed()[name]))
    for name in installed():
        is_due = name in added or not course.folder("release", name).exists()
        if is_due and course.source_notebook(name).exists():
            releases.release(course, name, rehearse=name not in added)  # ours are known to work
    return added


def init_from(folder: Path, old: Course) -> list[str]:
    """A new term, which leaves the old one as it is. Returns why any assignment is not released."""
    _require_empty(folder)
    folder.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=folder.parent, prefix=".") as beside:
        draft = _copied(old, Path(beside, "course"), _course_id(folder))
        draft.make_secret()
        if folder.exists():
            for path in draft.home.iterdir():
                shutil.move(path, folder)
        else:
            draft.home.rename(folder)
    course, problems = Course.at(folder), []
    with course.locked():
        for name in releases.sources(course):
            try:
                releases.release_edits(course, [name])
            except Problem as problem:
                problems.append(problem.message)
        add_lessons(course, new_lessons(old))
        if course.database.exists():
            releases.note_as_released(course, set(installed()))
    return problems


def _copied(old: Course, folder: Path, course_id: str) -> Course:
    """Its settings, any plug-ins that they name, its lessons and its source notebooks."""
    text = (old.home / CONFIG_FILE).read_text(encoding="utf-8-sig")
    named = [
        path for path in old.home.glob("*.py") if re.search(rf"\b{re.escape(path.stem)}\b", text)
    ]
    folder.mkdir(0o700)
    copy_into(folder, {Path(path.name): path for path in named})
    steps = old.home / STEPS_FILE
    settings = json.loads(steps.read_bytes()) if steps.exists() else {}
    for name, ours in configuration().items() if steps.exists() else ():
        settings[name] = ours | settings.get(name, {})
    if settings:
        (folder / STEPS_FILE).write_text(json.dumps(settings, indent=2), encoding="utf-8")
    text = re.sub(r'(?m)^c\.CourseDirectory\.course_id = "[^"]*"$\n?', "", text).rstrip()
    for name in ("root", "db_url"):  # back to their defaults, within the new folder
        text += f'\nc.CourseDirectory.{name} = ""' * bool(old.setting(name, "", "CourseDirectory"))
    (folder / CONFIG_FILE).write_text(f"{text}\n{course_id}", encoding="utf-8")
    new = Course.at(folder)
    for place in (new.database, *(new.folder(step, "") for step in STEPS)):
        if not place.resolve().is_relative_to(new.home):
            raise Problem(
                f"With the settings of {old.home}, both terms would use {place}. Nothing has "
                "changed. Make that setting relative to the course's folder."
            )
    pairs = [(old.folder("source", ""), new.folder("source", ""))]
    pairs += [(each.folder, folder / "lessons" / name) for name, each in old.own_lessons().items()]
    for there, here in pairs:
        if there.is_dir():
            shutil.copytree(there, here, ignore=shutil.ignore_patterns(*LEFT_BEHIND))
    return new


def _require_empty(folder: Path) -> None:
    if folder.exists() and files_in(folder):
        raise Problem(f"{folder} holds other files. Choose a new or empty folder.")


def _course_id(folder: Path) -> str:
    name = re.sub(r"[^\w.-]+", "_", folder.resolve().name)
    return f"c.CourseDirectory.course_id = {json.dumps(name)}\n"
