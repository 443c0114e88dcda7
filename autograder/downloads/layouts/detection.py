"""Finds the platform that a download came from, and groups its files into uploads."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from ..download import File
from . import blackboard, brightspace, canvas, folder, gradescope, moodle
from .senders import Claim, Sender

LAYOUTS = {
    "gradescope": gradescope.claims,
    "moodle": moodle.claims,
    "blackboard": blackboard.claims,
    "brightspace": brightspace.claims,
    "canvas": canvas.claims,
}


@dataclass
class Upload:
    sender: Sender
    files: dict[str, File] = field(default_factory=dict)  # by the student's own name for each
    serial: int = 0  # Canvas's attachment number, which grows with time


def recognise(
    files: Sequence[File], lessons: Sequence[str], known: Collection[str]
) -> tuple[str, list[Upload]]:
    """The platform, and each attempt in the download. `known` are the keys and ids of students."""
    notebooks = [file for file in files if file.named_as_notebook]
    for platform, layout in LAYOUTS.items():
        claims = list(layout(files))
        claimed = {claim.file for claim in claims}
        if claims and 2 * len(claimed.intersection(notebooks)) >= len(notebooks):
            claims += [
                Claim(file, Sender(()), file.path.name) for file in notebooks if file not in claimed
            ]
            return platform, _uploads(claims)
    return "folder", _uploads(list(folder.claims(files, lessons, known)))


def _uploads(claims: list[Claim]) -> list[Upload]:
    uploads: dict[object, Upload] = {}
    for file, sender, name, serial in claims:
        upload = uploads.setdefault(sender if sender.people else file, Upload(sender))
        while name in upload.files:
            name = f"_{name}"
        upload.files[name] = file
        upload.serial = max(upload.serial, serial)
    return list(uploads.values())
