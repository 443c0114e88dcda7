"""Reads a site as a student who looks for answers would."""

import json
import re
from html import unescape

from autograder.building.leaks import SECRET_REGION, answers_in


def texts_in(site):
    """Of every file that is not a picture, hidden ones too, with tags and escapes undone."""
    for path in site.rglob("*"):
        if path.is_file() and path.suffix not in (".webp", ".png"):
            text = path.read_text(encoding="utf-8")
            if path.suffix in (".json", ".ipynb"):
                text = "\n".join(_strings(json.loads(text)))
            elif path.suffix == ".html":
                text = unescape(re.sub(r"<[^>]*>", "", text))
            yield path, text


def _strings(value):
    if isinstance(value, list | dict):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _strings(each)
    else:
        yield str(value)


def leaks_in(site, lessons):
    """A lesson's answers are looked for in its own files, and in those of no lesson."""
    for path, text in texts_in(site):
        place = path.relative_to(site).as_posix()
        for lesson in [each for each in lessons if each.name in place] or lessons:
            yield from answers_in(lesson, path, text)
        if SECRET_REGION.search(text) or re.search(r"quiz_\w+ = (\"\w|[-\d])", text):
            yield f"{path} holds a solution or a key."
