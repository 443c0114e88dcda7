"""Gradient descent, on one model or on several at once, in slices that can be resumed."""

from collections.abc import Sequence
from dataclasses import replace
from math import ceil
from typing import Any

import numpy as np
from numpy.random import SFC64, Generator
from numpy.typing import ArrayLike

from . import loss, penalties
from .arrays import Array, Params, checked_examples
from .augmentation import Augmenter
from .batches import batches
from .network import Network, with_ones
from .parts import Dropout, Parts
from .run import Monitor, Record, Run
from .settings import Settings

DevSet = tuple[ArrayLike, ArrayLike]
MAY_DIFFER = ("init", "gain", "learning_rate", "lambd", "l1", "keep_prob", "input_keep_prob")
ENGINE_PARTS = Parts()


class Trainer:
    """Holds training between steps. Slices of any length give the same result as one call.

    Given a list of settings, it trains them as a stack. Each part then gets arrays with a
    leading axis of models, and λ or keep_prob as an array if the models differ in it.
    """

    def __init__(
        self,
        X: ArrayLike,
        y: ArrayLike,
        settings: Settings | Sequence[Settings],
        seed: int = 0,
        *,
        dev: DevSet | None = None,
        parts: Parts = ENGINE_PARTS,
        params: Params | None = None,
    ) -> None:
        models = [settings] if isinstance(settings, Settings) else list(settings)
        self.settings = shared = _shared_settings(models)
        X, y = checked_examples(X, y)
        self.m, self.parts, self.step = len(y), parts, 0

        self.dev = None
        if dev is not None:
            X_dev, y_dev = checked_examples(*dev, features=len(X), prefix="dev ")
            self.dev = with_ones(X_dev, shared.dtype), y_dev
        elif shared.patience:
            raise ValueError("patience needs a dev set to watch: pass dev=(X_dev, y_dev).")

        # Separate streams, so that changing keep_prob leaves the weights and batches as they were.
        streams = np.random.SeedSequence(seed).spawn(3 + len(shared.keep_probs))
        for_batches, for_images = map(np.random.default_rng, streams[1:3])
        for_masks = [Generator(SFC64(stream)) for stream in streams[3:]]  # NumPy's fastest
        sizes = [len(X), *shared.hidden, int(y.max()) + 1 if y.max() > 1 else 1]
        starts = [params or self._initialize(sizes, model, streams[0]) for model in models]
        stack = {name: np.stack([start[name] for start in starts]) for name in starts[0]}
        self.network = Network(stack if models[1:] else starts[0], shared.activation, shared.dtype)

        self.X, self.y = with_ones(X, shared.dtype), y
        self.Y = loss.targets(y, self.network.sizes[-1]).astype(shared.dtype)
        self.batches = batches(self.X, self.Y, shared.batch_size, for_batches)
        augmented = shared.flip or shared.max_angle or shared.max_shift
        self.augment = Augmenter(len(X), shared, for_images) if augmented else None

        def per_model(values: Sequence[float], axes: int) -> Any:
            if len(set(values)) == 1:
                return float(values[0])
            return np.array(values, shared.dtype).reshape(-1, *[1] * axes)

        self.learning_rate = per_model([model.learning_rate for model in models], 1)
        self.penalty_terms = [
            (gradient, per_model(strengths, 2))
            for gradient, strengths in (
                (parts.l2_gradient, [model.lambd for model in models]),
                (parts.l1_gradient, [model.l1 for model in models]),
            )
            if any(strengths)
        ]
        self.dropouts = {
            l: Dropout(per_model(shares, 2), for_masks[l], parts)
            for l, shares in enumerate(zip(*(model.keep_probs for model in models), strict=True))
            if min(shares) < 1
        }
        Ws, dWs = penalties.weights(self.network.params), penalties.weights(self.network.grads)
        self._weights_and_grads = list(zip(Ws, dWs, strict=True))

        # A record costs a pass over all the data, so by default they are kept rare.
        epoch = ceil(self.m / (shared.batch_size or self.m))
        automatic = epoch if shared.patience else max(shared.steps // 30, 20 * epoch, 100)
        self.record_every = shared.record_every or automatic
        self.monitors = [Monitor(model) for model in models]
        self._record(None)

    @property
    def runs(self) -> list[Run]:
        """Each model as it stood at the latest record."""
        return [monitor.run for monitor in self.monitors]

    @property
    def finished(self) -> bool:
        return self.step == self.settings.steps or all(each.stopped for each in self.monitors)

    @np.errstate(all="ignore")  # overflow is reported as divergence, not as a page of warnings
    def advance(self, steps: int) -> None:
        """Take up to this many steps of gradient descent."""
        theta, dtheta = self.network.theta, self.network.dtheta
        for _ in range(0 if self.finished else min(steps, self.settings.steps - self.step)):
            batch = self.backpropagate()
            dtheta *= self.learning_rate
            theta -= dtheta
            self.step += 1
            if self.penalty_terms and self.step % 64 == 0:
                # Decaying weights end as subnormal numbers, on which processors are very slow.
                theta[np.abs(theta) < 1e-10] = 0
            if self.step % self.record_every == 0 or self.step == self.settings.steps:
                self._record(batch)
                if self.finished:
                    break

    def finish(self) -> list[Run]:
        """Take all the steps that are left."""
        self.advance(self.settings.steps)
        return self.runs

    def backpropagate(self) -> tuple[Array, Array]:
        """Fill in the network's gradients for the next batch. Returns that batch's Z and Y."""
        X, Y = next(self.batches)
        Z = self.network.forward(self.augment(X) if self.augment else X, self.dropouts)
        self.network.backward(loss.cross_entropy_backward(Z, Y), self.dropouts)
        for gradient, strength in self.penalty_terms:
            for W, dW in self._weights_and_grads:
                dW += gradient(W, strength, self.m)
        return Z, Y

    def _initialize(self, sizes: list[int], model: Settings, seed: Any) -> Params:
        params = self.parts.initialize(sizes, model.init, np.random.default_rng(seed))
        return {name: model.gain * np.asarray(array) for name, array in params.items()}

    @np.errstate(all="ignore")
    def _record(self, batch: tuple[Array, Array] | None) -> None:
        network = self.network
        Z = network.forward(self.X)
        losses = loss.cross_entropy(Z, self.Y)
        batch_losses = loss.cross_entropy(*batch) if batch else losses
        errors = _error(Z, self.y)
        dev_errors = _error(network.forward(self.dev[0]), self.dev[1]) if self.dev else errors
        for k, monitor in zip(np.ndindex(network.models), self.monitors, strict=True):
            if monitor.stopped:
                continue
            model, params = monitor.settings, {name: p[k] for name, p in network.params.items()}
            l2 = self.parts.l2_penalty(params, model.lambd, self.m) if model.lambd else 0
            l1 = self.parts.l1_penalty(params, model.l1, self.m) if model.l1 else 0
            record = Record(
                step=self.step,
                loss=float(losses[k]),
                penalty=float(l2 + l1),
                batch_loss=float(batch_losses[k]),
                train_error=float(errors[k]),
                dev_error=float(dev_errors[k]) if self.dev else np.nan,
                weight_norm=(2 * penalties.l2_penalty(params, 1, 1)) ** 0.5,
            )
            monitor.add(record, params)


def _error(Z: Array, y: Array) -> Array:
    return (loss.predictions(Z) != y).sum(axis=-1) / len(y)


def _shared_settings(models: list[Settings]) -> Settings:
    if not models:
        raise ValueError("There is nothing to train: the list of settings is empty.")
    for name, value in vars(models[0]).items():
        if name not in MAY_DIFFER and any(getattr(model, name) != value for model in models):
            raise ValueError(
                f"Models trained at once must share {name}; only {', '.join(MAY_DIFFER)} may "
                "differ. Call train once for each instead."
            )
    return models[0]


def train(
    X: ArrayLike,
    y: ArrayLike,
    settings: Settings,
    seed: int = 0,
    *,
    dev: DevSet | None = None,
    parts: Parts = ENGINE_PARTS,
) -> Run:
    """Train one model on X: (features, m) and y: (m,). Raises DivergedError if it blows up."""
    (run,) = train_many(X, y, [settings], seed, dev=dev, parts=parts)
    run.raise_if_diverged()
    return run


def train_many(
    X: ArrayLike,
    y: ArrayLike,
    settings: Sequence[Settings],
    seed: int = 0,
    *,
    dev: DevSet | None = None,
    parts: Parts = ENGINE_PARTS,
) -> list[Run]:
    """Train a sweep at once. A model that blows up has `run.diverged` set; the rest go on."""
    return Trainer(X, y, settings, seed, dev=dev, parts=parts).finish()


def cost_and_gradients(
    params: Params, X: ArrayLike, y: ArrayLike, settings: Settings, seed: int = 0
) -> tuple[float, Params]:
    """The cost on all of X and its gradient for each name, in float64. `seed` fixes the masks."""
    hidden = tuple(len(W) for W in penalties.weights(params)[:-1])
    exact = replace(settings, hidden=hidden, batch_size=None, patience=None, dtype="float64")
    trainer = Trainer(X, y, exact, seed, params=params)
    cost = loss.cross_entropy(*trainer.backpropagate()) + trainer.runs[0].last.penalty
    return float(cost), {name: grad.copy() for name, grad in trainer.network.grads.items()}
