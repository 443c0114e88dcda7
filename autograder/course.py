"""An nbgrader course folder, and where things are in it.

Its configuration is read with traitlets alone, since nbgrader is slow to import.
"""

import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from traitlets.config.loader import JSONFileConfigLoader, PyFileConfigLoader

from .files import write_atomically
from .problems import Problem, say

CONFIG_FILE = "nbgrader_config.py"
STEPS_FILE = "nbgrader_config.json"
SECRET_FILE = "holdout_secret.txt"
DEFAULT_STRUCTURE = "{nbgrader_step}/{student_id}/{assignment_id}"


@dataclass(frozen=True)
class Course:
    home: Path  # where the configuration is
    options: dict[str, Any]  # what the configuration says about CourseDirectory

    @staticmethod
    def at(folder: Path) -> "Course":
        return Course(folder.resolve(), dict(load_config(folder).CourseDirectory))

    @staticmethod
    def open(folder: Path) -> "Course":
        """A course in which something has been released."""
        course = Course.at(folder)
        if not course.database.is_file():
            raise Problem(
                f"{course.database} is missing. Restore it from a backup; or `autograder release` "
                "makes a new one, without any marks that were given by hand."
            )
        return course

    @property
    def root(self) -> Path:
        return self.home / self.options.get("root", "")

    @property
    def database(self) -> Path:
        address = self.options.get("db_url") or "sqlite:///gradebook.db"
        if not address.startswith("sqlite:///"):
            raise Problem("This course's db_url is not SQLite, the only kind that is supported.")
        return self.root / address.removeprefix("sqlite:///")

    def folder(self, step: str, assignment: str, student: str = ".") -> Path:
        """step: "source", "release", "submitted", "autograded" or "feedback"."""
        structure = self.options.get("directory_structure", DEFAULT_STRUCTURE)
        name = self.options.get(f"{step}_directory", step)
        return self.root / structure.format(
            nbgrader_step=name, student_id=student, assignment_id=assignment
        )

    def students_who_handed_in(self, assignment: str) -> list[str]:
        pattern = self.folder("submitted", assignment, "\0").parts
        depth = pattern.index("\0")
        parent = Path(*pattern[:depth])
        names = sorted(path.name for path in parent.iterdir()) if parent.is_dir() else []
        return [name for name in names if self.folder("submitted", assignment, name).is_dir()]

    def own_folder(self, name: str) -> Path:
        """For what nbgrader has no place for."""
        folder = self.root / "holdout" / name
        folder.mkdir(parents=True, exist_ok=True)
        return folder

    def new_draft(self) -> Path:
        """An empty folder, to fill and then rename into place. The caller holds the lock."""
        shutil.rmtree(self.own_folder("draft"))
        return self.own_folder("draft")

    def secret(self) -> str:
        """What the hidden cases are drawn from. Made on first use."""
        path = self.root / SECRET_FILE
        if not path.exists() or not path.stat().st_size:
            write_atomically(path, secrets.token_hex(16).encode(), mode=0o600)
        return path.read_text(encoding="utf-8").strip()

    @contextmanager
    def locked(self) -> Iterator[None]:
        """One command changes a course at a time. The lock ends with its process."""
        from filelock import FileLock, Timeout

        lock = FileLock(self.own_folder("") / "lock")
        try:
            lock.acquire(timeout=0.2)
        except Timeout:
            say("Waiting for another autograder command on this course to finish.")
            lock.acquire()
        try:
            yield
        finally:
            lock.release()


def load_config(folder: Path) -> Any:
    if not (folder / CONFIG_FILE).is_file():
        raise Problem(
            f"{folder} is not a course: it has no {CONFIG_FILE}. `autograder init` makes one."
        )
    try:
        config = PyFileConfigLoader(CONFIG_FILE, path=str(folder)).load_config()
        if (folder / STEPS_FILE).is_file():
            config.merge(JSONFileConfigLoader(STEPS_FILE, path=str(folder)).load_config())
    except Exception as error:
        raise Problem(f"The nbgrader_config in {folder} has an error: {error!r}") from error
    return config
