import pytest
from playwright.sync_api import expect

from tests.support.visitor import Visitor

HI_10 = [
    "@.@.@@@....@..@@@",
    "@.@..@....@@..@.@",
    "@@@..@.....@..@.@",
    "@.@..@.....@..@.@",
    "@.@.@@@...@@@.@@@",
]
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
HIDE = """
Object.defineProperty(document, "hidden", { value: true });
document.dispatchEvent(new Event("visibilitychange"));
"""
REFUSE_STORAGE = """
Object.defineProperty(window, "localStorage", { get() { throw new DOMException("denied"); } });
"""
OVERHEAR = """
window.heard = [];
window.OscillatorNode = class extends OscillatorNode {
  frequency = { set value(hertz) { heard.push(hertz); } };
};
"""
PAD = "window.pads = []; navigator.getGamepads = () => pads;"


@pytest.mark.slow
def test_a_score_is_found_after_a_reload_and_in_a_tab_that_was_open(visit, address):
    first = visit(OVERHEAR)
    first.wait(500)
    assert first.page.evaluate("heard") == []
    other = Visitor(first.page.context, address)
    first.take_over()
    first.press("Space")
    assert first.state == "play"
    first.eat()
    first.wait_for("gameover")
    expect(first.page.locator("#hint")).to_contain_text("with 10 points")
    assert len(set(first.page.evaluate("heard"))) > 3

    first.reload()
    first.wait_for("initials")
    for key in "t", "o", "x", "Backspace", "m", "Enter":
        first.page.keyboard.press(key)
    first.wait_for("title")
    other.page.wait_for_function("() => Object.values(localStorage).join().includes('TOM')")
    first.wait(2500)  # while the title shows the row that was signed
    for visitor in first, other:
        if visitor is other:
            other.take_over()
        visitor.wait(1600)
        panel = visitor.panel
        assert [panel[32 * y + 7 : 32 * y + 24] for y in range(9, 14)] == HI_10


@pytest.mark.slow
def test_hiding_the_tab_pauses_even_with_a_held_and_the_game_is_kept(visit):
    visitor = visit()
    visitor.page.keyboard.down("Space")
    visitor.wait(700)
    head = visitor.head
    visitor.page.evaluate(HIDE)
    assert visitor.state == "pause"
    visitor.reload()
    assert visitor.state == "resume"
    visitor.page.keyboard.up("Space")
    visitor.press("Space")
    visitor.wait(900)
    assert visitor.state == "play"
    assert visitor.head == head


def test_a_phone_that_refuses_storage_plays_by_touch_and_by_gamepad(visit):
    visitor = visit(REFUSE_STORAGE + PAD, **PHONE)
    page = visitor.page
    expect(page.locator("#unstored")).to_be_visible()
    page.tap("#button-a")
    visitor.wait(100)
    x, y = visitor.head
    visitor.swipe(visitor.point("#stick", 0.5, 0.5), visitor.point("#stick", 0.5, 0.1))
    visitor.wait(500)
    assert visitor.head[0] == x
    assert visitor.head[1] < y

    page.evaluate("pads[0] = { index: 0, connected: true, axes: [0, 0], buttons: [] }")
    visitor.wait(10)
    page.evaluate("pads[0].axes[0] = -1")
    visitor.wait(500)
    assert visitor.head[0] < x
    page.evaluate("pads[0] = null")
    visitor.wait(50)
    assert page.evaluate("stick.style.getPropertyValue('--x')") == "0"
    assert visitor.state == "pause"
    expect(page.locator("#score")).to_contain_text("Score")
    visitor.look()
    page.evaluate("pads[0] = { index: 0, connected: true, axes: [], buttons: [{ pressed: 1 }] }")
    visitor.wait(100)
    assert visitor.state == "countdown"

    for width, height in (320, 568), (740, 320), (768, 1024):
        page.set_viewport_size({"width": width, "height": height})
        for part in "#handheld", "#hint", "nav":
            expect(page.locator(part)).to_be_in_viewport(ratio=0.999)
