"""Sheets of the answers that need a person, for assistants to mark on their own machines."""

import hashlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from ..files import fingerprint, write_atomically
from ..names import cell_of, notebook_of
from ..problems import Problem
from ..store.records import COMMENT, SCORE, Attempt, ByHand
from ..table import csv_bytes, read_table
from ..term.decisions import give
from ..term.marks import ClassMarks, Line, Mark
from ..term.term import Term
from ..text import folded, number_text, read_number

COLUMNS = (
    *("code", "student", "assignment", "question", "answer", "out of", "mark so far"),
    *("mark", "comment", "comment so far", "note", "rubric"),
)
LONGEST_CELL = 32_000  # Excel's limit is 32,767 characters
OUTDATED = "Not entered: the answer or its test has changed since, or the code was edited"
CONFLICTS = "Conflicts: the earlier mark stands (to replace it, add --overwrite)"


@dataclass(frozen=True)
class _Question:
    marks: ClassMarks
    mark: Mark
    attempt: Attempt
    line: Line
    in_group: bool

    @property
    def code(self) -> str:
        """Names the row in a way that no spreadsheet reformats, and changes with the answer."""
        item, who = self.line.item, (self.attempt.sender, self.mark.student.id * self.in_group)
        return f"q{fingerprint([self.marks.assignment, who, item.key, item.basis])[:12]}"

    @property
    def format_1_code(self) -> str:
        item = self.line.item
        key = notebook_of(item.key), cell_of(item.key)
        answer = item.answer or f"[{f'{item.doubt} '.lstrip()}See the notebook in Formgrader.]"
        text = ascii([self.marks.assignment, self.mark.student.id, key, answer])
        return f"q{hashlib.sha256(text.encode()).hexdigest()[:12]}"

    @property
    def needs_a_person(self) -> bool:
        return self.line.score is None or self.line.item.score is None or bool(self.line.item.doubt)

    @property
    def comment(self) -> ByHand | None:
        return self.mark.comments.get(self.line.item.answer_key)


def _questions(term: Term, classes: list[ClassMarks]) -> Iterator[_Question]:
    for marks in classes:
        for mark in marks.marks:
            for line in mark.lines.values():
                if mark.attempt and not line.is_void:
                    yield _Question(
                        marks, mark, mark.attempt, line, len(term.students(mark.attempt)) > 1
                    )


def write_sheets(
    term: Term, classes: list[ClassMarks], path: Path, parts: int, anonymous: bool
) -> dict[Path, int]:
    """Each sheet, and how many answers it has. One hand-in's answers stay on one sheet."""
    hand_ins = defaultdict(list)
    for question in _questions(term, classes):
        if question.needs_a_person and not question.mark.is_excused:
            hand_ins[question.marks.assignment, question.attempt.id].append(question)
    paths = [path.with_stem(f"{path.stem}-{n + 1}") for n in range(parts)] if parts > 1 else [path]
    sheets: dict[Path, list[list[_Question]]] = {each: [] for each in paths}
    to_do, done = dict.fromkeys(paths, 0), dict.fromkeys(paths, 0)
    for questions in sorted(
        hand_ins.values(), key=lambda qs: -sum(q.line.score is None for q in qs)
    ):
        waiting = sum(q.line.score is None for q in questions)
        load = to_do if waiting else done
        lightest = min(paths, key=load.__getitem__)
        sheets[lightest].append(questions)
        load[lightest] += waiting or len(questions)

    def order(questions: list[_Question]) -> tuple[str, str]:
        first = questions[0]
        return first.marks.assignment, first.code if anonymous else first.mark.student.id

    rows = {
        each: [
            _row(term, q, anonymous) for questions in sorted(sheet, key=order) for q in questions
        ]
        for each, sheet in sheets.items()
    }
    if there := [each for each in paths if each.exists()]:
        raise Problem(f"{there[0]} exists, and may hold someone's marking. Choose another name.")
    for each in paths:
        write_atomically(each, csv_bytes([COLUMNS, *rows[each]]))
    return {each: len(rows[each]) for each in paths}


def _row(term: Term, q: _Question, anonymous: bool) -> list[str | float | None]:
    item = q.line.item
    doubt = (
        "The grader has a doubt about it." if anonymous and item.doubt else item.doubt
    )  # it may name files
    fault = (
        f"It {q.line.fault}; that mark was {number_text(q.line.manual or 0)}."
        if q.line.fault
        else ""
    )
    answer = item.answer or f"[{f'{doubt} '.lstrip()}See the notebook in Formgrader.]"
    if len(answer) > LONGEST_CELL:
        answer = f"{answer[:LONGEST_CELL]} [Cut short here. The rest is in Formgrader.]"
    return [
        f"{q.code}-{term.last_by_hand}",  # what is entered after this, the sheet has not seen
        *("" if anonymous else q.mark.student.id, q.marks.assignment, q.marks.titles[item.key]),
        *(answer, item.out_of, item.score if q.line.score is None else q.line.so_far, None, None),
        q.comment.text if q.comment else "",
        "\n".join(filter(None, [fault, doubt, item.report])),
        _rubric(term, q.marks.assignment, item.key)[-LONGEST_CELL:],
    ]


def _rubric(term: Term, assignment: str, key: str) -> str:
    """The question above a written answer, and the source's model answer or mark scheme."""
    source = term.assignment(assignment).sources.get(notebook_of(key))
    cells = source.cells if source else []
    for above, cell in zip([None, *cells], cells, strict=False):
        if cell.grade_id == cell_of(key) and not cell.is_test:
            is_question = (
                above and above.kind == "markdown" and cell.is_answer and not above.is_answer
            )
            return f"{above.source}\n\n{cell.source}" if above and is_question else cell.source
    return ""


def read_sheets(
    term: Term, classes: list[ClassMarks], paths: Sequence[Path], overwrite: bool
) -> tuple[int, dict[str, list[str]]]:
    """How many rows were entered, and those that were not. A bad mark stops it all."""
    questions = {code: q for q in _questions(term, classes) for code in (q.format_1_code, q.code)}
    entered, lists = 0, defaultdict(list)
    for where, row_code, text, comment in (row for path in paths for row in _filled_rows(path)):
        code, _, seen = row_code.partition("-")
        if not (q := questions.get(code)) or not (seen or "0").isdecimal():
            lists[OUTDATED].append(where)
            continue
        item, student, score = q.line.item, q.mark.student.id, read_number(text)
        if text and (score is None or score > item.out_of):
            raise Problem(
                f"{where}: {text!r} is not a number from 0 to {item.out_of:g}. Nothing was entered."
            )

        def standing(key: str, kind: str, before: ByHand | None, q: _Question = q) -> ByHand | None:
            now = term.by_hand.get(q.attempt.assignment, q.mark.student.id, q.attempt.id, key, kind)
            return max(filter(None, [now, before]), key=lambda each: each.number, default=None)

        given, said = (
            standing(item.key, SCORE, q.line.given),
            standing(item.answer_key, COMMENT, q.comment),
        )
        is_new_mark = bool(text) and not (
            given and (given.score, given.basis) == (score, item.basis)
        )
        is_new_comment = bool(comment) and not (said and comment in said.text)
        unseen, title = int(seen or 0), q.marks.titles[item.key]
        if is_new_mark and given and given.number > unseen and not overwrite:
            has = "no mark by hand" if given.score is None else number_text(given.score)
            lists[CONFLICTS].append(
                f"{where} says {text}, and {q.mark.student.label} has {has} for {title}"
            )
        elif is_new_mark and not q.needs_a_person and not overwrite:
            lists[OUTDATED].append(where)
        elif is_new_mark or is_new_comment:
            if is_new_mark:
                give(term, q.attempt, student, q.line, score)
            if is_new_comment:  # one that this sheet has not seen is added to, and never lost
                is_added = said and said.text and said.number > unseen and not overwrite
                comment = f"{said.text}\n\n{comment}" if said and is_added else comment
                term.enter(
                    q.attempt, student, item.answer_key, COMMENT, basis=item.basis, text=comment
                )
            entered += 1
    return entered, lists


def _filled_rows(path: Path) -> Iterator[tuple[str, str, str, str]]:
    """Where each is, and its code, mark and comment."""
    needed = "code", "mark", "comment"
    table = read_table(
        path, set(needed).issubset, "a marking sheet: it needs code, mark and comment."
    )
    for number, row in table.body():
        code, mark, comment = (row[table.column(name) or 0].strip() for name in needed)
        if mark or comment:
            yield f"Row {number} of {path}", folded(code), mark, comment
