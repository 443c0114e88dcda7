"""The panel of small pictures."""

from math import isqrt

import numpy as np
from matplotlib.axes import Axes

from ...engine import Array
from ..frame.canvas import Canvas

PAPER = 0.07  # a blank pixel is pale grey, so that each picture's frame can be seen


class Sheet:
    """The first few pictures of a set, in rows. Their pixels run from 0 to `full`."""

    def __init__(
        self,
        canvas: Canvas,
        axes: Axes,
        title: str,
        rows: int,
        columns: int,
        full: float = 1,
        on_black: bool = False,
    ) -> None:
        axes.set(title=title, xticks=[], yticks=[], frame_on=False)
        self.rows, self.columns, self.count = rows, columns, rows * columns
        colours, least = ("gray", 0.0) if on_black else ("gray_r", -PAPER * full)
        extent = 0, columns, rows, 0
        image = axes.imshow([[least]], colours, vmin=least, vmax=full, extent=extent)
        self.image = canvas.live(image)

    def show(self, pictures: Array) -> None:
        """pictures: square ones, (m, side, side) or (m, pixels), with m at least `count`."""
        side = isqrt(pictures[0].size)
        chosen = pictures[: self.count].reshape(self.rows, self.columns, side, side)
        apart = np.pad(chosen.astype(float), [(0, 0)] * 2 + [(0, 1)] * 2, constant_values=np.nan)
        self.image.set_data(apart.swapaxes(1, 2).reshape(self.rows * (side + 1), -1))

    def centres(self, side: int) -> Array:
        """The middle of each picture, across and down: (2, count)."""
        return np.indices((self.columns, self.rows)).reshape(2, -1) + side / (side + 1) / 2
