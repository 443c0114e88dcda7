"""A lab on the screen: its widgets, and the loop that keeps the picture up with the controls."""

import asyncio
import html
import inspect
import threading
from collections.abc import Iterator, Mapping
from typing import Any

import ipywidgets as widgets
import matplotlib
import numpy as np
from IPython.core.getipython import get_ipython

from ...engine import DivergedError
from .canvas import Canvas
from .functions import StudentFunctions
from .lab import Lab
from .style import RC, WIDTH

PAUSE = 0.001  # seconds, in which the kernel sends a frame and takes in the next move

# A control's callback can run on another thread while a cell runs, and matplotlib is not
# safe on two threads at once.
DRAWING = threading.RLock()


class LabView:
    def __init__(self, kind: type[Lab], namespace: Mapping[str, Any], start: dict[str, Any]):
        self.namespace = namespace
        self.controls = {c.name: c.widget(start.get(c.name, c.start)) for c in kind.controls}
        with DRAWING, matplotlib.rc_context(RC):
            self.canvas = Canvas(kind.height)
            self.lab = kind(self.canvas)
            empty = self.canvas.jpeg(empty=True)
        self.code = StudentFunctions(kind.uses, namespace)
        self.frames: Iterator[str] | None = None
        self.runs, self.said, self.alt = 0, "", html.escape(inspect.getdoc(kind) or "")

        layout = {"width": f"{WIDTH}px", "max_width": "100%", "margin": "4px 0"}
        self.image = widgets.Image(value=empty, format="jpeg", layout=layout)
        self.caption = widgets.HTML(layout=layout | {"min_height": "42px"})
        row = widgets.HBox(list(self.controls.values()), layout=layout | {"flex_flow": "row wrap"})
        self.box = widgets.VBox([row, self.image, self.caption]).add_class("holdout-lab")

        for control in self.controls.values():
            control.observe(self._changed, "value")
        if shell := get_ipython():
            shell.events.register("post_run_cell", self._after_cell)

    def restart(self) -> Iterator[str]:
        """Drop the run under way, and begin one for the controls as they now stand."""
        with DRAWING:
            self.code = StudentFunctions(self.lab.uses, self.namespace)
            values = {name: control.value for name, control in self.controls.items()}
            self.frames = self.lab.frames(self.code, **values)
            self.runs += 1
            return self.frames

    def finish(self, frames: Iterator[str]) -> None:
        while self._show_next(frames):
            pass

    def close(self) -> None:
        self.frames = None
        if shell := get_ipython():
            shell.events.unregister("post_run_cell", self._after_cell)
        for widget in [*self.controls.values(), *self.box.children, self.box]:
            for part in (widget.layout, getattr(widget, "style", None), widget):
                if part is not None:
                    part.close()

    def _after_cell(self, _: object) -> None:
        if StudentFunctions(self.lab.uses, self.namespace).written != self.code.written:
            self._changed(None)

    def _changed(self, _: object) -> None:
        frames = self.restart()
        try:
            loop = asyncio.get_running_loop()
        except RuntimeError:  # a script, where nothing else is waiting for a turn
            self.finish(frames)
            return

        def one_frame() -> None:
            if self._show_next(frames):
                loop.call_later(PAUSE, one_frame)

        # Not inside this callback: the browser holds the next move back until that has returned.
        loop.call_later(PAUSE, one_frame)

    def _show_next(self, frames: Iterator[str]) -> bool:
        """Show one more frame, unless this run is over or a newer one has replaced it."""
        with DRAWING:
            if frames is not self.frames:
                return False
            try:
                with np.errstate(all="ignore"):
                    caption = next(frames)
                    self.image.value = self.canvas.jpeg()
            except StopIteration:
                self.frames = None
            except DivergedError as error:
                self._fail(str(error), "holdout-diverged")
            except Exception as error:
                self._fail(self.code.explain(error), "holdout-error")
            else:
                self.said = html.escape(caption)
            busy = self.frames is not None
            self.caption.value = (
                f'<div style="line-height: 1.5" aria-live="polite" aria-busy="{str(busy).lower()}" '
                f'role="figure" aria-label="{self.alt}" data-run="{self.runs}">{self.said}<br>'
                f'<span style="opacity: 0.75">{self.code.whose()}</span></div>'
            )
            return busy

    def _fail(self, message: str, kind: str) -> None:
        self.frames = None
        self.image.value = self.canvas.jpeg(empty=True)
        look = "white-space: pre-wrap; color: var(--jp-error-color0)"
        self.said = f'<span class="{kind}" style="{look}">{html.escape(message)}</span>'
