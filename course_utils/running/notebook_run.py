"""Runs an assembled notebook, and collects what each of its cells and exercises did."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import partial

from ..exercises import causes
from ..exercises.calling import Trial
from ..exercises.verdict import Finding, Verdict
from .assembly import Assembly, Placed
from .built_cells import exercise_tested, is_a_value, lesson_tested
from .dependence import names_behind
from .obstacles import obstacle_in
from .planning import TestFor, plan
from .replies import Outputs, text_of
from .rules import Rules
from .supervisor import Start, Stopped, run_steps


@dataclass
class NotebookRun:
    assembly: Assembly
    rules: Rules = field(default_factory=Rules)
    outputs: dict[Placed, Outputs] = field(default_factory=dict)
    verdicts: dict[str, Verdict] = field(default_factory=dict)  # by exercise
    called: dict[str, list[str]] = field(default_factory=dict)
    stops: list[str] = field(default_factory=list)
    stopped: dict[Placed, Stopped] = field(default_factory=dict)
    obstacles: dict[Placed, str] = field(default_factory=dict)

    @property
    def failed_tests(self) -> set[str]:
        """The grade_ids of the test cells in which an instructor's own code fails."""
        return {p.cell.grade_id for p in self.outputs if p.cell.is_test and self.complaint(p)}

    def complaint(self, placed: Placed) -> str:
        """As in nbgrader, a cell fails by an error, or by anything on stderr."""
        outputs, ignored, lines = self.outputs.get(placed, []), self.rules.ignored_stderr, 0
        if error := text_of(outputs, "error"):
            return error
        for kind, text in outputs:
            if kind == "result" or lines >= self.rules.heard_lines >= 0:
                break
            if kind == "stderr" and not (ignored and re.search(ignored, text)):
                return text
            lines += (text.count("\n") + 1) * (kind == "stdout")
        return ""


def run_notebook(
    assembly: Assembly,
    start: Start,
    test_for: TestFor,
    rules: Rules,
    right_answer: Callable[[str, str], str] | None = None,
) -> NotebookRun:
    """With `right_answer`, which gives an exercise's source, a mistake costs marks only once."""
    run = partial(_run, start, test_for, rules)
    ran = run(assembly)
    for grade_id, spare in assembly.spares.items():
        cells = [spare if p.cell.grade_id == grade_id else p for p in ran.assembly.cells]
        note = f"The answer {grade_id} was taken from cell {spare.number}."
        other = run(replace(assembly, cells=cells, repairs=[*ran.assembly.repairs, note]))
        ran = max(ran, other, key=_passes)
    if right_answer:
        _try_again_on_right_answers(ran, run, right_answer)
    return ran


def _passes(ran: NotebookRun) -> float:
    return sum(verdict.share for verdict in ran.verdicts.values()) - len(ran.failed_tests)


def _try_again_on_right_answers(
    ran: NotebookRun, run: Callable[..., NotebookRun], right: Callable[[str, str], str]
) -> None:
    answers = {p.cell.grade_id: p for p in ran.assembly.cells if p.cell.is_answer}
    lessons = {exercise_tested(p.cell): lesson_tested(p.cell) for p in ran.assembly.cells}
    failed = [name for name, verdict in ran.verdicts.items() if not verdict.passed]
    failed = [name for name in failed if name in answers]
    for position, name in enumerate(failed):
        before = [other for other in failed[:position] if not is_a_value(answers[other].cell)]
        if not before or not ran.verdicts[name].attempted:
            continue
        used = {*ran.called.get(name, []), *names_behind(ran.assembly, answers[name])}
        if not (earlier := [other for other in before if other in used]):
            continue
        # All of them, since a right one may call another that is wrong.
        mended = {other: right(lessons[other], other) for other in before}
        again = run(ran.assembly, name, mended).verdicts.get(name)
        if again and again.share >= ran.verdicts[name].share:
            # That process held a right answer, so none of its text may reach the student.
            findings = tuple(
                Finding(each.cause, "", each.is_listed, each.is_likely) for each in again.findings
            )
            note = f"Marked with a right {' and '.join(earlier)} in place of yours."
            note = f"correct. {note}" if again.passed else note
            ran.verdicts[name] = replace(
                again, findings=findings, marks=f"{again.marks} {note}".strip()
            )


def _run(
    start: Start,
    test_for: TestFor,
    rules: Rules,
    assembly: Assembly,
    only: str | None = None,
    right: Mapping[str, str] | None = None,
) -> NotebookRun:
    runs, trials, steps = plan(assembly, test_for, rules, only, right or {})
    results, ran = run_steps(steps, start, rules.memory), NotebookRun(assembly, rules)

    for placed, step in runs.items():
        result = results[step]
        if isinstance(result, Stopped):
            ran.stops.append(f"Stopped: {placed.label} {result.reason}.")
            ran.stopped[placed] = result
            result = [("error", f"Stopped: this cell {result.reason}.")]
        ran.outputs[placed] = result
        ran.obstacles[placed] = obstacle_in(text_of(result, "error"), text_of(result, "stdout"))

    tests = {exercise_tested(placed.cell): placed for placed in assembly.cells}
    asks_for_student = assembly.asks_for_student
    for name, step in trials.items():
        result = results[step]
        if isinstance(result, Trial):
            test = test_for(lesson_tested(tests[name].cell), name)
            result.student = result.student if asks_for_student else None
            ran.verdicts[name], ran.called[name] = test.judge(result), result.called
            errors = "\n".join(outcome.error for outcome in result.outcomes)
            ran.obstacles[tests[name]] = obstacle_in(errors) or ran.obstacles.get(tests[name], "")
        elif result is None:
            own = (o for p, o in ran.outputs.items() if p.cell.grade_id == name)
            errors = text_of(next(own, []), "error")
            ran.verdicts[name] = Verdict(name, 0, (Finding(causes.NOT_DEFINED, errors),))
        elif result.at_fault:
            ran.stops.append(f"Stopped: the answer {name} {result.reason}.")
            ran.verdicts[name] = Verdict(
                name, 0, (Finding(causes.STOPPED, f"It {result.reason}."),)
            )
        else:
            ran.stopped[tests[name]] = result
    return ran
