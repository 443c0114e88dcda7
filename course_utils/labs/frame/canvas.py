"""A figure whose fixed parts are drawn once. Each frame redraws only the live artists."""

from io import BytesIO
from typing import Any, TypeVar

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.lines import Line2D
from PIL import Image

from .style import WIDTH

A = TypeVar("A", bound=Artist)


class Canvas:
    def __init__(self, height: int, scale: float = 1) -> None:
        layout = ConstrainedLayoutEngine(h_pad=0.07, w_pad=0.08)
        self.figure = Figure((WIDTH / 100, height / 100), dpi=100 * scale, layout=layout)
        self._agg: Any = FigureCanvasAgg(self.figure)
        self._live: list[Artist] = []
        self._background: Any = None

    def panels(self, *widths: float) -> list[Axes]:
        """Axes side by side, with these relative widths."""
        return list(self.figure.subplots(1, len(widths), width_ratios=widths, squeeze=False)[0])

    def live(self, artist: A) -> A:
        """Mark an artist as one that changes. They are drawn in this order, over the rest."""
        artist.set_animated(True)
        artist.set_in_layout(False)
        self._live.append(artist)
        return artist

    def line(self, axes: Axes, **style: Any) -> Line2D:
        """A live line, as yet without data."""
        return self.live(axes.plot([], [], **style)[0])

    def render(self, empty: bool = False) -> Image.Image:
        if self._background is None:
            self._background = self._draw_background()
        self._agg.restore_region(self._background)
        for artist in [] if empty else self._live:
            self.figure.draw_artist(artist)
        size = self._agg.get_width_height(physical=True)
        return Image.frombuffer("RGBX", size, self._agg.buffer_rgba(), "raw", "RGBX", 0, 1)

    def _draw_background(self) -> Any:
        if any(axes.get_legend() for axes in self.figure.axes):
            for axes in self.figure.axes:  # room for a legend, with all the titles in line
                axes.set_title(axes.get_title(), pad=22)
        # `animated` alone does not keep an image out of the background.
        shown = [artist for artist in self._live if artist.get_visible()]
        for artist in shown:
            artist.set_visible(False)
        self._agg.draw()
        for artist in shown:
            artist.set_visible(True)
        self.figure.set_layout_engine("none")
        return self._agg.copy_from_bbox(self.figure.bbox)

    def jpeg(self, empty: bool = False) -> bytes:
        """At this quality JPEG looks like PNG, and it is several times quicker to make."""
        content = BytesIO()
        self.render(empty).save(content, "jpeg", quality=94, subsampling=0)
        return content.getvalue()

    def png(self) -> bytes:
        content = BytesIO()
        self.render().convert("RGB").save(content, "png", compress_level=3)
        return content.getvalue()
