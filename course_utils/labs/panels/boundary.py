"""The panel of a decision boundary."""

from typing import Any

import numpy as np
from contourpy import contour_generator
from matplotlib.axes import Axes
from matplotlib.patches import PathPatch
from matplotlib.path import Path

from ...datasets import Examples
from ...engine import Array, Run
from ..frame import style
from ..frame.canvas import Canvas


class Boundary:
    """Two classes of points, on the regions that a network assigns to each."""

    def __init__(
        self,
        canvas: Canvas,
        axes: Axes,
        points: Examples,
        title: str = "Decision boundary",
        reach: tuple[float, float] = (2.4, 1.8),
        size: float = 4,
    ) -> None:
        axes.set(title=title, xlabel="x₁", ylabel="x₂", xticks=[], yticks=[])
        axes.set(xlim=(-reach[0], reach[0]), ylim=(-reach[1], reach[1]))
        axes.set_facecolor(style.REGIONS[0])
        # A little beyond the axes, so that the region's outline along the edge is cut off.
        self.xs, self.ys = (np.linspace(-1.05 * r, 1.05 * r, 64) for r in reach)
        self.grid = np.reshape(np.meshgrid(self.xs, self.ys), (2, -1))
        region = PathPatch(Path([(0, 0)]), fc=style.REGIONS[1], ec=style.INK, linewidth=1.3)
        self.region = canvas.live(region)
        axes.add_artist(region)
        self.points = [
            canvas.line(axes, **look, linestyle="", markersize=size, markeredgewidth=0)
            for look in style.CLASSES
        ]
        self.show_points(points)

    def show_points(self, points: Examples) -> None:
        for label, line in enumerate(self.points):
            line.set_data(*points.X[:, points.y == label])

    def show(self, run: Run) -> None:
        self.show_logits(run.logits(self.grid))

    def show_logits(self, Z: Array) -> None:
        """Z: the network's output at each column of `grid`."""
        self.region.set_path(self.outline(Z))

    def outline(self, Z: Array) -> Path:
        """The edge of the region where Z is positive."""
        heights = np.reshape(Z, (len(self.ys), len(self.xs)))
        contours = contour_generator(self.xs, self.ys, heights, fill_type="ChunkCombinedCode")
        filled: Any = contours.filled(0, np.inf)
        (points,), (codes,) = filled
        return Path([(0, 0)]) if points is None else Path(points, codes)
