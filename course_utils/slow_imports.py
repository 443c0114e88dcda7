"""Leaves out of this process what Jupyter would import and never use."""

import sys
from typing import Any


def skip_slow_imports() -> None:
    """jsonschema's optional check of web addresses compiles grammars for nearly two seconds."""
    modules: dict[str, Any] = sys.modules
    modules.setdefault("rfc3987_syntax", None)
