"""Random flips, turns and shifts of square images that are stored as columns."""

from functools import lru_cache
from itertools import product
from math import isqrt

import numpy as np

from .arrays import Array
from .settings import Settings

ANGLES = 7  # evenly spaced from −max_angle to max_angle


def pixel_sources(side: int, flip: bool, angle: float, dy: int | Array, dx: int | Array) -> Array:
    """For each pixel of the changed image, the pixel it comes from: side² if from outside.

    → (side²,), or (n, side²) if dy and dx are columns of n shifts.
    """
    centre = (side - 1) / 2
    rows, columns = np.indices((side, side)).reshape(2, -1) - centre
    rows, columns = rows - dy, columns - dx
    cos, sin = np.cos(np.radians(angle)), np.sin(np.radians(angle))
    rows, columns = cos * rows + sin * columns, cos * columns - sin * rows
    rows, columns = np.rint([rows + centre, (-columns if flip else columns) + centre])
    inside = (rows >= 0) & (rows < side) & (columns >= 0) & (columns < side)
    return np.where(inside, rows * side + columns, side * side).astype(np.intp)


class Augmenter:
    """Lists every change that the settings allow, then gives each image one of them."""

    def __init__(self, features: int, settings: Settings, rng: np.random.Generator) -> None:
        side = isqrt(features)
        if side * side != features or settings.max_shift >= side:
            raise ValueError(
                f"Augmentation needs square images wider than max_shift, but X has {features} "
                f"features and max_shift is {settings.max_shift}."
            )
        flips = [False, True] if settings.flip else [False]
        angles = np.unique(np.linspace(-settings.max_angle, settings.max_angle, ANGLES))
        shifts = range(-settings.max_shift, settings.max_shift + 1)
        dy, dx = np.array(list(product(shifts, shifts))).T[..., None]
        self.sources = np.concatenate(
            [pixel_sources(side, flip, angle, dy, dx) for flip, angle in product(flips, angles)]
        )
        self.rng = rng

    def __call__(self, X: Array) -> Array:
        """X: (pixels, m) → the same images, changed."""
        pixels, m = X.shape
        images = np.zeros((m, pixels + 1), X.dtype)  # a blank last pixel fills in from outside
        images[:, :-1] = X.T
        sources = self.sources.take(self.rng.integers(len(self.sources), size=m), axis=0)
        sources += _image_starts(m, pixels)
        return images.take(sources).T


@lru_cache(maxsize=4)
def _image_starts(m: int, pixels: int) -> Array:
    """Where each image begins among all m. Repeated for each pixel, as that adds sooner."""
    return np.arange(m).repeat(pixels).reshape(m, pixels) * (pixels + 1)
