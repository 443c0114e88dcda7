"""From the run of a notebook to the points for each of its cells."""

from collections.abc import Mapping, Sequence

from course_utils.exercises.verdict import Finding, Verdict
from course_utils.running.assembly import Placed
from course_utils.running.built_cells import exercise_tested
from course_utils.running.marking import Marked
from course_utils.running.replies import Outputs

from .result import Result

ADDED_TEST = "it fails a test that your instructor has added."


def unmarked(cells: Sequence[Placed], full_marks: Mapping[str, float]) -> Result:
    """The answers, and which mark is for which. `full_marks` is by grade_id."""
    result, last_answer = Result(dict.fromkeys(full_marks), dict(full_marks)), ""
    for placed in cells:
        name = placed.cell.grade_id
        if placed.cell.is_answer:
            last_answer = name
            if placed.is_written:
                result.answers[name] = placed.cell.source
            else:
                result.blank.append(name)
        if name in full_marks:
            result.answer_of[name] = last_answer if placed.cell.is_test else name
    return result


def result_of(marked: Marked, full_marks: Mapping[str, float], broken: set[str]) -> Result:
    """To fail a `broken` test is no fault of the student's."""
    cells = marked.assembly.cells
    result, lost = unmarked(cells, full_marks), False
    for index, placed in enumerate(cells):
        name = placed.cell.grade_id
        if name in full_marks and placed.cell.is_test:
            _mark_test(result, placed, marked, name in broken & marked.failed_tests)
            lost |= result.scores[name] != full_marks[name]
        elif name in full_marks and name in result.blank:
            if any(map(_is_stray_prose, cells[max(index - 1, 0) : index + 2])):
                result.doubts.append(f"The answer {name} is blank, but text beside it was changed.")
            else:
                result.scores[name] = 0
    if marked.unsure and lost:
        result.doubts.append("Marks were lost after a cell was stopped that answers may need.")
    return result


def _is_stray_prose(placed: Placed) -> bool:
    return placed.cell.kind == "markdown" and placed.is_written and not placed.cell.is_answer


def _mark_test(result: Result, placed: Placed, marked: Marked, is_broken: bool) -> None:
    name, verdict = placed.cell.grade_id, marked.verdicts.get(exercise_tested(placed.cell) or "")
    score = None
    if not is_broken and name not in marked.unreached:
        score = _score_as_in_nbgrader(marked.outputs.get(placed, []), result.out_of[name])
    if verdict:
        if verdict.share and score == 0:
            verdict = Verdict(verdict.exercise, 0, (*verdict.findings, Finding(ADDED_TEST)))
        result.verdicts[name] = verdict
    result.scores[name] = score * verdict.share if score and verdict else score
    if is_broken:
        result.doubts.append(f"The test {name} fails in the instructor's source notebook too.")
    elif score is None:
        result.doubts.append(f"The test {name} gave no usable mark.")


def _score_as_in_nbgrader(outputs: Outputs, points: float) -> float | None:
    """A cell whose value is a number gives that many marks, if it has so many to give."""
    for kind, text in outputs:
        if kind in ("error", "stderr"):
            return 0
        if kind == "result":
            try:
                value = float(text)
            except ValueError:
                break
            if value > points:
                return None
            return value if value >= 0 else points
    return points
