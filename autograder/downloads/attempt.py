"""One upload of one lesson, and our own copy of its files."""

import hashlib
import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from typing import Any

from ..course import Course
from ..gradebook import ByHand
from ..receipts import TIMESTAMP_FILE
from .download import File
from .layouts.senders import Person

FOUND_IN_PLACE = "found in submitted/"  # in place of a download: put there by hand or by nbgrader


@dataclass
class Attempt:
    id: str  # its files are in holdout/attempts/ under this name
    origin: str  # the path of its main file in the download
    platform: str
    people: list[Person]  # as the download gave them
    assignment: str  # empty until that is settled
    time: str = ""  # when it was handed in, in UTC, if the platform says
    late: bool = False
    serial: int = 0
    has_notebook: bool = True
    doubt: str = ""
    taken: str = ""  # when it last came in, in UTC
    download: str = ""  # the one that brought it in; empty once that has been taken back
    discarded: bool = False
    # What people had entered for it when it last stopped counting: assignment → student → that.
    by_hand: dict[str, dict[str, list[ByHand]]] = field(default_factory=dict)

    @staticmethod
    def from_stored(raw: dict[str, Any]) -> "Attempt":
        attempt = Attempt(**raw)
        attempt.people = [Person(**person) for person in raw["people"]]
        for students in attempt.by_hand.values():
            students |= {id: [ByHand(*row) for row in rows] for id, rows in students.items()}
        return attempt

    def marks_for(self, student: str, group: Collection[str]) -> list[ByHand]:
        """Their own; or else those that it was given under another name, or a partner's."""
        given = self.by_hand.get(self.assignment, {})
        nearest = sorted(given, key=lambda id: (id != student, id in group))
        return next((given[id] for id in nearest if given[id]), [])

    @property
    def is_in_play(self) -> bool:
        return bool(self.download) and not self.discarded

    @property
    def source(self) -> str:
        """The same for the attempts of one sender at one lesson."""
        keys = " + ".join(person.key for person in self.people)
        return f"{self.assignment}/{keys}" if keys else self.id


def folder_of(course: Course, attempt_id: str) -> Path:
    return course.own_folder("attempts") / attempt_id


def keep(course: Course, files: Mapping[str, File], label: str) -> str:
    """Copies the files in. Returns an id that is the same for the same label and content."""
    digest, draft = hashlib.sha256(label.encode(errors="replace")), course.new_draft()
    for name, file in files.items():
        content, place = file.read(), draft / _safe_path(name)
        place.parent.mkdir(parents=True, exist_ok=True)
        place.write_bytes(content)
        digest.update(hashlib.sha256(content).digest())
    folder = folder_of(course, digest.hexdigest()[:12])
    if not folder.exists():
        draft.rename(folder)
    return folder.name


def _safe_path(name: str) -> Path:
    """Storable on any system. A student's own timestamp.txt must not pass for the platform's."""
    parts = [re.sub(r'[\x00-\x1f:*?"<>|]', "_", part) for part in PurePosixPath(name).parts]
    parts = [part.encode(errors="replace")[-200:].decode(errors="ignore") for part in parts[-5:]]
    hidden = [part.startswith(".") or part.lower() == TIMESTAMP_FILE for part in parts]
    return Path(*("_" * hide + part for hide, part in zip(hidden, parts, strict=True)))
