"""From the run of a notebook to the points for each of its cells."""

from collections.abc import Mapping

from course_utils.exercises.verdict import Finding, Verdict
from course_utils.running.assembly import Placed
from course_utils.running.built_cells import exercise_tested
from course_utils.running.marking import Marked
from course_utils.running.replies import Outputs

from .result import Result

ADDED_TEST = "it fails a test that your instructor has added."


def result_of(marked: Marked, full_marks: Mapping[str, float], broken: set[str]) -> Result:
    """`full_marks` is by grade_id. To fail a `broken` test is no fault of the student's."""
    result, lost, last_answer = Result({}, dict(full_marks)), False, ""
    for placed in marked.assembly.cells:
        cell = placed.cell
        last_answer = cell.grade_id if cell.is_answer else last_answer
        if cell.is_answer and placed.is_written:
            result.answers[cell.grade_id] = cell.source
        elif cell.is_answer:
            result.blank.append(cell.grade_id)
        points = full_marks.get(cell.grade_id)
        if points is None:
            continue
        result.answer_of[cell.grade_id] = last_answer if cell.is_test else cell.grade_id
        blameless = cell.grade_id in broken & marked.failed_tests
        result.scores[cell.grade_id] = score = None if blameless else _score(placed, marked, points)
        if (exercise := exercise_tested(cell)) in marked.verdicts:
            verdict = marked.verdicts[exercise]
            if verdict.share and score == 0:
                verdict = Verdict(exercise, 0, (*verdict.findings, Finding(ADDED_TEST)))
            result.verdicts[cell.grade_id] = verdict
        if cell.is_test and score is None:
            fault = (
                "fails on the instructor's own answer too" if blameless else "gave no usable mark"
            )
            result.doubts.append(f"The test {cell.grade_id} {fault}.")
        lost |= cell.is_test and score != points
    if marked.unsure and lost:
        result.doubts.append("Marks were lost after a cell was stopped that answers may need.")
    return result


def _score(placed: Placed, marked: Marked, points: float) -> float | None:
    cell = placed.cell
    if not cell.is_test:
        return 0 if cell.is_answer and not placed.is_written else None
    if cell.grade_id in marked.unreached:
        return None
    score = _score_as_in_nbgrader(marked.outputs.get(placed, []), points)
    exercise = exercise_tested(cell)
    return score * marked.verdicts[exercise].share if exercise and score else score


def _score_as_in_nbgrader(outputs: Outputs, points: float) -> float | None:
    for kind, text in outputs:
        if kind in ("error", "stderr"):
            return 0
        if kind == "result":
            try:
                partial_marks = float(text)
            except ValueError:
                break
            return (
                None if partial_marks > points else partial_marks if partial_marks >= 0 else points
            )
    return points
