"""The right marks for one assignment, worked out from the manual's rules with no store at all.

The assignment has a function with a test, and a write-up worth 4. Each sender has one id, and
perhaps a partner who shares their work and marks.
"""

from dataclasses import dataclass, field
from math import ceil
from typing import NamedTuple

TEST, WRITE_UP = "q1_test", "why"


class Tests(NamedTuple):
    is_strict: bool  # it has the hidden line that `only visible` fails
    points: int


@dataclass(frozen=True)
class Work:
    number: int  # no two files are alike
    code: str  # "right", "only visible", "wrong" or "pdf"
    text: str

    def basis(self, cell, tests):
        if self.code == "pdf":
            return self.number, cell == TEST and tests
        return (self.code, tests) if cell == TEST else self.text

    def automatic(self, cell, tests):
        if cell == WRITE_UP or self.code == "pdf":
            return None
        return tests.points * (
            self.code == "right" or (self.code == "only visible" and not tests.is_strict)
        )


@dataclass
class Upload:
    versions: list[Work]  # as it came, and then as it was edited in submitted/
    path: str
    download: int
    hours_late: float
    is_discarded: bool = False


class Given(NamedTuple):
    work: Work
    cell: str
    basis: object
    score: float | None
    number: int


@dataclass
class Sender:
    id: str
    uploads: list[Upload] = field(default_factory=list)
    given: list[Given] = field(default_factory=list)
    has_partner: bool = False
    is_excused: bool = False
    extension: int = 0


@dataclass
class Model:
    has_order: bool  # the platform says which upload is later
    has_times: bool
    source: Tests = field(default_factory=lambda: Tests(True, 2))
    released: Tests = field(default_factory=lambda: Tests(True, 2))
    downloads: list[int] = field(default_factory=list)  # those not taken back, as they came in
    graded: dict = field(default_factory=dict)  # work → the source and the release at the time
    is_void: bool = False
    penalty: int = 0
    entries: int = 0

    def counted(self, sender):
        uploads = [u for u in sender.uploads if u.download in self.downloads and not u.is_discarded]
        if not self.has_order:
            uploads.sort(key=lambda upload: self.downloads.index(upload.download))
        return uploads[-1] if uploads else None

    def work(self, sender):
        """What counts, if it has been graded by the tests as they stand."""
        work = (upload := self.counted(sender)) and upload.versions[-1]
        return work if self.graded.get(work) == (self.source, self.released) else None

    def grade(self, senders):
        for upload in filter(None, map(self.counted, senders)):
            self.released = self.source
            self.graded[upload.versions[-1]] = self.source, self.source

    def given(self, sender, cell):
        work = self.work(sender)
        basis, theirs = work.basis(cell, self.released), [g for g in sender.given if g.cell == cell]
        return max(theirs, key=lambda g: (g.basis == basis, g.work == work, g.number), default=None)

    def give(self, sender, cell, score):
        work, self.entries = self.work(sender), self.entries + 1
        sender.given = [each for each in sender.given if (each.work, each.cell) != (work, cell)]
        sender.given.append(Given(work, cell, work.basis(cell, self.released), score, self.entries))

    def score(self, sender, cell):
        work, given = self.work(sender), self.given(sender, cell)
        if not given or given.score is None:
            return work.automatic(cell, self.released)
        return given.score if given.basis == work.basis(cell, self.released) else None

    @property
    def out_of(self):
        return 4 + self.released.points * (not self.is_void)

    def mark(self, sender, is_partner=False):
        """A total, or else a status."""
        if sender.is_excused and not is_partner:
            return "excused"
        if not self.counted(sender):
            return "no hand-in"
        cells = [WRITE_UP] if self.is_void else [TEST, WRITE_UP]
        scores = [self.score(sender, cell) for cell in cells] if self.work(sender) else [None]
        if None in scores:
            return "pending"
        days = ceil(self.counted(sender).hours_late / 24) - (0 if is_partner else sender.extension)
        penalty = max(days, 0) * self.penalty / 100 * self.out_of * self.has_times
        return round(max(sum(scores) - penalty, 0), 2)
