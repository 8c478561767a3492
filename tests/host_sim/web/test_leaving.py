"""However the page is left, a game pauses and nothing is lost."""

from itertools import cycle

import pytest
from playwright.sync_api import expect

from host_sim.cpython.runtime import load_firmware
from tests.support.visitor import Visitor

pytestmark = pytest.mark.slow

WAYS_OUT = [
    "dispatchEvent(new Event('blur'))",
    "dispatchEvent(new Event('pagehide'))",
    "document.querySelector('[href=\"#help\"]').click()",
    "scrollTo(0, 400); passTime(10)",
    "document.getElementById('open-editor').click()",
]
# With #help left in the address, a reload would scroll at a moment of the browser's choosing.
COME_BACK = """async () => {
  const editor = document.getElementById('editor');
  // Until this event, which comes in real time, Space belongs to one of the editor's buttons.
  const closed = editor.open && new Promise((done) => editor.addEventListener('close', done));
  editor.close();
  await closed;
  history.replaceState(null, '', location.pathname);
  scrollTo(0, 0);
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
    leave("record")
    visitor.wait_for("initials")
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
    behind = Visitor(first.page.context, address, "document.hasFocus = () => false")
    behind.press("ArrowLeft")  # a setting that it has yet to save
    for key in "ArrowRight", "ArrowRight", "Space":
        first.press(key)
    first.wait_for("level")
    first.page.goto("about:blank")
    # One tab's writes reach another a little later.
    behind.page.wait_for_function("() => Object.keys(localStorage).join().includes('/paused.')")
    stored = sorted(behind.stored_files)
    behind.page.evaluate(WAYS_OUT[1])
    assert sorted(behind.stored_files) == stored
    behind.page.evaluate("delete document.hasFocus; passTime(100)")
    assert behind.state == "resume"


def test_a_game_never_runs_out_of_view(visit):
    visitor = visit(viewport={"width": 1366, "height": 650})
    page = visitor.page
    panel = page.locator("#panel")
    page.click("[href='#help']")
    expect(panel).not_to_be_in_viewport()
    visitor.press("Space")
    assert visitor.state == "play"
    expect(panel).to_be_in_viewport(ratio=0.99)

    page.set_viewport_size({"width": 390, "height": 664})
    page.click("#open-editor")
    page.evaluate("scrollTo(0, 500)")
    page.click("#play-level")
    visitor.wait_for("play")
    expect(panel).to_be_in_viewport(ratio=0.99)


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
