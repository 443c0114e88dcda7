"""A real hub on loopback, with throw-away Unix users, made by the commands of docs/hub.md."""

import os
import re
import secrets
import shutil
import socket
import subprocess
import tempfile
import time
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

import psutil

from ..browser.jupyterlab import PATIENCE
from ..helpers import blocks

CHECKOUT = Path(__file__).parents[2]
SET_UP, START, RELEASE, GIVE_BACK = blocks("docs/hub.md", "sh")
# The system's own Python comes first, since every user must be able to run it.
SYSTEM_PATH = os.pathsep.join(["/usr/bin", "/usr/sbin", "/bin", "/sbin", os.environ["PATH"]])


@dataclass
class Machine:
    top: Path
    teacher: str
    group: str
    students: list[str]
    password: str = field(repr=False)
    address: str = ""

    @property
    def folder(self):
        return self.top / "holdout"

    @property
    def course(self):
        return self.home(self.teacher) / "course"

    def home(self, user):
        return self.top / "home" / user

    def in_our_names(self, script):
        script = script.replace("/home/teacher", str(self.home(self.teacher)))
        script = re.sub(r"\bteacher\b", self.teacher, script)
        script = script.replace("--students students", f"--students {self.group}")
        return script.replace("/srv/holdout", str(self.folder))

    @property
    def environment(self):
        ours = {"PATH": f"{self.top}/npm/bin:{SYSTEM_PATH}", "npm_config_prefix": f"{self.top}/npm"}
        return {k: v for k, v in os.environ.items() if not k.startswith("PYTHON")} | ours

    def as_root(self, script, fails=False):
        return call("bash", "-ec", self.in_our_names(script), env=self.environment, fails=fails)

    def as_user(self, user, script, fails=False):
        """As in a terminal on the hub."""
        teaches = user == self.teacher
        commands = self.folder / ("instructor" if teaches else "students") / "bin"
        environment = {"HOME": str(self.home(user)), "PATH": f"{commands}:{SYSTEM_PATH}"}
        where = self.course if teaches else self.home(user)
        command = "runuser", "-u", user, "--", "bash", "-ec", script
        return call(*command, env=environment, cwd=where, fails=fails)


def call(*command, fails=False, cwd=CHECKOUT, **options):
    options |= {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "encoding": "utf-8"}
    done = subprocess.run(command, cwd=cwd, umask=0o022, **options)
    assert bool(done.returncode) == fails, done.stdout
    return done.stdout


@contextmanager
def machine_with_users():
    """Their homes are open to all, as Debian makes them."""
    group = f"holdout{secrets.token_hex(2)}"
    with ExitStack() as undo:
        top = Path(tempfile.mkdtemp(prefix="hub"))
        undo.callback(shutil.rmtree, top)
        top.chmod(0o755)
        (top / "home").mkdir(0o755)
        students = [f"{group}-a", f"{group}-b"]
        machine = Machine(top, f"{group}-t", group, students, secrets.token_urlsafe())
        machine.as_root(f"groupadd {group}")
        undo.callback(machine.as_root, f"groupdel {group}")
        for user in (machine.teacher, *students):
            groups = f"-G {group}" * (user in students)
            machine.as_root(f"useradd -m -U -s /bin/bash -b {top}/home {groups} {user}")
            undo.callback(machine.as_root, f"userdel --force {user}")
            machine.home(user).chmod(0o755)
            call("chpasswd", input=f"{user}:{machine.password}", env=machine.environment)
        yield machine


@contextmanager
def running(machine):
    with ExitStack() as stack:
        probes = [stack.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(3)]
        port, inner, proxy = (probe.getsockname()[1] for probe in probes)
    command = machine.in_our_names(START).split()
    command += [f"--url=http://127.0.0.1:{port}", f"--JupyterHub.hub_port={inner}"]
    command += [f"--ConfigurableHTTPProxy.api_url=http://127.0.0.1:{proxy}"]
    command += ["--Spawner.args=--LabApp.expose_app_in_browser=True"]
    log = machine.folder / "hub/log.txt"
    with log.open("wb") as file:
        hub = psutil.Popen(command, env=machine.environment, cwd="/", stdout=file, stderr=file)
    try:
        while "JupyterHub is now running" not in (said := log.read_text(encoding="utf-8")):
            assert hub.poll() is None, said
            time.sleep(0.2)
        machine.address = f"http://127.0.0.1:{port}"
        yield hub
    finally:
        family = [hub, *hub.children(recursive=True)] if hub.poll() is None else []
        for member in family:
            with suppress(psutil.Error):
                member.kill()
        psutil.wait_procs(family, 10)


def log_in(page, machine, user):
    """In another window of the same browser, with cookies of its own."""
    page = page.context.browser.new_page(viewport=page.viewport_size)
    page.set_default_timeout(3 * PATIENCE)
    page.goto(machine.address)
    page.locator("#username_input").fill(user)
    page.locator("#password_input").fill(machine.password)
    page.locator("#login_submit").click()
    return page
