"""The whole site: its builds, its size, what each page loads, and how soon a move shows.

With HOLDOUT_SITE=DIR it is built there and kept, and a site that is there already is used.
"""

import os
import resource
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

from tests.browser.jupyterlab import browser_page
from tests.site import browsing

from .timing import command, header, row

PAUSE = 300  # milliseconds between moves
# From the event to the end of the frame that has the new picture in it.
TIME_THE_NEXT_MOVE = """(lab) => {
    window.moved = new Promise((resolve) => lab.addEventListener("input", ({ timeStamp }) => {
        const picture = lab.querySelector(".whole"), before = picture.src;
        const look = () => picture.src !== before && picture.complete
            ? setTimeout(() => resolve(performance.now() - timeStamp))
            : requestAnimationFrame(look);
        requestAnimationFrame(look);
    }, { once: true, capture: true }));
}"""


def run() -> None:
    with TemporaryDirectory() as folder:
        site = Path(os.environ.get("HOLDOUT_SITE") or Path(folder, "site")).resolve()
        header("Build", "Seconds", "Processor seconds")
        _build("Of what has changed" if site.exists() else "From nothing", site)
        _build("With nothing changed", site)
        files = [path for path in site.rglob("*") if path.is_file()]
        header("Files", "Labs' pictures", "MB")
        size = sum(path.stat().st_size for path in files)
        row(f"{len(files):,}", f"{len(list(site.glob('labs/*/*/*.webp'))):,}", f"{size / 1e6:.0f}")
        _browse(site)


def _build(title: str, site: Path) -> None:
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    seconds = command("autograder", "site", "-o", site)
    used = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before
    row(title, f"{seconds:.1f}", f"{used:.1f}")


def _browse(site: Path) -> None:
    steps, jumps = list[float](), list[float]()
    with browsing.served(site) as address, browser_page() as page:
        header("Page", "kB at first", "kB once scrolled to its end")
        for path in sorted(site.glob("*.html")):
            page.goto(f"{address}/{path.name}", wait_until="networkidle")
            first, whole = page.evaluate(browsing.BYTES_LOADED), browsing.bytes_to_read_it_all(page)
            row(path.stem, round(first / 1000), round(whole / 1000))
            for lab in page.locator(".lab:has(.slider)").all():
                slider = lab.get_by_role("slider").first
                slider.focus()
                is_low = 2 * int(slider.input_value()) < int(slider.get_attribute("max"))
                steps.append(_move(page, lab, "ArrowRight" if is_low else "ArrowLeft"))
                place, last = int(slider.input_value()), int(slider.get_attribute("max"))
                if max(place, last - place) > 2:
                    jumps.append(_move(page, lab, "Home" if 2 * place > last else "End"))
    header("Move", "Labs", "Median ms", "Slowest ms")
    for title, times in {"One step": steps, "To the far end, not loaded ahead": jumps}.items():
        row(title, len(times), f"{median(times):.0f}", f"{max(times):.0f}")


def _move(page: Any, lab: Any, key: str) -> float:
    lab.evaluate(TIME_THE_NEXT_MOVE)
    page.wait_for_timeout(PAUSE)
    page.keyboard.press(key)
    return page.evaluate("moved")
