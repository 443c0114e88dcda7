"""Sorts a download's uploads into lessons, by the content of their notebooks."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from math import inf
from statistics import median_low

from course_utils.running.notebook_file import MAX_MEGABYTES, Notebook, Unreadable, parse_notebook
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
        self, uploads: Sequence[Upload], released: Released, chosen: Sequence[str]
    ) -> None:
        self.uploads, self.released, self.chosen = uploads, released, chosen
        self.could_be: dict[File, list[str]] = {}
        self.answered: set[File] = set()
        for upload in uploads:
            for name, file in upload.files.items():
                self._recognise(file, name)

    def _recognise(self, file: File, name: str) -> None:
        hints = {
            key: 1000 * (key[0] in self.chosen) + max(len(each) * (each in name) for each in key)
            for key in self.released
        }
        try:
            fits = (
                {}
                if file.is_too_large
                else best_fits(self.released, parse_notebook(file.read()), hints)
            )
        except Unreadable:
            fits = {}
        self.could_be[file] = sorted({assignment for assignment, _ in fits})
        self.answered |= {file for fit in fits.values() if fit.answers_written}

    def lesson_of(self, file: File) -> str:
        return self.could_be[file][0] if len(self.could_be[file]) == 1 else ""

    def expected(self, history: History) -> list[str]:
        """What the download is for. A rare lesson is a wrong upload, an older one a leftover."""
        holders = [(name, u) for u in self.uploads for name in self._lessons_in(u, self.answered)]
        holders = holders or [(name, u) for u in self.uploads for name in self._lessons_in(u)]
        counts = Counter(name for name, _ in holders)
        began = {
            name: median_low(self._first(history, name, u) for each, u in holders if each == name)
            for name, count in counts.most_common()
            if 2 * count > max(counts.values())
        }
        return list(self.chosen) or [name for name in began if began[name] == max(began.values())]

    def portions(self, expected: list[str], history: History, is_mixed: bool) -> Iterator[Portion]:
        """In a mixed download, an upload of just one other lesson counts if it replaces nothing."""
        for upload in self.uploads:
            found, wanted = self._lessons_in(upload), expected
            if is_mixed and len(found) == 1 and self._first(history, found[0], upload) == inf:
                wanted = [*expected, *found]
            tied = sorted(
                {n for f in upload.files.values() if self.could_be[f][1:] for n in self.could_be[f]}
            )
            is_complete = bool(set(found) & set(wanted))
            for lesson in found or [expected[0] if len(expected) == 1 and not tied else ""]:
                # Files that are no lesson's notebook go with every lesson that the upload holds.
                files = {n: f for n, f in upload.files.items() if self.lesson_of(f) in (lesson, "")}
                main = max(
                    files.values(), key=lambda f: (bool(self.could_be[f]), f.named_as_notebook)
                )
                large = [name for name, file in files.items() if file.is_too_large]
                files = {name: file for name, file in files.items() if name not in large}
                if lesson in wanted:
                    doubt = (
                        f"{large[0]} is over the limit of {MAX_MEGABYTES} MB, and was left out."
                        if large
                        else ""
                    )
                    yield Portion(upload, files, main, lesson, doubt, [lesson])
                elif not lesson:
                    doubt = (
                        f"It could be {' or '.join(tied)}."
                        if tied
                        else "It is no lesson of this course."
                    )
                    yield Portion(upload, files, main, "", doubt, tied or expected)
                elif (
                    not is_complete
                    or main in self.answered
                    or self._first(history, lesson, upload) < inf
                ):
                    doubt = f"It is {lesson}, in a download of {' and '.join(expected)}."
                    yield Portion(upload, files, main, "", doubt, [] if is_complete else expected)

    def _lessons_in(self, upload: Upload, among: set[File] | None = None) -> list[str]:
        files = (file for file in upload.files.values() if among is None or file in among)
        return sorted(set(map(self.lesson_of, files)) - {""})

    @staticmethod
    def _first(history: History, lesson: str, upload: Upload) -> float:
        return min(
            (history.get((lesson, each.key), inf) for each in upload.sender.people), default=inf
        )
