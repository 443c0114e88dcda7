"""An nbgrader course folder, and where things are in it.

Its configuration is read with traitlets alone, since nbgrader is slow to import.
"""

import secrets
import shlex
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from itertools import count
from pathlib import Path
from typing import Any

from jupyter_core.paths import jupyter_config_path
from traitlets.config.loader import (
    Config,
    JSONFileConfigLoader,
    LazyConfigValue,
    PyFileConfigLoader,
)

from course_utils.folders import files_in
from course_utils.loader.finding import Lessons, installed, lessons_in
from course_utils.loader.lesson import Lesson

from ..basics.files import fingerprint, write_atomically
from ..basics.problems import Problem, say
from .privacy import make_private

CONFIG_FILE = "nbgrader_config.py"
STEPS_FILE = "nbgrader_config.json"
SECRET_FILE = "holdout_secret.txt"
STEPS = "source", "release", "submitted", "autograded", "feedback"
DEFAULT_STRUCTURE = "{nbgrader_step}/{student_id}/{assignment_id}"


@dataclass(frozen=True)
class Course:
    home: Path  # where the configuration is
    config: Config
    as_typed: str = ""

    @staticmethod
    def at(folder: Path) -> "Course":
        return Course(folder.resolve(), _load_config(folder), str(folder))

    @staticmethod
    def for_nbgrader(root: Path, config: Config) -> "Course":
        """The one that a command of nbgrader's is at work on, with the settings that it has."""
        return Course(root if (root / CONFIG_FILE).exists() else Path.cwd(), config)

    def setting(self, name: str, default: Any, *sections: str) -> Any:
        """From the first of these sections that has it."""
        value = next((self.config[s][name] for s in sections if name in self.config[s]), default)
        return value.get_value(default) if isinstance(value, LazyConfigValue) else value

    def _option(self, name: str, default: str) -> str:
        return self.setting(name, default, "CourseDirectory") or default

    @cached_property
    def root(self) -> Path:
        return self.home / self._option("root", "")

    @property
    def database(self) -> Path:
        address = self._option("db_url", "sqlite:///gradebook.db")
        if not address.startswith("sqlite:///"):
            raise Problem("This course's db_url is not SQLite, the only kind that is supported.")
        return self.root / address.removeprefix("sqlite:///")

    def require_gradebook(self) -> None:
        if not self.database.is_file():
            raise Problem(
                f"{self.database} is missing. It holds the marks and says whose each hand-in is, "
                "so restore it from a backup. To do without, move the folder holdout/ away: "
                "`autograder release` then makes a new one, and `grade` takes in submitted/."
            )

    def folder(self, step: str, assignment: str, student: str = ".") -> Path:
        return self.root / self._patterns[step].format(student_id=student, assignment_id=assignment)

    @cached_property
    def _patterns(self) -> dict[str, str]:
        structure = self._option("directory_structure", DEFAULT_STRUCTURE)
        names = {step: self._option(f"{step}_directory", step) for step in STEPS}
        return {step: structure.replace("{nbgrader_step}", name) for step, name in names.items()}

    def students_who_handed_in(self, assignment: str) -> list[str]:
        pattern = self.folder("submitted", assignment, "\0").parts
        parent = Path(*pattern[: pattern.index("\0")])
        names = {path.name for path in parent.iterdir()} if parent.is_dir() else set()
        names -= set(self._option("student_id_exclude", "").split(","))
        return sorted(name for name in names if self.folder("submitted", assignment, name).is_dir())

    def own_lessons(self) -> Lessons:
        def as_it_stands(folder: Path) -> Lesson:
            states = [(path, path.stat()) for path in files_in(folder)]
            return Lesson(folder, fingerprint([(p, s.st_size, s.st_mtime_ns) for p, s in states]))

        return {
            n: as_it_stands(each.folder) for n, each in lessons_in(self.home / "lessons").items()
        }

    def lessons(self) -> Lessons:
        return {**installed(), **self.own_lessons()}

    def source_notebook(self, name: str) -> Path:
        return self.folder("source", name) / f"{name}.ipynb"

    def own_folder(self, name: str) -> Path:
        """For what nbgrader has no place for."""
        folder = self.root / "holdout" / name
        folder.mkdir(parents=True, exist_ok=True)
        return folder

    def new_draft(self) -> Path:
        """An empty folder, to fill and then rename into place. The caller holds the lock."""
        shutil.rmtree(self.own_folder("draft"))
        return self.own_folder("draft")

    def set_aside(self, folder: Path) -> Path | None:
        """Clears a place without deleting anything. Returns where its content has gone."""
        folder.parent.mkdir(parents=True, exist_ok=True)
        if not folder.exists():
            return None
        places = (
            self.own_folder("replaced") / f"{' '.join(folder.parts[-3:])} {n}" for n in count(1)
        )
        return Path(shutil.move(folder, next(place for place in places if not place.exists())))

    def command(self, name: str, *arguments: str) -> str:
        """One that can be pasted."""
        return shlex.join(["autograder", name, self.as_typed or str(self.home), *arguments])

    def make_secret(self) -> None:
        if not (self.root / SECRET_FILE).exists():
            write_atomically(self.root / SECRET_FILE, secrets.token_hex(16).encode(), mode=0o600)

    def secret(self) -> str:
        """What the hidden cases are drawn from."""
        path = self.root / SECRET_FILE
        text = (
            path.read_text(encoding="utf-8-sig", errors="replace").strip() if path.exists() else ""
        )
        if not text or "\ufffd" in text:
            fault = "is not UTF-8 text" if text else "is missing or empty"
            raise Problem(
                f"{path} {fault}. It decides the hidden cases, so restore it from a backup. With "
                "none, type any long text into it, and everyone is graded again on new cases."
            )
        return text

    def keep_private(self) -> None:
        for folder in (self.home, self.root):
            is_ours = any((folder / name).exists() for name in (CONFIG_FILE, SECRET_FILE))
            if is_ours and make_private(folder):
                say(f"Other users could read {folder}, and its answers. It is now private.")

    @cached_property
    def _lock(self) -> Any:
        from filelock import FileLock

        return FileLock(self.own_folder("") / "lock")

    @contextmanager
    def locked(self) -> Iterator[None]:
        """One command changes a course at a time, in private. The lock ends with its process."""
        try:
            self._lock.acquire(timeout=0.2)
        except TimeoutError:
            say("Waiting for another autograder command on this course to finish.")
            self._lock.acquire()
        try:
            self.keep_private()
            yield
        finally:
            self._lock.release()


def _load_config(folder: Path) -> Config:
    """As nbgrader does: the machine's and the user's settings, and the course's over those."""
    if not (folder / CONFIG_FILE).is_file():
        raise Problem(
            f"{folder} is not a course: it has no {CONFIG_FILE}. `autograder init` makes one."
        )
    config = Config()
    for place in [*reversed(jupyter_config_path()), str(folder)]:
        for name, loader in {
            CONFIG_FILE: PyFileConfigLoader,
            STEPS_FILE: JSONFileConfigLoader,
        }.items():
            try:
                if Path(place, name).is_file():
                    config.merge(loader(name, path=place).load_config())
            except Exception as error:
                raise Problem(f"{Path(place, name)} has an error: {error!r}") from error
    return config
