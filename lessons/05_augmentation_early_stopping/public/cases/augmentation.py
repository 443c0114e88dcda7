"""The exercises of 05_augmentation_early_stopping on augmentation."""

from typing import Any

import numpy as np

from course_utils.cases import (
    Case,
    Draw,
    Exercise,
    Facts,
    Part,
    Seed,
    Unusable,
    as_array,
    as_several,
    causes,
)
from course_utils.engine import Array
from course_utils.engine.augmentation import Augmenter, pixel_sources

PAIRED, LABELLED = "each original is there, with one copy", "each image has its original's label"
SHIFTS = "the copies' shifts"
DEV_SIZE, DEV_KEPT = "the number of dev images", "the dev set is the last n_dev, unchanged"
LEAK, TRAIN_SIZE = "training holds a dev image or a copy of one", "the number of training images"
# So many copies miss one of the eight directions with a chance below 1 in 10⁹.
MANY = 200


def pictures(draw: Draw, m: int, height: int, width: int) -> Array:
    """No two pixels are equal and none is 0, so each can be traced to where it came from."""
    size = m * height * width
    return (draw.permutation(size + 9)[:size].reshape(m, height, width) + 1) / 4


def flip_cases(draw: Draw) -> list[Case]:
    shapes = [(2, 2, 3), (1, 3, 4), (3, 4, 4)]
    return [Case({"images": pictures(draw, *shape)}) for shape in shapes]


def shift_cases(draw: Draw) -> list[Case]:
    moves = [(0, 1), (1, 0), (0, -1), (-1, 0), (1, 2), (-2, 1), (2, -3), (-1, -2), (0, 0)]
    shapes = [(1, 3, 4)] * 4 + [(2, 3, 4)] * 5
    moves, shapes = [*moves, (0, 17), (-17, 0)], [*shapes, (1, 2, 19), (1, 19, 2)]  # the longest
    return [
        Case(
            {"images": pictures(draw, *shape), "dy": dy, "dx": dx},
            "forwards" if min(dy, dx) >= 0 else "backwards",
        )
        for shape, (dy, dx) in zip(shapes, moves, strict=True)
    ]


def _labelled_pictures(draw: Draw, m: int, height: int, width: int) -> dict[str, Any]:
    labels = np.resize(draw.permutation(10), m)
    return {"images": pictures(draw, m, height, width), "labels": labels}


def augment_cases(draw: Draw) -> list[Case]:
    def case(m: int, height: int, width: int, repeats: int = 1) -> Case:
        args = _labelled_pictures(draw, m, height, width) | {"rng": Seed.drawn(draw)}
        return Case(args, repeats=repeats)

    return [case(4, 3, 4), case(MANY, 4, 3), case(6, 4, 4, repeats=3)]


def preparation_cases(draw: Draw) -> list[Case]:
    def case(m: int, n_dev: int, repeats: int = 1) -> Case:
        args = _labelled_pictures(draw, m, 3, 4) | {"n_dev": n_dev, "rng": Seed.drawn(draw)}
        return Case(args, repeats=repeats)

    return [case(4, 1), case(draw.randint(24, 30), 9), case(10, 3, repeats=3)]


def _as_set(images: Any, labels: Any, originals: Array, which: str = "the") -> tuple[Array, Array]:
    images = as_array(images, f"{which} images")
    if images.shape[1:] != originals.shape[1:]:
        evidence = f"each image should have shape {originals.shape[1:]}"
        raise Unusable(causes.WRONG_SHAPE, f"{evidence}, but together they have {images.shape}")
    # Interpolating libraries leave a rounding error even on a shift by whole pixels.
    return images.round(4), as_array(labels, f"{which} labels", (len(images),))


def _trace(images: Array, originals: Array) -> tuple[Array, Array]:
    """Which original each image shows: (n,), and how far it has moved down and right: (n, 2)."""
    n, height, width = images.shape
    pixels, images = originals.ravel(), images.reshape(n, -1)
    quarters = (4 * pixels).astype(int)  # `pictures` holds nothing finer
    places = np.zeros(quarters.max() + 1, int)
    places[quarters] = np.arange(len(pixels))
    found, lit = places.take((4 * images).astype(int), mode="clip"), images != 0
    if (lit & (pixels[found] != images)).any():
        raise Unusable(causes.WRONG_VALUE, "some pixels are neither 0 nor a pixel of an original")
    # For each pixel: its image of origin, and how far it lies from its place there.
    grid = np.indices(originals.shape).reshape(3, -1)
    journeys = grid.take(found, axis=1)
    journeys[1:] = grid[1:, None, : height * width] - journeys[1:]
    common = journeys[:, np.arange(n), lit.argmax(axis=1)]
    apart, moves = (journeys != common[..., None]).any(axis=0), common[1:].T
    left_in_view = ((height, width) - np.abs(moves)).prod(axis=1)
    if (lit & apart).any() or (lit.sum(axis=1) != left_in_view).any():
        raise Unusable(causes.WRONG_VALUE, "some images are not an original, shifted over zeros")
    return common[0], moves


def _paired(sources: Array, moves: Array, m: int) -> bool:
    unmoved = set(sources[~moves.any(axis=1)].tolist())
    return unmoved == set(range(m)) and np.bincount(sources).tolist() == [2] * m


def _described(moves: Array) -> str:
    """In words that do not depend on the draws. A shift of (0, 0) is allowed but not demanded."""
    seen = {(dy, dx) for dy, dx in moves.tolist() if dy or dx}
    if len(seen) < 2:
        return "all the same" if seen else "none"
    dys, dxs = (sorted({0, *values}) for values in zip(*seen, strict=True))
    missing = len(dys) * len(dxs) - 1 - len(seen)
    pairs = (
        f"but {missing} of the pairs other than (0, 0) never occur"
        if missing
        else "in every combination"
    )
    return f"dy from {dys} and dx from {dxs}, {pairs}"


def observe_augment(case: Case, result: Any) -> Facts:
    originals, their_labels = case.args["images"], case.args["labels"]
    returned = as_several(case.first(result), "images", "labels")
    images, labels = _as_set(returned[0], returned[1], originals)
    sources, moves = _trace(images, originals)
    facts = {
        "the number of images": len(images),
        PAIRED: _paired(sources, moves, len(originals)),
        LABELLED: np.array_equal(labels, their_labels[sources]),
    }
    return facts | ({SHIFTS: _described(moves)} if len(originals) == MANY else {})


def observe_preparation(case: Case, result: Any) -> Facts:
    originals, their_labels = case.args["images"], case.args["labels"]
    m = len(originals) - case.args["n_dev"]
    names = "train_images", "train_labels", "dev_images", "dev_labels"
    returned = as_several(case.first(result), *names)
    images, labels = _as_set(returned[0], returned[1], originals, "the train")
    dev_images, dev_labels = _as_set(returned[2], returned[3], originals, "the dev")
    sources, moves = _trace(images, originals)
    dev_sources, dev_moves = _trace(dev_images, originals)
    facts: Facts = {DEV_SIZE: len(dev_images), TRAIN_SIZE: len(images)}
    if m < 10:  # in so small a set, a wrong method can be lucky
        return facts
    return facts | {
        LEAK: bool(np.isin(sources, dev_sources).any()),
        DEV_KEPT: sorted(dev_sources) == list(range(m, len(originals))) and not dev_moves.any(),
        PAIRED: _paired(sources, moves, m) and bool(moves.any()),
        LABELLED: np.array_equal(labels, their_labels[sources])
        and np.array_equal(dev_labels, their_labels[dev_sources]),
    }


EXERCISES = (
    Exercise("flip_images", flip_cases, engine_copies=(pixel_sources,)),
    Exercise(
        "shift_images",
        shift_cases,
        parts=(
            Part("shifts down and right", tags=("forwards",)),
            Part("the other directions", tags=("backwards",)),
        ),
        engine_copies=(pixel_sources,),
    ),
    Exercise(
        "augment",
        augment_cases,
        observe_augment,
        parts=(
            Part("the images and their labels", facts=("the number of images", PAIRED, LABELLED)),
            Part("the shifts", facts=(SHIFTS,)),
        ),
        engine_copies=(Augmenter.__call__, pixel_sources),
    ),
    Exercise("split_and_augment", preparation_cases, observe_preparation),
)
