"""Drives real JupyterLab in Chromium. The benchmarks and the README's animation use it too."""

import os
import shutil
import socket
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
from playwright.sync_api import expect, sync_playwright

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
HOLDOUT = [sys.executable, "-m", "course_utils"]
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
TOKEN = "for-testing"
PATIENCE = 60_000  # milliseconds; generous, since other tests share the machine
# Every cell's cursor blinks, shown or not, which is a tenth of the browser's work.
NO_BLINKING = ".cm-cursorLayer { animation: none !important }"
expect.set_options(timeout=PATIENCE)


@contextmanager
def server(command, home, cwd=None, app="IdentityProvider"):
    """Runs a Jupyter command with its settings under `home`, and gives its address."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    home = Path(home)
    home.mkdir(parents=True, exist_ok=True)
    places = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR")
    options = [
        "--no-browser",
        "--allow-root",
        "--ip=127.0.0.1",
        f"--port={port}",
        f"--{app}.token={TOKEN}",
        "--LabApp.expose_app_in_browser=True",
        "--JupyterNotebookApp.expose_app_in_browser=True",
        "--LabApp.extension_manager=readonly",
    ]
    with (home / "server.log").open("wb") as log:
        environment = os.environ | {name: str(home / name) for name in places}
        process = psutil.Popen(
            [*command, *options], env=environment, cwd=cwd, stdout=log, stderr=log
        )
    try:
        for _ in range(1200):
            assert process.poll() is None, (home / "server.log").read_text(encoding="utf-8")
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", port)) == 0:
                    break
            time.sleep(0.1)
        yield f"http://127.0.0.1:{port}"
    finally:
        family = [process, *process.children(recursive=True)] if process.poll() is None else []
        for member in family:
            with suppress(psutil.Error):
                member.kill()
        process.wait(60)


@contextmanager
def browser_page(height=900):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)
        page = browser.new_page(viewport={"width": 1366, "height": height})
        page.set_default_timeout(PATIENCE)
        yield page
        browser.close()


class Notebook:
    def __init__(self, page, address, name, route="lab/tree"):
        self.page = page
        self.open(f"{address}/{route}/", name)
        self.wait_until_idle()
        self.labs = page.locator(".holdout-lab")

    def open(self, folder, name):
        self.page.goto(f"{folder}{name}?token={TOKEN}&reset")

    def command(self, name, **args):
        self.page.evaluate(
            "([n, a]) => jupyterapp.commands.execute(n, a).then(() => 0)", [name, args]
        )

    def wait_until_idle(self):
        self.page.wait_for_function(
            """() => {
                const panel = window.jupyterapp?.shell.currentWidget
                const kernel = panel?.sessionContext?.session?.kernel
                return kernel?.status === 'idle' && kernel.connectionStatus === 'connected'
            }""",
            polling=50,  # or the browser would draw a frame for each look
        )

    def run_all(self):
        self.command("notebook:run-all-cells")
        self.wait_until_idle()

    def use_theme(self, name):
        self.command("apputils:change-theme", theme=f"JupyterLab {name}")
        expect(self.page.locator("body")).to_have_attribute(
            "data-jp-theme-name", f"JupyterLab {name}"
        )
        expect(self.page.locator("#jupyterlab-splash")).to_have_count(0)

    def cell(self, cell_id):
        """Scrolls to the cell and makes it the active one."""
        index = self.page.evaluate(
            """async id => {
                const notebook = jupyterapp.shell.currentWidget.content
                notebook.activeCellIndex = notebook.widgets.findIndex(cell => cell.model.id === id)
                await notebook.scrollToItem(notebook.activeCellIndex, 'center')
                return notebook.activeCellIndex
            }""",
            cell_id,
        )
        # XPath is the browser's own. For CSS, Playwright would walk the whole page at each look.
        return self.page.locator(f'//div[@data-windowed-list-index="{index}"]')

    def type_into(self, cell_id, text):
        self.cell(cell_id).locator(".cm-content").click()
        self.page.keyboard.press("ControlOrMeta+a")
        self.page.keyboard.insert_text(text)
        self.page.keyboard.press("ControlOrMeta+Enter")

    def run(self, cell_id):
        cell = self.cell(cell_id)
        self.command("notebook:run-cell")
        return cell.locator(".jp-OutputArea")

    def close(self):
        self.page.evaluate("jupyterapp.serviceManager.sessions.shutdownAll()")


class NextNotebook(Notebook):
    """Takes the place of the last one in the page's JupyterLab, which is slow to load."""

    def open(self, folder, name):
        if not self.page.url.startswith(folder.removesuffix("/tree/")):
            super().open(folder, name)
            self.page.add_style_tag(content=NO_BLINKING)
            return
        self.page.evaluate(
            """async () => {
                for (const each of [...jupyterapp.shell.widgets('main')]) each.dispose()
                await jupyterapp.serviceManager.sessions.shutdownAll()
            }"""
        )
        self.command("docmanager:open", path=name)


def picture(lab):
    """A fingerprint of the picture that a lab is showing, once the browser has decoded it."""
    return lab.locator("img").first.evaluate(SHOWN)


SHOWN = """async img => {
    while (!(img.complete && img.naturalWidth)) await new Promise(done => setTimeout(done, 5))
    const digest = await crypto.subtle.digest('SHA-1', new TextEncoder().encode(img.currentSrc))
    return new Uint32Array(digest).join()
}"""


def settle(lab):
    """Waits until the lab has drawn its last frame."""
    expect(lab.locator('[aria-busy="false"]')).to_have_count(1)


def changes(lab, action):
    """Whether doing something to a control changes the finished picture."""
    settle(lab)
    before = picture(lab)
    move(lab, action)
    return picture(lab) != before


def move(lab, action):
    """Does something to a control, and waits for the lab to finish."""
    run = lab.locator("[data-run]").get_attribute("data-run")
    action()
    expect(lab.locator("[data-run]")).not_to_have_attribute("data-run", run)
    settle(lab)
