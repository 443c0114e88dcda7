"""JupyterHub's settings. A hub's jupyterhub_config.py names this module, so it must stay here."""

import os
import pwd
import sys
from functools import partial
from pathlib import Path
from typing import Any

from jupyterhub.spawner import SpawnException

from ..basics.problems import Problem
from ..course.privacy import make_private
from .accounts import require_no_answers
from .layout import Hub


def configure(c: Any, folder: str) -> None:
    hub = Hub.at(Path(folder))
    c.JupyterHub.bind_url = "http://127.0.0.1:8000"  # no password crosses a network without HTTPS
    c.JupyterHub.db_url = f"sqlite:///{hub.state / 'jupyterhub.sqlite'}"
    c.JupyterHub.cookie_secret_file = str(hub.state / "cookie_secret")
    c.ConfigurableHTTPProxy.pid_file = str(hub.state / "proxy.pid")
    c.Authenticator.allowed_users = {hub.instructor}
    c.Authenticator.allowed_groups = {hub.students}
    c.Authenticator.allow_existing_users = False  # so that leaving the group ends a user's access
    c.Spawner.pre_spawn_hook = partial(_prepare, hub)
    c.Spawner.disable_user_config = True
    c.Spawner.env_keep = ["LANG", "LC_ALL"]
    c.Spawner.http_timeout = 180  # seconds; a whole class may log in at once


def _prepare(hub: Hub, spawner: Any) -> None:
    user = spawner.user.name
    home = Path(pwd.getpwnam(user).pw_dir)
    if home.owner() != user:
        raise SpawnException("You need a home folder of your own on this machine.", reason="home")
    make_private(home)  # many systems leave homes open to all
    if user == hub.instructor:
        commands = Path(sys.prefix, "bin")
        # Formgrader and nbgrader's commands take their course from the folder that they run in.
        spawner.cmd = ["env", f"--chdir={hub.course}", str(commands / "jupyterhub-singleuser")]
    else:
        try:
            require_no_answers(user, hub.course)
        except Problem as problem:
            told = (
                "The answers are not closed to you. Tell your instructor; the hub's log has more."
            )
            raise SpawnException(told, reason="answers", log_message=problem.message) from None
        commands = hub.students_environment / "bin"
        spawner.cmd = [str(commands / "jupyterhub-singleuser")]
    spawner.environment = {
        "PATH": os.pathsep.join([str(commands), "/usr/local/bin", os.defpath]),
        "OPENBLAS_NUM_THREADS": "1",  # a second thread would only take a core from a classmate
    } | spawner.environment
