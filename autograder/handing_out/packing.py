"""What both zips share: our own files, and the requirements that go with them."""

from collections.abc import Collection
from importlib.metadata import requires
from pathlib import Path

from packaging.requirements import Requirement

from course_utils.folders import files_in
from course_utils.resources import DATA, HOME, PACKAGE


def course_files() -> dict[str, bytes]:
    """course_utils/ and data/, from an allow-list of kinds."""
    files = {"LICENSE": (HOME / "LICENSE").read_bytes()}
    files |= files_of(PACKAGE, "course_utils", (".py", ".json"))
    files = {
        name: data
        for name, data in files.items()
        if not name.startswith(("course_utils/data/", "course_utils/start"))
    }
    return files | files_of(DATA, "data", (".npz", ".md", ".txt"))


def files_of(folder: Path, place: str, suffixes: Collection[str]) -> dict[str, bytes]:
    paths = [path for path in files_in(folder) if path.suffix in suffixes]
    return {f"{place}/{path.relative_to(folder).as_posix()}": path.read_bytes() for path in paths}


def requirements(names: Collection[str]) -> list[str]:
    """Our own requirements on these packages, so that each version is stated once."""
    declared = [line for line in requires("holdout") or [] if "extra ==" not in line]
    return [line for line in declared if Requirement(line).name in names]
