import re
import shutil
import threading

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.visitor import Visitor
from tests.tools.conftest import new_board, run, usb_ports  # noqa: F401
from tools.common.errors import UserError
from tools.web.server import HOST, open_server
from tools.web.site import build_site

QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-sync"]

expect.set_options(timeout=30_000)  # as for Playwright's actions: 5 s is short on a busy PC


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """The site lies under a sub-path, as on a shared host."""
    folder = tmp_path_factory.mktemp("host") / "my games" / "snake"
    try:
        build_site(folder)
    except UserError as error:
        pytest.skip(str(error))
    return folder


@pytest.fixture(scope="module")
def address(site):
    with open_server(site.parents[1], 0) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield f"http://{HOST}:{server.server_port}/my%20games/snake/"
        server.shutdown()


@pytest.fixture(scope="module")
def browser():
    program = next(filter(None, map(shutil.which, ["chromium", "chromium-browser"])), None)
    if not program:
        pytest.skip("there is no chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=QUIET)


@pytest.fixture
def visit(browser, address):
    """Opens the page. Whatever a test does there, nothing may go wrong or leave the site."""
    contexts, problems = [], []

    def on_request(request):
        if not request.url.startswith((address, "blob:")):
            problems.append(request.url)

    def open_page(prelude="", **device):
        context = browser.new_context(**device)
        contexts.append(context)
        context.on("request", on_request)
        context.on("weberror", lambda error: problems.append(error.error))
        context.on("console", lambda message: problems.append(message.text))
        return Visitor(context, address, prelude)

    yield open_page
    for context in contexts:
        context.close()
    # MicroPython logs each time that a game in the code pane is refused more memory.
    assert [text for text in map(str, problems) if not re.search("grow (the )?heap", text)] == []
