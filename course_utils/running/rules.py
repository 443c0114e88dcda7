"""What a course or a host can change about how notebooks are run and scored."""

from dataclasses import dataclass

MEMORY_LIMIT = 2**30  # bytes


@dataclass(frozen=True)
class Rules:
    seconds: float | None = None  # for every cell, in place of our own limits
    ignored_stderr: str = ""  # a pattern; what matches it fails no test
    heard_lines: int = 1000  # nbgrader drops what a cell prints after these, stderr included
    memory: int = MEMORY_LIMIT
