"""Puts a lab or a still figure into a cell's output."""

import gc
import html
import inspect
from collections.abc import Mapping
from functools import cache, partial
from typing import Any

import matplotlib
from IPython.core.getipython import get_ipython
from IPython.display import display

from .canvas import Canvas
from .functions import StudentFunctions
from .lab import Lab
from .screen import HIDE_THE_ERROR, picture_html
from .style import RC
from .view import DRAWING, LabView
from .worker import WORKER

TWINS = 3  # the copies of one lab that stay open, where the front end does not name its cells
OPEN: list[tuple[str, LabView]] = []


def starting_values(kind: type[Lab], start: dict[str, Any]) -> dict[str, Any]:
    if unknown := set(start) - {control.name for control in kind.controls}:
        names = [control.name for control in kind.controls]
        raise ValueError(f"This lab has no control called {unknown.pop()!r}. It has {names}.")
    values = {control.name: start.get(control.name, control.start) for control in kind.controls}
    for control in kind.controls:
        if values[control.name] not in (allowed := getattr(control, "values", values.values())):
            given = values[control.name]
            raise ValueError(f"{control.name} must be one of {list(allowed)}, not {given!r}.")
    return values


def is_still(kind: type[Lab]) -> bool:
    return not (kind.controls or kind.uses or kind.is_personal)


def display_lab(kind: type[Lab], namespace: Mapping[str, Any], start: dict[str, Any]) -> None:
    values = starting_values(kind, start)
    if is_still(kind):
        _display_figure(kind)
        return
    shell: Any = get_ipython()
    about = (getattr(shell, "parent_header", None) or {}).get("metadata", {})
    cell = about.get("cellId") or about.get("colab", {}).get("cell_id")
    name = f"{cell} {kind} {start}"
    for pair in [pair for pair in OPEN if pair[0] == name][: None if cell else 1 - TWINS]:
        OPEN.remove(pair)
        pair[1].close()
        del pair
        gc.collect()  # a figure is full of cycles, and old ones would pile up for a long time
    if shell:
        _follow_cells(shell)
    view = LabView(with_variables(kind, namespace), namespace, values)
    OPEN.append((name, view))
    widget = {"version_major": 2, "version_minor": 0, "model_id": view.box.model_id}
    display({"application/vnd.jupyter.widget-view+json": widget, "text/plain": ""}, raw=True)
    if handle := display(view.start(), raw=True, display_id=True):
        view.save = partial(handle.update, raw=True)


def with_variables(kind: type[Lab], namespace: Mapping[str, Any]) -> type[Lab]:
    """The notebook's variables that a lab `reads` replace its attributes of the same names."""
    given = {name: namespace[name] for name in kind.reads if name in namespace}
    return type(kind.__name__, (kind,), given | {"__doc__": kind.__doc__}) if given else kind


def _close_outdated() -> None:
    """A lab's axes are drawn once, so it cannot follow a change in a variable that it `reads`."""
    for pair in list(OPEN):
        view = pair[1]
        for name in view.kind.reads:
            if view.namespace.get(name, read := getattr(view.kind, name)) is not read:
                save, view.save = view.save, lambda output: None
                OPEN.remove(pair)
                view.close()
                save(_outdated(name))
                break


def _outdated(name: str) -> dict[str, str]:
    text = f"{name} has changed. Run this cell again to start the lab on it."
    page = f'<div class="holdout-saved">{text}{HIDE_THE_ERROR}</div>'
    return {"text/html": page, "text/plain": text}


@cache
def _follow_cells(shell: Any) -> None:
    def after_cell(_: object) -> None:
        try:
            _close_outdated()
            for _, view in OPEN:
                view.follow_code()
        finally:
            WORKER.pause(False)

    shell.events.register("pre_run_cell", lambda _: WORKER.pause(True))
    shell.events.register("post_run_cell", after_cell)


def still_figure(kind: type[Lab]) -> tuple[bytes, str]:
    """As a PNG, and its caption."""
    with DRAWING, matplotlib.rc_context(RC):
        canvas = Canvas(kind.height)
        *_, caption = kind(canvas).frames(StudentFunctions({}, {}))
        return canvas.png(), caption


def _display_figure(kind: type[Lab]) -> None:
    """An ordinary output, which is saved with the notebook."""
    png, caption = still_figure(kind)
    picture = picture_html(png, "png", inspect.getdoc(kind) or "")
    text = f"{picture}<p>{html.escape(caption)}</p>"
    display({"text/html": text, "text/plain": caption}, raw=True)
