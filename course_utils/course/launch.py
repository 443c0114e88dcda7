"""Opens JupyterLab as a student should see it."""

import os
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import quote

from ..resources import path_with_our_commands
from ..slow_imports import skip_slow_imports

# Switches off nbgrader's and jupytext's menus and servers, which are for instructors and authors.
CONFIG = Path(__file__).parent / "jupyter"


def launch(folder: Path, first: Path | None, options: Sequence[str]) -> None:
    """Without a notebook to show first, JupyterLab reopens what was open last time."""
    paths = [str(CONFIG), os.environ.get("JUPYTER_CONFIG_PATH")]
    os.environ["JUPYTER_CONFIG_PATH"] = os.pathsep.join(filter(None, paths))
    # At the labs' sizes a second thread only takes a core away from the browser.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # So that `holdout check` works in JupyterLab's terminal, and as `!holdout check` in a cell.
    os.environ["PATH"] = path_with_our_commands()
    os.chdir(folder)
    skip_slow_imports()

    from jupyterlab.labapp import LabApp

    place = first.relative_to(folder).as_posix() if first else ""
    opening = [f"--LabApp.default_url=/lab/tree/{quote(place)}"] if first else []
    LabApp.launch_instance([f"--ServerApp.root_dir={Path.cwd()}", *opening, *options])
