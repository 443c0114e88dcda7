"""Each student's own code, marks and named mistakes. No hidden test or answer is in reach here."""

from dataclasses import dataclass

from course_utils.folders import copy_into
from course_utils.running.grade_ids import title_of

from ..course import Course
from ..marks import ClassMarks, Mark
from ..receipts import receipts
from ..text import number_text
from .pages import render


@dataclass(frozen=True)
class Item:
    title: str
    marks: str
    full: bool
    answer: str
    finding: str
    comment: str


@dataclass(frozen=True)
class Feedback:
    mark: Mark
    summary: list[str]
    items: list[Item]
    pages: dict[str, bytes]  # by notebook


def write_feedback(course: Course, marks: ClassMarks) -> list[Feedback]:
    """A page for each notebook, in feedback/."""
    everyone = [_feedback(marks, mark) for mark in marks.handed_in]
    for feedback in everyone:
        where = marks.assignment, feedback.mark.student.id
        folder = course.folder("feedback", *where)
        folder.mkdir(parents=True, exist_ok=True)
        for name, page in feedback.pages.items():
            (folder / f"{name}.html").write_bytes(page)
        copy_into(folder, receipts(course.folder("submitted", *where)))
    return everyone


def _feedback(marks: ClassMarks, mark: Mark) -> Feedback:
    summary = _summary(marks, mark)
    notebooks = dict.fromkeys(notebook for notebook, _ in marks.full_marks)
    items = {notebook: _items(marks, mark, notebook) for notebook in notebooks}
    values = {"assignment": marks.assignment, "name": mark.student.name, "lines": summary}
    pages = {name: render("feedback.html", items=items[name], **values) for name in items}
    return Feedback(mark, summary, [item for each in items.values() for item in each], pages)


def _summary(marks: ClassMarks, mark: Mark) -> list[str]:
    waiting = (
        " so far: some of it has still to be marked by a person"
        if None in mark.scores.values()
        else ""
    )
    lines = [f"{number_text(mark.so_far)} of {number_text(marks.out_of)} marks{waiting}."]
    if mark.penalty:
        days = f" ({mark.days_late} day{'s' * (mark.days_late != 1)})" if mark.days_late else ""
        lines.append(f"That is after {number_text(mark.penalty)} off for lateness{days}.")
    if void := [title_of(name) for name in marks.adjustments.void]:
        lines.append(f"Not counted, for the whole class: {', '.join(void)}.")
    return lines + [note for r in mark.results.values() for note in (*r.doubts, *r.notes)]


def _items(marks: ClassMarks, mark: Mark, notebook: str) -> list[Item]:
    result, items = mark.results.get(notebook), []
    comments = mark.submission.comments if mark.submission else {}
    shown = set()
    for key, full in marks.full_marks.items():
        if key[0] != notebook:
            continue
        score, verdict = mark.scores[key], result.verdicts.get(key[1]) if result else None
        answer_id = mark.answer_of(key)[1]
        first = answer_id not in shown
        shown.add(answer_id)
        items.append(
            Item(
                title=marks.title(key),
                marks=f"{'pending' if score is None else number_text(score)} / {number_text(full)}",
                full=score is not None and score >= full,
                answer=result.answers.get(answer_id, "") if result and first else "",
                finding=str(verdict) if verdict else "",
                comment=comments.get((notebook, answer_id), "") if first else "",
            )
        )
    return items
