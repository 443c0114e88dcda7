"""The autograder zip for Gradescope. `grading/on_gradescope.py` is what runs there."""

import pickle
from dataclasses import replace
from pathlib import Path

from ..course import Course
from ..files import write_zip
from ..gradebook import Gradebook
from ..grading.assignment import Assignment
from .packing import course_files, files_of, requirements

GRADER_NEEDS = """
    click ipython matplotlib nono-py numpy psutil pyseccomp python-dateutil traitlets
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
"""
RUN = """\
#!/usr/bin/env bash
# Gradescope runs this from /autograder.
export PYTHONPATH="$PWD/source" OPENBLAS_NUM_THREADS=1
exec source/.venv/bin/python -P -m autograder.grading.on_gradescope "$PWD"
"""


def write_autograder(course: Course, name: str, path: Path, confined: bool) -> None:
    with Gradebook(course.database) as gradebook:
        assignment = Assignment.load(course, gradebook, gradebook.assignments(name)[0])
    files = course_files() | files_of(Path(__file__).parents[1], "autograder", (".py", ".npz"))
    files |= {f"files/{p.as_posix()}": file.read_bytes() for p, file in assignment.files.items()}
    files |= {
        "assignment.pickle": pickle.dumps(
            (replace(assignment, files={}), course.secret(), confined)
        ),
        "requirements.txt": "\n".join(requirements(GRADER_NEEDS.split())).encode(),
        "setup.sh": SETUP.encode(),
        "run_autograder": RUN.encode(),
    }
    write_zip(path, files)
