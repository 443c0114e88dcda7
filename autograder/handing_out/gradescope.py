"""The autograder zip for Gradescope. `grading/on_gradescope.py` is what runs there."""

import pickle
import sys
from dataclasses import replace
from importlib.metadata import packages_distributions
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from ..files import zipped
from ..grading.assignment import Assignment
from ..grading.on_gradescope import prove
from ..problems import Problem
from .packing import course_files, files_of, requirements

MEMORY_LIMIT = 500 * 2**20  # Gradescope's default of 768 MB has to hold the grader too
GRADER_NEEDS = """
    click ipython jupyter-core matplotlib nono-py numpy psutil pyseccomp python-dateutil traitlets
"""
SETUP = """\
#!/usr/bin/env bash
set -euo pipefail
cd "$(dirname "$0")"
python=python3
python3 -c 'import sys; sys.exit(sys.version_info < (3, 11))' || python=python3.11
if ! "$python" -c 'import ensurepip' 2>/dev/null; then
    apt-get update
    apt-get install -y "$python" "$python-venv" libseccomp2
fi
"$python" -m venv .venv
.venv/bin/pip install --quiet -r requirements.txt
.venv/bin/python -m compileall -q autograder course_utils
# The build fails here unless the instructor's own answers pass with what has been installed.
PYTHONPATH="$PWD" .venv/bin/python -P -m autograder.grading.on_gradescope --prove "$PWD"
"""
RUN = """\
#!/usr/bin/env bash
# Gradescope runs this from /autograder.
export PYTHONPATH="$PWD/source" OPENBLAS_NUM_THREADS=1
exec source/.venv/bin/python -P -m autograder.grading.on_gradescope "$PWD"
"""


def make_autograder(assignment: Assignment, secret: str, confined: bool) -> bytes:
    assignment = replace(assignment, rules=replace(assignment.rules, memory=MEMORY_LIMIT))
    needs = requirements(GRADER_NEEDS.split())
    ours = {"holdout", *(Requirement(line).name for line in needs)}
    needs += sorted(_libraries(assignment, prove(assignment, secret, confined)) - ours)
    files = course_files() | files_of(Path(__file__).parents[1], "autograder", (".py", ".npz"))
    files |= {f"files/{p.as_posix()}": file.read_bytes() for p, file in assignment.files.items()}
    files |= {
        "assignment.pickle": pickle.dumps((replace(assignment, files={}), secret, confined)),
        "requirements.txt": "\n".join(needs).encode(),
        "setup.sh": SETUP.encode(),
        "run_autograder": RUN.encode(),
    }
    return zipped(files)


def _libraries(assignment: Assignment, modules: set[str]) -> set[str]:
    """The names under which pip knows these modules."""
    beside = {Path(place.parts[0]).stem for place in assignment.files}
    modules = modules - {"autograder", "course_utils", *beside, *sys.stdlib_module_names}
    known = packages_distributions()
    if unknown := sorted(modules - known.keys()):
        raise Problem(
            f"{assignment.name} imports {unknown[0]}, which pip did not install, so Gradescope "
            "would not have it. Put it beside the source notebook."
        )
    return {canonicalize_name(name) for module in modules for name in known[module]}
