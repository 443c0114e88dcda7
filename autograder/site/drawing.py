"""Draws a lab's finished pictures, as the notebook would show them."""

from contextlib import chdir, redirect_stdout
from io import BytesIO, StringIO
from typing import Any

import numpy as np
from PIL import Image

from course_utils.engine import DivergedError
from course_utils.exercises.personal import STUDENT
from course_utils.labs import Canvas, Lab, StudentFunctions
from course_utils.labs.frame.canvas import SHARP
from course_utils.labs.frame.controls import setting_text, values_at
from course_utils.labs.frame.showing import is_still, still_figure, with_variables
from course_utils.labs.frame.view import laid_out
from course_utils.loader.finding import VARIABLE

from ..basics.problems import Problem
from ..building.authors import running
from .cells import variables_at, work_folder
from .labs import ShownLab, kind_of
from .sources import VISITOR, Source

Drawn = tuple[bytes, str]  # a picture and its caption
_open: dict[str, tuple[Lab, Canvas]] = {}  # the lab that this process drew last, by its folder


def draw(source: Source, shown: ShownLab, numbers: range) -> list[Drawn]:
    kind, pictures, setting = kind_of(source, shown.name), [], ""
    try:
        with (
            work_folder(source) as work,
            chdir(work),
            redirect_stdout(StringIO()),
            np.errstate(all="ignore"),
            running(source.lesson, (source.path, 1)),
        ):
            if is_still(kind):
                png, caption = still_figure(kind)
                return [(as_webp(Image.open(BytesIO(png))), caption)]
            lab, canvas = _laid_out(source, shown, kind)
            code = StudentFunctions(kind.uses, namespace_for(source, kind))
            for number in numbers:
                places = list(map(int, np.unravel_index(number, shown.shape)))
                setting = setting_text(kind.controls, places)
                pictures.append(_finished(lab, canvas, code, values_at(kind.controls, places)))
    except Problem as problem:
        at = f", at {setting}" if setting else ""
        raise Problem(f"{source.name}, lab {shown.name}{at}: {problem.message}") from problem
    return pictures


def worked_for(source: Source, kind: type[Lab]) -> dict[str, Any]:
    """None for a personal lab, since a question may ask what it shows."""
    worked = {} if kind.is_personal else source.worked()
    return {name: each.function for name, each in worked.items() if name in kind.uses}


def namespace_for(source: Source, kind: type[Lab]) -> dict[str, Any]:
    given = {
        name: each.compile(each.starter) for name, each in source.answers().items() if each.starter
    }
    return given | worked_for(source, kind) | {VARIABLE: source.name, STUDENT: VISITOR}


def _laid_out(source: Source, shown: ShownLab, kind: type[Lab]) -> tuple[Lab, Canvas]:
    if shown.folder not in _open:
        variables = variables_at(source, shown.place, kind.reads) if kind.reads else {}
        _open.clear()
        _open[shown.folder] = laid_out(with_variables(kind, variables))
    return _open[shown.folder]


def _finished(lab: Lab, canvas: Canvas, code: StudentFunctions, values: dict[str, Any]) -> Drawn:
    try:
        *_, caption = lab.frames(code, **values)
    except DivergedError as error:
        return as_webp(canvas.render(SHARP, empty=True)), str(error)
    return as_webp(canvas.render(SHARP)), str(caption)


def as_webp(picture: Image.Image) -> bytes:
    content = BytesIO()
    picture.convert("RGB").save(content, "webp", quality=70, method=2)
    return content.getvalue()
