"""TeX between dollars in Markdown, as MathML, which needs no script to show it."""

from typing import Any

from latex2mathml.converter import convert
from markdown_it import MarkdownIt
from markupsafe import escape
from mdit_py_plugins.dollarmath import dollarmath_plugin

# What a cleaner has to let through.
MATH_TAGS = """
    math mrow mi mn mo mtext mspace mstyle mfrac msqrt mroot msub msup msubsup
    munder mover munderover mtable mtr mtd
"""
MATH_ATTRIBUTES = {"display", "displaystyle", "mathvariant", "stretchy", "accent", "width"}


def with_formulas(markdown: MarkdownIt) -> MarkdownIt:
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
