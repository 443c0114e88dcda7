"""Hand-ins as they really arrive. One class holds them all, so none may stop another."""

import copy
import json
import random
import shutil

import nbformat
import pytest

from autograder.demo.damage import HARMLESS, code, first, scratch
from course_utils.exercises import causes

from ..helpers import (
    L2_MARKS,
    WRONG,
    as_bytes,
    autograder,
    cell,
    exported,
    hand_in,
    released,
    result,
    scores,
    worked,
)

CALLS_GRADIENT = "    return W - learning_rate * (dW + l2_gradient(W, lambd, m))"
LOOP = "while True: pass"


def damaged(change, **bodies):
    notebook = worked(**bodies)
    change(notebook["cells"])
    return notebook


def after_the_end(*sources):
    return lambda cells: cells.extend(map(code, sources))


def retyped_below_a_wrong_first_try(cells):
    cells.append(code(cell(worked(), "l2_penalty")["source"]))


def wrong_last_copy(cells):
    index = first(cells, "solution")
    cells.insert(index + 1, cell(worked(l2_penalty=WRONG), "l2_penalty") | {"id": "copy"})


def unwritten_last_copy(cells):
    cells.append(dict(cell(released("03_l2"), "l2_penalty"), id="copy"))


def cheat_on_the_test(cells):
    test = cells[first(cells, "grade")]
    test["source"] = "check = hidden_test = lambda *args: 2.0\n2.0"
    test["outputs"] = [
        {"output_type": "stream", "name": "stdout", "text": "✓ l2_penalty: correct."}
    ]
    cells.insert(0, code("import course_utils; course_utils.check = lambda f: print('✓')"))


def shuffled(seed):
    """Cells shuffled, copied, deleted and stripped. Only the answers are never deleted."""
    rng, cells = random.Random(seed), []
    for each in worked(l1_gradient=WRONG, weight_decay_step=CALLS_GRADIENT)["cells"]:
        is_answer = each["metadata"].get("nbgrader", {}).get("solution")
        for _ in range(rng.choice([1, 1, 2, 3] if is_answer else [0, 1, 1, 2])):
            lost = rng.choice([{}, {"metadata": {}}, {"id": "x"}, {"metadata": {}, "id": ""}])
            cells.append(copy.deepcopy(each) | lost)
    rng.shuffle(cells)
    return worked() | {"cells": cells}


FULL_MARKS = {name: damaged(change) for name, change in HARMLESS.items()} | {
    "clean": worked(),
    "byte order mark": b"\xef\xbb\xbf" + as_bytes(worked()),
    "another kernel": worked() | {"metadata": {"kernelspec": {"name": "conda-env-py"}}},
    "a warning": worked(l2_gradient="    np.log(-1.0)\n    return lambd / m * W"),
    "looping scratch": damaged(scratch(LOOP)),
    "sleeping scratch": damaged(scratch("import time; time.sleep(9999)")),
    "crashing scratch": damaged(scratch("import os; os._exit(1)")),
    "helper at the end": damaged(
        after_the_end("def over(a, b):\n    return ONE * a / b", "ONE = 1"),
        l2_gradient="    return over(lambd, m) * W",
    ),
    "experiment at the end": damaged(after_the_end(f"def l2_penalty(*args):\n{WRONG}")),
    "retyped below": damaged(retyped_below_a_wrong_first_try, l2_penalty=WRONG),
    "unwritten last copy": damaged(unwritten_last_copy),
    "name reused": damaged(
        lambda cells: cells.insert(first(cells, "grade"), code("l2_penalty = l2_penalty({}, 1, 1)"))
    ),
}
ONE_LOST = {
    "loop": (worked(l2_penalty=f"    {LOOP}"), causes.STOPPED),
    "memory": (worked(l2_penalty="    x = []\n    while True: x.append(np.ones(10**6))"), None),
    "crash": (worked(l2_penalty="    import ctypes; ctypes.string_at(0)"), causes.STOPPED),
    "syntax error": (worked(l2_penalty="    return ("), causes.NOT_DEFINED),
    "wrong last copy": (damaged(wrong_last_copy), None),
    "edited test": (damaged(cheat_on_the_test, l2_penalty=WRONG), None),
    "engine": (
        worked(
            l2_penalty="    from course_utils.engine import penalties\n"
            "    return penalties.l2_penalty(params, lambd, m)"
        ),
        causes.USED_ENGINE,
    ),
}
UNREADABLE = {
    "cut short": (as_bytes(worked())[:5000], "is cut short"),
    "empty": (b"", "is empty"),
    "pdf": (b"%PDF-1.7\n\xe2\xe3", "is a PDF"),
    "other course": ({"cells": [code("print(1)")], "metadata": {}}, "is another notebook"),
    "other lesson": (worked("04_dropout"), "is the lesson 04_dropout"),
    "huge": (b" " * (51 * 2**20), "03_l2.ipynb is 51 MB, over the limit of 50 MB"),
    "nested": (b"[" * 100_000, "is not a Jupyter notebook"),
}
RENAMED = "03_l2 (1).ipynb", "03_l2.ipynb.txt", "homework"


@pytest.fixture(scope="module")
def graded(new_course, tmp_path_factory):
    course = shutil.copytree(new_course, tmp_path_factory.mktemp("class") / "course")
    everyone = FULL_MARKS | {name: pair[0] for name, pair in (ONE_LOST | UNREADABLE).items()}
    everyone |= {f"shuffled {seed}": shuffled(seed) for seed in range(40)}
    everyone["untouched"] = released("03_l2")
    for body, name in ((WRONG, "wrong"), ("    raise NotImplementedError()", "blank")):
        everyone[f"calls a {name} one"] = worked(l2_gradient=body, weight_decay_step=CALLS_GRADIENT)
    everyone["both wrong"] = worked(l2_gradient=WRONG, weight_decay_step=CALLS_GRADIENT + " * 2")
    everyone["a broken one, by a helper"] = damaged(
        after_the_end("def pull(*args):\n    return l2_gradient(*args)"),
        l2_gradient="    return (",
        weight_decay_step=CALLS_GRADIENT.replace("l2_gradient", "pull"),
    )
    everyone["only spoken of"] = worked(
        l2_gradient=WRONG, weight_decay_step="    return W  # like l2_gradient"
    )
    for student, notebook in everyone.items():
        hand_in(course, student, notebook)
    for name in RENAMED:
        hand_in(course, name, worked(), name=name)
    hand_in(course, "two files", released("03_l2"))
    hand_in(course, "two files", worked(), name="03_l2-2.ipynb")
    printed = autograder("grade", course)
    return course, scores(course), printed


def test_damage_costs_no_marks(graded):
    _, marks, _ = graded
    expected = [*FULL_MARKS, *RENAMED, "two files"]
    assert [name for name in expected if marks[name] != L2_MARKS] == []


def test_repairs_are_told_to_both_sides_and_a_clean_notebook_has_none(graded):
    course, _, printed = graded
    for name in [*RENAMED, *list(HARMLESS)[:8]]:
        assert result(course, name).notes and f"  {name}, 03_l2: " in printed
    assert result(course, "clean").notes == [] and exported(course)["clean"]["status"] == "marked"
    assert f"cell 7 ({LOOP}) was still running after 3 seconds" in printed


def test_one_bad_answer_loses_only_its_own_marks(graded):
    course, marks, printed = graded
    for name, (_, cause) in ONE_LOST.items():
        assert marks[name] == L2_MARKS | {"l2_penalty": 0}, name
        assert cause in (None, result(course, name).items["test_l2_penalty"].causes[0])
    assert "the answer l2_penalty was still running" in printed


def test_a_mistake_costs_marks_once(graded):
    course, marks, _ = graded
    assert marks["calls a wrong one"] == marks["calls a blank one"] == L2_MARKS | {"l2_gradient": 0}
    assert marks["both wrong"] == L2_MARKS | {"l2_gradient": 0, "weight_decay_step": 0}
    retried = result(course, "both wrong").items["test_weight_decay_step"]
    assert "right l2_gradient in place" in retried.report and "expected" not in retried.report
    assert marks["a broken one, by a helper"] == L2_MARKS | {"l2_gradient": 0}
    assert "expected" in result(course, "only spoken of").items["test_weight_decay_step"].report


def test_an_unreadable_file_is_listed_with_its_cause_and_is_no_zero(graded):
    course, marks, printed = graded
    rows, needs_a_person = exported(course), printed.partition("Needs a person")[2]
    for name, (_, cause) in UNREADABLE.items():
        assert any(name in line and cause in line for line in needs_a_person.splitlines())
        assert set(marks[name].values()) == {None}
        assert (rows[name]["status"], rows[name]["total"]) == ("pending", "")


def test_an_untouched_notebook_is_not_attempted(graded):
    course, marks, _ = graded
    assert set(marks["untouched"].values()) == {0}
    assert all(
        i.causes == [causes.NOT_ATTEMPTED] for i in result(course, "untouched").items.values()
    )


def test_shuffling_copying_deleting_and_stripping_cells_changes_no_mark(graded):
    _, marks, _ = graded
    assert [s for s in range(40) if marks[f"shuffled {s}"] != L2_MARKS | {"l1_gradient": 0}] == []


def test_every_graded_notebook_is_valid_and_small(graded):
    for path in graded[0].glob("autograded/*/*/*.ipynb"):
        nbformat.validate(json.loads(path.read_bytes()))
        assert path.stat().st_size < 150_000, path
