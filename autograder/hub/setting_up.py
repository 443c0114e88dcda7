"""Makes all that a hub needs besides the environment that this runs in, the instructor's."""

import grp
import json
import os
import pwd
import re
import shutil
import subprocess
import sys
from importlib.metadata import distributions
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from course_utils.folders import copy_into
from course_utils.resources import LESSONS

from ..basics.problems import Problem, say
from ..course.folder import Course
from .accounts import can_enter, require_no_answers, run_as
from .layout import RECORD, Hub

ANYONE = "nobody"  # an account with no rights of its own
CONFIG = """\
from autograder.hub.settings import configure

c = get_config()  # noqa: F821
configure(c, {folder!r})

# Your own settings go here. `autograder hub` leaves this file as it is.
"""
ENCRYPTED = {"transport_encryption": "required"}  # or any user could listen to a kernel's port
IDLE_SECONDS = 3600


def set_up(folder: Path, course: Course, students: str) -> Hub:
    """It can be run again, and takes nothing out of the exchange."""
    hub = Hub(folder.resolve(), course.home, course.home.owner(), students)
    course_id = course.setting("course_id", "", "CourseDirectory")
    if not re.fullmatch(r"\w[\w.-]*", course_id):
        raise Problem("Set c.CourseDirectory.course_id in nbgrader_config.py to a plain name.")
    _require_own_folder(hub)
    _require_fit_machine(hub)
    os.umask(0o022)
    hub.folder.mkdir(parents=True, exist_ok=True)
    for place in (hub.folder, Path(sys.base_prefix)):
        if not can_enter(ANYONE, place):
            raise Problem(f"Students need {place}, and cannot enter it. Use one that they can.")
    course.keep_private()
    require_no_answers(ANYONE, hub.course)
    hub.state.mkdir(exist_ok=True)
    hub.state.chmod(0o700)
    hub.save()
    _install_bundle(hub)
    _make_exchange(hub, course_id)
    _configure_environments(hub, course_id)
    if not hub.config_file.exists():
        hub.config_file.write_text(CONFIG.format(folder=str(hub.folder)), encoding="utf-8")
    return hub


def _require_own_folder(hub: Hub) -> None:
    if (hub.folder / RECORD).exists():
        return
    for place in (hub.students_environment, hub.exchange, hub.state):
        if place.exists() and (not place.is_dir() or any(place.iterdir())):
            raise Problem(f"{place} is not of a hub that Holdout made. Choose another folder.")


def _require_fit_machine(hub: Hub) -> None:
    if hub.instructor == "root":
        raise Problem(f"{hub.course} belongs to root. Its owner must be the instructor.")
    try:
        grp.getgrnam(hub.students)
    except KeyError:
        raise Problem(f"There is no Unix group {hub.students!r}. `groupadd` makes one.") from None
    if not find_spec("jupyterhub"):
        raise Problem("JupyterHub is not installed here. Install Holdout with its extra, [hub].")
    if not can_enter(hub.instructor, LESSONS):
        raise Problem(f"The instructor, {hub.instructor}, cannot read {LESSONS}.")


def _install_bundle(hub: Hub) -> None:
    """With the instructor's version of each library, so that `check` and grading agree."""
    with TemporaryDirectory() as theirs, TemporaryDirectory() as ours:
        shutil.chown(theirs, hub.instructor)
        bundle, versions = Path(theirs, "lessons.zip"), Path(ours, "versions.txt")
        say(f"Making the bundle, as {hub.instructor}.")
        command = sys.executable, "-m", "autograder", "bundle", hub.course, "-o", bundle
        if (made := run_as(hub.instructor, *command)).returncode:
            raise Problem(f"No bundle was made.\n{made.stdout}")
        pins = (f"{each.name}=={each.version}" for each in distributions())
        versions.write_text("\n".join(pins), encoding="utf-8")
        say(f"Installing it in {hub.students_environment}. The first time takes a minute or two.")
        pip = hub.students_environment / "bin/pip"
        wanted = f"holdout-lessons[lab] @ {bundle.as_uri()}", "jupyterhub", "nbgrader"
        if not pip.exists():
            _call(sys.executable, "-m", "venv", hub.students_environment)
        _call(pip, "install", "--constraint", versions, *wanted)


def _call(*command: str | Path) -> None:
    done = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace")
    if done.returncode:
        raise Problem(f"The students' environment was not made.\n{done.stdout}{done.stderr}")


def _make_exchange(hub: Hub, course_id: str) -> None:
    """nbgrader wants folders that all can write in. The sticky bit keeps each to their own."""
    hub.exchange.mkdir(exist_ok=True)
    hub.exchange.chmod(0o1777)
    ours, account = hub.exchange / course_id, pwd.getpwnam(hub.instructor)
    if os.path.lexists(ours) and ours.lstat().st_uid != account.pw_uid:
        raise Problem(f"{ours} is not {hub.instructor}'s. Remove it, or choose another course_id.")
    for name, mode in {"": 0o755, "outbound": 0o755, "inbound": 0o3733, "feedback": 0o711}.items():
        made = run_as(hub.instructor, "install", "--directory", f"--mode={mode:o}", ours / name)
        if made.returncode:
            raise Problem(made.stdout)


def _configure_environments(hub: Hub, course_id: str) -> None:
    both = {"Exchange": {"root": str(hub.exchange)}, "KernelManager": ENCRYPTED}
    students = {
        "CourseDirectory": {"course_id": course_id},
        "ExchangeSubmit": {"strict": True},  # feedback finds a notebook only by its name
    }
    instructors = {
        "ExchangeFactory": {
            "collect": "autograder.hub.exchange.Collect",
            "release_feedback": "autograder.hub.exchange.ReleaseFeedback",
        },
        "ExchangeCollect": {"update": True},
    }
    _write_settings(hub.students_environment, both | students, "formgrader", "create-assignment")
    _write_settings(Path(sys.prefix), both | instructors, "assignment_list", "assignment-list")


def _write_settings(environment: Path, nbgrader: object, service_off: str, view_off: str) -> None:
    services = (f"nbgrader.server_extensions.{name}" for name in (service_off, "course_list"))
    # Formgrader's view is a frame, which JupyterHub forbids. It works in a tab of its own.
    views = [f"@jupyter/nbgrader:{name}" for name in (view_off, "course-list", "formgrader")]
    views.append("@jupyterlab/apputils-extension:announcements")
    files = {
        "nbgrader_config.json": nbgrader,
        "jupyter_server_config.json": {
            "ServerApp": {"jpserver_extensions": dict.fromkeys(services, False)},
            "LabApp": {"extension_manager": "readonly"},
            "MappingKernelManager": ENCRYPTED | {"cull_idle_timeout": IDLE_SECONDS},
        },
        "labconfig/page_config.json": {"disabledExtensions": dict.fromkeys(views, True)},
    }
    contents = {Path(name): json.dumps(each, indent=2).encode() for name, each in files.items()}
    copy_into(environment / "etc/jupyter", contents)
