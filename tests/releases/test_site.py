"""A new site replaces an older one on a host that allows caching, and a visitor comes back.

Nothing here may use Playwright's routing, which turns the browser's cache off.
"""

import json
import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from tests.releases.test_browser import download
from tools.web.layout import builds_in, write_site
from tools.web.server import HOST

pytestmark = pytest.mark.slow

RELEASE = Path(__file__).parent / "1.2.0"


class CachingHandler(SimpleHTTPRequestHandler):
    """Lets a browser keep what `server.cached` matches for ten minutes, as GitHub Pages does."""

    def send_response(self, code, message=None):
        super().send_response(code, message)
        keep = code == 200 and self.server.cached(self.path)
        self.send_header("Cache-Control", "max-age=600" if keep else "no-store")

    def send_head(self):
        del self.headers["If-Modified-Since"]  # Two builds may fall in the same second.
        self.server.asked.append(self.path)
        return super().send_head()

    def log_message(self, *_):
        pass


class Host(ThreadingHTTPServer):
    request_queue_size = 32

    def __init__(self, folder):
        super().__init__((HOST, 0), partial(CachingHandler, directory=folder))
        self.folder = folder
        self.address = f"http://{HOST}:{self.server_port}/"
        self.cached = lambda path: True
        self.asked = []


@pytest.fixture
def host(site, tmp_path):
    """It serves the site of 1.2.0, whose fetched files are taken from today's."""
    with ZipFile(RELEASE / "site.zip") as archive:
        archive.extractall(tmp_path)
    (build,) = builds_in(site)
    for pattern in "micropython.js", "micropython.wasm", "codemirror*", "licences.txt":
        for path in build.glob(pattern):
            shutil.copy(path, tmp_path)
    with Host(tmp_path) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def page(browser):
    with browser.new_context() as context:
        yield context.new_page()


def come_back(page, address):
    """As by a bookmark, which takes even index.html from the cache."""
    page.goto("about:blank")
    page.goto(address)
    page.wait_for_selector("[data-state]")


def build_of(page):
    return page.locator("base").get_attribute("href").rstrip("/")


def publish(site, folder, release):
    """Builds today's site in the folder, as a release of that name would."""
    (build,) = builds_in(site)
    files = {path.name: path.read_bytes() for path in site.rglob("*") if path.is_file()}
    files["index.html"] = files["index.html"].replace(build.name.encode(), b"{build}")
    del files["contents.txt"]
    write_site(folder, files | {"release.txt": release.encode()})


def test_a_reload_gives_the_new_release_whole_with_what_was_stored(host, site, page):
    stored = json.loads((RELEASE / "browser/storage.json").read_text())
    page.add_init_script(f"if (!localStorage.length) Object.assign(localStorage, {stored})")
    come_back(page, host.address)
    page.click("#open-code")
    expect(page.locator("#code-name")).to_have_value("tally")

    shutil.copytree(site, host.folder, dirs_exist_ok=True)
    host.asked.clear()
    come_back(page, host.address)
    assert host.asked == []  # The cache is on, and holds all of 1.2.0.

    loaded = []
    page.on("request", lambda request: loaded.append(request.url))
    page.reload()
    page.wait_for_selector("[data-state=resume]")
    page.click("#open-editor")
    assert download(page) == (RELEASE / "browser/drawing.txt").read_bytes()
    page.click("#close-editor")
    page.click("#open-code")
    assert download(page, "#code-download") == (RELEASE / "browser/tally.py.txt").read_bytes()
    with page.expect_request("**/micropython.wasm"):  # the last file that the worker loads
        page.click("#code-run")
    build = build_of(page)
    assert f"{host.address}{build}/code-worker.js" in loaded
    assert [url for url in loaded if build not in url and url.startswith("http")] == [host.address]


def test_a_cached_page_whose_files_are_gone_reloads_itself_and_keeps_its_link(host, site, page):
    host.cached = lambda path: path == "/"
    link = host.address + (RELEASE / "links/cafe.link").read_text().strip()
    come_back(page, host.address)
    for release in "next", "the one after":
        publish(site, host.folder, release)
        (build,) = builds_in(host.folder)
        assert set(host.folder.iterdir()) == {
            host.folder / name for name in ("index.html", "watchdog.js", build.name)
        }
        come_back(page, link)
        assert page.evaluate("performance.getEntriesByType('navigation')[0].type") == "reload"
        assert build_of(page) == build.name
        expect(page.locator("#failure")).to_be_hidden()
        page.click("#edit-shared")
        assert download(page) == (RELEASE / "links/cafe.txt").read_bytes()


def test_a_tab_that_stayed_open_loads_no_part_of_the_next_release(host, site, page):
    publish(site, host.folder, "next")
    come_back(page, host.address)
    publish(site, host.folder, "the one after")
    said = []
    page.on("dialog", lambda dialog: (said.append(dialog.message), dialog.dismiss()))
    with page.expect_event("dialog"):
        page.click("#open-code")
    assert "reload the page" in said[0]
