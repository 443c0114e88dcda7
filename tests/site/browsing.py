"""Serves a site, and works it in Chromium. The benchmark uses this too."""

import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import quote

MEGABYTE = 10**6
BYTES_LOADED = """() => ["navigation", "resource"]
    .flatMap((kind) => performance.getEntriesByType(kind))
    .reduce((sum, entry) => sum + entry.decodedBodySize, 0)"""
SHOWN_PICTURES = """async () => {
    for (const image of [...document.images].filter((each) => each.checkVisibility())) {
        image.scrollIntoView();
        await image.decode();
    }
}"""


class _Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@contextmanager
def served(site):
    """Its address, which is below the server's root."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Quiet, directory=site.parent)) as server:
        threading.Thread(target=server.serve_forever, args=[0.05]).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/{quote(site.name)}"
        finally:
            server.shutdown()


def troubles_of(page, address):
    """A list that gathers its errors, its missing files, and its requests to any other place."""
    found = []
    page.on("pageerror", lambda error: found.append(error))  # Playwright 1.50 takes no builtin
    page.on("request", lambda r: r.url.startswith(f"{address}/") or found.append(r.url))
    page.on("response", lambda r: r.status < 400 or found.append(r.url))
    return found


def bytes_to_read_it_all(page):
    """Scrolls to every picture."""
    page.evaluate(SHOWN_PICTURES)
    return page.evaluate(BYTES_LOADED)


def scrolls_sideways(page):
    return page.evaluate("document.documentElement.scrollWidth > innerWidth")
