"""Live labs and figures.

frame/   what all of them share: controls, drawing, and keeping up with a slider
panels/  the panels that several of them draw
others   a folder per lesson and a file per lab, each with one subclass of Lab
"""

import inspect
from importlib import import_module
from typing import Any

from ..student_code import nbgrader_mode


def show(name: str, **start: Any) -> None:
    """Show a lab or a figure, such as "l2.strength". Keywords set where its controls start.

    It runs the functions that you have written in this notebook, and follows as you change them.
    """
    if nbgrader_mode():
        return
    from .frame.showing import display_lab

    caller: Any = inspect.currentframe()
    display_lab(lab_class(name), caller.f_back.f_globals, start)


def lab_class(name: str) -> Any:
    from .frame.lab import Lab

    try:
        module = import_module(f"{__name__}.{name}")
    except ModuleNotFoundError as error:
        if not (error.name or "").startswith(__name__):
            raise
        module = None
    for value in vars(module).values() if module else []:
        if inspect.isclass(value) and issubclass(value, Lab) and inspect.getmodule(value) is module:
            return value
    raise ValueError(f'There is no lab called {name!r}. Names look like "l2.strength".')
