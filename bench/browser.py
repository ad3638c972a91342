"""The run page and the site, in Chromium. Times are taken inside the page."""

import functools
import gzip
import os
import shutil
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from rows import IMPORT, Row
from timing import LESSON, PYTHON, ROOT, WORKLOADS, Cost, floor, in_turns, once, side

PAINTED = (
    "new Promise(done => requestAnimationFrame(() => setTimeout(() => done(performance.now()))))"
)
RUN = """async () => {
    const [start, stop] = [performance.now(), document.getElementById("stop")];
    document.getElementById("run").click();
    await new Promise(done => new MutationObserver(done).observe(stop, { attributes: true }));
    return performance.now() - start;
}"""
READY = """new Promise(done => {
    const look = () => document.body.dataset.python === "ready" && done(performance.now());
    new MutationObserver(look).observe(document.body, { attributes: true });
    look();
})"""


@contextmanager
def chromium() -> Iterator[Any]:
    from playwright.sync_api import sync_playwright

    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
    with sync_playwright() as playwright:
        path = os.environ.get("CHROMIUM") or shutil.which("chromium")
        yield playwright.chromium.launch(executable_path=path, args=quiet)


def opening(browser: Any, address: str, until: str) -> Cost:
    with browser.new_context() as profile:  # with nothing cached
        (tab := profile.new_page()).goto(address)
        return Cost(tab.evaluate(until) / 1000)


def page(scratch: Path) -> Iterator[Row]:
    with chromium() as browser:
        for what, (script, size) in WORKLOADS.items():
            file = scratch / f"{script.stem}.html"
            once([LESSON, "explain", script, "--html", file, "--", size], ROOT)
            (ours,) = in_turns(5, functools.partial(opening, browser, file.as_uri(), PAINTED))
            yield Row(f"Opening the page of {what}", ours.seconds, "a second", 1, 1)


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_: Any) -> None: ...


def site(scratch: Path) -> Iterator[Row]:
    once([PYTHON, ROOT / "web/build.py", scratch], ROOT)
    files = [scratch / "index.html", *scratch.glob("assets-*/*")]
    size = sum(len(gzip.compress(file.read_bytes(), 6)) for file in files) / 1e6
    yield Row("The site: download, gzipped", size, "the limit", 12, 1, "MB")
    handler = functools.partial(Quiet, directory=str(scratch))
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server, chromium() as browser:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        address = f"http://127.0.0.1:{server.server_port}/"
        ours, imported = in_turns(5, lambda: opening(browser, address, READY), floor)
        yield Row("The site: ready to run", ours.seconds, IMPORT, imported.seconds, 5)
        tab = browser.new_page()
        for script in [*sorted(ROOT.glob("lesson_03/en/0*.py"))]:
            tab.goto(f"{address}#open={script.relative_to(ROOT).as_posix()}")
            tab.evaluate(READY)
            ours, theirs = in_turns(7, lambda: Cost(tab.evaluate(RUN) / 1000), side(PYTHON, script))
            what = f"The site: a run of {script.name[:2]} with its report"
            yield Row(what, ours.seconds, "`python` on it", theirs.seconds, 0.1)
        server.shutdown()
