"""Takes a download into the ledger."""

import hashlib
import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import tzinfo
from pathlib import Path, PurePosixPath

from ..files import fingerprint
from ..problems import Problem
from ..receipts import TIMESTAMP_FILE, work_in
from ..store.records import Attempt, Person
from ..term.term import Term
from ..times import to_utc
from .download import open_download
from .layouts.detection import recognise
from .sorting import Portion, Sorter


@dataclass(frozen=True)
class Intake:
    platform: str
    assignments: list[str]
    people: list[Person]
    attempts: list[Attempt]  # with their files kept, and not yet in the ledger


def read_download(term: Term, download: Path, chosen: Sequence[str], zone: tzinfo | None) -> Intake:
    assignments = [term.assignment(name) for name in term.gradebook.assignments()]
    released = {(a.name, name): a.released[name] for a in assignments for name in a.released}
    history, known = dict[tuple[str, str], int](), defaultdict(list)
    for attempt in sorted(term.attempts, key=lambda each: each.arrivals, reverse=True):
        known[attempt.sender if attempt.people else "", attempt.origin, attempt.work].append(
            attempt
        )
        ids = [*attempt.people, *term.students(attempt)] if attempt.is_in_play else []
        history |= {(attempt.assignment, id): attempt.arrivals[0] for id in ids}

    with open_download(download) as files:
        students = {*term.gradebook.students(), *(person.key for person in term.people)}
        platform, uploads = recognise(files, [name for key in released for name in key], students)
        sorter = Sorter(uploads, released, chosen)
        if not (expected := sorter.expected(history)):
            tied = " or ".join(
                sorted({name for names in sorter.could_be.values() for name in names})
            )
            fault = (
                f"could be {tied}: give --assignment"
                if tied
                else "holds no notebook of this course"
            )
            raise Problem(f"{download} {fault}. Nothing was taken in.")
        if platform == "folder" and not sorter.answered and not chosen:
            raise Problem(
                f"No notebook in {download} has an answer in it, so nothing was taken in. If these "
                "are hand-ins all the same, give --assignment."
            )
        attempts = []
        for portion in sorter.portions(expected, history, platform == "folder" and not chosen):
            new = _unpacked(term, portion, platform, zone)
            twins = [a for a in known[new.sender, new.origin, new.work] if not a.mends]
            twins = [
                a
                for a in twins
                if not (chosen and new.assignment and a.assignment)
                or a.assignment == new.assignment
            ]
            id = (
                twins[0].id
                if twins
                else fingerprint([new.sender, new.origin, new.work, new.assignment])[:12]
            )
            if not term.folder_of(id).exists():
                term.course.own_folder("draft").rename(term.folder_of(id))
            attempts.append(replace(new, id=id))
    return Intake(platform, expected, [p for each in uploads for p in each.sender.people], attempts)


def enter(term: Term, intake: Intake, corrects_times: bool) -> list[Attempt]:
    """Returns those that are new. Taking an old download in again does not make it the latest."""
    term.meet(intake.people)
    ids = " ".join(each.id for each in intake.attempts if each.meant_for)
    download = hashlib.sha256(ids.encode()).hexdigest()
    pairs = [(attempt, term.attempts.get(attempt.id)) for attempt in intake.attempts]
    new = {
        a.id: a
        for a, kept in pairs
        if not kept or not kept.arrivals or (a.assignment and not kept.assignment)
    }
    number = (
        term.arrive(download) if new or download not in {a.download for a in term.arrivals} else 0
    )
    for attempt, kept in pairs:
        if not kept or attempt.id in new:
            term.attempts.put(
                replace(attempt, arrivals=[number], discarded=bool(kept and kept.discarded))
            )
            continue
        arrivals = [*kept.arrivals, number] if number and attempt.assignment else kept.arrivals
        if kept.local_time and kept.doubt:  # Moodle had a later version, and this is it after all
            kept = replace(kept, local_time="", doubt=attempt.doubt)
        term.attempts.put(replace(kept, arrivals=arrivals))
        if corrects_times and attempt.time and attempt.time != kept.time:
            for each in term.attempts:
                if each.root == kept.id and each.time == kept.time:
                    term.attempts.put(replace(each, time=attempt.time))
    return list(new.values())


def _unpacked(term: Term, portion: Portion, platform: str, zone: tzinfo | None) -> Attempt:
    """Its files are left in the course's draft folder."""
    draft, sender = term.course.new_draft(), portion.upload.sender
    for name, file in portion.files.items():
        place = draft / _safe_path(name)
        place.parent.mkdir(parents=True, exist_ok=True)
        place.write_bytes(file.read())
    return Attempt(
        id="",
        work=work_in(draft),
        origin=str(portion.main.path).encode(errors="replace").decode(),
        platform=platform,
        people=[person.key for person in sender.people],
        assignment=portion.assignment,
        arrivals=[],
        time=str(to_utc(sender.time, zone)) if sender.time else "",
        late=sender.late,
        serial=portion.upload.serial,
        doubt=portion.doubt,
        meant_for=portion.meant_for,
    )


def _safe_path(name: str) -> Path:
    """Storable on any system. A student's own timestamp.txt must not pass for the platform's."""
    parts = [re.sub(r'[\x00-\x1f:*?"<>|]', "_", part) for part in PurePosixPath(name).parts]
    parts = [part.encode(errors="replace")[-200:].decode(errors="ignore") for part in parts[-5:]]
    hidden = [part.startswith(".") or part.lower() == TIMESTAMP_FILE for part in parts]
    return Path(*("_" * hide + part for hide, part in zip(hidden, parts, strict=True)))
