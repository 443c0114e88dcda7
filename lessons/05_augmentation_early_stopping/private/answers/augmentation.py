"""Answers to the exercises of 05_augmentation_early_stopping on augmentation."""

import numpy as np
from numpy.random import Generator

from autograder.answers import also_right, equivalent, right, wrong, wrong_rewrite
from course_utils.cases import causes
from course_utils.engine import Array


@right
def flip_images(images: Array) -> Array:
    """Each image mirrored from left to right.

    images: (m, height, width)  →  an array of the same shape
    """
    return images[:, :, ::-1]


@also_right(flip_images)
def flip_one_by_one(images: Array) -> object:
    return [np.fliplr(image) for image in images]


@also_right(flip_images)
def flip_by_product(images: Array) -> Array:
    return (images @ np.eye(images.shape[-1])[::-1]).astype(np.float32)


MIRROR = "images[:, :, ::-1]"
wrong(
    flip_images,
    "it reverses the order of the images and mirrors none, so they no longer match their labels. "
    "The first axis counts images.",
    (MIRROR, "images[::-1]"),
)
wrong(
    flip_images,
    "it turns the images upside down: it reverses the second axis, which in a stack counts rows. "
    "Which axis runs from left to right?",
    (MIRROR, "np.fliplr(images)"),
)
wrong(
    flip_images,
    "it reverses every axis, so the images are upside down and out of order as well as mirrored.",
    (MIRROR, "np.flip(images)"),
)
wrong(
    flip_images,
    "it reverses rows as well as columns, which is a half turn and not a mirror image.",
    (MIRROR, "images[:, ::-1, ::-1]"),
)
wrong(
    flip_images,
    "it swaps rows with columns, which mirrors along the diagonal and changes the shape.",
    (MIRROR, "images.swapaxes(1, 2)"),
)
wrong(
    flip_images,
    "the images come back unchanged, so the network would see nothing new. Follow one pixel "
    "through your code: where is it in the array that you return?",
    (f"return {MIRROR}", "np.flip(images, 2)\n    return images"),
)
wrong(
    flip_images,
    causes.CHANGED_INPUT,
    (f"return {MIRROR}", f"images[:] = {MIRROR}\n    return images"),
)


@right
def shift_images(images: Array, dy: int, dx: int) -> Array:
    """Every image moved dy pixels down and dx pixels right. Negative numbers mean up and left.

    images: (m, height, width); |dy| < height and |dx| < width  →  an array of the same shape
    What leaves the frame is lost, and zeros fill in.
    """
    m, height, width = images.shape
    padded = np.zeros((m, 3 * height, 3 * width), images.dtype)
    padded[:, height : 2 * height, width : 2 * width] = images
    top, left = height - dy, width - dx
    return padded[:, top : top + height, left : left + width]


@also_right(shift_images)
def shift_by_slices(images: Array, dy: int, dx: int) -> Array:
    out, (h, w) = np.zeros(images.shape, np.float32), images.shape[1:]
    visible = images[:, max(-dy, 0) : h - max(dy, 0), max(-dx, 0) : w - max(dx, 0)]
    out[:, max(dy, 0) : h + min(dy, 0), max(dx, 0) : w + min(dx, 0)] = visible
    return out


@also_right(shift_images)
def shift_by_products(images: Array, dy: int, dx: int) -> object:
    down, across = np.eye(images.shape[1], k=-dy), np.eye(images.shape[2], k=dx)
    return [(down @ image @ across).tolist() for image in images]


@also_right(shift_images)
def shift_pixel_by_pixel(images: Array, dy: int, dx: int) -> Array:
    out = np.zeros_like(images)
    for row, column in np.ndindex(images.shape[1:]):
        if 0 <= row + dy < images.shape[1] and 0 <= column + dx < images.shape[2]:
            out[:, row + dy, column + dx] = images[:, row, column]
    return out


for size in ("4 * height, 3 * width", "3 * height, 4 * width"):
    equivalent(
        shift_images,
        f"padded = np.zeros((m, {size}), images.dtype)",
        "The window never reaches the extra zeros.",
    )
WINDOW = "padded[:, top : top + height, left : left + width]"
wrong(
    shift_images,
    "what leaves at the top or the left comes back on the other side, and should be lost. Where "
    "does your code put a pixel whose new row or column is below 0?",
    (
        "    top, left",
        "    padded[:, 2 * height :] = padded[:, height : 2 * height]\n    top, left",
    ),
    (
        "    top, left",
        "    padded[:, :, 2 * width :] = padded[:, :, width : 2 * width]\n    top, left",
    ),
)
wrong(
    shift_images,
    "pixels that leave on one side come back on the other, as np.roll makes them do. No real "
    "picture moves like that: zeros should fill in.",
    (WINDOW, "np.roll(images, (dy, dx), (1, 2))"),
)
for axes in ("", ", (0, 1)"):
    wrong(
        shift_images,
        "pixels move from one image or row into another. Only the last two axes of the stack are "
        "directions, and what leaves the frame should be lost.",
        (WINDOW, f"np.roll(images, (dy, dx){axes})"),
    )
wrong(
    shift_images,
    "the images move the opposite way. To move the picture down, each new pixel has to come from "
    "a row above it.",
    ("- dy", "+ dy"),
    ("- dx", "+ dx"),
)
wrong(
    shift_images,
    "up and down are swapped. Row 0 is the top of an image, so down means to higher row numbers.",
    ("- dy", "+ dy"),
)
wrong(
    shift_images,
    "left and right are swapped. A positive dx moves the picture to higher column numbers.",
    ("- dx", "+ dx"),
)
wrong(
    shift_images,
    "dy and dx are swapped. dy moves the picture from row to row, and dx from column to column.",
    ("m, height", "dy, dx = dx, dy\n    m, height"),
)
wrong(
    shift_images,
    "a negative shift goes the same way as a positive one, so nothing ever moves up or left.",
    ("- dy", "- abs(dy)"),
    ("- dx", "- abs(dx)"),
)
wrong(
    shift_images,
    "a negative shift does nothing, so no image ever moves up or left.",
    ("- dy", "- max(dy, 0)"),
    ("- dx", "- max(dx, 0)"),
)
wrong(
    shift_images,
    "it moves by one pixel at most. dy and dx say how far, as well as which way.",
    ("- dy", "- np.sign(dy)"),
    ("- dx", "- np.sign(dx)"),
)
wrong(
    shift_images,
    "when both shifts are asked for, only one is made. The second has to act on the result of "
    "the first.",
    ("- dy", "- dy * (dx == 0)"),
)
wrong(
    shift_images,
    "the gap is filled with copies of the edge, which stretches it. Here zeros fill in.",
    ("top, left =", 'padded = np.pad(images, [[0], [height], [width]], "edge"); top, left ='),
)
wrong(
    shift_images,
    "the pixels are rounded to whole numbers, which erases shades of grey. At which step are their "
    "fractions lost?",
    (WINDOW, f"{WINDOW}.astype(int)"),
)
wrong(shift_images, causes.WRONG_SHAPE, (WINDOW, "padded[:, top:, left:]"))
wrong(
    shift_images,
    causes.CHANGED_INPUT,
    (f"return {WINDOW}", f"images[:] = {WINDOW}\n    return images"),
)


@wrong_rewrite(
    shift_images,
    "a shift of 0 erases the image, when it should leave that axis alone. Try dy = 0 by hand: "
    "which rows does your code keep?",
)
def blanking_from_zero(images: Array, dy: int, dx: int) -> Array:
    out = np.roll(images, (dy, dx), (1, 2))
    out[:, slice(dy) if dy > 0 else slice(dy, None)] = 0
    out[:, :, slice(dx) if dx > 0 else slice(dx, None)] = 0
    return out


@wrong_rewrite(
    shift_images,
    "it fails unless both shifts are positive. A slice that ends at −0 is empty, and a negative "
    "start counts from the far end. Work out the ends for each sign.",
)
def slices_for_positive_shifts(images: Array, dy: int, dx: int) -> Array:
    out = np.zeros_like(images)
    out[:, dy:, dx:] = images[:, :-dy, :-dx]
    return out


KEEPS_THE_EDGE = (
    "inside = np.pad(np.ones((height, width)), ((height,), (width,)))\n    "
    "window = np.s_[..., top : top + height, left : left + width]\n    "
    "return np.where(inside[window], padded[window], images)"
)
wrong(
    shift_images,
    "the pixels that nothing moves onto keep their old values, so the edge of the picture appears "
    "twice. Zeros should fill in.",
    (f"return {WINDOW}", KEEPS_THE_EDGE),
)
wrong(
    shift_images,
    "moving down or right brings pixels in from the opposite edge, where zeros should fill in. "
    "What does your code give a pixel that would come from a row or column below 0?",
    (
        "top, left =",
        "padded[:, : 2 * height, : 2 * width] = np.tile(images, (2, 2))\n    top, left =",
    ),
)
for border in (1, 2, 3, 4, 5, 10, 14):
    wrong(
        shift_images,
        "the border has a fixed width, and a longer shift goes past it. Let the width follow from "
        "the shift, or from the size of the images.",
        ("top, left =", f"b = {border}; padded = np.pad(images, [[0], [b], [b]]); top, left ="),
        ("height - dy, width - dx", "b - dy, b - dx"),
    )
wrong(
    shift_images,
    "np.pad has put a border on every axis, the one that counts images too. Give it a pair for "
    "each axis, as in ((0, 0), (2, 2), (2, 2)).",
    ("top, left =", "padded = np.pad(images, max(height, width)); top, left ="),
    ("height - dy, width - dx", "max(height, width) - dy, max(height, width) - dx"),
)
wrong(
    shift_images,
    "the old first row and column are always lost. Index 0 is inside the image too.",
    ("= images\n", "= images\n    padded[:, height] = padded[:, :, width] = 0\n"),
)


@wrong_rewrite(
    shift_images,
    "a negative shift erases the wrong pixels. What leaves the frame then returns at the far edge.",
)
def blanking_the_near_edge(images: Array, dy: int, dx: int) -> Array:
    out = np.roll(images, (dy, dx), (1, 2))
    out[:, :dy] = 0
    out[:, :, :dx] = 0
    return out


@right
def augment(images: Array, labels: Array, rng: Generator) -> tuple[Array, Array]:
    """The originals and one shifted copy of each, in any order, with their labels.

    images: (m, height, width); labels: (m,)  →  (images, labels): (2m, height, width) and (2m,)
    Each copy gets its own dy and its own dx, each drawn from −1, 0 and 1. Both may be 0.
    """
    copies = np.zeros_like(images)
    for i in range(len(images)):
        dy, dx = rng.integers(-1, 2, size=2)
        copies[i] = shift_images(images[[i]], dy, dx)[0]
    return np.concatenate([images, copies]), np.concatenate([labels, labels])


@also_right(augment)
def augment_by_direction_and_shuffle(images: Array, labels: Array, rng: Generator) -> object:
    ways, more = rng.choice(9, len(images)), images.astype(np.float32)
    for way in range(9):
        more[ways == way] = shift_images(images, way // 3 - 1, way % 3 - 1)[ways == way]
    order = rng.permutation(2 * len(images))
    return np.vstack([more, images])[order], np.tile(labels, 2)[order]


@also_right(augment)
def augment_interleaved_and_always_moved(images: Array, labels: Array, rng: Generator) -> object:
    corners = [(top, left) for top in range(3) for left in range(3) if (top, left) != (1, 1)]
    padded, (m, h, w), out = np.pad(images, ((0, 0), (1, 1), (1, 1))), images.shape, []
    for i in range(m):
        top, left = corners[rng.integers(8)]
        out += [images[i], padded[i, top : top + h, left : left + w]]
    return [out, labels.repeat(2).tolist()]


equivalent(
    augment,
    "copies[i] = shift_images(images[[i]], dy, dx)[-1]",
    "The stack holds one image, which is both first and last.",
)
DRAW, COPY = "rng.integers(-1, 2, size=2)", "shift_images(images[[i]], dy, dx)[0]"
BOTH_IMAGES, BOTH_LABELS = "np.concatenate([images, copies])", "np.concatenate([labels, labels])"
wrong(
    augment,
    "no copy moves down or right, so the training digits drift up and left. What is the largest "
    "shift that your draw can give?",
    ("-1, 2", "-1, 1"),
)
wrong(
    augment,
    "no copy moves up or left, so the training digits drift down and right.",
    ("-1, 2", "0, 2"),
)
for ends in ("-1, 3", "-2, 3"):
    wrong(
        augment,
        "some copies move by two pixels, which on images so small is a long way. The task allows "
        "one at most.",
        ("-1, 2", ends),
    )
wrong(
    augment,
    "only four of the eight directions occur. Straight and diagonal shifts are both wanted: which "
    "pairs of dy and dx can your draw give?",
    (DRAW, "rng.choice([-1, 1], 2)"),
)
wrong(
    augment,
    "dy and dx are tied together, so only some of the directions ever occur. Draw each on its own.",
    (DRAW, "[rng.integers(-1, 2)] * 2"),
)
wrong(
    augment,
    "the copies move along one axis only. Each needs a dy and a dx.",
    ("dy, dx)[0]", "0, dx)[0]"),
)
wrong(
    augment,
    "all the copies share one shift, so the network sees two positions where it could see nine. "
    "Each copy needs a draw of its own.",
    ("    for i", "    dy, dx = rng.choice([-1, 1], 2)\n    for i"),
    (f"        dy, dx = {DRAW}\n", ""),
)
wrong(
    augment,
    "no copy is shifted, so the network sees nothing new. Follow one copy from its draw to the "
    "array that you return: where is the shift lost?",
    (COPY, "images[i]"),
)
wrong(
    augment,
    "the counts match, but images have the wrong labels, so training would learn nonsense. The "
    "labels have to be laid out in the same order as the images.",
    (BOTH_LABELS, "np.repeat(labels, 2)"),
)
wrong(
    augment,
    "it returns the copies alone. The originals are the best examples that you have: keep them.",
    (BOTH_IMAGES, "copies"),
    (BOTH_LABELS, "labels"),
)
wrong(
    augment,
    "the result does not hold every original, unmoved, and one copy of each. What is in each array "
    "at the moment when you put the result together?",
    ("np.zeros_like(images)", "images"),
)
wrong(
    augment,
    "some copies are not an original moved over a background of zeros, so they show what no real "
    "picture would. Print one beside its original: what else has changed?",
    (COPY, "np.roll(images[i], (dy, dx), (0, 1))"),
)
wrong(
    augment,
    "there are only as many labels as originals. Each copy needs its original's label too.",
    (BOTH_LABELS, "labels"),
)
wrong(augment, causes.WRONG_SHAPE, (BOTH_IMAGES, "np.array([images, copies])"))
wrong(augment, causes.WRONG_COUNT, (f", {BOTH_LABELS}", ""))
wrong(augment, causes.GLOBAL_RANDOM, ("rng.integers", "np.random.randint"))
wrong(augment, causes.SAME_EVERY_CALL, ("copies = ", "rng = np.random.default_rng(0); copies = "))
wrong(
    augment,
    "the originals do not each get one copy, and some images carry another's label. Which image is "
    "each copy made from?",
    ("images[[i]]", "images"),
)
wrong(
    augment,
    "two of the eight directions never occur. Can dy and dx each be any of the three values, "
    "whatever the other is?",
    (DRAW, "rng.choice([-1, 0, 1], 2, replace=False)"),
)


@right
def split_and_augment(
    images: Array, labels: Array, n_dev: int, rng: Generator
) -> tuple[Array, Array, Array, Array]:
    """A dev set of the last n_dev examples, and a training set made by `augment` from the rest.

    images: (m, height, width), already shuffled; labels: (m,); 0 < n_dev < m
    →  (train_images, train_labels, dev_images, dev_labels)
    """
    train_images, train_labels = augment(images[:-n_dev], labels[:-n_dev], rng)
    return train_images, train_labels, images[-n_dev:], labels[-n_dev:]


@also_right(split_and_augment)
def split_by_mask(images: Array, labels: Array, n_dev: int, rng: Generator) -> object:
    dev = np.arange(len(labels)) >= len(labels) - n_dev
    return [*augment(images[~dev], labels[~dev], rng), images[dev].tolist(), list(labels[dev])]


@also_right(split_and_augment)
def split_and_shuffle(images: Array, labels: Array, n_dev: int, rng: Generator) -> object:
    cut = len(images) - n_dev
    order = rng.permutation(cut)
    more, names = augment(images[order].astype(np.float32), labels[order], rng)
    return more, names, images[cut:].copy(), labels[cut:].copy()


TRAIN, DEV = "images[:-n_dev], labels[:-n_dev]", "images[-n_dev:], labels[-n_dev:]"
SHUFFLE = "order = rng.permutation(len(labels)); images, labels = images[order], labels[order]"
for shuffle in ("", SHUFFLE):
    wrong(
        split_and_augment,
        "it augments before it splits, so dev images have near twins in the training set, and the "
        "dev error is too low.",
        (f"augment({TRAIN}, rng)", TRAIN),
        (
            "    train_images",
            f"    images, labels = augment(images, labels, rng); {shuffle}\n    train_images",
        ),
    )
wrong(
    split_and_augment,
    "the dev images are trained on too, so the dev error is really a train error.",
    (TRAIN, "images, labels"),
)
wrong(
    split_and_augment,
    "the dev set is augmented too. It should show what the model will meet in use, and stay the "
    "same from one experiment to the next.",
    (DEV, f"*augment({DEV}, rng)"),
)
wrong(
    split_and_augment,
    "the training set is not augmented: it has no more images than went into it. Where do the "
    "arrays that you return for it come from?",
    (f"augment({TRAIN}, rng)", TRAIN),
)
wrong(
    split_and_augment,
    "the sets are apart, but the dev set is not the last n_dev examples. It should be the same "
    "ones at every call, so that experiments can be compared.",
    (":-n_dev]", "SWAP"),
    ("-n_dev:]", ":n_dev]"),
    ("SWAP", "n_dev:]"),
)
wrong(
    split_and_augment,
    "it keeps n_dev examples for training and the rest for dev. That is the wrong way round.",
    ("-n_dev", "n_dev"),
)
wrong(
    split_and_augment,
    "some images come back with another image's label. Are the labels cut and ordered just as the "
    "images are?",
    ("labels[-n_dev:]", "labels[:n_dev]"),
)
wrong(split_and_augment, causes.WRONG_COUNT, (f", {DEV}", ""))
wrong(split_and_augment, causes.GLOBAL_RANDOM, (", rng)", ", np.random.default_rng())"))
wrong(split_and_augment, causes.SAME_EVERY_CALL, (", rng)", ", np.random.default_rng(0))"))
wrong(
    split_and_augment,
    "the four results are in another order than the docstring's: both of train's, and then both "
    "of dev's.",
    ("train_labels, images[-n_dev:]", "images[-n_dev:], train_labels"),
)
