"""A hand-in in the exchange. Its sender chose its name and content, so only the system is believed.

A file's owner says who sent it, and the time of its last change (ctime), which no user can set,
says when.
"""

import os
import pwd
import re
import stat
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from nbgrader.utils import parse_utc

from course_utils.folders import files_in

from ..course.receipts import FEEDBACK_KEY_FILE

Files = dict[Path, bytes]
LONGEST_PATH = 200  # within a hand-in, so that a copy fits wherever the course is


class Refused(ValueError):
    """Says why a hand-in is left out."""


@dataclass(frozen=True, order=True)
class Sent:
    stated_time: datetime  # which orders one student's hand-ins, and decides nothing else
    student: str
    folder: Path

    @staticmethod
    def at(folder: Path, assignment: str) -> "Sent":
        student, _, rest = folder.name.partition(f"+{assignment}+")
        try:
            time = parse_utc(rest.partition("+")[0]).replace(tzinfo=UTC)
            owner = pwd.getpwuid(folder.lstat().st_uid).pw_name
        except (ValueError, OverflowError, KeyError):
            raise Refused("its name holds no time, or its owner has no account") from None
        if owner != student:
            raise Refused(f"{owner} handed it in under the name {student}")
        return Sent(time, student, folder)

    def read(self, most_bytes: int) -> tuple[Files, datetime]:
        """Its files, and when it last changed."""
        files, changes, uid = Files(), list[float](), pwd.getpwnam(self.student).pw_uid
        for path in files_in(self.folder):
            if len(str(place := path.relative_to(self.folder))) > LONGEST_PATH:
                raise Refused(f"a file's path has over {LONGEST_PATH} characters")
            # It may have become a link or a pipe since it was listed, so the open file is judged.
            with os.fdopen(os.open(path, os.O_RDONLY | os.O_NONBLOCK), "rb") as file:
                state = os.fstat(file.fileno())
                if state.st_uid != uid or not stat.S_ISREG(state.st_mode):
                    raise Refused(f"{path.name} is not a file of {self.student}'s own")
                content = files[place] = file.read(most_bytes + 1)
                changes += os.fstat(file.fileno()).st_ctime, path.parent.stat().st_ctime
            if (most_bytes := most_bytes - len(content)) < 0:
                raise Refused("it is larger than CourseDirectory.max_dir_size")
        key = files.get(Path(FEEDBACK_KEY_FILE), b"")  # which `submit` writes last
        if not re.fullmatch(rb"[0-9a-f]+", key):
            raise Refused(f"it is not complete, having no {FEEDBACK_KEY_FILE}")
        return files, datetime.fromtimestamp(max(changes), UTC)
