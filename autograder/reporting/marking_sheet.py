"""A sheet of the written answers, for assistants to mark on their own machines."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from ..course import Course
from ..gradebook import ByHand, Entry, Gradebook, Key
from ..marks import ClassMarks, Mark
from ..problems import Problem
from ..table import read_table, write_table
from ..text import folded, read_number

COLUMNS = (
    "code",
    "student",
    "assignment",
    "question",
    "answer",
    "out of",
    "mark so far",
    "mark",
    "comment",
)
LONGEST_CELL = 32_000  # Excel's limit is 32,767 characters


@dataclass(frozen=True)
class _Question:
    marks: ClassMarks
    mark: Mark
    key: Key
    answer: str

    @property
    def mark_so_far(self) -> float | None:
        """The one that counts, or else the automatic one."""
        score = self.mark.scores[self.key]
        return self.mark.results[self.key[0]].scores.get(self.key[1]) if score is None else score

    @property
    def code(self) -> str:
        """Names the row in a way that no spreadsheet reformats, and changes with the answer."""
        text = ascii([self.marks.assignment, self.mark.student.id, self.key, self.answer])
        return f"q{hashlib.sha256(text.encode()).hexdigest()[:12]}"


def _questions(classes: list[ClassMarks]) -> Iterator[_Question]:
    """Everything that has no automatic mark, or whose manual mark no longer holds."""
    for marks in classes:
        for mark in marks.handed_in:
            for key in marks.full_marks:
                result = mark.results.get(key[0])
                if result and None in (result.scores.get(key[1]), mark.scores[key]):
                    elsewhere = " ".join([*result.doubts, "See the notebook in Formgrader."])
                    answer = result.answers.get(mark.answer_of(key)[1], f"[{elsewhere}]")
                    yield _Question(marks, mark, key, answer)


def write_sheet(classes: list[ClassMarks], path: Path) -> int:
    rows = [
        [
            *(q.code, q.mark.student.id, q.marks.assignment, q.marks.title(q.key)),
            *(q.answer[:LONGEST_CELL], q.marks.full_marks[q.key], q.mark_so_far, None, None),
        ]
        for q in _questions(classes)
    ]
    write_table(path, [COLUMNS, *rows])
    return len(rows)


def read_sheet(course: Course, classes: list[ClassMarks], path: Path) -> tuple[int, list[str]]:
    """How many rows were entered, and those that are out of date. A bad mark stops it all."""
    needed = {"code", "mark", "comment"}
    table = read_table(path, needed.issubset, "a marking sheet: it needs code, mark and comment.")
    code_at, mark_at, comment_at = (table.column(name) or 0 for name in ("code", "mark", "comment"))
    questions = {question.code: question for question in _questions(classes)}
    entries: dict[str, tuple[float | None, str]] = {}
    outdated = []
    for number, row in table.body():
        code, text, comment = folded(row[code_at]), row[mark_at].strip(), row[comment_at].strip()
        if not text and not comment:
            continue
        if code not in questions:
            outdated.append(f"row {number}: {', '.join(row[:4])[:100]}")
            continue
        score, most = read_number(text), questions[code].marks.full_marks[questions[code].key]
        if text and (score is None or score > most):
            fault = f"{text!r} is not a number from 0 to {most:g}"
        elif entries.setdefault(code, (score, comment)) != (score, comment):
            fault = "an earlier row marks the same answer differently"
        else:
            continue
        raise Problem(f"Row {number} of {path}: {fault}. Nothing was entered.")
    with Gradebook(course.database) as gradebook, gradebook.transaction():
        for code, (score, comment) in entries.items():
            q = questions[code]
            entry = Entry(gradebook, q.marks.assignment, q.mark.student.id)
            entry.set_manual(ByHand(*q.key, score))
            entry.set_manual(ByHand(*q.mark.answer_of(q.key), comment=comment))
    return len(entries), outdated
