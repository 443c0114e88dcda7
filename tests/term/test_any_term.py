"""Random terms, in which every output has to agree with the model after every step.

`python -m tests.term.faults` shows that this notices faults put in on purpose.
"""

import os
import random
import re
from contextlib import suppress
from datetime import datetime, timedelta
from itertools import count

import pytest
from nbformat.v4 import new_markdown_cell

from ..helpers import as_bytes, autograder, gradebook, read_csv
from ..own_assignments import (
    NO_FACTOR,
    ONLY_VISIBLE,
    RIGHT,
    answered,
    checked,
    doubling,
    set_assignment,
    write_source,
    write_up,
)
from .downloads import zipped
from .kills import Killed, killed_at
from .model import TEST, WRITE_UP, Model, Sender, Upload, Work
from .steps import filled_in, mark_by_hand, text_of

STEPS, DUE, NAMES = 60, datetime(2027, 3, 2, 17), ("Ann", "Bo", "Cy")
CODE = {"right": RIGHT, "only visible": ONLY_VISIBLE, "wrong": NO_FACTOR}
# For each platform: a file's path in a download, and the id that its sender gets.
LAYOUTS = {
    "canvas": ("{name}_{n}_{serial}_hw.ipynb", "canvas-{n}"),
    "moodle": ("{name} Roe_{n}_assignsubmission_file/hw.ipynb", "{name}-Roe-{n}"),
    "blackboard": ("Lab_{name}_attempt_{time:%Y-%m-%d-%H-%M-%S}_hw.ipynb", "{name}"),
    "brightspace": ("{n}-7 - {name} Roe - {time:%b %d, %Y %I%M %p}/hw.ipynb", "{name}-Roe-{n}-7"),
    "gradescope": ("submission_{serial}/hw.ipynb", "{name}"),
    "folder": ("{name}/hw.ipynb", "{name}"),
}
SUBMISSION = (
    "submission_{serial}:\n  :submitters:\n  - :sid: {name}\n  :created_at: {time} +00:00\n"
)
WORKSHEETS = {
    "canvas": ("Student,ID,Section,Username,hw (1)\nPoints Possible,,,,100", "{name},{n},A,{id},"),
    "moodle": (
        "Identifier,Full name,Username,Maximum Grade,Last modified (submission),Grade",
        "Participant {n},{name} Roe,{id},100,{time},",
    ),
    "brightspace": (
        "Username,First Name,Last Name,End-of-Line Indicator,hw Points Grade <MaxPoints:100>",
        "#{id},{name},Roe,#,",
    ),
    "blackboard": ("Username,hw [Total Pts: 100 Score] |1", "{id},"),
}


def cells(tests):
    test = checked(
        TEST, "assert double(1) == 2", "assert double(-1) == -2" * tests.is_strict, tests.points
    )
    return [*doubling()[:2], test, write_up(WRITE_UP, "A model answer.")]


class Term:
    """Each step does one thing to the course, and the same to the model."""

    def __init__(self, course, platform, rng):
        self.course, self.platform, self.rng, self.numbers = course, platform, rng, count(1)
        self.model = Model(
            platform not in ("moodle", "folder"), platform not in ("canvas", "folder")
        )
        self.first_ids = [
            LAYOUTS[platform][1].format(name=name, n=n) for n, name in enumerate(NAMES, 1)
        ]
        self.senders = [Sender(id) for id in self.first_ids]
        self.zips, self.sheets, self.said, self.last_totals = {}, [], "", {}
        set_assignment(course, "hw", cells(self.model.source))
        set_assignment(course, "other", doubling(title="# Another week, with the same cell ids"))
        self.run("adjust", "hw", "--due", DUE, "--timezone", "UTC")

    def run(self, command, *args, may_be_killed=False):
        """Some commands are killed part of the way through, and given again."""
        if may_be_killed and self.rng.random() < 0.3:
            self.kill(command, *args, within=self.rng.choice([15, 60]))
        self.said += autograder(command, self.course, *args)

    def kill(self, command, *args, within):
        with suppress(Killed), killed_at(self.rng.randint(1, within)):
            autograder(command, self.course, *args)
        self.last_totals = {}  # what it said went with it

    def ids(self, sender):
        return [sender.id, *[f"partner-{self.senders.index(sender)}"] * sender.has_partner]

    def some(self, condition):
        return self.rng.choice([each for each in self.senders if condition(each)] or [None])

    def new_work(self):
        code = self.rng.choice([*CODE, *CODE, "pdf"])
        return Work(
            next(self.numbers), code, self.rng.choice(["Because.", "Because.", "It is so."])
        )

    def file_of(self, work, assignment="hw"):
        if work.code == "pdf":
            return b"%%PDF %d" % work.number
        notebook = answered(self.course, assignment, q1=CODE[work.code], why=work.text)
        notebook["cells"].insert(0, new_markdown_cell(f"Version {work.number}"))
        return as_bytes(notebook)

    def download(self, assignment="hw"):
        number, files, index = next(self.numbers), {}, ""
        for sender in self.rng.sample(self.senders, self.rng.randint(1, 3)):
            work, n = self.new_work(), self.senders.index(sender) + 1
            hours = 3 * work.number - 40.5
            facts = {
                "name": NAMES[n - 1],
                "n": n,
                "serial": work.number,
                "time": DUE + timedelta(hours=hours),
            }
            path = LAYOUTS[self.platform][0].format(**facts)
            files[path] = self.file_of(work, assignment)
            index += SUBMISSION.format(**facts)
            sender.uploads += [Upload([work], path, number, hours)] * (assignment == "hw")
        files |= {"submission_metadata.yml": index} if self.platform == "gradescope" else {}
        options = ["--assignment", assignment] * any(each[:4] == b"%PDF" for each in files.values())
        self.zips[number] = zipped(self.course.parent / f"{number}.zip", files), *options
        self.take_in(number)

    def download_of_another_week(self):
        self.download("other")

    def old_download(self):
        self.take_in(self.rng.choice(list(self.zips)))

    def take_in(self, number):
        self.run("grade", *self.zips[number], "--timezone", "UTC", may_be_killed=True)
        if self.platform == "moodle" and number not in self.model.downloads:
            for upload in (u for s in self.senders for u in s.uploads if u.download == number):
                upload.hours_late = 3 * next(self.numbers) - 40.5  # its worksheet never goes back
        self.model.downloads += [number] * (number not in self.model.downloads)
        if "other" not in self.zips[number]:
            self.model.grade(self.senders)

    def take_back(self):
        if self.model.downloads:
            self.run("discard", "--last-download")
            self.model.downloads.pop()

    def grade(self):
        self.run("grade", *["--force"] * self.rng.randint(0, 1), may_be_killed=True)
        self.model.grade(self.senders)

    def edit_a_hand_in(self):
        if sender := self.some(self.model.counted):
            work = self.new_work()
            (self.course / "submitted" / sender.id / "hw/hw.ipynb").write_bytes(self.file_of(work))
            self.model.counted(sender).versions.append(work)

    def edit_the_tests(self):
        tests = self.model.source
        change = self.rng.choice([{"is_strict": not tests.is_strict}, {"points": 5 - tests.points}])
        self.model.source = tests._replace(**change)
        write_source(self.course, "hw", cells(self.model.source))
        if self.rng.random() < 0.5:
            self.run("release")
            self.model.released = self.model.source

    def discard(self):
        if sender := self.some(self.model.counted):
            self.run("discard", sender.id, "--assignment", "hw")
            upload = self.model.counted(sender)
            if upload.versions[1:]:
                upload.versions.pop()
            else:
                upload.is_discarded = True

    def assign(self):
        if sender := self.some(self.model.counted):
            n, old = self.senders.index(sender), sender.id
            sender.has_partner = self.rng.random() < 0.3
            sender.id = (
                old if sender.has_partner else self.rng.choice([self.first_ids[n], f"alias-{n}"])
            )
            words = self.model.counted(sender).path, *self.ids(sender), "--assignment", "hw"
            self.kill("assign", *words, within=12)
            self.run("assign", *words)

    def adjust(self):
        model, sender = self.model, self.some(self.model.counted)
        kind = self.rng.choice(["void", "penalty", "penalty", *["excuse", "extend"] * bool(sender)])
        if kind == "void":
            model.is_void = not model.is_void
            options = "--void" if model.is_void else "--unvoid", TEST
        elif kind == "penalty":
            model.penalty = self.rng.choice([0, 5, 10])
            options = "--late-penalty", model.penalty
        elif kind == "excuse":
            sender.is_excused = not sender.is_excused
            options = "--excuse" if sender.is_excused else "--unexcuse", sender.id
        else:
            sender.extension = self.rng.randint(1, 3)
            options = "--extend", sender.id, sender.extension
        self.run("adjust", "hw", *options, may_be_killed=True)

    def mark(self):
        if sender := self.some(self.model.work):
            cell = self.rng.choice([WRITE_UP, *[TEST] * (not self.model.is_void)])
            score = self.rng.choice([0.5, 1, 1.5, None])
            for id in self.ids(sender):
                text = "auto" if score is None else score
                self.run("mark", "hw", id, cell, text, "--reason", "Asked.", may_be_killed=True)
            self.model.give(sender, cell, score)

    def mark_in_formgrader(self):
        self.grade()
        for sender in filter(self.model.work, self.senders):
            if self.model.score(sender, WRITE_UP) is None:
                score = self.rng.choice([2, 3, 4])
                for id in self.ids(sender):
                    mark_by_hand(self.course, id, score, WRITE_UP, "hw")
                self.model.give(sender, WRITE_UP, score)

    def accept(self):
        if sender := self.some(self.model.work):
            self.run("accept", "hw", *self.ids(sender), may_be_killed=True)
            for cell in [WRITE_UP, *[TEST] * (not self.model.is_void)]:
                given, work = self.model.given(sender, cell), self.model.work(sender)
                if given and given.score is not None and self.model.score(sender, cell) is None:
                    is_automatic = work.automatic(cell, self.model.released) is not None
                    self.model.give(sender, cell, None if is_automatic else given.score)

    def on_a_sheet(self, sender):
        work = self.model.work(sender)
        return work and (
            work.basis(WRITE_UP, self.model.released),
            sender.has_partner and sender.id,
        )

    def write_a_sheet(self):
        if any(map(self.model.work, self.senders)) and not any(s.is_excused for s in self.senders):
            path = self.course.parent / f"{next(self.numbers)}.csv"
            self.run("sheet", "-o", path, "--assignment", "hw")
            self.sheets.append((path, self.model.entries, list(map(self.on_a_sheet, self.senders))))

    def read_a_sheet(self):
        if self.sheets and any(map(self.model.counted, self.senders)):
            (path, seen, rows), score = self.rng.choice(self.sheets), self.rng.choice([2.5, 3.5])
            self.run(
                "sheet", "--read", filled_in(path, only=WRITE_UP, mark=score), may_be_killed=True
            )
            for sender, row in zip(self.senders, rows, strict=True):
                if (
                    row
                    and row == self.on_a_sheet(sender)
                    and self.model.score(sender, WRITE_UP) != score
                ):
                    given = self.model.given(sender, WRITE_UP)
                    if not given or given.number <= seen:
                        self.model.give(sender, WRITE_UP, score)

    def compare(self):
        model = self.model
        wanted = {
            id: model.mark(sender, is_partner=id != sender.id)
            for sender in filter(model.counted, self.senders)
            for id in self.ids(sender)
        }
        if not wanted:
            return self.run("adjust", "hw")
        shares = {
            id: round(100 * m / model.out_of) for id, m in wanted.items() if not isinstance(m, str)
        }
        assert self.worksheet() == pytest.approx(shares, abs=0.7)

        self.run("export", "--assignment", "hw", "-o", self.course / "marks.csv")
        rows = read_csv(self.course / "marks.csv")
        found = {
            row["student"]: float(row["total"]) if row["total"] else row["status"] for row in rows
        }
        assert {id: found.pop(id) for id in wanted} == pytest.approx(wanted, abs=0.011)
        assert set(found.values()) <= {"no hand-in", "excused"}
        assert {path.parent.name for path in self.course.glob("submitted/*/hw")} == set(wanted)

        self.run("feedback", "--assignment", "hw")
        assert {path.parent.name for path in self.course.glob("feedback/*/hw")} == set(wanted)
        for id, mark in wanted.items():
            told = re.search(
                r": (Excused|Your mark is pending|[\d.]+(?= of))",
                text_of(self.course / f"feedback/{id}/hw/hw.html"),
            )[1]
            assert (
                mark in told.lower() if isinstance(mark, str) else abs(float(told) - mark) < 0.011
            )

        self.run("report", "--assignment", "hw")
        pending = re.search(r"and (\d+) of their marks", text_of(self.course / "report.html"))
        assert int(pending[1] if pending else 0) == list(wanted.values()).count("pending")
        self.compare_with_formgrader()
        self.require_changes_to_have_been_told(rows)

    def worksheet(self):
        header, line = WORKSHEETS.get(self.platform, WORKSHEETS["blackboard"])
        ids, lines = [], [header]
        for n, sender in enumerate(self.senders, 1):
            upload = self.model.counted(sender)
            time = DUE + timedelta(hours=upload.hours_late) if upload else "-"
            for more, id in enumerate(self.ids(sender)):
                lines.append(
                    line.format(name=NAMES[n - 1] + "x" * more, n=n + 90 * more, id=id, time=time)
                )
                ids.append(id)
        blank, filled = self.course / "blank.csv", self.course / "filled.csv"
        blank.write_text("\n".join(lines), encoding="utf-8")
        self.run("export", "--assignment", "hw", "--into", blank, "-o", filled)
        marks = [row.rpartition(",")[2] for row in filled.read_text(encoding="utf-8").splitlines()]
        return {id: float(mark) for id, mark in zip(ids, marks[-len(ids) :], strict=True) if mark}

    def compare_with_formgrader(self):
        """Whatever it shows without a flag is right."""
        senders = {id: sender for sender in self.senders for id in self.ids(sender)}
        with gradebook(self.course) as book:
            for submission in book.assignment_submissions("hw"):
                sender = senders[submission.student_id]
                for grade in submission.notebooks[0].grades:
                    if not grade.needs_manual_grade:
                        assert self.model.work(sender) and grade.score == self.model.score(
                            sender, grade.name
                        )

    def require_changes_to_have_been_told(self, rows):
        totals = {row["student"]: row["total"] for row in rows if row["total"]}
        for id in totals.keys() & self.last_totals.keys():
            if totals[id] != self.last_totals[id]:
                assert re.search(rf"{id}\)?, hw: was [\d.]+, now {totals[id]}\n", self.said)
        self.said, self.last_totals = "", totals


WEIGHTS = {
    Term.download: 5,
    Term.download_of_another_week: 1,
    Term.old_download: 2,
    Term.take_back: 1,
    Term.grade: 4,
    Term.edit_a_hand_in: 2,
    Term.edit_the_tests: 2,
    Term.discard: 2,
    Term.assign: 3,
    Term.adjust: 4,
    Term.mark: 4,
    Term.mark_in_formgrader: 5,
    Term.accept: 2,
    Term.write_a_sheet: 2,
    Term.read_a_sheet: 3,
}


def play(course, platform, seed):
    term = Term(course, platform, rng := random.Random(f"{platform} {seed}"))
    for step in [Term.download, *rng.choices(list(WEIGHTS), list(WEIGHTS.values()), k=STEPS)]:
        print(step.__name__)
        step(term)
        term.compare()


@pytest.mark.parametrize("seed", range(int(os.environ.get("HOLDOUT_TERMS", 1))))
@pytest.mark.parametrize("platform", LAYOUTS)
def test_every_output_agrees_with_the_model(plain, platform, seed):
    play(plain, platform, seed)
