"""Names what is wrong with an answer, from the facts that it fails on."""

from dataclasses import replace

from . import causes
from .calling import Outcome
from .comparing import Failure
from .exercise import Case, Seed
from .listed import Listed
from .plain_data import identical
from .showing import labelled
from .verdict import Finding


def name_mistake(
    failures: list[Failure],
    cases: list[Case],
    outcomes: list[Outcome],
    match: Listed | None,
) -> Finding:
    # A yes or no that leaves other results unexplained is too often the same by chance.
    known = match if match and (match.is_whole or match.is_telling) else None
    shown = next((f for f in failures if known and f.fact in known.wrong), failures[0])
    cause, evidence = shown.cause, shown.evidence
    if shown.factor is not None and not known:
        factors = [failure.factor for failure in failures if failure.fact == shown.fact]
        if len(factors) > 1 and set(factors) == {shown.factor}:
            evidence += (
                f"\nIn every case that fails, yours is {shown.factor:g} times the right one."
            )
        elif "\n" in evidence:
            evidence += f"\nEach entry is {shown.factor:g} times the right one."
        else:  # one number is always some multiple of another
            cause = causes.WRONG_VALUE
    inputs = [
        labelled(f"{name} = ", value)
        for name, value in cases[shown.index].args.items()
        if not isinstance(value, Seed)
    ]
    lines = [outcomes[shown.index].lines, evidence]
    lines += [causes.ON_THIS_INPUT, *inputs] if inputs else []
    text = "\n".join(line for line in lines if line)
    finding = Finding(cause, text, case=shown.index, compared=shown.compared)
    if not known:
        return finding
    return replace(finding, cause=known.message, is_listed=True, is_likely=not known.is_telling)


def bad_habits(
    cases: list[Case], outcomes: list[Outcome], named: bool
) -> list[tuple[str, Finding]]:
    """A mistake that is already `named` may itself be why a result never varies."""
    habits = []
    if changed := sorted({name for outcome in outcomes for name in outcome.changed}):
        evidence = f"changed: {', '.join(changed)}"
        habits.append(("changing an input", Finding(causes.CHANGED_INPUT, evidence)))
    repeated = [
        outcome.result
        for case, outcome in zip(cases, outcomes, strict=True)
        if case.repeats > 1 and outcome.result and outcome.result[0] is not None
    ]
    if not all(outcome.repeatable for outcome in outcomes):
        habits.append(("not using rng", Finding(causes.GLOBAL_RANDOM)))
    elif not named and any(all(identical(calls[0], call) for call in calls) for calls in repeated):
        habits.append(("not using rng", Finding(causes.SAME_EVERY_CALL)))
    return habits
