import gzip

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow

LOADED = "performance.getEntriesByType('resource').map((file) => file.name)"
# A second origin on the test's own server
FETCH_ELSEWHERE = """() => new Promise((resolve) => {
  document.onsecuritypolicyviolation = (event) => resolve(event.effectiveDirective);
  fetch(location.href.replace("127.0.0.1", "localhost"), { mode: "no-cors" })
    .then(() => resolve("fetched"), () => setTimeout(resolve, 5000, "failed, but not refused"));
})"""


@pytest.fixture
def page(browser, address):
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(address)
        page.wait_for_selector("[data-state]")
        yield page


def test_a_player_loads_under_1_mb_with_gzip_and_all_of_it_from_the_site(page, site, address):
    page.click("#open-help")
    page.click("#close-help")
    page.click("#open-editor")
    urls = set(page.evaluate(LOADED))
    assert [url for url in urls if not url.startswith(address)] == []
    names = ["index.html", *(url.removeprefix(address).partition("?")[0] for url in urls)]
    assert any(name.endswith(".wasm") for name in names)
    size = sum(len(gzip.compress((site / name).read_bytes())) for name in names)
    print(f"A player loads {size} bytes with gzip.")
    assert size < 1_000_000


def test_the_browser_lets_the_page_contact_no_other_site(page):
    assert page.evaluate(FETCH_ELSEWHERE) == "connect-src"


@pytest.mark.parametrize("fail", ["throw new Error('no luck')", "Promise.reject('no luck')"])
def test_an_error_after_the_first_frame_is_shown_over_a_dialog_and_then_stays(page, fail):
    page.click("#open-editor")
    page.route(
        "**/faulty.js", lambda route: route.fulfill(body=fail, content_type="text/javascript")
    )
    page.add_script_tag(url="faulty.js")
    expect(page.locator("#failure:popover-open")).to_contain_text("no luck. Reload the page.")
    page.click("#close-editor")
    expect(page.locator("#failure:not([popover])")).to_be_visible()
    expect(page.locator("#hint")).to_be_visible()
