"""What an export did, and whom the instructor should look at."""

from dataclasses import dataclass, field

from ..marks import ClassMarks, Mark


@dataclass
class Exported:
    summary: str
    lists: dict[str, list[str]] = field(default_factory=dict)  # by title

    def note(self, title: str, item: str) -> None:
        self.lists.setdefault(title, []).append(item)

    def note_doubts(self, mark: Mark, marks: ClassMarks) -> None:
        for doubt in mark.doubts:
            self.note("Needs a person", f"{mark.label}, {marks.assignment}: {doubt}")
        if marks.adjustments.late_penalty and mark.submission and mark.days_late is None:
            flagged = " (the platform marks it late)" if mark.attempt and mark.attempt.late else ""
            self.note("No hand-in time, so no late penalty", f"{mark.label}{flagged}")
