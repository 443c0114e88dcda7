"""The pages, and the small files that go with them."""

import re
from base64 import b64decode
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from markupsafe import Markup

from course_utils.exercises.personal import STUDENT
from course_utils.running.built_cells import is_a_value
from course_utils.running.notebook_file import Cell
from course_utils.running.replies import Outputs, text_of

from ..basics.files import fingerprint
from ..reporting.pages import render
from .cells import code_to_run
from .figures import Figure
from .prose import Prose, highlighted
from .sources import VISITOR, Source

STATIC = Path(__file__).parent / "static"
MARKS_LINE = re.compile(r"\*\*`\w+`: [\d.]+ marks?\*\*.*")
ONLY_A_CALL = re.compile(r"(show|ask)\([^()\n]*\)")
Block = tuple[str, Any]  # the name of a macro in blocks.html, and what it is given


class Page:
    def __init__(self, source: Source, outputs: list[Outputs], figures: list[Figure]) -> None:
        self.source, self.figures, self.prose = source, figures, Prose(source.files)
        self.address, self.notebook = f"{source.name}.html", f"notebooks/{source.name}.ipynb"
        by_place = dict(zip(code_to_run(source), outputs, strict=False))
        self.blocks = [
            block
            for place, cell in enumerate(source.cells)
            for block in self._blocks(cell, place, by_place.get(place, []))
        ]
        self.title = next((h.text for h in self.prose.headings if h.level == 1), source.name)
        self.number, _, self.topic = self.title.rpartition(" · ")
        face = min(figures, key=lambda each: not (each.controls and each.panels), default=None)
        self.thumbnail = face and self.prose.picture(face.thumbnail(), ".webp")

    @property
    def summary(self) -> str:
        """The first paragraph, without a last sentence that leads into a list."""
        text = "".join(html for kind, html in self.blocks if kind == "prose")
        first = re.search(r"<p>(.*?)</p>", text, re.DOTALL)
        sentences = re.split(r"(?<=[.?!]) ", Markup(first[1] if first else "").striptags())
        return " ".join([each for each in sentences if not each.endswith(":")][:2])

    def _blocks(self, cell: Cell, place: int, outputs: Outputs) -> Iterator[Block]:
        call = ONLY_A_CALL.fullmatch(cell.source.strip())
        figures = [each for each in self.figures if each.lab.place == place]
        if cell.kind == "markdown" and cell.is_answer:
            yield "write_up", None
        elif cell.kind == "markdown":
            yield "marks" if MARKS_LINE.fullmatch(cell.source) else "prose", self.prose.html(cell)
        elif cell.grade_id == STUDENT and is_a_value(cell):
            yield "student", highlighted(f'{STUDENT} = "{VISITOR}"')
        elif cell.is_test or is_a_value(cell) or not cell.source.strip():
            pass  # there is nothing in these to read
        elif cell.is_answer:
            yield "exercise", highlighted(cell.source)
        elif call and call[1] == "ask":
            yield "question", self.prose.html(Cell("markdown", text_of(outputs, "display")))
        elif not (call and figures):
            yield "code", highlighted(cell.source)
            for kind, text in outputs:
                if kind == "png":
                    yield "plot", self.prose.picture(b64decode(text), ".png")
                else:
                    yield "output", text.strip("\n")
        for figure in figures:
            yield "lab", (figure, self.prose.headings[-1].text if self.prose.headings else "")


def files_of_site(pages: list[Page], is_for_a_class: bool) -> dict[str, bytes]:
    """Each comes before any that leads to it."""
    files = {f"static/{path.name}": path.read_bytes() for path in sorted(STATIC.glob("*.*"))}
    shared: dict[str, Any] = {"edition": fingerprint(list(files.values()))[:8], "pages": pages}
    for page in pages:
        files |= page.prose.pictures | {page.notebook: page.source.path.read_bytes()}
        files[page.address] = render("lesson.html", "autograder.site", page=page, **shared)
    figures = (figure for page in pages for figure in page.figures)
    opening = next((f for f in figures if f.controls and not f.kind.is_personal), None)
    shared |= {"opening": opening, "is_for_a_class": is_for_a_class}
    return files | {"index.html": render("index.html", "autograder.site", **shared)}
