"""Answers to the exercises of 04_dropout."""

import numpy as np
from numpy.random import Generator

from autograder.answers import also_right, equivalent, right, wrong
from course_utils.cases import causes
from course_utils.engine import Array, Params

from ..public.cases import SWAPPED


@right
def dropout_forward(A: Array, keep_prob: float, rng: Generator) -> tuple[Array, Array]:
    """Inverted dropout: each entry is kept, on its own, with probability keep_prob.

    A: (units, m); 0 < keep_prob ≤ 1  →  (A_out, mask), both shaped like A.
    The mask is 1 (or True) where an entry is kept and 0 (or False) where it is dropped.
    """
    mask = rng.random(A.shape) < keep_prob
    A_out = A * mask / keep_prob
    return A_out, mask


@also_right(dropout_forward)
def forward_by_binomial(A: Array, keep_prob: float, rng: Generator) -> object:
    if keep_prob == 1:
        return A, np.ones(A.shape)
    mask = rng.binomial(1, keep_prob, A.shape)
    return [np.where(mask, A / keep_prob, 0), mask]


@also_right(dropout_forward)
def forward_by_drop_rate(A: Array, keep_prob: float, rng: Generator) -> object:
    mask = (rng.uniform(size=A.T.shape) > 1 - keep_prob).T.astype(np.float32)
    return (mask * A * (1 / keep_prob)).astype(np.float32), mask


equivalent(
    dropout_forward,
    "mask = rng.random(A.shape) <= keep_prob",
    "A draw never equals keep_prob.",
)
wrong(
    dropout_forward,
    "the mask is right, but the survivors are not scaled up, so the next layer gets less in "
    "training than it will at prediction time. What should happen to the units that survive?",
    (" / keep_prob", ""),
)
wrong(
    dropout_forward,
    "the survivors are scaled down, so the layer loses twice: once to the mask and once to the "
    "scale. They should replace the units that were dropped.",
    ("/ keep_prob", "* keep_prob"),
)
wrong(
    dropout_forward,
    "the survivors are scaled by the share dropped, so the layer's mean changes unless "
    "keep_prob is 0.5. What share of the layer is left to give the same total?",
    ("/ keep_prob", "/ (1 - keep_prob)"),
)
wrong(
    dropout_forward,
    "the scale is fixed at 2, which keeps the layer's mean only when keep_prob is 0.5.",
    ("/ keep_prob", "* 2"),
)
for comparison in ("> keep_prob", "< 1 - keep_prob"):
    wrong(
        dropout_forward,
        "it drops the share that it should keep. keep_prob = 0.8 means that 80% stay. For which "
        "draws should an entry survive?",
        ("< keep_prob", comparison),
    )
wrong(
    dropout_forward,
    "it treats keep_prob as the share to drop, in the mask and in the scale. Some libraries do "
    "count that way, but here 0.8 means that 80% stay.",
    ("keep_prob", "(1 - keep_prob)"),
)
wrong(
    dropout_forward,
    "the share kept is off because the draws are bell-shaped: even at keep_prob = 1 it drops "
    "some. Which distribution falls below p with probability p?",
    ("rng.random", "rng.standard_normal"),
)
wrong(
    dropout_forward,
    "all the examples share one mask, so a step trains one thinned network where it could train "
    "m of them. Each entry needs a draw of its own.",
    ("rng.random(A.shape)", "rng.random((len(A), 1)) + np.zeros(A.shape)"),
)
wrong(
    dropout_forward,
    "it drops whole examples, so no unit ever has to work without its neighbours. Each entry "
    "needs a draw of its own.",
    ("rng.random(A.shape)", "rng.random(A.shape[1]) + np.zeros(A.shape)"),
)
wrong(
    dropout_forward,
    "it keeps the same number of entries every time, so the entries depend on one another. "
    "Here each is kept or dropped on its own.",
    ("rng.random(A.shape)", "rng.permutation(A.size).reshape(A.shape) / A.size"),
)
wrong(
    dropout_forward,
    "the mask that you return holds values other than 0 and 1. The backward pass applies the scale "
    "itself, and needs to know only which entries were kept.",
    ("A_out, mask", "A_out, mask / keep_prob"),
)
wrong(
    dropout_forward,
    "the output does not have zeros where the mask has them, so the backward pass would block "
    "the wrong entries. The mask that you return must be the one that you applied.",
    ("A * mask", "A"),
)
wrong(dropout_forward, SWAPPED, ("A_out, mask", "mask, A_out"))
wrong(dropout_forward, causes.WRONG_COUNT, ("A_out, mask", "A_out"))
wrong(dropout_forward, causes.GLOBAL_RANDOM, ("rng.random", "np.random.random"))
wrong(dropout_forward, causes.GLOBAL_RANDOM, ("rng.random", "np.random.default_rng().random"))
wrong(dropout_forward, causes.SAME_EVERY_CALL, ("rng.random", "np.random.default_rng(1).random"))
wrong(dropout_forward, causes.CHANGED_INPUT, ("A_out = A * mask", "A *= mask; A_out = A"))
wrong(
    dropout_forward,
    "it scales by the share that this mask happened to keep. The backward pass knows only "
    "keep_prob, so divide by that.",
    ("/ keep_prob", "/ mask.mean()"),
)


@right
def dropout_backward(dA: Array, mask: Array, keep_prob: float) -> Array:
    """From the gradient with respect to A_out, the gradient with respect to A.

    dA, mask: (units, m)  →  an array of the same shape. The mask may be Boolean or numeric.
    """
    return dA * mask / keep_prob


@also_right(dropout_backward)
def backward_by_where(dA: Array, mask: Array, keep_prob: float) -> Array:
    return np.where(mask == 0, 0, dA / keep_prob)


@also_right(dropout_backward)
def backward_on_a_copy(dA: Array, mask: Array, keep_prob: float) -> object:
    passed = dA * (1 / keep_prob)
    passed[np.logical_not(mask)] = 0
    return passed.tolist()


wrong(
    dropout_backward,
    "the mask is applied, but not the scale, so the gradient shrinks at every layer with "
    "dropout. What else did the forward pass do to the survivors?",
    (" / keep_prob", ""),
)
wrong(
    dropout_backward,
    "dropped entries still get a gradient, though they had no effect on the cost.",
    (" * mask", ""),
)
wrong(
    dropout_backward,
    "the gradient passes through untouched. Dropout is a step of the computation like any "
    "other, so the chain rule has to go through it.",
    (" * mask / keep_prob", ""),
)
wrong(
    dropout_backward,
    "it undoes the forward scale. The backward pass is not an inverse: if the forward pass "
    "multiplies by c, what is the derivative?",
    ("/ keep_prob", "* keep_prob"),
)
for flipped in ("dA - dA * mask", "dA * (mask == 0)"):
    wrong(
        dropout_backward,
        "the gradient goes to the entries that were dropped. A 1 in the mask means kept.",
        ("dA * mask", flipped),
    )
wrong(
    dropout_backward,
    "it scales twice, so gradients are too large. The mask holds plain 0s and 1s, and the "
    "forward pass scaled once.",
    ("/ keep_prob", "/ keep_prob**2"),
)
wrong(
    dropout_backward,
    "it scales by the share dropped. The factor has to be the one that the forward pass used.",
    ("/ keep_prob", "/ (1 - keep_prob)"),
)
wrong(dropout_backward, causes.CHANGED_INPUT, ("return dA * mask", "dA *= mask; return dA"))


@right
def forward_with_dropout(
    params: Params, X: Array, keep_probs: list[float], rng: Generator, training: bool
) -> Array:
    """The last layer's Z, for a network of any depth whose hidden layers are ReLU.

    params: {"W1", "b1", ..., "WL", "bL"}; X: (features, m)  →  Z: (n_L, m)
    keep_probs has L entries. keep_probs[l] applies to A[l], and A[0] is X.
    """
    A = X
    for l in range(len(keep_probs)):
        if training:
            A, _ = dropout_forward(A, keep_probs[l], rng)
        Z = params[f"W{l + 1}"] @ A + params[f"b{l + 1}"]
        A = np.maximum(Z, 0)
    return Z


@also_right(forward_with_dropout)
def masks_first_and_backwards(
    params: Params, X: Array, keep_probs: list[float], rng: Generator, training: bool
) -> Array:
    scales = {}
    for l in reversed(range(len(keep_probs))):
        shape = params[f"W{l + 1}"].shape[1], X.shape[1]
        scales[l] = rng.binomial(1, keep_probs[l], shape) / keep_probs[l] if training else 1
    for l in range(len(keep_probs)):
        X = np.dot(params[f"W{l + 1}"], scales[l] * (X.clip(0) if l else X)) + params[f"b{l + 1}"]
    return X


@also_right(forward_with_dropout)
def last_layer_apart(
    params: Params, X: Array, keep_probs: list[float], rng: Generator, training: bool
) -> Array:
    L = len(params) // 2
    keep = keep_probs if training else [1] * L
    A = dropout_forward(X, keep[0], rng)[0]
    for l in range(1, L):
        Z = params["W" + str(l)] @ A + params["b" + str(l)]
        A = dropout_forward(Z * (Z > 0), keep[l], rng)[0]
    return params["W" + str(L)] @ A + params["b" + str(L)]


DROP = "A, _ = dropout_forward(A, keep_probs[l], rng)"
wrong(
    forward_with_dropout,
    "dropout stays on at prediction time, so the same input gets a different answer each time. "
    "What is `training` for?",
    ("if training:", "if True:"),
)
wrong(
    forward_with_dropout,
    "nothing is dropped in training, so it regularizes nothing. When `training` is true, does a "
    "thinned A reach the next layer?",
    (DROP, "dropout_forward(A, keep_probs[l], rng)"),
)
wrong(
    forward_with_dropout,
    "at prediction time the activations are scaled up although nothing is dropped, so each layer "
    "gets more than it was trained on.",
    (DROP, f"{DROP}\n        else:\n            A = A / keep_probs[l]"),
)
for factor in ("keep_probs[l]", "(1 - keep_probs[l])", "0.5"):
    wrong(
        forward_with_dropout,
        "at prediction time the activations are scaled down. Inverted dropout has already made "
        "that correction in training, so prediction needs none.",
        (DROP, f"{DROP}\n        else:\n            A = A * {factor}"),
    )
wrong(
    forward_with_dropout,
    "the survivors are not scaled up in training, so each layer gets less than it will at "
    "prediction time.",
    (DROP, "A = A * (rng.random(A.shape) < keep_probs[l])"),
)
wrong(
    forward_with_dropout,
    "the input is never dropped. keep_probs[0] belongs to A[0], which is X.",
    ("if training:", "if training and l > 0:"),
)
wrong(
    forward_with_dropout,
    "every layer uses the first keep_prob. Each has its own, so that a wide layer can be thinned "
    "more than the input.",
    ("keep_probs[l]", "keep_probs[0]"),
)
wrong(
    forward_with_dropout,
    "the keep_probs are shifted by one layer. keep_probs[l] belongs to A[l], the input of W(l+1).",
    ("keep_probs[l]", "keep_probs[l - 1]"),
)
wrong(
    forward_with_dropout,
    "it drops what comes out of each layer, the result included, which erases the network's "
    "answer. Dropout belongs on what goes into a layer.",
    ("if training:", "if False:"),
    (
        "A = np.max",
        "Z = dropout_forward(Z, keep_probs[l], rng)[0] if training else Z\n        A = np.max",
    ),
)
wrong(
    forward_with_dropout,
    "the result is dropped too, which erases the network's answer for some examples. Only "
    "the inputs of layers are dropped.",
    ("return Z", "return dropout_forward(Z, keep_probs[-1], rng)[0] if training else Z"),
)
wrong(
    forward_with_dropout,
    "the last layer goes through a ReLU, so no score can be negative and no class rejected. "
    "Only hidden layers have one.",
    ("return Z", "return A"),
)
wrong(
    forward_with_dropout,
    "the hidden layers have no ReLU, so the whole network is one linear map.",
    ("np.maximum(Z, 0)", "Z"),
)
wrong(
    forward_with_dropout,
    "the biases are left out, so this is not the network that params describes.",
    (' + params[f"b{l + 1}"]', ""),
)
wrong(
    forward_with_dropout,
    "each hidden layer is dropped with the keep_prob of the layer before it, and the input not at "
    "all. keep_probs[l] belongs to what goes into W(l+1).",
    ("if training:", "if training and l > 0:"),
    ("keep_probs[l]", "keep_probs[l - 1]"),
)
wrong(
    forward_with_dropout,
    "the survivors are scaled twice, so each layer gets too much. dropout_forward has already "
    "done it.",
    (DROP, f"{DROP}; A = A / keep_probs[l]"),
)
wrong(
    forward_with_dropout,
    causes.GLOBAL_RANDOM,
    ("keep_probs[l], rng", "keep_probs[l], np.random"),
)
wrong(
    forward_with_dropout,
    "the last hidden layer is never dropped. Only the final Z is kept: what goes into the last "
    "matrix is dropped like the rest.",
    ("if training:", "if training and l < len(keep_probs) - 1:"),
)
wrong(
    forward_with_dropout,
    "the input goes through a ReLU too, which erases its negative values.",
    ("A = X", "A = np.maximum(X, 0)"),
)
wrong(
    forward_with_dropout,
    "dropout_forward returns two things, and both are fed to the next layer. Unpack them.",
    ("A, _ =", "A ="),
)


@right
def thinned_network(params: Params, kept: Array, keep_prob: float) -> Params:
    """The smaller network that one mask leaves of a network with one hidden layer.

    params: {"W1", "b1", "W2", "b2"}; kept: (n_1,) Booleans, True for a unit that stays
    →  a new dictionary with the same four names, whose hidden layer has only the kept units,
       in their old order. Dropout's scale goes into W2.
    """
    return {
        "W1": params["W1"][kept, :],
        "b1": params["b1"][kept, :],
        "W2": params["W2"][:, kept] / keep_prob,
        "b2": params["b2"],
    }


@also_right(thinned_network)
def thinned_by_deleting(params: Params, kept: Array, keep_prob: float) -> Params:
    gone = np.flatnonzero(~kept)
    small = {name: np.delete(params[name], gone, axis=0) for name in ("b1", "W1")}
    return small | {"b2": params["b2"].copy(), "W2": np.delete(params["W2"], gone, 1) / keep_prob}


@also_right(thinned_network)
def thinned_by_product(params: Params, kept: Array, keep_prob: float) -> Params:
    pick, small = np.eye(len(kept))[kept], dict(params)
    small["W1"], small["b1"] = pick @ params["W1"], pick @ params["b1"]
    small["W2"] = params["W2"] @ pick.T * (1 / keep_prob)
    return small


wrong(
    thinned_network,
    "the right units are gone, but dropout's scale is missing, so this network's Z is not the "
    "one that the mask gives.",
    (" / keep_prob", ""),
)
wrong(
    thinned_network,
    "W2 is scaled down. It has to do to the kept units what dropout_forward does to them.",
    ("/ keep_prob", "* keep_prob"),
)
wrong(
    thinned_network,
    "b2 is scaled too. Dropout scales the hidden activations, and b2 is added after them.",
    ('params["b2"]', 'params["b2"] / keep_prob'),
)
wrong(
    thinned_network,
    "W1 is scaled as well as W2, so the correction is made twice.",
    ('params["W1"][kept, :]', 'params["W1"][kept, :] / keep_prob'),
)
wrong(
    thinned_network,
    "the dropped units are set to zero but are still there. The task is the smaller network: "
    "their rows and columns should be gone.",
    ("[kept, :]", " * kept[:, None]"),
    ("[:, kept]", " * kept"),
)
wrong(
    thinned_network,
    "b1 still has an entry for every unit, so it no longer fits W1.",
    ('["b1"][kept, :]', '["b1"]'),
)
wrong(
    thinned_network,
    "it keeps the units that were dropped. True means that a unit stays.",
    ("kept", "~kept"),
)
wrong(
    thinned_network,
    "the scale went into the first layer. With ReLU that gives the same Z, but with tanh it would "
    "not, so the task puts it where dropout acts: on the way into W2.",
    (" / keep_prob", ""),
    ("[kept, :]", "[kept, :] / keep_prob"),
)
wrong(
    thinned_network,
    "it scales by the share that this mask happened to keep. Dropout divides by keep_prob, "
    "whatever the draw.",
    ("/ keep_prob", "/ kept.mean()"),
)
wrong(thinned_network, causes.WRONG_KEYS, ('"b2": params["b2"],', ""))
wrong(
    thinned_network,
    causes.CHANGED_INPUT,
    ("return {", 'params["W2"] /= keep_prob\n    return {'),
    ("[:, kept] / keep_prob", "[:, kept]"),
)


@right
def vote(Zs: Array) -> tuple[Array, Array]:
    """Each of n thinned networks votes, on each example, for the class with its highest Z.

    Zs: (n, classes, m)  →  (winner, agreement), both (m,)
    winner is the class with most votes (in a tie, the lowest class number), and
    agreement is the share of the n networks that voted for it.
    """
    n, classes, _ = Zs.shape
    choices = Zs.argmax(axis=1)
    votes = np.array([np.sum(choices == c, axis=0) for c in range(classes)])
    return votes.argmax(axis=0), votes.max(axis=0) / n


@also_right(vote)
def vote_by_example(Zs: Array) -> object:
    winner, agreement = [], []
    for i in range(Zs.shape[2]):
        counts = np.bincount([np.argmax(Z[:, i]) for Z in Zs])
        winner.append(int(counts.argmax()))
        agreement.append(max(counts) / len(Zs))
    return winner, agreement


@also_right(vote)
def vote_by_one_hot(Zs: Array) -> object:
    shares = (Zs == Zs.max(axis=1, keepdims=True)).mean(axis=0)
    return np.array([shares.argmax(axis=0), shares.max(axis=0)])


for pooled in ("mean", "max"):
    wrong(
        vote,
        "it combines the scores before choosing, so one very high score can outweigh all the rest. "
        "In a vote each network first makes its own choice.",
        ("votes.argmax(axis=0)", f"Zs.{pooled}(axis=0).argmax(axis=0)"),
    )
wrong(
    vote,
    "agreement is a count of votes. As a share, it would mean the same for any number of masks.",
    (" / n", ""),
)
wrong(
    vote,
    "agreement is divided by the number of classes. It is a share of the networks that vote.",
    ("/ n", "/ classes"),
)
wrong(
    vote,
    "a tie goes to the highest class number. The task gives it to the lowest, so that everyone's "
    "function agrees.",
    ("votes.argmax(axis=0)", "classes - 1 - votes[::-1].argmax(axis=0)"),
)
wrong(
    vote,
    "it averages the class numbers, but they are only names: votes for 1 and 7 do not support 4.",
    ("votes.argmax(axis=0)", "np.round(choices.mean(axis=0))"),
)
wrong(
    vote,
    "the two results are the wrong way round. The caller unpacks winner first.",
    ("votes.argmax(axis=0), votes.max(axis=0) / n", "votes.max(axis=0) / n, votes.argmax(axis=0)"),
)
wrong(
    vote,
    "a tie goes to whichever class was voted for first, so the order of the masks decides. The "
    "task gives it to the lowest class number.",
    ("votes.argmax(axis=0)", "[max(each, key=each.count) for each in choices.T.tolist()]"),
)
wrong(vote, causes.WRONG_SHAPE, ("votes.argmax(axis=0)", "votes.argmax(axis=1)"))
wrong(
    vote,
    "agreement is divided by the number of examples. It is a share of the networks that vote.",
    ("/ n", "/ Zs.shape[2]"),
)
wrong(
    vote,
    "the agreement is cut down to whole numbers, so it is 0 unless all the networks agree. At "
    "which step is its fraction lost?",
    ("/ n", "// n"),
)
