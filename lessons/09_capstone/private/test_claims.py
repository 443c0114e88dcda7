"""What 09_capstone and its model write-up say about their results, over several seeds."""

import json
import re
from pathlib import Path

import numpy as np
import pytest
from threadpoolctl import threadpool_limits

from autograder.answers import answer_key, worked_answer
from autograder.hidden import hidden_test_for
from course_utils.course import work_folder
from tests.helpers import SEEDS, cell, lesson_of, released

from ..public import log, stored_log
from ..public.pictures import CLASSES, WATCHED, as_examples, examples
from ..public.problems import SHARED
from ..public.recipe import INPUTS, KEYS, read_recipe
from ..public.training import RecipeTrainer, prepared, trained

LESSON = lesson_of(__file__)
ANSWERS = answer_key(LESSON)["recipe"]
START, SOUND = ANSWERS.compile(ANSWERS.starter)(), ANSWERS.function()
TEST = hidden_test_for(LESSON, "recipe", "a secret")
HELD_OUT = as_examples(*(TEST.cases[-1].context[name] for name in ("images", "labels")))
FIRST_BAND, *_, TOP_BAND = (band.limit for band in TEST.exercise.parts)
KNOBS = {
    "inputs": INPUTS[1:],
    "max_shift": (1, 2, 3, 4),
    "max_angle": (5, 15, 45),
    "flip": (True,),
    "hidden": ((), (32,), (128,), (256,), (96, 48), (64, 64, 64)),
    "activation": ("tanh",),
    "init": ("lecun", "glorot", "zeros"),
    "learning_rate": (1e-5, 1e-4, 3e-4, 3e-3, 0.01, 0.1, 1),
    "steps": (300, 5000),
    "lambd": (0.1, 10, 1000),
    "keep_prob": (0.2, 0.8, 1),
    "input_keep_prob": (0.5, 0.9),
}
each_seed = pytest.mark.parametrize("seed", SEEDS[:3])


def model_of(settings, seed=0):
    """Seed 0 is asked for just as marking asks, so that `trained` knows it again."""
    recipe = read_recipe(settings)
    return trained(recipe, seed) if seed else trained(recipe, problem=SHARED)


def held_out_error(settings, seed):
    model = model_of(settings, seed)
    return 1 if model.run.diverged else model.error(HELD_OUT)


def watched_errors(settings, seed=0):
    return [model_of(settings, seed).error(examples(name)) for name in WATCHED]


@pytest.mark.parametrize("seed", SEEDS)
def test_the_starting_recipe_is_near_guessing_and_in_no_band(seed):
    assert held_out_error(START, seed) > FIRST_BAND + 0.1
    assert min(watched_errors(START, seed)) > 0.75


@each_seed
def test_no_change_to_one_setting_comes_near_the_top_band(seed):
    assert set(KNOBS) == set(KEYS)
    changes = [{key: value} for key, values in KNOBS.items() for value in values]
    assert min(held_out_error(START | change, seed) for change in changes) > 2 * TOP_BAND


@each_seed
@pytest.mark.parametrize("key", ["inputs", "max_shift", "hidden", "learning_rate", "keep_prob"])
def test_any_one_fault_left_in_a_sound_recipe_costs_the_top_band(key, seed):
    assert held_out_error(SOUND | {key: START[key]}, seed) > TOP_BAND + 0.015


@each_seed
@pytest.mark.parametrize("body", [ANSWERS.body, *ANSWERS.others], ids=["relu", "wide", "tanh"])
def test_different_sound_recipes_reach_the_top_band_with_room(body, seed):
    settings = ANSWERS.compile(body)()
    error = held_out_error(settings, seed)
    assert error < TOP_BAND - 0.015
    assert watched_errors(settings, seed)[-1] == pytest.approx(error, abs=0.025)


def test_the_seed_alone_moves_the_dev_error_by_some_tenths_of_a_point():
    assert 0.002 < np.ptp([watched_errors(SOUND, seed)[-1] for seed in SEEDS]) < 0.025


def test_the_model_write_up_reports_what_its_runs_give():
    rows = re.findall(
        r"^\| +\d+ \|(.+)%.+?([\d.]+)%.+?([\d.]+)% \|(.+)\|$", ANSWERS.discussion, re.M
    )
    settings, tried = START, []
    for *quoted, change in rows:
        settings = settings | (eval(f"dict({change})") if "=" in change else {})
        tried.append(settings)
        assert watched_errors(settings) == pytest.approx(
            [float(x) / 100 for x in quoted], abs=0.025
        )
    assert len(tried) == 9 and tried[7] == SOUND
    model = model_of(SOUND)
    assert model.error(examples("test")) == pytest.approx(0.227, abs=0.015)
    X, y = examples("train")
    assert CLASSES[np.bincount(y, model.predict(X) != y).argmax()] == "shirt"


def test_the_write_up_is_marked_by_hand_and_its_model_is_only_in_the_worked_answer():
    notebook = released("09_capstone")
    flags = cell(notebook, "writeup").metadata.nbgrader
    assert flags.grade and flags.solution and flags.points == 8
    assert "Diagnosis. Run 1" in worked_answer(LESSON, "recipe")
    assert "Diagnosis. Run 1" not in str(notebook)


def test_pictures_are_moved_before_they_are_standardized():
    raw, standardized = (
        next(RecipeTrainer(read_recipe(SOUND | {"inputs": x})).batches)[0] for x in INPUTS[::2]
    )
    np.testing.assert_allclose(standardized, prepared(raw, "standardize"), atol=1e-4)


@pytest.fixture
def said(tmp_path, monkeypatch, capsys):
    """Calls a helper of the notebook on a quick recipe, in an empty folder: what it printed."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(tmp_path / "jupyter"))

    def call(helper, *args, **changes):
        names = {"helper": helper, "recipe": lambda: SOUND | {"steps": 50} | changes, "args": args}
        exec("helper(recipe, *args)", names)  # as in a notebook of the first release
        return capsys.readouterr().out

    return call


def test_the_log_keeps_each_recipe_once_with_what_changed_and_why(said):
    said(log.experiment, "a start")
    said(log.experiment, "less bias", hidden=[20])
    assert "diverged" in said(log.experiment, lambd=1000, learning_rate=50)
    assert "over the cap" in said(log.experiment, steps=10**6)
    table = said(log.experiment, "the note of a later run")
    assert "a start" in table and "hidden=(20,): less bias" in table
    assert "is run 1. You have used 3 of" in table


def test_a_damaged_log_is_begun_again(said):
    said(log.experiment)
    stored_log.BESIDE.write_text("{", encoding="utf-8")
    assert "could not be read" in said(log.experiment)
    assert stored_log.BESIDE.with_suffix(".damaged").read_text(encoding="utf-8") == "{"


def test_a_log_of_the_first_release_goes_on_and_a_fresh_copy_has_its_own(said, monkeypatch):
    said(log.experiment, "old")
    runs = json.loads(stored_log.BESIDE.read_bytes())["runs"]
    stored_log.BESIDE.write_text(json.dumps({"runs": runs}), encoding="utf-8")
    assert "used 2 of" in said(log.experiment, steps=20)
    monkeypatch.setenv("JPY_SESSION_NAME", str(work_folder.add_copy(Path(), LESSON.name)))
    assert "used 1 of" in said(log.experiment, steps=30)


def test_the_number_of_threads_changes_no_weight():
    def weights(threads):
        with threadpool_limits(threads):
            (run,) = RecipeTrainer(read_recipe(SOUND | {"steps": 300, "hidden": (256,)})).finish()
        return run.params["W1"].tobytes()

    assert weights(1) == weights(2)


def test_there_is_one_look_at_the_test_set(said):
    assert "still unseen" in said(log.final_test)
    assert "still have your look" in said(log.final_test, True, lambd=1000, learning_rate=50)
    first = said(log.final_test, True)
    error = trained(read_recipe(SOUND | {"steps": 50})).error(examples("test"))
    assert first.startswith(f"Test error {error:.1%}")
    second = said(log.final_test, True, steps=200)
    assert second.endswith(first) and "earlier recipe" in second


def test_under_grading_the_helpers_do_nothing(said, monkeypatch):
    monkeypatch.setenv("NBGRADER_EXECUTION", "autograde")
    before = trained.cache_info()
    assert said(log.experiment) == said(log.final_test, True) == ""
    assert trained.cache_info() == before and not stored_log.BESIDE.exists()
