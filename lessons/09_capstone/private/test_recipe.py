"""How the capstone's recipe is judged. What its bands take is tested with its lesson."""

from dataclasses import replace

import numpy as np
import pytest

from autograder.answers import answer_key
from autograder.hidden import hidden_test_for
from course_utils.exercises.calling import try_cases
from course_utils.exercises.judging import public_test
from course_utils.exercises.plain_data import dumps, loads
from tests.helpers import lesson_of

from ..public import recipe as rules
from ..public.pictures import WATCHED, examples
from ..public.problems import SHARED
from ..public.training import trained

LESSON = lesson_of(__file__)
ANSWERS = answer_key(LESSON)["recipe"]
SOUND = ANSWERS.function()
QUICK = SOUND | {"hidden": (32,), "steps": 1000, "max_shift": 1}  # in the second band
TEST = hidden_test_for(LESSON, "recipe", "a secret")


def both_verdicts(function):
    return public_test(LESSON, "recipe").run(function), TEST.run(function)


def trainings():
    return trained.cache_info().misses


@pytest.mark.parametrize("body", [ANSWERS.body, *ANSWERS.others])
def test_sound_recipes_get_full_marks_and_see_their_dev_error(body):
    function = ANSWERS.compile(body)
    dev = trained(rules.read_recipe(function()), problem=SHARED).error(examples("dev"))
    for verdict in both_verdicts(function):
        assert verdict.passed and verdict.share == 1
        assert f"Dev error {dev:.2%}: band 4 of 4" in str(verdict)


@pytest.mark.parametrize("mistake", ANSWERS.mistakes, ids=lambda mistake: mistake.message[:20])
def test_each_known_mistake_earns_nothing_and_is_named(mistake):
    for verdict in both_verdicts(ANSWERS.compile(mistake.body)):
        assert verdict.share == 0 and verdict.findings[0].cause == mistake.message


@pytest.mark.parametrize("key", rules.KEYS)
def test_a_bad_value_is_refused_by_name_without_any_training(key):
    before = trainings()
    for bad in [None, "text", -1, np.nan, np.inf, 10**400, {}, {"a"}, [[1]], ["a"], [9] * 9, len]:
        for verdict in both_verdicts(lambda bad=bad: SOUND | {key: bad}):
            (finding,) = verdict.findings
            assert finding.cause in (rules.BAD_VALUE, rules.OVER_THE_CAP), f"{bad!r}\n{verdict}"
            assert verdict.share == 0 and key in finding.evidence
    assert trainings() == before


def test_junk_earns_nothing_and_never_stops_the_marking():
    for junk in [None, 0, "text", [], {}, {1: 2}, object(), np.eye(3), {"inputs": "raw"}]:
        assert [verdict.share for verdict in both_verdicts(lambda junk=junk: junk)] == [0, 0]
    assert "ZeroDivisionError" in str(TEST.run(lambda: 1 / 0))


def test_the_refusal_says_how_many_steps_the_cap_allows():
    wide = SOUND | {"hidden": (256,)}
    allowed = rules.MAX_WORK // (197 * 256 + 257 * 10)
    rules.read_recipe(wide | {"steps": allowed})
    with pytest.raises(rules.Refused, match=f"may take {allowed:,} steps"):
        rules.read_recipe(wide | {"steps": allowed + 1})


def test_one_training_serves_every_case_and_every_way_of_writing_the_recipe():
    trained.cache_clear()
    first = both_verdicts(lambda: QUICK)
    rewritten = QUICK | {"hidden": np.array([32]), "steps": 1e3, "lambd": np.float32(0)}
    assert both_verdicts(lambda: loads(dumps(rewritten | {"lambd": 0.0}))) == first
    assert both_verdicts(lambda: rewritten) == first
    assert trainings() == 1 and first[1].share == 0.5
    trained.cache_clear()
    assert both_verdicts(lambda: QUICK) == first


def test_the_held_out_examples_alone_decide_the_marks():
    public, held_out = TEST.cases
    relabelled = held_out.context | {"labels": np.roll(held_out.context["labels"], 1)}
    spoilt = replace(TEST, cases=[public, replace(held_out, context=relabelled)])
    assert spoilt.run(lambda: SOUND).share == 0

    turns = iter([QUICK, SOUND])  # poor on the public case, and sound on the hidden one
    assert TEST.run(lambda: next(turns)).share == 1


def test_neither_the_students_code_nor_the_feedback_learns_about_the_held_out_examples():
    received = []
    tried = try_cases(TEST.exercise, lambda *args: received.extend(args) or QUICK, TEST.cases)
    public, held_out = TEST.cases
    fewer = {name: held_out.context[name][:5000] for name in ("images", "labels")}
    other = replace(TEST, cases=[public, replace(held_out, context=fewer)])
    assert received == [] and other.judge(tried) == TEST.judge(tried)


def test_no_picture_is_in_two_sets():
    sets = [examples(name).X.T.astype(np.uint8) for name in (*WATCHED, "test")]
    sets.append(TEST.cases[-1].context["images"])
    assert [len(each) for each in sets] == [2000, 2000, 2000, 2000, 6000]
    assert len({picture.tobytes() for each in sets for picture in each}) == 14_000
