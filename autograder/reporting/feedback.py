"""Each student's own code, marks and named mistakes. No hidden test or answer is in reach here."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from course_utils.folders import copy_into

from ..basics.text import number_text
from ..course.receipts import receipts
from ..store.ledger import Ledger
from ..store.names import notebook_of
from ..term.marks import EXCUSED, ClassMarks, Line, StudentMark
from .pages import render


@dataclass(frozen=True)
class Section:
    notebook: str
    title: str
    marks: str
    full: bool
    answer: str
    finding: str
    decision: str  # what a person changed
    comments: list[str]  # in Markdown


@dataclass(frozen=True)
class Feedback:
    mark: StudentMark
    summary: list[str]
    sections: list[Section]
    pages: dict[str, bytes]  # by notebook


def feedback_on(marks: ClassMarks, mark: StudentMark) -> Feedback:
    summary, sections = _summary(marks, mark), list(_sections(marks, mark))
    values = {"assignment": marks.assignment, "name": mark.student.name, "lines": summary}
    pages = {
        name: render(
            "feedback.html", sections=[s for s in sections if s.notebook == name], **values
        )
        for name in dict.fromkeys(map(notebook_of, marks.titles))
    }
    return Feedback(mark, summary, sections, pages)


def write_feedback(ledger: Ledger, assignment: str, everyone: list[Feedback]) -> list[Path]:
    """A page for each notebook, in feedback/. Returns those that are not ours to replace."""
    pages: dict[Path, bytes] = {}
    for feedback in everyone:
        where = assignment, feedback.mark.student.id
        folder = ledger.course.folder("feedback", *where)
        folder.mkdir(parents=True, exist_ok=True)
        copy_into(folder, receipts(ledger.course.folder("submitted", *where)))
        pages |= {folder / f"{name}.html": page for name, page in feedback.pages.items()}
    kept = [path for path in pages if not ledger.may_replace(path)]
    ledger.write({path: pages[path] for path in pages.keys() - kept}, mode=0o666)
    return kept


def _summary(marks: ClassMarks, mark: StudentMark) -> list[str]:
    if mark.status == EXCUSED:
        lines = ["Excused: your instructor has decided that this does not count for you."]
    elif mark.total is None:
        lines = ["Your mark is pending.", *(hold.cause for hold in mark.holds)]
    else:
        lines = [f"{number_text(mark.total)} of {number_text(marks.out_of)} marks."]
        if mark.penalty:
            days = f"{mark.days_late} day{'s' * (mark.days_late != 1)}"
            lines.append(f"That is after {number_text(mark.penalty)} off for lateness ({days}).")
    if void := [title for key, title in marks.titles.items() if key not in marks.full_marks]:
        lines.append(f"Not counted, for the whole class: {', '.join(void)}.")
    return lines + mark.notes


def _sections(marks: ClassMarks, mark: StudentMark) -> Iterator[Section]:
    shown = set()
    for key, line in mark.lines.items():
        if line.is_void:
            continue
        item, score, comments = line.item, line.score, []
        is_first, comment = item.answer_key not in shown, mark.comments.get(item.answer_key)
        shown.add(item.answer_key)
        if line.given and line.given.text and score is not None:
            comments.append(line.given.text)
        if is_first and comment and comment.text:
            bases = {each.item.basis for each in mark.lines.values()}
            is_old = (
                comment.basis not in bases and mark.attempt and comment.attempt != mark.attempt.id
            )
            comments.append("*On an earlier version:* " * bool(is_old) + comment.text)
        got = "pending" if score is None else number_text(score)
        yield Section(
            notebook_of(key),
            marks.titles[key],
            marks=f"{got} / {number_text(item.out_of)}",
            full=score is not None and score >= item.out_of,
            answer=item.answer if is_first else "",
            finding="" if score is None or _is_overruled(line) else item.report,
            decision="" if score is None else _decision(line),
            comments=comments,
        )


def _is_overruled(line: Line) -> bool:
    """A tick beside lost marks would mislead, and so would a cross beside full ones."""
    if line.manual is None or line.manual == line.item.score:
        return False
    return line.item.out_of in (line.manual, line.item.score)


def _decision(line: Line) -> str:
    said = []
    if line.manual is not None and line.item.score not in (None, line.manual):
        automatic = number_text(line.item.score or 0)
        said.append(f"A person changed this mark from {automatic} to {number_text(line.manual)}.")
    if line.extra:
        said.append(f"A person added {number_text(line.extra)} as extra credit.")
    return " ".join(said)
