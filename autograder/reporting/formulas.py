"""TeX between dollars in Markdown, as MathML, which needs no script to show it."""

import re
from typing import Any

from latex2mathml.converter import convert
from markdown_it import MarkdownIt
from markupsafe import escape
from mdit_py_plugins.dollarmath import dollarmath_plugin

# What a cleaner has to let through.
MATH_TAGS = """
    math mrow mi mn mo mtext mspace mstyle mfrac msqrt mroot msub msup msubsup
    munder mover munderover mtable mtr mtd mpadded mphantom
"""
MATH_ATTRIBUTES = {
    *("display", "displaystyle", "scriptlevel", "mathvariant", "mathsize", "stretchy", "accent"),
    *("form", "linethickness", "width", "height", "depth", "voffset", "lspace", "rspace"),
}
# Where a browser's defaults are not TeX's: bars, brackets, slashes, labelled arrows, and tanh.
AS_IN_TEX = {
    r"<mo>(?=&#x0(2016|007C);)": '<mo stretchy="false" lspace="0" rspace="0">',
    r'<mo minsize=("[^"]+") maxsize=\1>': r'<mo stretchy="false" mathsize=\1>',
    r"<mo>(?=&#x0002F;)": '<mo lspace="0" rspace="0">',
    r'<mpadded width="\+[^>]*>': "<mpadded>",
    r'<mstyle scriptlevel="0"><mo>(&#x219[02];)</mo></mstyle>': r'<mo stretchy="true">\1</mo>',
    r"<m[io]>([a-z]{2,})</m[io]>": r'<mo lspace="0.12em" rspace="0.12em">\1</mo>',
}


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
        mathml = convert(tex, display="block" if options["display_mode"] else "inline")
    except Exception:  # it has a class for each way in which a formula can be unfinished
        return str(escape(f"${tex}$"))
    for pattern, replacement in AS_IN_TEX.items():
        mathml = re.sub(pattern, replacement, mathml)
    return mathml
