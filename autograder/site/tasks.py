"""The slow work, in pieces. Each leaves a record, named after all that it rests on."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from .cells import code_to_run, outputs_of
from .drawing import draw
from .folder import WORK, write
from .labs import ShownLab
from .sources import Source

AT_A_TIME = 16  # pictures


@dataclass(frozen=True)
class Task:
    """Some of a lab's pictures or, with no lab, the outputs of a notebook's cells."""

    source: Source
    record: str
    lab: ShownLab | None = None
    numbers: range = range(0)

    @property
    def files(self) -> list[str]:
        """With the record last, which is also written last."""
        return [*(map(self.lab.picture, self.numbers) if self.lab else ()), self.record]

    def is_done(self, site: Path) -> bool:
        return all((site / name).is_file() for name in self.files)

    def result(self, site: Path) -> list[Any]:
        """The captions, or the outputs of each cell that is run."""
        return json.loads((site / self.record).read_bytes())

    def work(self) -> "tuple[Task, list[bytes]]":
        """The content of its files. This runs in another process, which writes nothing."""
        result: list[Any]
        if self.lab:
            drawn = draw(self.source, self.lab, self.numbers)
            pictures, result = [each[0] for each in drawn], [each[1] for each in drawn]
            self.source.require_no_leak("\n".join(result), f"a caption of {self.lab.name}")
        else:
            pictures, result = [], outputs_of(self.source)
            for place, outputs in zip(code_to_run(self.source), result, strict=True):
                printed = "\n".join(text for kind, text in outputs if kind != "png")
                if printed:
                    self.source.require_no_leak(printed, f"the output of cell {place + 1}")
        return self, [*pictures, json.dumps(result).encode()]

    def store(self, site: Path, contents: list[bytes]) -> None:
        for name, content in zip(self.files, contents, strict=True):
            write(site / name, content)


def drawing_tasks(source: Source, lab: ShownLab) -> list[Task]:
    numbers = range(lab.count)
    return [
        Task(source, f"{WORK}/{lab.folder}/{first}.json", lab, numbers[first : first + AT_A_TIME])
        for first in numbers[::AT_A_TIME]
    ]
