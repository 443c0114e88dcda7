"""HTML pages. Every value is escaped, and one on our base.html can load and run nothing."""

from functools import cache
from typing import Any

import jinja2


def render(template: str, package: str = "autograder.reporting", /, **values: Any) -> bytes:
    return _environment(package).get_template(template).render(values).encode(errors="replace")


@cache
def _environment(package: str) -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(package),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters["markdown"] = _markdown
    return environment


def _markdown(text: str) -> str:
    from .comments import rendered

    return rendered(text)
