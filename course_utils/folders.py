"""Listing and copying the files that go with a notebook."""

import os
import shutil
from collections.abc import Mapping
from pathlib import Path


def files_in(folder: Path) -> list[Path]:
    """Its real files. Links, which could lead anywhere, and editors' hidden files are left out."""
    found = []
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not name.startswith((".", "__"))]
        found += [Path(parent, name) for name in names if not name.startswith(".")]
    return sorted(path for path in found if path.is_file() and not path.is_symlink())


def data_files(folder: Path) -> dict[Path, Path]:
    """All but its notebooks, each by its place in the folder."""
    return {path.relative_to(folder): path for path in files_in(folder) if path.suffix != ".ipynb"}


def copy_into(folder: Path, files: Mapping[Path, Path | bytes]) -> None:
    """`files` maps a place in the folder to the file that is copied there, or to its content."""
    for place, original in files.items():
        (folder / place).parent.mkdir(parents=True, exist_ok=True)
        if isinstance(original, bytes):
            (folder / place).write_bytes(original)
        else:
            shutil.copyfile(original, folder / place)
