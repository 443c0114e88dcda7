"""Runs an assembled notebook, and gives each of its test cells a result."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace

from ..exercises import causes
from ..exercises.calling import Trial
from ..exercises.verdict import Finding, Verdict
from .assembly import Assembly, Placed
from .grade_ids import id_of_test
from .planning import Test, plan
from .replies import Outputs
from .supervisor import Start, Stopped, run_steps


@dataclass
class Marked:
    assembly: Assembly
    outputs: dict[Placed, Outputs] = field(default_factory=dict)
    verdicts: dict[str, Verdict] = field(default_factory=dict)  # by exercise
    called: dict[str, list[str]] = field(default_factory=dict)
    stops: list[str] = field(default_factory=list)
    unsure: bool = False  # a cell was stopped that is neither an answer nor a test
    unreached: set[str] = field(default_factory=set)  # the grade_ids of tests that never ran

    @property
    def failed_tests(self) -> set[str]:
        """The grade_ids of the test cells in which an instructor's own code raised an error."""
        return {
            placed.cell.grade_id
            for placed, outputs in self.outputs.items()
            if placed.cell.is_test and any(kind == "error" for kind, _ in outputs)
        }


def mark(
    assembly: Assembly,
    start: Start,
    test_for: Callable[[str], Test],
    right_answer: Callable[[str], str] | None = None,
) -> Marked:
    """With `right_answer`, which gives an exercise's source, a mistake costs marks only once."""
    marked = _run(assembly, start, test_for)
    for grade_id, spare in assembly.spares.items():
        other = _run(_with(marked.assembly, {grade_id: spare}), start, test_for)
        if _passes(other) > _passes(marked):
            note = f"The answer {grade_id} was taken from cell {spare.number}."
            marked = replace(
                other, assembly=replace(other.assembly, repairs=[*other.assembly.repairs, note])
            )
    if right_answer:
        _try_again_on_right_answers(marked, start, test_for, right_answer)
    return marked


def _passes(marked: Marked) -> float:
    return sum(verdict.share for verdict in marked.verdicts.values()) - len(marked.failed_tests)


def _with(assembly: Assembly, answers: Mapping[str, Placed]) -> Assembly:
    cells = [answers.get(placed.cell.grade_id, placed) for placed in assembly.cells]
    return replace(assembly, cells=cells)


def _try_again_on_right_answers(
    marked: Marked, start: Start, test_for: Callable[[str], Test], right: Callable[[str], str]
) -> None:
    answers = {p.cell.grade_id: p for p in marked.assembly.cells if p.cell.is_answer}
    failed = [name for name, verdict in marked.verdicts.items() if not verdict.passed]
    failed = [name for name in failed if name in answers]
    for position, name in enumerate(failed):
        mentioned = {*marked.called.get(name, []), *re.findall(r"\w+", answers[name].cell.source)}
        earlier = [other for other in failed[:position] if other in mentioned]
        if not earlier or not marked.verdicts[name].attempted:
            continue
        mended = {
            other: replace(answers[other], cell=replace(answers[other].cell, source=right(other)))
            for other in failed[:position]  # a right one may call another that is wrong
        }
        again = _run(_with(marked.assembly, mended), start, test_for, only=name).verdicts.get(name)
        if again and again.share >= marked.verdicts[name].share:
            # That process held a right answer, so none of its text may reach the student.
            findings = tuple(Finding(finding.cause) for finding in again.findings)
            note = f"Marked with a right {' and '.join(earlier)} in place of yours."
            note = f"correct. {note}" if again.passed else note
            marked.verdicts[name] = replace(
                again, findings=findings, marks=f"{again.marks} {note}".strip()
            )


def _run(
    assembly: Assembly, start: Start, test_for: Callable[[str], Test], only: str | None = None
) -> Marked:
    runs, attempts, steps = plan(assembly, test_for, only)
    results, marked = run_steps(steps, start), Marked(assembly)

    for placed, step in runs.items():
        result = results[step]
        if isinstance(result, Stopped):
            marked.stops.append(f"Stopped: {placed.label} {result.reason}.")
            marked.unsure |= not placed.cell.is_answer and not placed.cell.is_test
            if not result.at_fault:
                marked.unreached.add(placed.cell.grade_id)
            result = [("error", f"Stopped: this cell {result.reason}.")]
        marked.outputs[placed] = result

    for name, step in attempts.items():
        result = results[step]
        if isinstance(result, Trial):
            marked.verdicts[name], marked.called[name] = test_for(name).judge(result), result.called
        elif result is None:
            own = [o for p, o in marked.outputs.items() if p.cell.grade_id == name]
            errors = "\n".join(text for outputs in own for kind, text in outputs if kind == "error")
            marked.verdicts[name] = Verdict(name, 0, (Finding(causes.NOT_DEFINED, errors),))
        elif result.at_fault:
            marked.stops.append(f"Stopped: the answer {name} {result.reason}.")
            marked.verdicts[name] = Verdict(
                name, 0, (Finding(causes.STOPPED, f"It {result.reason}."),)
            )
        else:
            marked.unreached.add(id_of_test(name))
    return marked
