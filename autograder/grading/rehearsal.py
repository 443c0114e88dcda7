"""Whatever is first used in a fork is loaded, looked up or compiled again in every fork.

So the fork server first goes through what most notebooks do.
"""

import io
import pickle

import numpy as np

from course_utils.engine import Params
from course_utils.exercises import plain_data
from course_utils.exercises.calling import try_cases
from course_utils.exercises.exercise import Case, Draw, Exercise, Seed, random_params
from course_utils.running.runner import Runner


def rehearse(ready: Runner) -> None:
    ready.run("from course_utils import *; from course_utils import datasets; 0.5", [])
    ready.run("def _():\n    return 1 / 0\n_()", [])

    def answer(params: Params, rng: np.random.Generator) -> object:
        W = params["W1"] @ rng.normal(size=(2, 2))
        return {"W": np.unique(W)}, [W.mean(), W.std(), np.sum(W > 0), np.linalg.norm(W)], {"W"}

    cases = [Case({"params": random_params(Draw(0), (2, 2)), "rng": Seed(0)}, repeats=2)]
    for _ in range(8):  # by when Python has tuned the code that it runs
        for is_plain in (True, False):
            ready.run("import numpy as np\ndef _(x):\n    return x", [], is_plain)
        trial = try_cases(Exercise("", lambda _: cases), answer, pickle.loads(pickle.dumps(cases)))
        plain_data.send(vars(trial.outcomes[0]), io.BytesIO())
    ready.shell.reset(new_session=True)
