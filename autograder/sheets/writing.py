"""Writes the sheets, with the work shared evenly among them."""

from collections import defaultdict
from itertools import pairwise
from pathlib import Path

from course_utils.running.notebook_file import Cell

from ..basics.files import write_atomically
from ..basics.problems import Problem
from ..basics.spreadsheet import csv_bytes
from ..basics.text import number_text
from ..store.names import cell_of, notebook_of
from ..term.marks import ClassMarks
from ..term.term import Term
from .questions import SEE_FORMGRADER, Question, questions

COLUMNS = (
    *("code", "student", "assignment", "question", "answer", "out of", "mark so far"),
    *("mark", "comment", "comment so far", "note", "rubric"),
)
LONGEST_CELL = 32_000  # Excel's limit is 32,767 characters


def write_sheets(
    term: Term, classes: list[ClassMarks], path: Path, parts: int, anonymous: bool
) -> dict[Path, int]:
    """Each sheet, and how many answers it has. One hand-in's answers stay on one sheet."""
    paths = [path.with_stem(f"{path.stem}-{n + 1}") for n in range(parts)] if parts > 1 else [path]
    if there := [each for each in paths if each.exists()]:
        raise Problem(f"{there[0]} exists, and may hold someone's marking. Choose another name.")
    hand_ins = defaultdict(list)
    for q in questions(term, classes):
        if q.needs_a_person and not q.mark.is_excused:
            hand_ins[q.attempt.id].append(q)

    def waiting(some: list[Question]) -> int:
        return sum(q.line.score is None for q in some)

    def order(q: Question) -> tuple[str, str]:
        return q.attempt.assignment, q.attempt.id if anonymous else q.mark.student.id

    sheets: dict[Path, list[Question]] = {each: [] for each in paths}
    load = dict.fromkeys(paths, 0)
    for theirs in sorted(hand_ins.values(), key=waiting, reverse=True):
        lightest = min(paths, key=lambda each: load[each] if waiting(theirs) else len(sheets[each]))
        sheets[lightest] += theirs
        load[lightest] += waiting(theirs)
    for each, sheet in sheets.items():
        rows = (_row(term, q, anonymous) for q in sorted(sheet, key=order))
        write_atomically(each, csv_bytes([COLUMNS, *rows]), mode=0o600)  # it holds answers
    return {each: len(sheet) for each, sheet in sheets.items()}


def _row(term: Term, q: Question, anonymous: bool) -> list[str | float | None]:
    line, item, notes = q.line, q.line.item, []
    if line.fault:
        notes.append(f"It {line.fault}; that mark was {number_text(line.manual or 0)}.")
    # A doubt may name a file, and a file a student.
    doubt = item.doubt and ("The grader has a doubt about it." if anonymous else item.doubt)
    answer = item.answer or "[" + f"{doubt} {SEE_FORMGRADER}]".lstrip()
    if len(answer) > LONGEST_CELL:
        answer = f"{answer[:LONGEST_CELL]} [Cut short here. {SEE_FORMGRADER}]"
    return [
        f"{q.code}-{term.last_by_hand}",  # what is entered after this, the sheet has not seen
        *("" if anonymous else q.mark.student.id, q.attempt.assignment, q.title, answer),
        *(item.out_of, line.so_far, None, None),
        q.comment.text if q.comment else "",
        "\n".join(filter(None, [*notes, doubt, item.report])),
        _rubric(term, q.attempt.assignment, item.key)[-LONGEST_CELL:],
    ]


def _rubric(term: Term, assignment: str, key: str) -> str:
    """The question above a written answer, and the source's model answer or mark scheme."""
    source = term.assignment(assignment).sources.get(notebook_of(key))
    for above, cell in pairwise([Cell("code", ""), *(source.cells if source else [])]):
        if cell.grade_id == cell_of(key) and not cell.is_test:
            is_question = above.kind == "markdown" and cell.is_answer and not above.is_answer
            return f"{above.source}\n\n{cell.source}" if is_question else cell.source
    return ""
