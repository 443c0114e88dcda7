"""Set Holdout up in .venv, then open it.

    python3 start.py          open the course; other arguments go to `holdout`
    python3 start.py test     run all the tests; other arguments go to pytest

On Windows, type `py` in place of `python3`. Only the standard library is used here.
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

HERE = Path(__file__).resolve().parent
VENV = HERE / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST_PYTHON = (3, 11)


def install(extra: str) -> None:
    """Does nothing unless the requirements, or the place of this folder, have changed."""
    wanted = hashlib.sha256((HERE / "pyproject.toml").read_bytes() + os.fsencode(HERE)).hexdigest()
    stamp = VENV / f"installed{extra}.txt"
    if PYTHON.exists() and stamp.exists() and stamp.read_text(encoding="utf-8") == wanted:
        return
    print("Setting up Holdout. This takes a minute or two, the first time only.", flush=True)
    if not PYTHON.exists() or not list(VENV.glob("installed*.txt")):
        try:
            venv.create(VENV, clear=True, with_pip=True, symlinks=os.name != "nt")
        except subprocess.CalledProcessError:
            sys.exit("Python could not make .venv. On Debian or Ubuntu, install python3-venv.")
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--editable", f".{extra}"]
    if subprocess.call(pip, cwd=HERE):
        sys.exit("The installation failed, as told above. Check your connection and try again.")
    spell_the_path_in_ascii()
    for done in (stamp, VENV / "installed[lab].txt"):
        done.write_text(wanted, encoding="utf-8")


def spell_the_path_in_ascii() -> None:
    """pip writes it in UTF-8, and Python 3.11 reads it in the locale's encoding, as on Windows."""
    for file in VENV.glob("[Ll]ib/**/site-packages/*holdout*.pth"):
        file.write_text(f"import sys; sys.path.append({str(HERE)!a})\n", encoding="ascii")


def main(args: "list[str]") -> int:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"Holdout needs Python 3.11 or newer, and this is {sys.version.split()[0]}.")
    if args[:1] == ["test"]:
        install("[test]")
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # the tests start Python hundreds of times
        return subprocess.call(
            [str(PYTHON), "-m", "pytest", "-n", "auto", "--dist", "worksteal", *args[1:]], cwd=HERE
        )
    install("[lab]")
    process = subprocess.Popen([str(PYTHON), "-P", "-m", "course_utils", *args])
    while True:
        try:
            return process.wait()
        except KeyboardInterrupt:  # JupyterLab gets the Ctrl+C too, and asks before it stops
            continue


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
