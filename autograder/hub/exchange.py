"""Our `collect` and `release_feedback`. A hub's settings name this module, so it must stay here.

nbgrader's own `collect` believes the name and the time that a student gives, and follows links with
the instructor's rights: a link to source/ would be graded, and come back in the feedback.
"""

import glob
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

from nbgrader.exchange.default import ExchangeCollect, ExchangeReleaseFeedback
from nbgrader.utils import temp_attrs

from course_utils.folders import copy_into

from ..basics.files import fingerprint
from ..basics.problems import printable
from ..course.folder import Course
from ..course.receipts import (
    EXCHANGE_FILES,
    TIMESTAMP_FILE,
    receipts,
    write_timestamp,
)
from .inbound import Files, Refused, Sent

COPYING_TIME = timedelta(minutes=1)


class Collect(ExchangeCollect):  # type: ignore[misc]
    """Takes each student's latest hand-in that is whole and their own."""

    def init_src(self) -> None:
        if self.before_duedate:
            self.fail("before_duedate is not supported. `autograder adjust` deals with late work.")
        self.inbound = Path(self.root, self.coursedir.course_id, "inbound")
        if not self.inbound.is_dir():
            self.fail(f"There is no {self.inbound}. Run this in the folder of the hub's course.")

    def copy_files(self) -> None:
        course, name = _course_of(self), self.coursedir.assignment_id
        by_student = defaultdict(list)
        for folder in self.inbound.iterdir():
            if fnmatchcase(folder.name, f"{self.coursedir.student_id}+{glob.escape(name)}+*"):
                with self._or_left_out(folder):
                    sent = Sent.at(folder, name)
                    by_student[sent.student].append(sent)
        self.log.info(f"Students who have handed in {name}: {len(by_student)}")
        with course.locked():
            for _, theirs in sorted(by_student.items()):
                if latest := self._latest(theirs):
                    self._collect(course, *latest)

    def _latest(self, theirs: list[Sent]) -> tuple[Sent, Files, datetime] | None:
        for sent in sorted(theirs, reverse=True):
            with self._or_left_out(sent.folder):
                return sent, *sent.read(1000 * self.coursedir.max_dir_size)
        return None

    def _collect(self, course: Course, sent: Sent, files: Files, time: datetime) -> None:
        place = course.folder("submitted", self.coursedir.assignment_id, sent.student)
        taken = course.own_folder("collected") / fingerprint(sent.folder.name)
        before = self.coursedir.get_existing_timestamp(str(place))
        if place.exists() and (taken.exists() or (before and time <= before.replace(tzinfo=UTC))):
            return  # neither changing a collected hand-in nor removing it alters what counts
        if place.exists() and not self.update:
            self.log.info(f"{sent.student} has a newer hand-in, which --update collects.")
            return
        if abs(time - sent.stated_time) > COPYING_TIME:
            self.log.warning(
                f"{sent.student}'s hand-in is dated {sent.stated_time:%F %T}, but was last changed "
                f"at {time:%F %T} UTC. That time counts, unless you edit {place}/timestamp.txt."
            )
        draft = course.new_draft()
        copy_into(draft, {at: files[at] for at in files if at.parts[0] != TIMESTAMP_FILE})
        write_timestamp(draft, time)
        course.set_aside(place)
        draft.rename(place)
        taken.touch()
        self.log.info(f"Collected {sent.student}'s, of {time:%F %T} UTC.")

    @contextmanager
    def _or_left_out(self, folder: Path) -> Iterator[None]:
        try:
            yield
        except (Refused, OSError, RecursionError) as cause:
            self.log.warning(printable(f"Left out {folder}: {cause}."))


class ReleaseFeedback(ExchangeReleaseFeedback):  # type: ignore[misc]
    """nbgrader's own stops at the first student whose work came by another way."""

    def copy_files(self) -> None:
        course, name = _course_of(self), self.coursedir.assignment_id
        left_out = [self.coursedir.student_id_exclude]
        for student in course.students_who_handed_in(name):
            folder = course.folder("feedback", name, student)
            if folder.exists() and len(receipts(folder)) < len(EXCHANGE_FILES):
                self.log.warning(f"{student} did not use the exchange. Send them {folder}.")
                left_out.append(student)
        with temp_attrs(self.coursedir, student_id_exclude=",".join(left_out)):
            super().copy_files()
        for page in Path(self.dest_path).glob("*.html"):
            page.chmod(0o644)  # whatever the umask: what guards a page is its secret name


def _course_of(step: Any) -> Course:
    return Course.for_nbgrader(Path(step.coursedir.root), step.config)
