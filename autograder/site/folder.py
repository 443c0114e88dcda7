"""The site's folder. A list says which files are ours, and no other is ever changed."""

import json
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock

from ..basics.files import write_atomically
from ..basics.problems import Problem

WORK = ".holdout-site"  # what the next build needs, and the pages do not
LIST = f"{WORK}/files.json"


class SiteFolder:
    def __init__(self, path: Path) -> None:
        self.path, self.ours, self.wanted = path, _listed(path), set[str]()

    def claim(self, names: Collection[str]) -> None:
        """Before they are written, so that an interrupted build leaves no file unlisted."""
        for path in (self.path / name for name in sorted({*names} - self.ours)):
            if path.exists() or path.is_symlink():
                raise Problem(f"The site needs the name {path}, which a file of yours has.")
        self.ours.update(names)
        self.wanted.update(names)
        _list(self.path, self.ours)

    def remove_the_unclaimed(self) -> None:
        stale = [self.path / name for name in self.ours - self.wanted]
        for path in stale:
            path.unlink(missing_ok=True)
        parents = {each for path in stale for each in path.parents if self.path in each.parents}
        for parent in sorted(parents, reverse=True):
            with suppress(OSError):  # it is not empty
                parent.rmdir()
        _list(self.path, self.wanted)


@contextmanager
def opened(path: Path) -> Iterator[SiteFolder]:
    if path.exists() and any(path.iterdir()) and not (path / WORK).is_dir():
        raise Problem(f"{path} is not empty, and is not a site of Holdout's. Name a new folder.")
    (path / WORK).mkdir(parents=True, exist_ok=True)
    try:
        lock = FileLock(path / WORK / "lock").acquire(timeout=0)
    except TimeoutError as error:
        raise Problem(f"Another `autograder site` is building {path}.") from error
    with lock:
        yield SiteFolder(path)


def write(path: Path, content: bytes) -> None:
    """A file that is right already keeps its time, so that an upload can skip it."""
    if not (path.is_file() and path.read_bytes() == content):
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, content)


def _listed(folder: Path) -> set[str]:
    try:
        names = set(json.loads((folder / LIST).read_bytes()) if (folder / LIST).exists() else ())
        if any(Path(name).anchor or ".." in Path(name).parts for name in names):
            raise ValueError("it names a file outside the site")
    except (ValueError, TypeError) as error:
        raise Problem(f"{folder / LIST} is damaged: {error}. Build into a new folder.") from error
    return names


def _list(folder: Path, names: Collection[str]) -> None:
    write(folder / LIST, json.dumps(sorted(names), indent=0).encode())
