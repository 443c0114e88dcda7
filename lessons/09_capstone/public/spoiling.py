"""What can go wrong with pictures. They are (m, 14, 14), with pixels from 0 to 255."""

import numpy as np

from course_utils.engine import Array
from course_utils.engine.augmentation import pixel_sources
from course_utils.quiz import Draw

from .pictures import SIDE, WHITE


def off_centre(pictures: Array, draw: Draw) -> Array:
    shifts = range(-4, 5)  # in half pixels
    return _moved(pictures, draw, [(0, dy, dx) for dy in shifts for dx in shifts])


def tilted(pictures: Array, draw: Draw) -> Array:
    return _moved(pictures, draw, [(angle, 0, 0) for angle in range(-44, 45, 4)])


def mirrored(pictures: Array, draw: Draw) -> Array:
    return pictures[:, :, ::-1]


def sideways(pictures: Array, draw: Draw) -> Array:
    return lying(pictures, np.full(len(pictures), True))


def either_way_up(pictures: Array, draw: Draw) -> Array:
    return np.where(draw.rand(len(pictures), 1, 1) < 0.5, pictures, pictures[:, ::-1])


def lying(pictures: Array, top_to_the_left: Array) -> Array:
    turned = np.rot90(pictures, axes=(1, 2))
    return np.where(top_to_the_left[:, None, None], turned, turned[:, :, ::-1])


def on_grey(pictures: Array, draw: Draw) -> Array:
    """Lighter or darker than a grey background."""
    return (WHITE + draw.choice([-1, 1], (len(pictures), 1, 1)) * pictures) / 2


def grainy(pictures: Array, draw: Draw) -> Array:
    return (pictures + 60 * draw.randn(*pictures.shape)).clip(0, WHITE)


def patchy(pictures: Array, draw: Draw) -> Array:
    return pictures * (draw.rand(*pictures.shape) > 0.4)


def flickering(pictures: Array, draw: Draw) -> Array:
    """The same half of the pixels are black or white at random in every picture."""
    broken = Draw(1).rand(SIDE, SIDE) < 0.5
    return np.where(broken, WHITE * draw.randint(0, 2, pictures.shape), pictures)


def dusty(pictures: Array, draw: Draw, days: Array) -> Array:
    """Dim, with three bright specks that move every day. days: (m,), when each was taken."""
    specks = draw.randint(0, SIDE**2, (days.max() + 1, 3))
    dim = 0.4 * pictures.reshape(len(pictures), -1)
    np.put_along_axis(dim, specks[days], WHITE, axis=1)
    return dim.reshape(pictures.shape)


def _moved(pictures: Array, draw: Draw, moves: list[tuple[int, int, int]]) -> Array:
    """Each by one of these (angle, dy, dx), at twice the size so that edges stay smooth."""
    chosen, moved = draw.randint(0, len(moves), len(pictures)), np.empty_like(pictures, order="C")
    padded = np.pad(pictures.reshape(len(pictures), -1), ((0, 0), (0, 1)))  # black, from outside
    enlarged = np.append(np.arange(SIDE**2).reshape(SIDE, SIDE).repeat(2, 0).repeat(2, 1), SIDE**2)
    for k, move in enumerate(moves):
        large = padded[chosen == k].take(enlarged[pixel_sources(2 * SIDE, False, *move)], axis=1)
        large = large.reshape(-1, 2 * SIDE, 2 * SIDE)
        rows = large[:, ::2] + large[:, 1::2]
        moved[chosen == k] = (rows[..., ::2] + rows[..., 1::2]) / 4
    return moved
