"""How late an attempt is, and what that costs."""

from collections import defaultdict
from collections.abc import Mapping
from datetime import datetime
from itertools import count

from .. import settings
from ..names import notebook_of
from ..receipts import TIMESTAMP_FILE
from ..store.ledger import Ledger
from ..store.records import Adjustments, Attempt
from ..times import days_later, to_utc, zone_named

NEVER_TIMED = "canvas", "folder"


def time_of(attempt: Attempt, state: Adjustments) -> datetime | None:
    if attempt.time or not attempt.local_time:
        return datetime.fromisoformat(attempt.time) if attempt.time else None
    return to_utc(datetime.fromisoformat(attempt.local_time), zone_named(state.zone))


class Lateness:
    def __init__(self, ledger: Ledger, state: Adjustments, out_of: float) -> None:
        self.course, self.state, self.out_of = ledger.course, state, out_of
        self.due, self.zone = ledger.gradebook.due(state.assignment), zone_named(state.zone)
        self.plugin = settings.late_plugin(ledger.course)
        self.nbgraders = ledger.gradebook.penalties(state.assignment)

    def of(
        self, attempt: Attempt, student: str, scores: Mapping[str, float | None]
    ) -> tuple[int | None, float]:
        """The days begun since the student's own due date, and the marks that it costs."""
        due, time = self.due, time_of(attempt, self.state)
        if not due or not time:
            return None, 0
        extension = self.state.extensions.get(student, 0)
        seconds = (time - days_later(due, extension, self.zone)).total_seconds()
        if seconds <= 0:
            return 0, 0
        guess = max(int(seconds // 86400) - 1, 1)
        days = next(n for n in count(guess) if time <= days_later(due, extension + n, self.zone))
        earned = defaultdict[str, float](float)
        for key, score in scores.items():
            earned[notebook_of(key)] += score or 0
        penalty = self.nbgraders.get(student, 0)
        if self.plugin:
            asked = (
                (self.plugin(student, score, seconds) or 0, score) for score in earned.values()
            )
            penalty = sum(min(max(marks, 0), score) for marks, score in asked)
        penalty += days * self.state.late_penalty / 100 * self.out_of
        return days, min(penalty, sum(earned.values()))

    def missing_time(self, attempt: Attempt, student: str) -> str:
        """How to get the time, where a penalty depends on it and the platform has it."""
        is_needed = self.due and self.state.late_penalty and attempt.platform not in NEVER_TIMED
        if not is_needed or time_of(attempt, self.state):
            return ""
        if attempt.platform == "moodle":
            export = self.course.command("export", "--into", "WORKSHEET", "-o", "upload.csv")
            return f"run `{export}` on a fresh worksheet from Moodle, which has the times"
        grade = self.course.command("grade")
        path = self.course.folder("submitted", self.state.assignment, student) / TIMESTAMP_FILE
        return f"put it in {path} as 2027-03-02 17:00 +0100, and run `{grade}`"
