"""The exercises of 08_gradient_checking."""

from collections.abc import Callable, Iterable
from typing import Any

import numpy as np

from course_utils.cases import (
    Case,
    Draw,
    Exercise,
    Facts,
    Part,
    Unusable,
    as_array,
    as_params,
    as_text,
    limited,
    numbers,
    random_params,
    shapes_of,
)
from course_utils.engine import Array, Linear, Network, Params, cost_and_gradients
from course_utils.student_code import Function

MOST_CALLS = 5000  # of a callback; no case needs a tenth of that
ROUNDING = 1e-7  # a relative difference below this is noise, which varies with the order of sums
LAST_W, LAST_B = "the last layer's dW", "the last layer's db"
HIDDEN_W, HIDDEN_B = "the hidden layers' dW", "the hidden layers' db"
KEEPS_W, KEEPS_B = (f"{name} are not 0, even when tiny" for name in (HIDDEN_W, HIDDEN_B))
FAINT = "last weights near 0"
TINY, NAN = "opposite arrays score 1, however tiny", "an array with a NaN gets no good score"
A_LIST = "it returns a list, which `unflatten` could not reshape. Make it a NumPy array."


def with_callback(make: Callable[..., Function]) -> Callable[[Function, dict[str, Any]], Any]:
    """The first argument describes a function, which `make` builds from the case's arguments."""

    def call(function: Function, args: dict[str, Any]) -> Any:
        callback = limited(make(*args.values()), MOST_CALLS, next(iter(args)))
        return function(callback, *list(args.values())[1:])

    return call


def derivative_cases(draw: Draw) -> list[Case]:
    def case(x: float, eps: float) -> Case:
        f = {"formula": "a·x³ + b·exp(x)", "a": draw.randint(1, 30) / 10, "b": draw.randint(1, 4)}
        return Case({"f": f, "x": x, "eps": eps})

    return [
        case(int(draw.randint(2, 4)), 0.5),
        case(-draw.randint(11, 30) / 10, 0.1),
        case(0.0, draw.randint(2, 5) / 10),
        case(draw.randint(11, 30) / 10, 1e-6),
    ]


def curve(f: dict[str, Any], *_: Any) -> Function:
    return lambda x: f["a"] * x**3 + f["b"] * np.exp(x)


def dictionaries(draw: Draw) -> list[Params]:
    """Networks, one with ten layers, and arrays under other names and with other axes."""
    networks = [random_params(draw, sizes) for sizes in [(2, 2), (3, 2, 1), (2, *[1, 2] * 5)]]
    networks[0]["W1"] += [[0, 0.05], [0, 0]]  # never symmetric
    others = {"scale": numbers(draw, 3), "b1": numbers(draw, 2, 1), "K": numbers(draw, 2, 3, 2)}
    return [*networks, others]


def flatten_cases(draw: Draw) -> list[Case]:
    return [Case({"params": params}) for params in dictionaries(draw)]


def call_flatten(function: Function, args: dict[str, Any]) -> Any:
    """A transposed matrix lies in memory column by column, and has to give the same vector."""
    args["params"] = {name: np.asfortranarray(array) for name, array in args["params"].items()}
    return function(args["params"])


def unflatten_cases(draw: Draw) -> list[Case]:
    cases = []
    for like in dictionaries(draw):
        size = sum(array.size for array in like.values())
        theta = (draw.permutation(size) + draw.randint(1, 50)) / 4
        cases.append(Case({"theta": theta, "like": like}))
    return cases


def observe_unflatten(case: Case, result: Any) -> Facts:
    arrays = as_params(result, "the result", shapes_of(case.args["like"]))
    return {"the result": arrays, "the order of the names": " ".join(result)}


def gradient_cases(draw: Draw) -> list[Case]:
    def case(n: int, eps: float) -> Case:
        cost = {"formula": "a·Σθ³ + (Σθ)²", "a": draw.randint(3, 20) / 10 + 0.03}
        theta = numbers(draw, n)
        theta[0] = abs(theta[0])
        theta[2:3] = 0
        return Case({"cost": cost, "theta": theta, "eps": eps})

    return [case(2, 0.5), case(1, 0.1), case(4, draw.randint(2, 5) / 10), case(7, 1e-6)]


def vector_cost(cost: dict[str, Any], theta: Array, eps: float) -> Function:
    def at(point: Any) -> float:
        if np.shape(point) != theta.shape:
            raise ValueError(f"cost takes a whole vector {theta.shape}, not {np.shape(point)}")
        return float(cost["a"] * np.sum(np.power(point, 3)) + np.sum(point) ** 2)

    return at


def difference_cases(draw: Draw) -> list[Case]:
    def pair(*shape: int) -> tuple[Array, Array]:
        a = numbers(draw, *shape)
        return a, numbers(draw, *shape) / 2 + 0.013

    v, (small_a, small_b) = numbers(draw, 3), pair(4)
    pairs = [
        pair(2),
        (v, -v),
        (v, v.copy()),
        (v, np.zeros(3)),
        (np.zeros(3), v),
        (np.zeros(2), np.zeros(2)),
        (np.array([0, v[0], -v[0]]), np.array([v[1], 0, -v[1]])),  # with zeros, and summing to zero
        pair(3, 4),
        (1e-5 * small_a, 1e-5 * small_b),
        (v, v + 1e-6 * numbers(draw, 3)),
    ]
    return [
        *(Case({"a": a, "b": b}) for a, b in pairs),
        Case({"a": 1e-9 * v / 4, "b": -1e-9 * v / 4}, TINY),
        Case({"a": v * [1, np.nan, 1], "b": v}, NAN),
    ]


def observe_difference(case: Case, result: Any) -> Facts:
    if case.tag == TINY:  # only roughly, so that a small guard in the denominator is allowed
        return {TINY: bool(as_array(result, "the result", ()) > 0.9)}
    if case.tag == NAN:
        return {NAN: not np.all(np.less(result, 1))}
    return observe_number(case, result)


def observe_vector(case: Case, result: Any) -> Facts:
    # An array of text arrives as a list too.
    if isinstance(result, list) and all(isinstance(item, int | float) for item in result):
        raise Unusable(A_LIST, f"the result is {as_text(result)}")
    return {"the result": result}


def observe_number(case: Case, result: Any) -> Facts:
    return {"the result": float(as_array(result, "the result", ()))}


def _term(w: Array) -> float:
    return float((w + w**3 / 3).sum())


def _total(params: Params, names: Iterable[str], term: Callable[[Array], float] = _term) -> float:
    """Every entry counts, by a slope that is never near 0 and differs from name to name."""
    return sum([term(params[name]) / k for k, name in enumerate(names, start=1)])


def dictionary_cost(cost: str, params: Params, *_: Any) -> Function:
    shapes, terms = shapes_of(params), dict[object, float]()

    def term(w: Array) -> float:
        """Each call nudges one array, and has the others as they were."""
        if (key := (w.tobytes(), w.dtype, w.strides)) not in terms or w.dtype.hasobject:
            terms[key] = _term(w)
        return terms[key]

    def at(point: Any) -> float:
        arrays = {k: np.asarray(v) for k, v in point.items()} if isinstance(point, dict) else {}
        if {name: w.shape for name, w in arrays.items()} != shapes:
            raise TypeError("cost takes a dictionary with the names and shapes of params")
        total = _total(arrays, shapes, term)
        return total + float(np.sin(total)) / 2

    return at


def check_cases(draw: Draw) -> list[Case]:
    def case(sizes: tuple[int, ...], faulty: list[str], eps: float, order: int = 1) -> Case:
        params = {name: array / 2 for name, array in random_params(draw, sizes).items()}
        outer = 1 + np.cos(_total(params, params)) / 2
        grads = {name: outer * (1 + w**2) / k for k, (name, w) in enumerate(params.items(), 1)}
        for name in faulty:
            grads[name][-1, -1] *= (
                -draw.randint(2, 9) / 10 if name[0] == "W" else draw.uniform(2, 4)
            )
        args = {"params": params, "grads": dict(list(grads.items())[::order]), "eps": eps}
        return Case({"cost": "a smooth function of all the parameters", **args})

    return [
        case((2, 1), ["b1"], 1e-5),
        case((2, 2), ["W1", "b1"], 0.4),
        case((3, 2, 1), ["W1", "b2"], 1e-5, order=-1),
        case((1, 2, 1, 2), ["W3"], 1e-5),
    ]


def observe_check(case: Case, result: Any) -> Facts:
    found = as_params(result, "the result", dict.fromkeys(case.args["params"], ()))
    rounded = {name: 0.0 if 0 <= d < ROUNDING else float(d) for name, d in found.items()}
    return {"the result (below 1e-7 counts as 0)": rounded}


def backward_cases(draw: Draw) -> list[Case]:
    def case(sizes: tuple[int, ...], m: int, lambd: float) -> Case:
        params = {name: array / 4 for name, array in random_params(draw, sizes).items()}
        y = draw.permutation(np.arange(m) % 2)
        args = {"params": params, "X": numbers(draw, sizes[0], m), "y": y, "lambd": lambd}
        return Case(args, "penalty" if lambd else "no penalty")

    def faint() -> Case:
        """The hidden layers move the cost by less than its rounding, so no step can measure it."""
        args = case((2, 2, 1), 3, 0.0).args
        args["params"]["W2"] *= 1e-20
        return Case(args, FAINT)

    return [
        case((2, 1), 3, draw.randint(3, 19) / 10),
        case((1, 2, 1), 3, 0.0),
        case((2, 3, 2, 1), 5, 0.0),
        case((3, 2, 2, 3, 1), 7, draw.randint(3, 19) / 10),
        faint(),
    ]


def observe_backward(case: Case, result: Any) -> Facts:
    *hidden, last_W, last_b = as_params(
        result, "the result", shapes_of(case.args["params"])
    ).items()
    if case.tag == FAINT:  # the other cases test the values
        (_, dW), (_, db) = hidden
        return {KEEPS_W: bool(dW.any()), KEEPS_B: bool(db.any())}
    return {
        LAST_B: last_b[1],
        LAST_W: last_W[1],
        HIDDEN_W: dict(hidden[::2]),
        HIDDEN_B: dict(hidden[1::2]),
    }


EXERCISES = (
    Exercise(
        "numerical_derivative",
        derivative_cases,
        observe_number,
        with_callback(curve),
        may_change=("f",),
    ),
    Exercise("flatten", flatten_cases, observe_vector, call_flatten),
    Exercise("unflatten", unflatten_cases, observe_unflatten),
    Exercise(
        "numerical_gradient",
        gradient_cases,
        observe_vector,
        with_callback(vector_cost),
        may_change=("cost",),
    ),
    Exercise("relative_difference", difference_cases, observe_difference),
    Exercise("gradient_check", check_cases, observe_check, with_callback(dictionary_cost)),
    Exercise(
        "repaired_backward",
        backward_cases,
        observe_backward,
        parts=(
            Part(LAST_B, facts=(LAST_B,)),
            Part("its dW", facts=(LAST_W,)),
            Part(f"{HIDDEN_W} at λ = 0", facts=(HIDDEN_W, KEEPS_W), tags=("no penalty", FAINT)),
            Part("getting everything right"),
        ),
        engine_copies=(cost_and_gradients, Network.backward, Linear.find_gradients),
    ),
)
