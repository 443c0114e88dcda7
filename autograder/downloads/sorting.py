"""Sorts a download's uploads into lessons, by the content of their notebooks."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from math import inf
from statistics import median_low

from course_utils.running.notebook_file import Notebook, Unreadable, parse_notebook
from course_utils.running.recognition import best_fits

from .download import File
from .layouts.detection import Upload

Released = Mapping[tuple[str, str], Notebook]  # by assignment and notebook
History = Mapping[tuple[str, str], int]  # when a lesson first came in, by it and a sender's key


@dataclass(frozen=True)
class Portion:
    """What one upload holds of one lesson."""

    upload: Upload
    files: dict[str, File]
    main: File
    assignment: str  # empty if it is in doubt
    doubt: str
    meant_for: list[str]  # none for a copy that lies beside what was asked for


class Sorter:
    def __init__(
        self, uploads: Sequence[Upload], released: Released, history: History, chosen: Sequence[str]
    ) -> None:
        self.uploads, self.history = uploads, history
        self.lesson_of: dict[File, str] = {}
        self.tied: dict[File, list[str]] = {}
        self.answered: set[File] = set()
        named = set()
        for name, file in (pair for upload in uploads for pair in upload.files.items()):
            in_name = {key: max(len(part) * (part in name) for part in key) for key in released}
            named |= {
                lesson for (lesson, _), found in in_name.items() if found and file.named_as_notebook
            }
            hints = {key: found + 1000 * (key[0] in chosen) for key, found in in_name.items()}
            with suppress(Unreadable):
                if not file.is_too_large:
                    self._recognise(file, released, hints)
        # Where no file can be read, as when the only one is too large, their names are all we have.
        by_name = list(named) if len(named) == 1 and not self.tied else []
        self.expected = list(chosen) or self._commonest() or by_name

    def _recognise(self, file: File, released: Released, hints: dict[tuple[str, str], int]) -> None:
        fits = best_fits(released, parse_notebook(file.read()), hints)
        lessons = sorted({lesson for lesson, _ in fits})
        if len(lessons) == 1:
            self.lesson_of[file] = lessons[0]
        elif lessons:
            self.tied[file] = lessons
        if any(fit.answers_written for fit in fits.values()):
            self.answered.add(file)

    def _commonest(self) -> list[str]:
        """What the download is for. A rare lesson is a wrong upload, an older one a leftover."""
        telling = self.answered & self.lesson_of.keys() or set(self.lesson_of)
        held = {
            (self.lesson_of[file], number): self._first_came(self.lesson_of[file], upload)
            for number, upload in enumerate(self.uploads)
            for file in telling.intersection(upload.files.values())
        }
        counts = Counter(lesson for lesson, _ in held)
        began = {
            lesson: median_low(first for (each, _), first in held.items() if each == lesson)
            for lesson, count in counts.items()
            if 2 * count > max(counts.values())
        }
        return sorted(lesson for lesson in began if began[lesson] == max(began.values()))

    def newer_lesson(self) -> str:
        """One that a few have begun, in a download that would otherwise replace an older one."""
        known = {lesson for lesson, _ in self.history}
        begun = {self.lesson_of[file] for file in self.answered & self.lesson_of.keys()}
        return min(begun - known, default="") if known.issuperset(self.expected) else ""

    def portions(self, is_mixed: bool) -> Iterator[Portion]:
        """In a mixed download, an upload of just one other lesson counts if it replaces nothing."""
        for upload in self.uploads:
            found = sorted(
                {self.lesson_of[f] for f in upload.files.values() if f in self.lesson_of}
            )
            if not found:
                yield self._unrecognised(upload)
            for lesson in found:
                is_first = self._first_came(lesson, upload) == inf
                files, main = self._files(upload, lesson)
                doubt = f"It is {lesson}, in a download of {' and '.join(self.expected)}."
                if lesson in self.expected or (is_mixed and is_first and found == [lesson]):
                    yield Portion(upload, files, main, lesson, "", [lesson])
                elif set(found).isdisjoint(self.expected):
                    yield Portion(upload, files, main, "", doubt, self.expected)
                elif main in self.answered or not is_first:  # and not next week's, untouched
                    yield Portion(upload, files, main, "", doubt, [])

    def _unrecognised(self, upload: Upload) -> Portion:
        files, main = self._files(upload, "")
        if tied := self.tied.get(main):
            return Portion(upload, files, main, "", f"It could be {' or '.join(tied)}.", tied)
        if len(self.expected) == 1:
            return Portion(upload, files, main, self.expected[0], "", self.expected)
        return Portion(upload, files, main, "", "It is no lesson of this course.", self.expected)

    def _files(self, upload: Upload, lesson: str) -> tuple[dict[str, File], File]:
        """Those that are no lesson's notebook go with every lesson. Then the main one."""
        files = {n: f for n, f in upload.files.items() if self.lesson_of.get(f, lesson) == lesson}
        main = max(
            files.values(), key=lambda f: (f in self.lesson_of, f in self.tied, f.named_as_notebook)
        )
        return files, main

    def _first_came(self, lesson: str, upload: Upload) -> float:
        times = (self.history.get((lesson, person.key), inf) for person in upload.sender.people)
        return min(times, default=inf)
