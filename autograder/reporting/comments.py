"""A marker's comment, as Formgrader invites it: Markdown with formulas. The result cannot act."""

from functools import cache
from typing import Any

import nh3
from latex2mathml.converter import convert
from markdown_it import MarkdownIt
from markupsafe import Markup, escape
from mdit_py_plugins.dollarmath import dollarmath_plugin

TAGS = """
    p br em strong s code pre blockquote ul ol li table thead tbody tr th td
    math mrow mi mn mo mtext mspace mstyle mfrac msqrt mroot msub msup msubsup
    munder mover munderover mtable mtr mtd
"""
ATTRIBUTES = {
    "*": {"display", "displaystyle", "mathvariant", "stretchy", "accent", "width", "start"}
}


def rendered(comment: str) -> Markup:
    return Markup(
        nh3.clean(_markdown().render(comment), tags=set(TAGS.split()), attributes=ATTRIBUTES)
    )


@cache
def _markdown() -> MarkdownIt:
    """Links and tags stay as they were typed, so that no part of a comment is lost."""
    markdown = MarkdownIt("js-default", {"breaks": True})
    markdown.disable(["link", "image", "autolink", "reference", "heading", "lheading"])
    return markdown.use(
        dollarmath_plugin,
        renderer=_formula,
        allow_space=False,
        allow_digits=False,
        double_inline=True,
    )


def _formula(tex: str, options: dict[str, Any]) -> str:
    try:
        return convert(tex, display="block" if options["display_mode"] else "inline")
    except Exception:  # it has a class for each way in which a formula can be unfinished
        return str(escape(f"${tex}$"))
