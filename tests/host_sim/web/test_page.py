from pathlib import Path

from playwright.sync_api import expect

from host_sim.cpython.filesystem import FIRMWARE
from snake.files.level import read_level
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


def test_a_score_is_found_after_a_reload_and_in_a_tab_that_was_open(visit, address):
    first = visit(OVERHEAR)
    first.wait(500)
    assert first.page.evaluate("heard") == []
    other = Visitor(first.page.context, address)
    first.press("Space")
    assert first.state == "play"
    first.eat()
    first.wait_for("gameover")
    expect(first.page.locator("#hint")).to_contain_text("with 10 points")
    assert len(set(first.page.evaluate("heard"))) > 3

    first.reload()
    for visitor in first, other:
        visitor.wait(1600)
        panel = visitor.panel
        assert [panel[32 * y + 7 : 32 * y + 24] for y in range(9, 14)] == HI_10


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
    page.evaluate("pads[0] = { index: 0, connected: true, axes: [], buttons: [{ pressed: 1 }] }")
    visitor.wait(100)
    assert visitor.state == "pause"

    for width, height in (320, 568), (740, 320), (768, 1024):
        page.set_viewport_size({"width": width, "height": height})
        for part in "#handheld", "#hint", "nav":
            expect(page.locator(part)).to_be_in_viewport(ratio=0.999)


def test_a_level_is_drawn_judged_played_downloaded_and_opened(visit):
    visitor = visit()
    page = visitor.page
    verdict = page.locator("#verdict")
    visitor.press("Space")
    page.click("#open-editor")
    stored = visitor.stored_files
    assert stored, "the game that was under way is paused and kept"

    def draw_column(x):
        page.mouse.move(**visitor.point("#maze", (x + 0.5) / 32, 4.5 / 16))
        page.mouse.down()
        page.mouse.move(**visitor.point("#maze", (x + 0.5) / 32, 10.5 / 16))
        page.mouse.up()

    draw_column(5)
    expect(verdict).to_contain_text("the start faces a wall")
    expect(page.locator("#play-level")).to_be_disabled()
    page.click("#undo")
    draw_column(9)
    page.fill("[name=name]", "<b>wall</b>")
    expect(verdict).to_contain_text("<B>WALL</B> is ready")
    walls = [y * 32 + 9 for y in range(4, 11)]

    with page.expect_download() as download:
        page.click("#download")
    assert download.value.suggested_filename == "b-wall-b.txt"
    maze = read_level(Path(download.value.path()).read_bytes(), "")
    assert [cell for cell, wall in enumerate(maze.walls) if wall] == walls

    page.click("#play-level")
    visitor.wait_for("play")
    assert {visitor.panel[cell] for cell in walls} == {"@"}
    visitor.wait_for("round")
    page.click("#leave-trial")
    visitor.wait(50)
    assert visitor.state == "resume"
    assert visitor.stored_files == stored

    def open_file(name, data):
        page.set_input_files("#file", {"name": name, "mimeType": "text/plain", "buffer": data})

    page.click("#open-editor")
    open_file("<img src=x>.txt", b"target: <i>lots</i>")
    expect(verdict).to_contain_text("<img src=x>.txt was not opened: there is no picture")
    expect(page.locator("#maze [data-symbol='#']")).to_have_count(len(walls))
    portals = (FIRMWARE / "levels" / "04-portals.txt").read_text()
    open_file("portals.txt", portals.encode("utf-16"))
    expect(verdict).to_contain_text("PORTALS is ready")
    expect(page.locator("[name=edges]")).to_have_value("wrap")
    expect(page.locator("#maze [data-symbol='#']")).to_have_count(portals.count("#"))
