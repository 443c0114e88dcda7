"""An item for each cell that carries marks: what it rests on, and then what its run earned."""

from collections.abc import Mapping
from dataclasses import replace

from course_utils.running.assembly import Assembly, Placed
from course_utils.running.dependence import needed_by
from course_utils.running.marking import Marked
from course_utils.running.scoring import score_test

from ..files import fingerprint
from ..names import cell_of, notebook_of
from ..store.records import Item
from .assignment import Assignment

MEND_THE_TEST = "mend it in source/"
INSTALL = "install it"


def unmarked(assignment: Assignment, notebook: str, assembly: Assembly, rest: str) -> list[Item]:
    """`rest` is the fingerprint of whatever else in the hand-in any mark may rest on."""
    items, full_marks = [], assignment.marks_in(notebook)
    assembly = assignment.with_tests(notebook, assembly)
    for placed in assembly.cells:
        if (name := placed.cell.grade_id) in full_marks:
            key, answer = f"{notebook}/{name}", assembly.answer_to(placed)
            is_written = bool(answer and answer.is_written)
            if not is_written and not placed.cell.is_test:  # the marker had to look around
                read = [each for each in assembly.cells if each.is_written]
            else:
                read = needed_by(assembly, placed) if placed.cell.kind == "code" else [placed]
            work = [(each.cell.source.strip(), each.cell.attachments) for each in read]
            test = assignment.tests.get(key) if placed.cell.is_test else ""
            items.append(
                Item(
                    key,
                    full_marks[name],
                    basis=fingerprint([work, rest, test, full_marks[name]]),
                    answer_key=f"{notebook}/{(answer or placed).cell.grade_id}",
                    answer=answer.cell.source if answer and is_written else "",
                    is_blank=bool(answer) and not is_written,
                )
            )
    return items


def scored(item: Item, marked: Marked, visible: Mapping[str, str], broken: set[str]) -> Item:
    """`visible` has each test as it was released. To fail a `broken` one is nobody's fault."""
    name, cells = cell_of(item.key), marked.assembly.cells
    index, placed = next((i, p) for i, p in enumerate(cells) if p.cell.grade_id == name)
    if (answer := marked.assembly.answer_to(placed)) and answer.is_written:
        item = replace(item, answer=answer.cell.source)  # a spare may have taken its place
    if not placed.cell.is_test:
        item = replace(item, score=0 if item.is_blank else None)
        if item.is_blank and any(map(_is_stray_prose, cells[max(index - 1, 0) : index + 2])):
            doubt = f"The answer {name} is blank, but text beside it was changed."
            return replace(item, score=None, doubt=doubt)
    elif name in broken & marked.failed_tests:
        doubt = f"The test {name} fails in the instructor's source notebook too."
        return replace(item, doubt=doubt, remedy=MEND_THE_TEST)
    else:
        score = score_test(marked, placed, item.out_of, visible[name])
        item = replace(
            item,
            score=score.marks,
            report=str(score.verdict or ""),
            causes=[finding.cause for finding in score.verdict.findings] if score.verdict else [],
            doubt=score.doubt,
            remedy=INSTALL if "not installed" in score.doubt else "",
        )
    if cell_of(item.answer_key) in marked.assembly.never_had and item.score != item.out_of:
        doubt = (
            f"This copy of {notebook_of(item.key)} has no trace of the question "
            f"{cell_of(item.answer_key)}: they may never have had it."
        )
        return replace(item, doubt=doubt)
    return item


def _is_stray_prose(placed: Placed) -> bool:
    return placed.cell.kind == "markdown" and placed.is_written and not placed.cell.is_answer
