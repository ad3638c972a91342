import functools
import sys
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from support import ROOT, call


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture(scope="session")
def dist(tmp_path_factory):
    folder = tmp_path_factory.mktemp("host") / "some/sub path"
    built = call(sys.executable, ROOT / "web/build.py", folder, cwd=folder.parents[1])
    assert built.returncode == 0, built.stderr
    return folder


@pytest.fixture(scope="session")
def site(dist):
    handler = functools.partial(Quiet, directory=dist.parents[1])
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/some/sub%20path/"
        server.shutdown()


@pytest.fixture
def visit(chromium, site):
    """Open pages in one browser profile. None may raise an error, or ask outside the site."""
    errors, requests, profiles = [], [], []

    def open_page(address="", **options):
        if options or not profiles:
            profiles.append(chromium.new_context(**options))
            profiles[-1].on("request", lambda request: requests.append(request.url))
        page = profiles[-1].new_page()
        page.on("pageerror", lambda error: errors.append(error))
        page.goto(site + address)
        return page

    yield open_page
    assert errors == []
    assert [url for url in requests if not url.startswith((site, "blob:"))] == []
    for profile in profiles:
        profile.close()
