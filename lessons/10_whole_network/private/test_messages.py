"""What `check` says is true of answers that are written in other ways than the recorded ones."""

import pytest

from autograder.answers import answer_key
from course_utils.exercises import causes
from course_utils.exercises.judging import public_test
from tests.helpers import lesson_of

from ..public.cases import ALL_LABELS

LESSON = lesson_of(__file__)
KEY = answer_key(LESSON)
PUT_BACK = "/ 2 / eps\n            array.flat[i] += eps"
UNNAMED = causes.WRONG_VALUE


def told(name, which, old, new, **pieces):
    """The verdict on a right answer, of which 0 is the worked one, after an edit."""
    body = (KEY[name].body, *KEY[name].others)[which]
    assert old in body
    function = KEY[name].compile(body.replace(old, new))
    function.__globals__.update(pieces)
    return public_test(LESSON, name).run(function)


@pytest.mark.parametrize(
    ("name", "which", "old", "new", "words"),
    [
        ("both_gradients", 1, PUT_BACK, "/ 2 / eps", "not put back"),
        ("both_gradients", 2, "* 0.5 / eps", "* 0.5", UNNAMED),
        ("both_gradients", 2, "deepcopy(rng)", "rng", "generator in the same state"),
        ("both_gradients", 2, "log_P, y, keep_prob", "log_P, y, 1", "the same keep_prob"),
        ("both_gradients", 1, "m), slopes]", "m), slopes][::-1]", "wrong order"),
        ("forward_pass", 1, "(1, keep_prob", "(1, 1 - keep_prob", "drops everything"),
        ("forward_pass", 2, "return Z - (", "return -Z + (", causes.WRONG_SIGN),
        ("forward_pass", 0, ' + params[f"b{L}"]', "", UNNAMED),
        ("backward_pass", 1, "mean(axis=1)", "mean(axis=0)", "one for each unit"),
        ("mini_batches", 0, "+ batch_size]", "+ batch_size - 1]", UNNAMED),
        ("train_network", 1, "errors, waited = copy.deepcopy(", "errors, waited = (", "epoch 0"),
        ("train_network", 1, "[error()]", "[1.0]", UNNAMED),
    ],
)
def test_a_slip_is_given_its_own_cause_or_none(name, which, old, new, words):
    cause = told(name, which, old, new).findings[0].cause
    assert words in cause or (words, cause) == (UNNAMED, causes.WRONG_FACTOR)


@pytest.mark.parametrize("body", KEY["backward_pass"].others)
def test_all_the_labels_with_one_batch_are_named_whatever_error_they_raise(body):
    backward_pass = KEY["backward_pass"].compile(body)
    verdict = told(
        "train_epoch", 1, "kept, out, labels", "kept, out, y", backward_pass=backward_pass
    )
    assert [finding.cause for finding in verdict.findings] == [ALL_LABELS]


def test_the_marks_say_why_a_mask_can_fail_the_pass_without_dropout():
    verdict = told("forward_pass", 2, "rng.uniform(", "rng.normal(")
    assert "✗ the pass with keep_prob = 1, where a mask must drop nothing" in verdict.marks


def test_a_fault_of_dropout_is_reported_in_a_few_lines():
    unscaled = str(told("forward_pass", 1, " / keep_prob", ""))
    assert "expected 1.25, got 1\n" in unscaled
    for report in (unscaled, str(told("train_epoch", 1, "labels, k,", "labels, 1,"))):
        assert len(report.splitlines()) < 20
