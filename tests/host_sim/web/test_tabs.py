"""One tab owns the storage. Another says so, and reads it afresh when it takes over."""

import pytest
from playwright.sync_api import expect

from tests.host_sim.web.test_code import COUNTER, code, open_pane, play_until_count, rename, run
from tests.support.visitor import Visitor

pytestmark = pytest.mark.slow

IN_BACKGROUND = "Object.defineProperty(document, 'hidden', { value: true, configurable: true })"


@pytest.fixture
def tabs(visit, address):
    """Both have the code pane open. The first is in use."""
    first = visit()
    open_pane(first)
    second = Visitor(first.page.context, address)
    open_pane(second)
    first.take_over()
    expect(second.page.locator("#other-tab")).to_contain_text("In use in another tab")
    expect(second.page.locator("#other-tab")).to_be_visible()
    return first, second


def test_code_stays_as_it_was_typed(tabs):
    first, second = tabs
    text = "# the quick brown fox jumps over the lazy dog"
    first.page.click(".CodeMirror")
    first.page.keyboard.press("Control+A")
    first.page.keyboard.type(text + " twice", delay=33)
    for _ in " twice":
        first.page.keyboard.down("Backspace")
    assert code(first.page) == text
    second.take_over()
    expect(second.page.locator(".CodeMirror-line")).to_have_text([text])


def test_a_games_save_goes_on_from_the_other_tabs(tabs):
    first, second = tabs
    run(first.page, COUNTER)
    play_until_count(first.page, 0)
    for count, visitor, other in (1, first, second), (2, second, first):
        visitor.page.keyboard.press("Space")
        play_until_count(visitor.page, count)
        other.take_over()
        expect(visitor.page.locator("#other-tab")).to_be_visible()
        expect(other.page.locator("#code-stop")).to_be_disabled()
        other.page.click("#code-run")
        play_until_count(other.page, count)


def test_a_game_that_was_renamed_elsewhere_has_its_new_name_and_its_save(tabs):
    first, second = tabs
    run(first.page, COUNTER)
    play_until_count(first.page, 0)
    first.page.keyboard.press("Space")
    play_until_count(first.page, 1)
    rename(first.page, "tally")
    second.take_over()
    page = second.page
    expect(page.locator("#code-own option")).to_have_text(["tally.py"])
    expect(page.locator("#code-name")).to_have_value("tally")
    page.click("#code-run")
    play_until_count(page, 1)
    page.select_option("#code-choice", "+flap")  # a new game, under the old name
    run(page, COUNTER)
    play_until_count(page, 0)


def test_what_one_tab_deletes_is_gone_in_the_other_and_comes_back_there(tabs):
    first, second = tabs
    rename(first.page, "mine")
    second.take_over()
    expect(second.page.locator("#code-name")).to_have_value("mine")
    second.page.click("#code-delete")
    first.take_over()
    own = first.page.locator("#code-own option")
    expect(own).to_have_count(0)
    first.page.click("#code-undelete")
    expect(own).to_have_text(["mine.py"])


def test_a_tab_that_opens_in_the_background_interrupts_no_game(visit, address):
    first = visit()
    first.press("Space")
    second = Visitor(first.page.context, address, IN_BACKGROUND)
    expect(second.page.locator("#other-tab")).to_be_visible()
    first.wait(100)
    assert first.state == "play"
    first.page.evaluate("dispatchEvent(new Event('blur'))")
    second.page.evaluate("delete document.hidden; dispatchEvent(new Event('focus'))")
    second.page.wait_for_function("() => (passTime(50), handheld.dataset.state === 'resume')")
    expect(first.page.locator("#other-tab")).to_be_visible()
