"""What a course has stored stays readable. The made-up samples in format_1/ are never rewritten."""

import re
import shutil
from pathlib import Path

from traitlets.utils.importstring import import_item

from autograder.adjustments import Adjustments
from autograder.course import Course
from autograder.downloads.ledger import Ledger
from autograder.gradebook import ByHand
from autograder.grading.result import read_result

SAMPLES = Path(__file__).parent / "format_1"


def test_the_ledger_and_the_adjustments(tmp_path):
    course = Course(shutil.copytree(SAMPLES, tmp_path / "course"), {})
    ledger = Ledger.load(course)
    origins = {student: attempt.origin for student, attempt in ledger.counted("03_l2").items()}
    group = dict.fromkeys(["canvas-3", "dee"], "c_3_12_x.ipynb")
    assert origins == {"ann": "a_1_10_x.ipynb", **group}
    (discarded,) = (attempt for attempt in ledger.attempts.values() if not attempt.is_in_play)
    assert discarded.late and discarded.marks_for("canvas-2", []) == [
        ByHand("03_l2", "test_l2_penalty", 0.5)
    ]
    expected = Adjustments(10, {"ann": 2}, ["dee"], ["test_l1_gradient"])
    assert Adjustments.load(course, "03_l2") == expected


def test_a_graded_notebooks_result():
    result = read_result(SAMPLES / "graded.json")
    assert (sum(result.scores.values()), sum(result.out_of.values())) == (9, 11)
    assert str(result.verdicts["test_l2_penalty"]).startswith("✗ l2_penalty")


def test_the_steps_that_a_courses_configuration_names():
    text = (SAMPLES / "nbgrader_config.json").read_text(encoding="utf-8")
    ours = [import_item(name).__name__ for name in re.findall(r'"(autograder\.[\w.]+)"', text)]
    assert ours == ["GradeConfined", "DropIdleStubs", "HideTests"]
