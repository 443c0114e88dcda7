"""What grading made of a notebook. It is kept in the metadata of the one in autograded/."""

import json
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from course_utils.exercises.verdict import Finding, Verdict

from ..files import fingerprint
from ..stored import FORMAT, require_our_format


@dataclass
class Result:
    """What grading made of one notebook of one hand-in."""

    scores: dict[str, float | None]  # by grade_id; None waits for a person
    out_of: dict[str, float] = field(default_factory=dict)  # what each was worth at the time
    blank: list[str] = field(default_factory=list)  # the answers that were not written
    verdicts: dict[str, Verdict] = field(default_factory=dict)  # by the test's grade_id
    answers: dict[str, str] = field(default_factory=dict)  # as the student wrote them
    answer_of: dict[str, str] = field(default_factory=dict)  # which answer each mark is for
    notes: list[str] = field(default_factory=list)  # repairs and stops, told to both sides
    doubts: list[str] = field(default_factory=list)  # why a person should look
    work: str = ""  # the fingerprint of the hand-in
    tests: str = ""  # the fingerprint of all else

    def digests(self) -> dict[str, str]:
        """For each mark, a fingerprint of the answer that it is for."""
        answers = {cell: self.answers.get(answer, "") for cell, answer in self.answer_of.items()}
        return {cell: fingerprint([], text.strip())[:16] for cell, text in answers.items()}

    def as_metadata(self) -> dict[str, Any]:
        return {"holdout": {"result": {"format": FORMAT} | asdict(self)}}


def read_result(path: Path) -> Result | None:
    """None where there is no notebook, or none that this grader finished."""
    try:
        stored = json.loads(path.read_bytes())["metadata"]["holdout"]["result"]
    except (OSError, ValueError, LookupError, TypeError):
        return None
    require_our_format(stored, path)
    for key, verdict in stored["verdicts"].items():
        findings = tuple(Finding(**finding) for finding in verdict["findings"])
        stored["verdicts"][key] = Verdict(**verdict | {"findings": findings})
    return Result(**stored)


def read_results(folder: Path, notebooks: Iterable[str]) -> dict[str, Result]:
    """By notebook, for those in this autograded folder that have one."""
    return {name: found for name in notebooks if (found := read_result(folder / f"{name}.ipynb"))}
