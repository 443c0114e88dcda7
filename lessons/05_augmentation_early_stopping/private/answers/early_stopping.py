"""Answers to the exercise of 05_augmentation_early_stopping on stopping early."""

import numpy as np

from autograder.answers import also_right, right, wrong
from course_utils.cases import causes
from course_utils.engine import Params
from course_utils.student_code import Function


@right
def early_stopping(
    params: Params, step: Function, dev_error: Function, patience: int, max_epochs: int
) -> tuple[Params, int]:
    """Train until the dev error stops falling  →  (best_params, best_epoch)

    params is a dictionary of arrays, {"W1": ..., "b1": ...}, and best_params has the same keys.
    step(params) trains for one epoch: it changes the arrays in params, and returns nothing.
    dev_error(params) returns their error. Epoch 0 is before any step, and can be the best.
    Stop after `patience` epochs in a row without an error strictly below the best so far,
    or after max_epochs steps. Both are at least 1. This function may change params.
    """
    best_params = {name: array.copy() for name, array in params.items()}
    best_error, best_epoch = dev_error(params), 0
    for epoch in range(1, max_epochs + 1):
        step(params)
        error = dev_error(params)
        if error < best_error:
            best_params = {name: array.copy() for name, array in params.items()}
            best_error, best_epoch = error, epoch
        if epoch - best_epoch == patience:
            break
    return best_params, best_epoch


@also_right(early_stopping)
def stopping_with_a_history(
    params: Params, step: Function, dev_error: Function, patience: int, max_epochs: int
) -> object:
    import copy

    history = [copy.deepcopy(params)]
    while True:
        best = np.argmin([dev_error(each) for each in history])
        if len(history) > min(max_epochs, int(best) + patience):
            return [history[best], best]
        history.append(copy.deepcopy(history[-1]))
        step(history[-1])


@also_right(early_stopping)
def stopping_with_a_counter_and_restoring(
    params: Params, step: Function, dev_error: Function, patience: int, max_epochs: int
) -> object:
    lowest, waited, saved, when = np.inf, 0, {}, 0
    for epoch in range(max_epochs + 1):
        if epoch:
            step(params)
        waited += 1
        if dev_error(params) < lowest:
            lowest, waited, when = dev_error(params), 0, epoch
            saved = {name: params[name].astype(np.float32) for name in sorted(params)[::-1]}
        if waited >= patience:
            break
    params.update(saved)
    return params, when


COPY = "{name: array.copy() for name, array in params.items()}"
STOP = "if epoch - best_epoch == patience:"
for last_weights in [(COPY, "params"), (COPY, "dict(params)"), ("return best_", "return ")]:
    wrong(
        early_stopping,
        "it returns the last weights and not the best, so the overfitting is kept. step writes "
        "into the arrays that it is given: are those that you return safe from it?",
        last_weights,
    )
wrong(
    early_stopping,
    "when epoch 0 is the best, the last weights come back. What keeps the starting weights safe "
    "from the first step, which writes over them?",
    (f"{COPY}\n    best_error", "params\n    best_error"),
)
wrong(
    early_stopping,
    "when a later epoch is the best, the starting weights come back. Save the weights at every "
    "new best, along with the error.",
    (f"            best_params = {COPY}\n", ""),
)
wrong(
    early_stopping,
    "the best weights come back only if patience ends the run. One that reaches max_epochs can be "
    "past its best too.",
    ("return best_params", "return params"),
    ("break", "return best_params, best_epoch"),
)
wrong(
    early_stopping,
    "an improvement does not start the wait again, so separate bad epochs add up and end a run "
    "that is still making progress. Patience counts epochs in a row.",
    ("    for epoch", "    waited = 0\n    for epoch"),
    (STOP, "else:\n            waited += 1\n        if waited == patience:"),
)
wrong(
    early_stopping,
    "it waits one epoch too long. With a patience of 1, the first epoch that fails to improve is "
    "the last.",
    ("== patience", "> patience"),
)
for hasty in ("epoch - best_epoch == patience - 1", "epoch - best_epoch >= max(patience - 1, 1)"):
    wrong(
        early_stopping,
        "it gives up one epoch too soon. The best epoch itself is not part of the wait.",
        (STOP, f"if {hasty}:"),
    )
wrong(
    early_stopping,
    "it stops at the first bad epoch, whatever the patience. Dev error is noisy, and often falls "
    "again after a rise.",
    ("== patience", "> 0"),
)
wrong(
    early_stopping,
    "it never stops early: it runs every epoch and looks back. That saves no time, and can pick "
    "a low point that the patience would never have reached.",
    ("break", "pass"),
)
wrong(
    early_stopping,
    "an equal error counts as an improvement, so on a flat curve it would never stop. It has to "
    "be strictly lower.",
    ("error < best_error", "error <= best_error"),
)
wrong(
    early_stopping,
    "it keeps the highest error. This is an error and not an accuracy, so lower is better.",
    ("error < best_error", "error > best_error"),
)
wrong(
    early_stopping,
    "a very small fall in the error does not count as an improvement. Here any strictly lower "
    "error is one.",
    ("error < best_error", "error < best_error - 1e-4"),
)
wrong(
    early_stopping,
    "an error that is close to the best, but no lower, counts as an improvement. Only a strictly "
    "lower one does.",
    ("error < best_error", "error < best_error + 1e-4"),
)
wrong(
    early_stopping,
    "each epoch is compared with the one before, so a partial recovery replaces better weights "
    "from earlier. The error to beat is the best so far.",
    (STOP, f"best_error = error\n        {STOP}"),
)
wrong(
    early_stopping,
    "the wait starts again whenever an epoch beats the one before it, so a partial recovery keeps "
    "the run going. Which error does an epoch have to beat?",
    ("    for epoch", "    last, waited = best_error, 0\n    for epoch"),
    (
        STOP,
        "last, waited = error, 0 if error < last else waited + 1\n        if waited == patience:",
    ),
)
wrong(
    early_stopping,
    "the error to beat is never lowered, so anything better than the start counts as a new best.",
    ("best_error, best_epoch = error, epoch", "best_epoch = epoch"),
)
wrong(
    early_stopping,
    "epoch 0 does not win, even when training only does harm. The starting weights have an error "
    "too, and the first epoch has to beat it.",
    ("dev_error(params), 0", "np.inf, 0"),
)
wrong(
    early_stopping,
    "no epoch ever counts as an improvement. What error does the first one have to beat?",
    ("dev_error(params), 0", "0, 0"),
)
wrong(
    early_stopping,
    "the error is measured before the step and the weights are saved after it, so they are one "
    "epoch later than the ones that earned the score.",
    ("step(params)\n        error = dev_error(params)", "error = dev_error(params); step(params)"),
)
wrong(
    early_stopping,
    "best_epoch is one too low. Epoch 0 is before any step, so the first step leads to epoch 1.",
    ("return best_params, best_epoch", "return best_params, max(best_epoch - 1, 0)"),
)
wrong(
    early_stopping,
    "it returns the epoch at which it stopped, which is not the one that the weights come from.",
    ("return best_params, best_epoch", "return best_params, epoch"),
)
wrong(
    early_stopping,
    "it takes one step fewer than max_epochs allows. Scoring epoch 0 uses up no step.",
    ("max_epochs + 1", "max_epochs"),
)
for limit in ("max_epochs + 2", "10**9"):
    wrong(
        early_stopping,
        "it takes more than max_epochs steps. That limit holds even while the error is falling.",
        ("max_epochs + 1", limit),
    )
wrong(
    early_stopping,
    "it uses what step returns, which is nothing. step changes the parameters that it is given.",
    ("step(params)", "params = step(params)"),
)
wrong(
    early_stopping,
    causes.WRONG_KEYS,
    ("return best_params, best_epoch", "return best_epoch, best_params"),
)
wrong(early_stopping, causes.WRONG_COUNT, ("return best_params, best_epoch", "return best_params"))
wrong(
    early_stopping,
    "the second result is the best error. The caller asks for the epoch that it came from.",
    ("return best_params, best_epoch", "return best_params, best_error"),
)
