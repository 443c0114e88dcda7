"""A panel of a few bars, drawn as thick lines because those are quick to move."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from ..frame import style
from ..frame.canvas import Canvas

COLOURS = style.GREEN, style.VERMILION, style.PINK


class Bars:
    def __init__(
        self, canvas: Canvas, axes: Axes, title: str, names: Sequence[str], top: float
    ) -> None:
        axes.set(title=title, xlim=(-0.6, len(names) - 0.4), ylim=(-top / 8, top))
        axes.set_xticks(range(len(names)), names)
        axes.axhline(0, color=style.GREY, linewidth=0.8)
        self.bars = [
            canvas.line(axes, color=colour, linewidth=30, solid_capstyle="butt", alpha=0.8)
            for colour in COLOURS[: len(names)]
        ]
        middle = (len(names) - 1) / 2, top / 2
        self.note = canvas.live(axes.text(*middle, "", ha="center", color=style.GREY))

    def show(self, heights: ArrayLike) -> None:
        self.note.set_text("")
        for place, (bar, height) in enumerate(zip(self.bars, np.ravel(heights), strict=True)):
            bar.set_data([place, place], [0, height])

    def wait_for(self, exercise: str) -> None:
        self.show([0] * len(self.bars))
        self.note.set_text(f"waiting for {exercise}")
