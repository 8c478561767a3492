"""What a newcomer reads on the page, and what their keys and gamepads do."""

import shutil

import pytest
from playwright.sync_api import expect

from host_sim.portable.hints import RULES, SPECIALS

pytestmark = pytest.mark.slow

PAD = """
window.pad = { index: 0, connected: true, axes: [0, -1], buttons: [] };
navigator.getGamepads = () => [pad];
"""
KEY = """([key, code]) => {
  for (const type of ["keydown", "keyup"])
    document.body.dispatchEvent(new KeyboardEvent(type, { key, code, bubbles: true }));
  passTime(300);
}"""


def test_the_page_explains_the_game_and_its_keys_work_on_any_layout(visit):
    visitor = visit()
    page = visitor.page
    assert RULES["classic"] in visitor.hint
    text = page.inner_text("#help")
    assert all(rule in text for rule in [*RULES.values(), *SPECIALS.values()])
    expect(page.locator("#button-a kbd")).to_be_visible()

    page.evaluate(KEY, ["a", "KeyQ"])  # French
    assert visitor.state == "play"
    _, y = visitor.head
    page.evaluate(KEY, ["ц", "KeyW"])  # Russian
    assert visitor.head[1] < y
    page.click("#button-a kbd")
    visitor.wait(100)
    assert visitor.state == "pause"
    visitor.look()
    page.evaluate(KEY, ["и", "KeyB"])
    assert visitor.state == "countdown"


def test_the_sound_button_is_the_menus_and_an_old_mute_holds(visit):
    visitor = visit("if (!localStorage.length) localStorage['matrixdeck-snake:muted'] = 'true'")
    button = visitor.page.locator("#sound")
    expect(button).to_have_attribute("aria-pressed", "false")
    for key in "ArrowDown", "ArrowRight", "ArrowRight":
        visitor.press(key)
    off = visitor.panel
    button.click()
    visitor.wait(100)
    assert visitor.panel != off
    visitor.press("Space")
    assert visitor.panel == off
    expect(button).to_have_attribute("aria-pressed", "false")
    visitor.press("Space")
    visitor.reload()
    expect(button).to_have_attribute("aria-pressed", "true")


def test_a_stuck_gamepad_gives_way_to_the_keys_and_its_d_pad_steers(visit):
    visitor = visit(PAD)

    def heading_after(change, key=None):
        visitor.page.evaluate(change)
        visitor.wait(50)
        if key:
            visitor.press(key)
        visitor.wait(200)
        before = visitor.head
        visitor.wait(250)
        return tuple(
            (new > old) - (new < old) for new, old in zip(visitor.head, before, strict=True)
        )

    assert heading_after("pad.buttons[0] = { pressed: true }") == (1, 0)
    assert heading_after("pad.buttons[13] = { pressed: true }", "ArrowRight") == (1, 0)
    assert heading_after("pad.buttons[12] = { pressed: true }") == (0, -1)
    assert heading_after("pad.axes[0] = -1", "ArrowUp") == (0, -1)
    visitor.page.evaluate("pad.buttons[0].pressed = false; passTime(10)")
    visitor.press("Space")
    assert visitor.state == "pause"


@pytest.mark.parametrize(
    "name", ["touch.js", "page.css", "micropython.wasm", "snake-firmware.json"]
)
def test_a_folder_that_lacks_a_file_says_so(browser, site, address, name):
    copy = site / f"without-{name}"
    shutil.copytree(site, copy, ignore=shutil.ignore_patterns(name, "without-*"))
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(f"{address}{copy.name}/")
        expect(page.locator("#failure")).to_contain_text(f"lacks {name}")
        expect(page.get_by_text("Loading")).to_be_hidden()
