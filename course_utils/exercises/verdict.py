"""The result of judging one exercise, and how it reads."""

import re
import textwrap
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from . import causes


@dataclass(frozen=True)
class Spot:
    """A line of the student's code, with a part of it marked."""

    function: str
    number: int
    before: str
    marked: str
    after: str

    @property
    def label(self) -> str:
        return f"in {self.function}, line {self.number}:"

    def __str__(self) -> str:
        pointer = " " * len(self.before) + "^" * len(self.marked)
        return f"{self.label}\n    {self.before}{self.marked}{self.after}\n    {pointer}"


@dataclass(frozen=True)
class Note:
    text: str
    spot: Spot | None = None
    details: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class Compared:
    """Two arrays that differ, and the text that says so in the evidence."""

    text: str
    name: str
    expected: Any
    got: Any
    agrees: Any  # entry by entry


@dataclass(frozen=True)
class Finding:
    cause: str  # our own fixed words, so that a class's findings can be counted
    evidence: str = ""  # from public cases only; may quote the student's code or results
    is_listed: bool = False  # the cause is the message of one of the exercise's own mistakes
    is_likely: bool = False  # but others would fail in the same way
    case: int | None = None  # the public one that is shown
    compared: Compared | None = field(default=None, compare=False)
    notes: tuple[Note, ...] = ()

    @property
    def said(self) -> str:
        """Without its opening, "the limit comes from the flattest direction" reads as a rule."""
        if self.is_likely:
            return f"a likely cause is that {self.cause}"
        is_plainly_theirs = not self.is_listed or re.match(r"(it|its|you|your)\b", self.cause)
        return self.cause if is_plainly_theirs else f"in your code, {self.cause}"


@dataclass(frozen=True)
class Verdict:
    exercise: str
    share: float  # of the marks, from 0 to 1
    findings: tuple[Finding, ...] = ()
    marks: str = ""  # how the share came about, where that is not plain
    student: str | None = None  # what it was drawn from, if it is not the same for everyone
    is_marked: bool = True  # False for a question whose key is not here

    @property
    def passed(self) -> bool:
        return not self.findings

    @property
    def attempted(self) -> bool:
        return self.passed or self.findings[0].cause != causes.NOT_ATTEMPTED

    @property
    def sign(self) -> str:
        if self.passed:
            return "✓" if self.is_marked else "●"
        return "✗" if self.attempted else "○"

    def __str__(self) -> str:
        opening = f"{self.sign} {self.exercise}:"
        if self.passed:
            lines = f"{opening} {self.marks or 'correct.'}".splitlines()
            return "\n".join(_filled(line, "") for line in lines)
        lines = []
        for finding in self.findings:
            lines.append(_filled(f"{'  Also,' if lines else opening} {finding.said}", ""))
            for note in finding.notes:
                shown = "\n".join([str(note.spot or ""), *note.details]).strip()
                lines += _filled(note.text, "  "), textwrap.indent(shown, "      ")
            lines.append(textwrap.indent(finding.evidence, "      "))
        return "\n".join(filter(None, [*lines, _filled(self.marks, "  ")]))


@lru_cache(maxsize=1024)  # most are fixed words
def _filled(text: str, indent: str) -> str:
    return textwrap.fill(text, 96, initial_indent=indent, subsequent_indent="  ")
