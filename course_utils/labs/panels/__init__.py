"""Panels that several labs share. Each lays itself out once, and `show` updates it."""

from .bars import Bars
from .boundary import Boundary
from .diagram import NetworkDiagram
from .error_curves import ErrorCurves
from .sheet import Sheet

__all__ = ["Bars", "Boundary", "ErrorCurves", "NetworkDiagram", "Sheet"]
