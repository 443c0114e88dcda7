"""From what a function did to its verdict.

`check` and the hidden test both end here. The hidden test only adds more cases.
"""

from dataclasses import dataclass, field, replace
from typing import Any

from ..loader.lesson import Lesson
from . import causes
from .calling import Trial, try_cases
from .comparing import failures_in, same
from .exercise import Case, Exercise, Facts
from .listed import listed_mistake
from .mistakes import bad_habits, name_mistake
from .observing import observe_all
from .recording import Recording, recording
from .scoring import Scored
from .verdict import Finding, Verdict


@dataclass(frozen=True, eq=False)
class Test:
    """An exercise's cases, and all that it takes to judge what a function does on them."""

    exercise: Exercise
    cases: list[Case]  # the public ones, then any hidden ones
    recorded: Recording
    hidden_facts: list[Facts] = field(default_factory=list)

    def judge(self, trial: Trial) -> Verdict:
        return judge(self.exercise, trial, self.cases, self.recorded, self.hidden_facts)

    def run(self, function: Any, student: str | None = None) -> Verdict:
        """In this process, so only for code that is trusted."""
        return self.judge(replace(try_cases(self.exercise, function, self.cases), student=student))


def public_test(lesson: Lesson, name: str) -> Test:
    exercise = lesson.exercises[name]
    return Test(exercise, exercise.draw_cases(), recording(lesson, name))


def judge(
    exercise: Exercise,
    trial: Trial,
    cases: list[Case],
    recorded: Recording,
    hidden: list[Facts] | None = None,
) -> Verdict:
    """`cases` are the public ones, then those for which `hidden` holds the right facts."""
    if trial.stopped:
        return Verdict(exercise.name, 0, (Finding(causes.STOPPED, trial.stopped),))
    if not trial.outcomes:
        return Verdict(exercise.name, 0, (Finding(causes.NOT_ATTEMPTED),))
    if trial.used_engine:
        return Verdict(exercise.name, 0, (Finding(causes.USED_ENGINE),))
    if _is_the_starter(exercise, trial, recorded):
        evidence = "It still returns just what the code that you were given does."
        return Verdict(exercise.name, 0, (Finding(causes.NOT_ATTEMPTED, evidence),))
    if isinstance(exercise, Scored):
        return exercise.verdict(cases, trial)

    seen = observe_all(exercise, cases, trial.outcomes)
    failures = failures_in(exercise, [*recorded.right, *(hidden or [])], seen, len(recorded.right))
    public = [failure for failure in failures if failure.index < len(recorded.right)]
    findings, match = [], listed_mistake(exercise, seen, recorded) if public else None
    if public:
        findings.append(name_mistake(public, cases, trial.outcomes, match))
    elif failures:
        findings.append(Finding(causes.HIDDEN_ONLY))
    named = bool(match) or any(finding.cause in dict(recorded.mistakes) for finding in findings)
    habits = bad_habits(cases, trial.outcomes, named)
    is_all_of_it = all(cases[failure.index].repeats > 1 for failure in public)
    if is_all_of_it and any(habit.cause == causes.SAME_EVERY_CALL for _, habit in habits):
        findings = [finding for finding in findings if finding.cause != causes.WRONG_VALUE]

    earned = [
        part
        for part in exercise.parts
        if not any(part.covers(cases[failure.index], failure.fact) for failure in failures)
    ]
    share = sum(part.weight for part in earned) / sum(part.weight for part in exercise.parts)
    reasons = [f"{'✓' if part in earned else '✗'} {part.description}" for part in exercise.parts]
    if habits:
        share /= 2
        reasons.append(f"halved for {habits[0][0]}")
    if findings and not earned:  # sameness then costs nothing, and may only follow from the slip
        habits = [each for each in habits if each[1].cause != causes.SAME_EVERY_CALL]
    marks = f"Marks: {share:.0%} ({'; '.join(reasons)})." if 0 < share < 1 else ""
    return Verdict(exercise.name, share, (*findings, *(habit for _, habit in habits)), marks)


def _is_the_starter(exercise: Exercise, trial: Trial, recorded: Recording) -> bool:
    """Starter code is recorded by its results, which can be compared before any is observed."""
    starter = dict(recorded.mistakes).get(causes.NOT_ATTEMPTED)
    return starter is not None and all(
        same(given["result"], outcome.result, exercise.tolerance)
        for given, outcome in zip(starter, trial.outcomes, strict=False)
    )
