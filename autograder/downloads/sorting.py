"""Sorts a download's uploads into lessons, by the content of their notebooks."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from course_utils.running.notebook_file import MAX_MEGABYTES, Notebook, Unreadable, parse_notebook
from course_utils.running.recognition import best_fit

from ..grading.assignment import Assignment
from .download import File
from .layouts.detection import Upload


@dataclass(frozen=True)
class Portion:
    """What one upload holds of one lesson."""

    upload: Upload
    files: dict[str, File]
    main: File
    has_notebook: bool
    assignment: str  # empty if it is in doubt
    doubt: str


class Sorter:
    def __init__(self, uploads: Sequence[Upload], assignments: Sequence[Assignment]) -> None:
        released = {(a.name, name): a.released[name] for a in assignments for name in a.released}
        self.uploads = uploads
        found = {f: _lesson(f, released) for u in uploads for f in u.files.values()}
        self.lesson_of = {file: lesson for file, (lesson, _) in found.items()}
        self.answers_written = sum(answers for _, answers in found.values())

    def common_lessons(self, on_a_platform: bool) -> list[str]:
        """A platform's download is for one task, so a rare lesson in it is a wrong upload."""
        counts = Counter(name for upload in self.uploads for name in self._lessons_in(upload))
        least = max(counts.values(), default=0) / 2 if on_a_platform else 0
        return [name for name, count in counts.most_common() if count > least]

    def portions(self, expected: list[str]) -> Iterator[Portion]:
        for upload in self.uploads:
            found = self._lessons_in(upload)
            guess = expected[0] if len(expected) == 1 else ""
            for lesson in [name for name in found if name in expected] or found or [guess]:
                yield self._portion(upload, lesson, expected)

    def _lessons_in(self, upload: Upload) -> list[str]:
        return sorted({self.lesson_of[file] for file in upload.files.values()} - {""})

    def _portion(self, upload: Upload, lesson: str, expected: list[str]) -> Portion:
        """Files that are no lesson's notebook go with every lesson that the upload holds."""
        files = {name: f for name, f in upload.files.items() if self.lesson_of[f] in (lesson, "")}
        main = max(files.values(), key=lambda f: (bool(self.lesson_of[f]), f.named_as_notebook))
        doubt = ""
        if lesson and lesson not in expected:
            lesson, doubt = "", f"It is {lesson}, in a download of {' and '.join(expected)}."
        elif large := [name for name, file in files.items() if file.is_too_large]:
            doubt = f"{large[0]} is over the limit of {MAX_MEGABYTES} MB, and was left out."
        files = {name: file for name, file in files.items() if not file.is_too_large}
        return Portion(upload, files, main, bool(self.lesson_of[main]), lesson, doubt)


def _lesson(file: File, released: dict[tuple[str, str], Notebook]) -> tuple[str, int]:
    """The assignment whose notebook it is, if any, and how many answers are written in it."""
    try:
        fit = None if file.is_too_large else best_fit(released, parse_notebook(file.read()))
    except Unreadable:
        fit = None
    if fit is None:
        return "", 0
    (assignment, _), assembly = fit
    return assignment, assembly.answers_written
