"""Where a hub keeps things, and who teaches and studies on it."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path

from ..basics.files import write_atomically

RECORD = "hub/holdout.json"


@dataclass(frozen=True)
class Hub:
    folder: Path
    course: Path
    instructor: str  # the owner of the course
    students: str  # a Unix group

    @staticmethod
    def at(folder: Path) -> "Hub":
        record = json.loads((folder / RECORD).read_bytes())
        return Hub(folder, Path(record["course"]), record["instructor"], record["students"])

    def save(self) -> None:
        write_atomically(self.folder / RECORD, json.dumps(asdict(self), default=str).encode())

    @property
    def students_environment(self) -> Path:
        return self.folder / "students"

    @property
    def exchange(self) -> Path:
        return self.folder / "exchange"

    @property
    def state(self) -> Path:
        """For root alone: JupyterHub's database and its secret."""
        return self.folder / "hub"

    @property
    def config_file(self) -> Path:
        return self.state / "jupyterhub_config.py"
