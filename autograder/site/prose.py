"""A notebook's Markdown and code as HTML, which runs nothing and loads nothing from elsewhere."""

import re
from base64 import b64decode
from dataclasses import dataclass
from functools import cache, partial
from html import unescape
from mimetypes import guess_extension, guess_type
from pathlib import Path
from urllib.parse import unquote

import nh3
from markdown_it import MarkdownIt
from markupsafe import Markup
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from course_utils.running.notebook_file import Cell

from ..basics.files import fingerprint
from ..reporting.formulas import MATH_ATTRIBUTES, MATH_TAGS, with_formulas

TAGS = nh3.ALLOWED_TAGS | {*MATH_TAGS.split()}
ATTRIBUTES = {
    "*": {"style", *MATH_ATTRIBUTES},
    "a": {"href"},
    "img": {"src", "alt"},
    "ol": {"start"},
    "span": {"class"},
    "details": {"open"},
    "td": {"colspan", "rowspan"},
    "th": {"colspan", "rowspan"},
}
HEADING = re.compile(r"<h([1-6])>(.*?)</h\1>", re.DOTALL)
WIDE = re.compile(r'<table>.*?</table>|<math display="block">.*?</math>', re.DOTALL)


@dataclass(frozen=True)
class Heading:
    level: int
    html: Markup
    id: str

    @property
    def text(self) -> str:
        return self.html.striptags()


class Prose:
    """Of one page. It gathers that page's headings, and the pictures that its text shows."""

    def __init__(self, beside: dict[Path, Path]) -> None:
        self.beside = beside
        self.headings: list[Heading] = []
        self.pictures: dict[str, bytes] = {}

    def html(self, cell: Cell) -> Markup:
        clean = nh3.clean(
            _markdown().render(cell.source),
            tags=TAGS,
            attributes=ATTRIBUTES,
            attribute_filter=partial(self._filter, cell),
            filter_style_properties={"text-align"},
            set_tag_attribute_values={"img": {"loading": "lazy"}},
            url_schemes={"http", "https", "mailto", "attachment", "data"},
        )
        clean = WIDE.sub(r'<span class="wide">\g<0></span>', clean)
        return Markup(HEADING.sub(self._heading, clean))

    def picture(self, content: bytes, suffix: str) -> str:
        """Its address."""
        address = f"pictures/{fingerprint(content)[:12]}{suffix}"
        self.pictures[address] = content
        return address

    def _filter(self, cell: Cell, tag: str, attribute: str, value: str) -> str | None:
        if attribute == "href" and value.lower().lstrip().startswith("data:"):
            return None
        if attribute != "src" or value.startswith("data:image/"):
            return value
        name = unquote(value)
        for kind, content in cell.attachments.get(name.removeprefix("attachment:"), {}).items():
            if kind.startswith("image/") and (suffix := guess_extension(kind)):
                return self.picture(b64decode("".join(content)), suffix)
        if (file := self.beside.get(Path(name))) and str(guess_type(file)[0]).startswith("image/"):
            return self.picture(file.read_bytes(), file.suffix)
        return None

    def _heading(self, match: re.Match[str]) -> str:
        name = first = "-".join(re.findall(r"\w+", unescape(nh3.clean(match[2], set())).lower()))
        taken = {each.id for each in self.headings}
        for number in range(2, len(taken) + 3):
            name = f"{first}-{number}" if name in taken else name
        self.headings.append(Heading(int(match[1]), Markup(match[2]), name))
        return f'<h{match[1]} id="{name}">{match[2]}</h{match[1]}>'


def highlighted(code: str) -> Markup:
    return Markup(highlight(code, PythonLexer(), HtmlFormatter(nowrap=True)).rstrip("\n"))


@cache
def _markdown() -> MarkdownIt:
    def in_colour(code: str, language: str, _: str) -> str:
        return str(highlighted(code)) if language == "python" else ""

    return with_formulas(MarkdownIt("js-default", {"html": True, "highlight": in_colour}))
