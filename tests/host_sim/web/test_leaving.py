"""However the page is left, a game pauses and nothing is lost."""

import json
from itertools import cycle

import pytest
from playwright.sync_api import expect

from host_sim.cpython.runtime import load_firmware
from tests.support.visitor import Visitor

pytestmark = pytest.mark.slow

WAYS_OUT = [
    "dispatchEvent(new Event('blur'))",
    "dispatchEvent(new Event('pagehide'))",
    "document.getElementById('open-help').click()",
    "stage.style.height = '20px'; passTime(10)",
    "document.getElementById('open-editor').click()",
]
COME_BACK = """async () => {
  const dialog = document.querySelector('dialog[open]');
  // Until this event, which comes in real time, Space belongs to one of the dialog's buttons.
  const closed = dialog && new Promise((done) => dialog.addEventListener('close', done));
  dialog?.close();
  await closed;
  stage.style.height = '';
  passTime(10);
}"""
IN_A_GAME = {"level", "countdown", "play", "round", "passed"}
# One open row, so that a snake which is left alone finds the food.
CORRIDOR = "\n".join(["target: 10", "edges: wrap", "." * 9 + ">" + "." * 22] + ["#" * 32] * 15)


def saved(visitor, name):
    """The newest value of a save, as text, or ""."""
    slots = [text.split(" ", 4) for key, text in visitor.stored_files if f"/{name}." in key]
    return max(slots, key=lambda slot: int(slot[3]))[4] if slots else ""


def turns_to(page):
    """From the menu's first page, to the left and past BACK."""
    pages = [key for _, key in load_firmware("snake.scenes.settings_menus").MAIN_MENU]
    return ["ArrowLeft"] * (len(pages) + 1 - pages.index(page))


def test_leaving_on_every_scene(visit):
    levels = {f"matrixdeck-snake:/levels/{name}.txt": CORRIDOR for name in ("00", "zz")}
    visitor = visit(f"Object.assign(localStorage, {levels})")  # the first level, and the last
    ways = cycle(WAYS_OUT)

    def leave(scene, *keys):
        for key in keys:
            visitor.press(key)
        visitor.wait_for(scene)
        visitor.page.evaluate(next(ways))
        assert visitor.state == ("pause" if scene in IN_A_GAME else scene)
        assert bool(saved(visitor, "paused")) == (visitor.state in ("pause", "resume")), scene
        visitor.page.evaluate(COME_BACK)

    left, right, up, down = (f"Arrow{way}" for way in ("Left", "Right", "Up", "Down"))
    leave("title", right, right)
    assert '"levels"' in saved(visitor, "settings")
    leave("level", "Space")
    leave("countdown", "Space")
    leave("play", "Space")
    leave("pause")
    visitor.reload()
    leave("resume")
    leave("round", "Space", up)
    leave("passed", "Space")
    leave("initials", down, left, "Space")  # QUIT
    leave("choose_level", "Enter", "Space")
    leave("own_levels", up, up)
    leave("win", right, "Space")

    visitor.reload()
    leave("initials")  # the win is still unsigned
    visitor.press("Enter")
    visitor.press(left)
    visitor.press(left)
    visitor.press("Space")
    visitor.eat()
    leave("gameover")
    assert "classic" in saved(visitor, "scores")
    visitor.press("Space")
    leave("initials", "w", "a", "7")
    visitor.press("Enter")
    assert "WA7" in saved(visitor, "scores")

    leave("menu", down, "Space")
    assert '"hard"' in saved(visitor, "settings")
    leave("test", *turns_to("test"), "Space")
    visitor.reload()
    leave("help", down, *turns_to("help"), "Space")
    leave("custom", up, left, "Space")
    leave("scores", up, left, "Space")
    leave("clear_scores", left, "Space")
    leave("demo", up, up, up)


def test_a_tab_that_is_behind_overwrites_nothing_and_a_closed_one_keeps_its_game(visit, address):
    first = visit()
    behind = Visitor(first.page.context, address)
    behind.press("ArrowLeft")  # a setting that it has yet to save
    first.take_over()
    for key in "ArrowRight", "ArrowRight", "Space":
        first.press(key)
    first.wait_for("level")
    first.page.goto("about:blank")
    # One tab's writes reach another a little later.
    behind.page.wait_for_function("() => Object.keys(localStorage).join().includes('/paused.')")
    stored = sorted(behind.stored_files)
    behind.page.evaluate(WAYS_OUT[1])
    assert sorted(behind.stored_files) == stored
    behind.page.evaluate("dispatchEvent(new Event('focus')); passTime(100)")
    assert behind.state == "resume"


def test_help_scrolls_by_key_and_then_the_game_has_the_keys_again(visit, address):
    visitor = visit(viewport={"width": 1366, "height": 500})
    page = visitor.page
    page.goto(address + "#help")
    visitor.reload()
    page.press("#sound", "Enter")
    visitor.press("Space")
    assert visitor.state == "play"
    expect(page.locator("#sound")).to_have_attribute("aria-pressed", "false")
    page.click("#open-help")
    visitor.press("Space")
    page.wait_for_function("() => document.getElementById('help-text').scrollTop > 0")
    for key in ["ArrowUp"] * 20 + ["Space"]:
        visitor.press(key)
    assert visitor.state == "pause"
    page.keyboard.press("Escape")
    expect(page.locator("#handheld")).to_be_focused()
    visitor.wait(400)  # the pause has only now come into view
    visitor.press("Space")
    assert visitor.state == "countdown"


def test_a_game_waits_while_a_pinch_or_a_tiny_window_hides_it(visit):
    size = {"width": 390, "height": 664}
    visitor = visit(viewport=size, has_touch=True, is_mobile=True)
    page = visitor.page
    screen = page.context.new_cdp_session(page)

    def zoom(scale):
        screen.send("Emulation.setPageScaleFactor", {"pageScaleFactor": scale})
        page.wait_for_function(f"() => visualViewport.scale === {scale}")

    def waits_in(state):
        visitor.wait(50)
        visitor.press("Space")
        visitor.wait(4000)
        assert visitor.state == state
        expect(page.locator("#waiting")).to_be_visible()

    page.tap("#open-editor")
    zoom(2)
    visitor.wait(50)
    page.dispatch_event("#play-level", "click")
    waits_in("title")
    zoom(1)
    visitor.wait_for("play")
    expect(page.locator("#waiting")).to_be_hidden()
    zoom(2)
    waits_in("pause")
    zoom(1)
    visitor.wait(500)  # the pause has only now come into view
    visitor.press("Space")
    visitor.wait_for("play")
    page.set_viewport_size({"width": 390, "height": 170})
    waits_in("pause")
    page.set_viewport_size(size)
    visitor.wait(500)
    assert visitor.state == "pause", "keys that were pressed meanwhile are dropped"


@pytest.mark.parametrize(
    ("keys", "found"),
    [
        ([], "resume"),
        (["Space", "ArrowDown", "ArrowDown", "Space"], "title"),  # RESTART
        (["Space", "ArrowDown", "ArrowLeft", "Space"], "title"),  # QUIT
    ],
)
def test_a_crash_goes_back_to_the_last_pause_of_a_game_that_has_not_ended(visit, keys, found):
    visitor = visit()
    for key in "Space", "Space", "Space":
        visitor.press(key)
        visitor.wait(400)
    visitor.wait_for("play")
    for key in keys:
        visitor.press(key)
    left_behind = json.dumps(dict(visitor.stored_files))
    assert visit(f"Object.assign(localStorage, {left_behind})").state == found


def test_a_trial_promises_no_best_score_and_ends_at_the_title(visit):
    visitor = visit()
    page = visitor.page
    page.click("#sound")
    page.click("#open-editor")
    page.set_input_files(
        "#file", {"name": "own.txt", "mimeType": "text/plain", "buffer": CORRIDOR.encode()}
    )
    expect(page.locator("#verdict")).to_contain_text("OWN")
    page.click("#play-level")
    visitor.wait_for("win")
    expect(page.locator("#sound")).to_have_attribute("aria-pressed", "false")
    visitor.wait(3000)
    visitor.press("ArrowDown")
    assert visitor.state == "title"
    expect(page.locator("#trial")).to_be_hidden()
