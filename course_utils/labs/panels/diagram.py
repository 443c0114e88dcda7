"""The panel of a network's units and weights."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from ...engine import Array, Params
from ...engine.penalties import weights
from ..frame import style
from ..frame.canvas import Canvas


class NetworkDiagram:
    """Units in columns, joined by lines whose thickness is the size of the weight."""

    LEVELS = ((0.04, 0.3, 0.3), (0.2, 0.5, 0.45), (0.5, 1.0, 0.7), (1.2, 2.0, 0.85))

    def __init__(
        self, canvas: Canvas, axes: Axes, sizes: Sequence[int], title: str, most: int = 200
    ) -> None:
        axes.set(title=title, xlim=(-0.15, len(sizes) - 0.85), ylim=(-1.05, 1.05))
        axes.set(xticks=[], yticks=[], frame_on=False)
        axes.set_xlabel("blue: positive · orange: negative")
        self.most = most  # lines are slow to draw, so only this many of the largest are
        heights = [np.linspace(1, -1, n) * min(1, (n - 1) / 7) for n in sizes]
        self.units = np.array([(l, h) for l, column in enumerate(heights) for h in column])
        self.edges = np.array(
            [
                [(l, start), (l + 1, end), (np.nan, np.nan)]
                for l, (starts, ends) in enumerate(pairwise(heights))
                for end in ends
                for start in starts
            ]
        )
        self.lines = [
            (sign, level, canvas.line(axes, color=colour, linewidth=width, alpha=alpha))
            for level, (_, width, alpha) in enumerate(self.LEVELS, start=1)
            for sign, colour in ((1, style.BLUE), (-1, style.ORANGE))
        ]
        dots: dict[str, Any] = {"linestyle": "", "marker": "o", "markersize": 4}
        self.faded = canvas.line(axes, **dots, color="white", markeredgecolor=style.GREY, mew=0.6)
        self.active = canvas.line(axes, **dots, color=style.INK)

    def show(self, params: Params, active: Array) -> None:
        """active: a Boolean for each unit, from the inputs to the output."""
        flat = np.concatenate([W.ravel() for W in weights(params)])
        levels = np.digitize(np.abs(flat), [least for least, _, _ in self.LEVELS])
        levels[np.argsort(-np.abs(flat))[self.most :]] = 0
        for sign, level, line in self.lines:
            line.set_data(*self.edges[(levels == level) & (sign * flat > 0)].reshape(-1, 2).T)
        self.active.set_data(*self.units[active].T)
        self.faded.set_data(*self.units[~active].T)
