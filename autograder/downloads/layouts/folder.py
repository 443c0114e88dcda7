"""No platform: `jdoe/a.ipynb`, `jdoe.ipynb` or `jdoe_03_l2.ipynb`."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence

from ...store.records import Person
from ..download import File
from .senders import Claim, Sender

NOBODY = re.compile(
    r"\(\d+\)$|-Copy\d+$|^(copy of|untitled|final|solutions?|submission|homework|hw|assignment"
    r"|lesson|lab|notebook)?[\W\d_]*$",
    re.IGNORECASE,
)


def claims(
    files: Sequence[File], lessons: Sequence[str], known: Collection[str]
) -> Iterator[Claim]:
    """A student is a folder, or what is left of a notebook's name without the lesson's."""
    lesson_name = re.compile(
        "|".join(map(re.escape, sorted(lessons, key=len)[::-1])), re.IGNORECASE
    )

    def without_lesson(name: str) -> str:
        return lesson_name.sub("", re.sub(r"(?i)\.ipynb.*", "", name)).strip(" _-")

    def owner(name: str) -> str:
        rest = without_lesson(name)
        return "" if NOBODY.search(rest) and not re.fullmatch(r"\d{4,}", rest) else rest

    paths = {
        file: (*filter(without_lesson, file.path.parts[:-1]), file.path.name) for file in files
    }
    while _is_wrapped([paths[file] for file in paths if file.named_as_notebook], owner, known):
        paths = {file: parts[1:] for file, parts in paths.items() if parts[1:]}
    for file, (first, *inside) in paths.items():
        if inside or file.named_as_notebook:
            name = first if inside else owner(first)
            people = (Person(name, name),) if name else ()
            yield Claim(file, Sender(people), "/".join(inside) or first)


def _is_wrapped(
    notebooks: list[tuple[str, ...]], owner: Callable[[str], str], known: Collection[str]
) -> bool:
    """Whether one outer folder holds the class, as opposed to one student's work."""
    outer = defaultdict(list)
    for first, *inside in notebooks:
        outer[first].append(inside)
    if len(outer) != 1 or outer.keys() & known:
        return False
    (contents,) = outer.values()
    return all(contents) and any(len(inside) > 1 or owner(inside[0]) for inside in contents)
