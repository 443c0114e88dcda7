"""What passes between a runner and the grader, and the runner's short cuts."""

import io
import re
from functools import partial

import numpy as np
import pytest
from IPython.core.inputtransformer2 import TransformerManager

from autograder.grading.sandbox import Sandbox
from course_utils.exercises.comparing import same
from course_utils.exercises.plain_data import identical, receive, send
from course_utils.running.declarations import shows_no_value
from course_utils.running.runner import _Transformer
from course_utils.running.supervisor import Step, run_steps

DATA = {
    "W": np.arange(6.0).reshape(2, 3).T,
    "rest": [np.array([True, False, True]), np.zeros((0, 2)), {"a"}, "λ\n", None, np.arange(3)],
}


def sent(*replies):
    stream = io.BytesIO()
    for reply in replies:
        send(reply, stream)
    return stream.getvalue()


def framed(text):
    return io.BytesIO(b"%d\n%s%s" % (len(text), text, bytes(64)))


def test_replies_arrive_whole_and_in_turn():
    stream = io.BytesIO(sent(DATA, 7))
    assert identical(receive(stream, 1000), DATA) and receive(stream, 1000) == 7


def test_a_reply_that_is_cut_short_anywhere_means_that_the_runner_has_ended():
    whole = sent(DATA)
    for length in range(len(whole)):
        with pytest.raises(EOFError):
            receive(io.BytesIO(whole[:length]), 1000)


def test_the_limit_is_on_all_the_arrays_together():
    with pytest.raises(ValueError, match="room"):
        receive(io.BytesIO(sent([np.zeros(50)] * 3)), 1000)


@pytest.mark.parametrize(
    "array", [b'"<f8", [1], -1', b'"<f8", [1], 1000000000000', b'"<f8", [9], 8', b'"<f8", [1], "8"']
)
def test_a_forged_array_is_refused(array):
    with pytest.raises((ValueError, TypeError)):
        receive(framed(b'{"$array": [%s]}' % array), 1000)


@pytest.mark.parametrize(
    "cell",
    [
        "%time x",
        "if x:\n\t!ls",
        "x =  %env",
        "a, b = \\\n  !ls",
        "x=!ls",
        "len?",
        "?len",
        ",f a",
        ";f a",
        "/f a",
        "x = a % b != c",
    ],
)
def test_magics_are_found_wherever_ipython_finds_them(cell):
    assert _Transformer().transform_cell(cell) == TransformerManager().transform_cell(cell)


CELLS = [
    "print('a')\nx = 1",
    "x + 1",
    "def f():\n    return 1 / 0\ny = f()",
    "x = 2\ndef g(:",
    "return 1",
    "%env MODE=lab\nx = 3",
    "import asyncio\nx = await asyncio.sleep(0, 4)",
    "from __future__ import annotations",
    "def h(x: Unknown): pass",
    "import matplotlib.pyplot as plt\nlines = plt.plot([1, 2])",
    "import inspect\nif x: display(inspect.getsource(f), x)",
    "raise KeyboardInterrupt",
]


def test_a_cell_that_is_run_without_ipython_shows_the_same():
    def outputs(is_plain):
        steps = [Step(("run", cell, [], is_plain(cell)), 30, list) for cell in CELLS]
        replies = run_steps(steps, partial(sandbox.start, {})).values()
        return [re.sub(r"input-\d+", "input", str(reply)) for reply in replies]

    with Sandbox([]) as sandbox:
        assert outputs(shows_no_value) == outputs(lambda cell: False)
    assert sum(map(shows_no_value, CELLS)) == len(CELLS) - 2


def test_an_error_that_is_only_shown_counts_and_an_exception_that_is_caught_does_not():
    cells = {
        "%%capture\nassert False": True,
        "open('a.py', 'w').write('1 / 0')\n%run a.py": True,
        "class A:\n    def __repr__(self): 1 / 0\nA()": True,
        "%%capture\ntry: 1 / 0\nexcept Exception: pass": False,
    }
    steps = [Step(("run", cell, []), 30, dict) for cell in cells]
    with Sandbox([]) as sandbox:
        replies = run_steps(steps, partial(sandbox.start, {})).values()
    assert ["error" in reply for reply in replies] == list(cells.values())


@pytest.mark.parametrize("form", [float, lambda x: np.full(3, x), lambda x: np.full(300, x)])
def test_the_quick_comparison_lets_nothing_more_through(form):
    assert same(form(2.0), form(2.00002), 1e-5)
    assert not same(form(2.0), form(2.00003), 1e-5)
    assert not same(form(np.inf), form(2.0), 1e-5)
    assert not same(form(2.0), form(np.nan), 1e-5)
