"""Grades one submission in Gradescope's container, which runs this module on /autograder."""

import json
import pickle
import sys
from dataclasses import replace
from pathlib import Path
from typing import Any

from course_utils.folders import data_files, files_in
from course_utils.running.grade_ids import title_of

from ..problems import Problem
from .hand_in import HandIn
from .sandbox import Sandbox
from .self_test import require_confinement


def grade_submission(root: Path) -> dict[str, Any]:
    """The content of results.json."""
    assignment, secret, confined = pickle.loads((root / "source/assignment.pickle").read_bytes())
    assignment = replace(assignment, files=data_files(root / "source/files"))
    hand_in = HandIn(assignment, root / "submission", files_in(root / "submission"))
    tests, remarks = [], []
    with Sandbox([root / "submission", root / "results"], confined) as sandbox:
        if confined:
            require_confinement(sandbox)
        for name in assignment.released:
            result, _ = hand_in.grade(name, sandbox, secret)
            remarks += [*result.doubts, *result.notes]
            automatic = {cell.grade_id for cell in assignment.released[name].cells if cell.is_test}
            tests += [
                {
                    "name": title_of(cell),
                    "score": round(score or 0, 4),
                    "max_score": assignment.full_marks[name, cell],
                    "output": str(result.verdicts.get(cell, "")),
                    # Shown at once, marks would let a student probe the hidden cases.
                    "visibility": "after_published",
                }
                for cell, score in result.scores.items()
                if cell in automatic
            ]
    output = "\n".join(remarks) or "Your notebook was received and has run."
    return {"tests": tests, "output": output, "output_format": "text", "test_output_format": "text"}


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    try:
        results = grade_submission(folder)
    except Problem as problem:
        text = f"This was not graded, through no fault of yours. Tell your instructor: {problem}"
        results = {"score": 0, "output": text, "output_format": "text"}
    (folder / "results").mkdir(exist_ok=True)
    (folder / "results/results.json").write_text(json.dumps(results), encoding="utf-8")
