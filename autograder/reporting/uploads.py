"""Feedback as zips for a platform's bulk upload."""

import json
import re
from collections import defaultdict
from pathlib import Path, PurePosixPath

from ..course import Course
from ..downloads.attempt import Attempt
from ..files import write_zip
from .feedback import Feedback, Item


def write_uploads(course: Course, assignment: str, everyone: list[Feedback]) -> list[Path]:
    """A zip for each platform that hand-ins came from and that takes one."""
    zips: dict[Path, dict[str, bytes]] = defaultdict(dict)
    for feedback in everyone:
        attempt = feedback.mark.attempt
        if attempt and feedback.mark.is_sender and (files := _files(attempt, feedback)):
            zips[course.own_folder("upload") / f"{assignment}-{attempt.platform}.zip"] |= files
    for path, files in zips.items():
        write_zip(path, files)
    return list(zips)


def _files(attempt: Attempt, feedback: Feedback) -> dict[str, bytes]:
    match attempt.platform, attempt.people:
        case "canvas", [_]:  # it shows the file under the name of the student's own upload
            notebook = _as_notebook(feedback.summary, feedback.items)
            return {PurePosixPath(attempt.origin).name: notebook}
        case "moodle", [sender]:
            place = f"{sender.name}_{sender.number}_assignsubmission_file_"
            return {f"{place}/{name}-feedback.html": page for name, page in feedback.pages.items()}
    return {}


def _as_notebook(summary: list[str], items: list[Item]) -> bytes:
    def verbatim(text: str, language: str = "text") -> str:
        fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
        return f"{fence}{language}\n{text}\n{fence}" if text else ""

    texts = ["# Feedback\n\n" + verbatim("\n".join(summary))]
    for item in items:
        parts = verbatim(item.answer, "python"), verbatim(item.finding), verbatim(item.comment)
        texts.append("\n\n".join([f"## `{item.title}`: {item.marks}", *filter(None, parts)]))
    cells = [{"cell_type": "markdown", "metadata": {}, "source": text} for text in texts]
    return json.dumps({"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 4}).encode()
