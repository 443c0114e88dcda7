"""A marker's comment, as Formgrader invites it: Markdown with formulas. The result cannot act."""

from functools import cache

import nh3
from markdown_it import MarkdownIt
from markupsafe import Markup

from .formulas import MATH_ATTRIBUTES, MATH_TAGS, with_formulas

TAGS = f"p br em strong s code pre blockquote ul ol li table thead tbody tr th td {MATH_TAGS}"
ATTRIBUTES = {"*": {"start", *MATH_ATTRIBUTES}}


def rendered(comment: str) -> Markup:
    return Markup(
        nh3.clean(_markdown().render(comment), tags=set(TAGS.split()), attributes=ATTRIBUTES)
    )


@cache
def _markdown() -> MarkdownIt:
    """Links and tags stay as they were typed, so that no part of a comment is lost."""
    markdown = MarkdownIt("js-default", {"breaks": True})
    markdown.disable(["link", "image", "autolink", "reference", "heading", "lheading"])
    return with_formulas(markdown)
