"""What works in a student's own Jupyter but not in marking, and so must cost no mark."""

import re

from .replies import NO_SHELL

MISSING_LIBRARY = re.compile(r"ModuleNotFoundError: No module named '([\w.]{1,40})'")
FORBIDDEN = re.compile(
    r"^(PermissionError|BlockingIOError|OSError|gaierror|URLError|ConnectionError)\b"
    r"|Operation not permitted|can't start new thread|failed to map segment",
    re.MULTILINE,
)
# Code that names these may have been refused even if no error shows: it may have caught it.
CONFINED = re.compile(
    r"\b(multiprocessing|ProcessPoolExecutor|subprocess|socket|urllib)\b|^%%(?:ba)?sh", re.MULTILINE
)


def obstacle_in(errors: str, printed: str = "") -> str:
    """Completes "The cell ...". It quotes nothing that a hidden test could have put there."""
    if missing := MISSING_LIBRARY.search(errors):
        return f"needs {missing[1]}, which is not installed or was not handed in"
    if NO_SHELL in errors + printed:
        return "needs a shell command, and none is run in marking"
    if FORBIDDEN.search(errors):
        return "needs a process, the network or a file that marking does not allow"
    return ""
