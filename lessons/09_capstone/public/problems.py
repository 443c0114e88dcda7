"""A problem is the data, the bands and the cap on computation. Each student draws one."""

from collections.abc import Mapping

import numpy as np

from course_utils.datasets import Examples, images, mislabelled
from course_utils.engine import Array
from course_utils.quiz import draw_for

from .pictures import SET_SIZE, SIDE, WHITE, as_examples, examples
from .recipe import MAX_WORK
from .spoiling import dusty, lying
from .troubles import TROUBLES, Trouble

FIRST_BAND = 0.7
TRAIN_DEV_SIZE = 1000
TOP_TO_THE_LEFT = (0, 1, 4, 5, 9)  # of CLASSES


class Problem:
    """Everyone's problem, in a notebook that has no `student` cell."""

    story = (
        "The catalogue's pictures were taken in a studio. At the desk, customers put the clothes "
        "under the camera themselves."
    )
    limits: tuple[float, ...] = (FIRST_BAND, 0.4, 0.3, 0.25)
    max_work = MAX_WORK

    def examples(self, name: str) -> Examples:
        """The "train", "train-dev", "dev" or "test" set."""
        return examples(name)

    def held_out(self, arrays: Mapping[str, Array]) -> Examples:
        """The grader's test set, from the arrays that only the grader has."""
        return as_examples(arrays["images"], arrays["labels"])


class Variant(Problem):
    """One draw of the data, for one kind of trouble."""

    max_work = 30_000_000

    def __init__(self, trouble: Trouble, number: int) -> None:
        self.trouble, self.name, self.story = trouble, f"{trouble.name} {number}", trouble.story
        self.limits = FIRST_BAND, *(limit / 100 for limit in trouble.limits[number])
        self._sets: dict[str, Examples] = {}
        self._held_out_from: Array | None = None

    def examples(self, name: str) -> Examples:
        if name not in self._sets:
            self._sets[name] = self._spoilt(name, *self.unspoilt(name))
        return self._sets[name]

    def held_out(self, arrays: Mapping[str, Array]) -> Examples:
        pictures, labels = arrays["centred_images"], arrays["centred_labels"]
        if self._held_out_from is not pictures:  # a class is marked on the same ones
            self._sets["held out"] = self._spoilt("held out", pictures, labels)
            self._held_out_from = pictures
        return self._sets["held out"]

    def unspoilt(self, name: str) -> tuple[Array, Array]:
        pictures, labels = images("fashion", SIDE)
        order = draw_for(self.name, "sets").permutation(len(labels))
        ends = np.cumsum([SET_SIZE, SET_SIZE, TRAIN_DEV_SIZE, self.trouble.train_size])
        chosen = np.split(order, ends)[("test", "dev", "train-dev", "train").index(name)]
        return np.rint(WHITE * pictures[chosen]), labels[chosen]

    def _spoilt(self, name: str, pictures: Array, labels: Array) -> Examples:
        trouble, draw = self.trouble, draw_for(self.name, name)
        from_catalogue, pictures = name in ("train", "train-dev"), pictures.astype(np.float32)
        if trouble.laid_by_class:
            pictures = lying(pictures, np.isin(labels, TOP_TO_THE_LEFT))
        for spoil in (() if from_catalogue else trouble.at_the_desk) + trouble.everywhere:
            pictures = spoil(pictures, draw)
        if days := trouble.days_per_class:
            day = days * labels + draw.randint(0, days, len(labels))
            pictures = dusty(pictures, draw, day if name == "train" else np.arange(len(labels)))
        wrong = trouble.wrong_labels if from_catalogue else 0
        return mislabelled(as_examples(pictures, labels), wrong, draw.randint(10**9))


SHARED = Problem()
VARIANTS = tuple(Variant(each, number) for each in TROUBLES for number in range(len(each.limits)))


def variant_for(student: str) -> Variant:
    return VARIANTS[draw_for(student, "capstone").randint(len(VARIANTS))]


def problem_for(student: str | None) -> Problem:
    return variant_for(student) if student else SHARED
