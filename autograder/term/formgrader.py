"""nbgrader's tables show our marks to Formgrader; `read_back` takes in what is changed there."""

from dataclasses import replace

from ..names import with_ids
from ..problems import Problem
from ..store.gradebook import Rows
from ..store.records import COMMENT, SCORE, Announced, Attempt, Result, Shown
from ..text import number_text
from .marks import ClassMarks, Mark
from .term import Term

NOTHING = Rows("", 0, {}, {})
OTHER_WORK = "unknown"  # the basis of a mark that may have been given for an earlier version


def read_back(term: Term) -> None:
    """A mark that was given there is for the notebook that was on show there."""
    version = term.gradebook.one("pragma data_version")
    if version == term.data_version:
        return
    term.data_version = version
    for name in term.gradebook.assignments():
        for student, rows in term.gradebook.rows(name).items():
            shown = term.shown.get(name, student) or _first_sight(term, name, student, rows)
            if shown and rows._asdict() != shown.rows:
                _take_changes(term, shown, rows)
                term.shown.put(replace(shown, rows=rows._asdict()))


def _first_sight(term: Term, name: str, student: str, rows: Rows) -> Shown | None:
    """Rows that we did not write, such as plain nbgrader's, are for what is in submitted/."""
    if not (there := term.submitted.get(name, student)):
        return None
    if not term.results.get(name, there.attempt):
        try:
            items = term.unmarked(name, term.attempts[there.attempt])
        except Problem:  # the marks say what is wrong, and these rows wait
            return None
        term.results.put(Result(name, there.attempt, "", "", [], items))
        if rows.grade and not any(flagged for *_, flagged in rows.grade.values()):
            given = (
                ((a if m is None else m) or 0) + (x or 0) for a, m, x, _ in rows.grade.values()
            )
            term.announced.put(Announced(name, student, number_text(sum(given)), "ungraded"))
    return Shown(name, student, there.attempt, {})


def _take_changes(term: Term, shown: Shown, rows: Rows) -> None:
    before = Rows(**shown.rows) if shown.rows else NOTHING
    attempt = replace(term.attempts[shown.attempt], assignment=shown.assignment)
    result = term.result_of(attempt)
    items = {item.key: item for item in result.items} if result else {}
    for key, (auto, manual, extra, flagged) in rows.grade.items():
        _, *given, was_flagged = before.grade.get(key, [None, None, None, False])
        is_resolved = was_flagged and not flagged
        if key in items and (given != [manual, extra] or is_resolved):
            if is_resolved and given == [None, None] == [manual, extra]:
                manual = auto
            is_unsure = not shown.rows and (flagged or rows.time != attempt.time)
            basis = OTHER_WORK if is_unsure else items[key].basis
            term.enter(attempt, shown.student, key, SCORE, basis=basis, score=manual, extra=extra)
    bases = {item.answer_key: item.basis for item in reversed(items.values())}
    for key, (_, text) in rows.comment.items():
        if (text or "") != (before.comment.get(key, [None, None])[1] or ""):
            basis = bases.get(key, OTHER_WORK)
            term.enter(attempt, shown.student, key, COMMENT, basis=basis, text=text or "")
    if rows.extension != before.extension:
        state = with_ids(term.adjustments_of(shown.assignment), term.class_list(shown.assignment))
        days = max(rows.extension, 0 if shown.rows else state.extensions.get(shown.student, 0))
        extensions = {id: n for id, n in (state.extensions | {shown.student: days}).items() if n}
        term.adjustments.put(replace(state, extensions=extensions))


def show(term: Term, classes: list[ClassMarks]) -> None:
    marks = {(each.assignment, mark.student.id): mark for each in classes for mark in each.marks}
    changed: dict[str, dict[str, Rows]] = {}
    for shown in term.shown:
        mark = marks.get((shown.assignment, shown.student))
        if (
            not mark
            or not mark.attempt
            or mark.attempt.sender != term.attempts[shown.attempt].sender
        ):
            term.gradebook.delete(shown.assignment, shown.student)
            term.shown.drop(shown)
        elif (rows := _rows(mark, mark.attempt, shown))._asdict() != shown.rows:
            changed.setdefault(shown.assignment, {})[shown.student] = rows
    for name, everyone in changed.items():
        term.gradebook.write(name, everyone)
        for student, rows in term.gradebook.rows(name).items():
            if student in everyone and (shown_now := term.shown.get(name, student)):
                term.shown.put(replace(shown_now, rows=rows._asdict()))


def _rows(mark: Mark, attempt: Attempt, shown: Shown) -> Rows:
    """Formgrader has no status but a flag on a cell, so all that is pending is flagged."""
    if attempt.id != shown.attempt or mark.awaits_grading:
        before = Rows(**shown.rows) if shown.rows else NOTHING
        flagged = {key: [*values[:-1], True] for key, values in before.grade.items()}
        return before._replace(extension=mark.extension, grade=flagged)
    grade = {
        key: [line.item.score, line.manual, line.extra, line.score is None]
        for key, line in mark.lines.items()
    }
    blank = {line.item.answer_key for line in mark.lines.values() if line.item.is_blank}
    comment = {
        key: ["No response." if key in blank else None, entry.text or None if entry else None]
        for key, entry in mark.comments.items()
    }
    return Rows(attempt.time, mark.extension, grade, comment)
