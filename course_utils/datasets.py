"""The course's data: generated sets in two dimensions, and the real sets in data/.

Draws use RandomState, whose numbers NumPy keeps the same in every version, so the lessons'
pictures are the same on every machine.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from .engine import Array
from .resources import DATA


class Examples(NamedTuple):
    X: Array  # (features, m)
    y: Array  # (m,)

    def take(self, chosen: slice | Array) -> "Examples":
        return Examples(self.X[:, chosen], self.y[chosen])


class Split(NamedTuple):
    train: Examples
    dev: Examples


def moons(m: int, noise: float = 0.35, seed: int = 0) -> Examples:
    """Two interlocking half circles."""
    rng, y = np.random.RandomState(seed), np.arange(m) % 2
    angle = rng.uniform(0, np.pi, m)
    X = (1 - 2 * y) * np.array([np.cos(angle) - 0.5, np.sin(angle) - 0.25])
    return Examples(X + noise * rng.randn(2, m), y)


def circles(m: int, noise: float = 0.2, seed: int = 0) -> Examples:
    """A ring inside a ring."""
    rng, y = np.random.RandomState(seed), np.arange(m) % 2
    angle = rng.uniform(0, 2 * np.pi, m)
    X = (1.3 - 0.75 * y) * np.array([np.cos(angle), np.sin(angle)])
    return Examples(X + noise * rng.randn(2, m), y)


def spirals(m: int, noise: float = 0.1, seed: int = 0) -> Examples:
    """Two arms wound round each other."""
    rng, y = np.random.RandomState(seed), np.arange(m) % 2
    along = np.sqrt(rng.uniform(0.02, 1, m))
    angle = 2.5 * np.pi * along + np.pi * y
    X = 1.6 * along * np.array([np.cos(angle), np.sin(angle)])
    return Examples(X + noise * rng.randn(2, m), y)


@cache
def images(name: str, side: int | None = None) -> tuple[Array, Array]:
    """A file in data/, such as "mnist" → images (m, side, side) from 0 to 1, and labels (m,)."""
    with np.load(DATA / f"{name}.npz") as stored:
        pictures = stored["images"].astype(np.float32) / int(stored["white"])
        labels = stored["labels"].astype(int)
    pictures = shrink(pictures, side) if side else pictures
    pictures.flags.writeable = labels.flags.writeable = False  # every caller shares them
    return pictures, labels


def shrink(pictures: Array, side: int) -> Array:
    """(m, n, n) → (m, side, side): each new pixel is the mean of the area that it covers."""
    n = pictures.shape[-1]
    overlap = np.eye(n, dtype=pictures.dtype).repeat(side, axis=0).reshape(side, n, n).mean(axis=1)
    return overlap @ pictures @ overlap.T


def as_columns(pictures: Array, labels: Array) -> Examples:
    """Images (m, height, width) → one column of pixels each."""
    return Examples(pictures.reshape(len(pictures), -1).T, labels)


def image_set(name: str, side: int | None = None) -> Examples:
    """What `images` gives, as columns to train on."""
    return as_columns(*images(name, side))


def breast_cancer() -> tuple[Examples, list[str]]:
    """569 tumours (class 1 is malignant), and the names of their 30 measurements."""
    with np.load(DATA / "breast_cancer.npz") as stored:
        return Examples(stored["X"], stored["malignant"].astype(int)), stored["features"].tolist()


def split(examples: Examples, n_train: int, n_dev: int) -> Split:
    """The first examples for training and the last for dev. Every set here is already shuffled."""
    m = len(examples.y)
    if n_train + n_dev > m:
        raise ValueError(f"There are {m} examples: too few for {n_train} train and {n_dev} dev.")
    return Split(examples.take(slice(n_train)), examples.take(slice(m - n_dev, m)))


def noisy_moons(seed: int = 3) -> Split:
    """150 training points, few enough to overfit, and 1,000 dev points."""
    return split(moons(1150, seed=seed), 150, 1000)


def small_mnist() -> Split:
    """1,000 training and 2,000 dev digits at 14×14."""
    return split(image_set("mnist", 14), 1000, 2000)


def small_uci_digits(n_dev: int = 1000) -> Split:
    """300 training digits at 8×8."""
    return split(image_set("uci_digits"), 300, n_dev)


def mislabelled(examples: Examples, share: float, seed: int = 0) -> Examples:
    """The same examples, with this share of the labels changed to some other class."""
    rng, y, classes = np.random.RandomState(seed), examples.y.copy(), examples.y.max() + 1
    chosen = rng.permutation(len(y))[: round(share * len(y))]
    y[chosen] = (y[chosen] + rng.randint(1, classes, len(chosen))) % classes
    return Examples(examples.X, y)
