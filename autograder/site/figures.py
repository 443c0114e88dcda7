"""A lab as a page shows it: its controls, its captions, and its panels for a narrow screen."""

import inspect
from functools import cached_property
from io import BytesIO
from itertools import combinations, pairwise, product
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image, ImageOps

from course_utils.labs import StudentFunctions
from course_utils.labs.frame.canvas import SHARP
from course_utils.labs.frame.controls import value_text
from course_utils.labs.frame.functions import listed
from course_utils.labs.frame.style import WIDTH

from .drawing import as_webp, namespace_for, worked_for
from .labs import ShownLab, kind_of
from .sources import VISITOR
from .tasks import Task

# In pixels of an ordinary screen.
GUTTER = 10  # a white strip this wide parts two panels, and not two words
NARROWEST, WIDEST = 150, (540, 640)  # of a panel: at best, and failing that
THUMBNAIL = 560, 380


class Figure:
    def __init__(self, site: Path, lab: ShownLab, tasks: list[Task]) -> None:
        self.lab, self.source = lab, tasks[0].source
        self.kind = kind_of(self.source, lab.name)
        self.captions = [caption for task in tasks for caption in task.result(site)]
        self.first = int(np.ravel_multi_index(lab.start, lab.shape)) if lab.shape else 0
        self.picture = Image.open(BytesIO((site / lab.picture(self.first)).read_bytes()))
        self.width, self.height = WIDTH, self.kind.height
        self.about = " ".join((inspect.getdoc(self.kind) or "").split())

    @property
    def controls(self) -> list[dict[str, Any]]:
        return [
            {
                "kind": type(control).__name__.lower(),
                "label": control.label,
                "values": list(map(value_text, getattr(control, "values", range(1, size + 1)))),
                "start": start,
            }
            for control, size, start in zip(
                self.kind.controls, self.lab.shape, self.lab.start, strict=True
            )
        ]

    @property
    def note(self) -> str:
        """Whose code and whose numbers these are."""
        code = StudentFunctions(self.kind.uses, namespace_for(self.source, self.kind))
        worked = worked_for(self.source, self.kind)
        given = [name for name in code.written if name not in worked]
        parts = [f'for student = "{VISITOR}"'] * self.kind.is_personal
        parts += [f"with the worked answer{'s' * (len(worked) > 1)}"] * bool(worked)
        parts += [f"with {listed(given)} as given, before any change"] if given else []
        return f"Drawn {', and '.join(parts)}." if parts else ""

    @cached_property
    def panels(self) -> list[tuple[int, int]]:
        """The left and right of as few parts as a phone can show legibly, one below another."""
        is_white = np.asarray(self.picture.convert("L")).min(axis=0) > 235
        inked = np.flatnonzero(~is_white) // SHARP
        gaps = {int(a + b) // 2: b - a for a, b in pairwise(inked) if b - a >= GUTTER}
        for widest, count in product(WIDEST, (1, 2, 3)):
            clearest = sorted(
                combinations(gaps, count), key=lambda cuts: -sum(gaps[x] for x in cuts)
            )
            for parts in (list(pairwise([0, *cuts, WIDTH])) for cuts in clearest):
                if all(NARROWEST <= right - left <= widest for left, right in parts):
                    return parts
        return []

    def thumbnail(self) -> bytes:
        left, right = self.panels[0] if self.panels else (0, WIDTH)
        part = self.picture.crop((left * SHARP, 0, right * SHARP, self.picture.height))
        return as_webp(ImageOps.pad(part, THUMBNAIL, Image.Resampling.LANCZOS, "white"))
