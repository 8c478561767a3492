import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from host_sim.cpython.filesystem import FIRMWARE
from snake.files.level import read_level
from tests.support.visitor import Visitor

pytestmark = pytest.mark.slow

PHONE = {"viewport": {"width": 390, "height": 664}, "has_touch": True, "is_mobile": True}
RELEASED_LINK = (Path(__file__).parents[2] / "releases/1.1.0/level-link.txt").read_text().strip()
START = 7 * 32 + 4
BLANK = {START: ">"}


def at(visitor, x, y):
    return visitor.point("#maze", (x + 0.5) / 32, (y + 0.5) / 16)


def drag(visitor, first, *others):
    mouse = visitor.page.mouse
    mouse.move(**at(visitor, *first))
    mouse.down()
    for place in others:
        mouse.move(**at(visitor, *place))
    mouse.up()


def drawing(page):
    """All that is not floor, by cell."""
    symbols = page.evaluate("Array.from(maze.children, (square) => square.dataset.symbol)")
    return {cell: symbol for cell, symbol in enumerate(symbols) if symbol != "."}


def column(x, top, bottom):
    return {y * 32 + x: "#" for y in range(top, bottom + 1)}


def download(page):
    with page.expect_download() as event:
        page.click("#download")
    return Path(event.value.path()).read_bytes()


def open_file(page, name, data):
    page.set_input_files("#file", {"name": name, "mimeType": "text/plain", "buffer": data})


def test_a_level_is_drawn_checked_played_downloaded_and_opened(visit):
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

    page.click("#open-editor")
    open_file(page, "<img src=x>.txt", b"target: <i>lots</i>")
    expect(verdict).to_contain_text("<img src=x>.txt was not opened: there is no picture")
    expect(page.locator("#maze [data-symbol='#']")).to_have_count(len(walls))
    portals = (FIRMWARE / "levels" / "04-portals.txt").read_text()
    open_file(page, "portals.txt", f"High score: 120\n{portals}".encode("utf-16"))
    expect(verdict).to_contain_text("PORTALS is ready")
    expect(verdict).to_contain_text("Line 1 is ignored: “High score: 120”.")
    expect(page.locator("[name=edges]")).to_have_value("wrap")
    expect(page.locator("#maze [data-symbol='#']")).to_have_count(portals.count("#"))


def test_strokes_advice_undo_and_names(visit):
    visitor = visit()
    page = visitor.page
    verdict, name = page.locator("#verdict"), page.locator("[name=name]")
    page.click("#open-editor")
    drag(visitor, (9, 12), (9, 17), (20, 17), (20, 14))
    walls = column(9, 12, 15) | column(20, 14, 15)
    assert drawing(page) == BLANK | walls, "nothing is painted from outside the grid"

    page.check("[value=start]")
    drag(visitor, (4, 7), (9, 13), (12, 13))
    assert drawing(page) == walls | {13 * 32 + 12: ">"}
    drag(visitor, (12, 13), (9, 13))
    assert drawing(page) == walls | {13 * 32 + 10: ">"}, "it stops short of a wall"
    expect(verdict).to_contain_text("clear them with Floor")
    drag(visitor, (10, 13))
    assert drawing(page) == walls | {13 * 32 + 10: "v"}
    page.check("[value=floor]")
    drag(visitor, (10, 13))
    expect(verdict).to_have_text(
        "Not playable yet: there is no start; choose Start, and tap a cell."
    )
    for _ in range(4):
        page.keyboard.press("Control+z")
    assert drawing(page) == BLANK | walls

    page.fill("[name=target]", "lots")
    expect(verdict).to_contain_text("in Target, type the points")
    page.keyboard.press("Control+z")
    name.select_text()
    page.keyboard.type("Den")
    page.keyboard.press("Control+z")
    expect(name).to_have_value("MY MAZE")
    page.keyboard.press("Control+Shift+z")
    expect(verdict).to_have_text("DEN is ready to play: 50 points pass it.")

    for typed, shown in ("a // b", "A"), ("a # b", "A"), ("r&d", "R?D"), ("", "LEVEL"):
        name.fill(typed)
        assert verdict.text_content().endswith(f"will show its name as “{shown}”.")
    assert read_level(download(page), "renamed").name == "LEVEL"

    page.click("#clear")
    assert drawing(page) == BLANK
    visitor.reload()
    page.click("#open-editor")
    page.click("#undo")
    assert drawing(page) == BLANK | walls


def test_a_released_drawing_opens_whole_and_two_tabs_add_to_it(visit, address):
    released = {"name": "Half done", "target": "", "edges": "wrap", "cells": "##".ljust(512, ".")}
    first = visit()
    store = "(text) => localStorage.setItem('matrixdeck-snake:draft', text)"
    first.page.evaluate(store, json.dumps(released))
    second = Visitor(first.page.context, address)
    second.page.click("#open-editor")
    for key in "name", "target", "edges":
        expect(second.page.locator(f"[name={key}]")).to_have_value(released[key])
    drag(second, (9, 1), (9, 3))
    first.take_over()
    first.page.click("#open-editor")
    expect(first.page.locator("#maze [data-symbol='#']")).to_have_count(5)
    drag(first, (12, 1), (12, 3))
    second.take_over()
    for visitor in first, second:
        expect(visitor.page.locator("#maze [data-symbol='#']")).to_have_count(8)
        assert drawing(visitor.page) == {0: "#", 1: "#"} | column(9, 1, 3) | column(12, 1, 3)


def test_a_link_is_offered_and_replaces_nothing_unasked(visit, address):
    visitor = visit()
    page = visitor.page
    offer, text = page.locator("#shared"), page.locator("#shared-text")
    page.click("#open-editor")
    drag(visitor, (9, 0), (9, 5))
    page.fill("[name=name]", "<i>a&b=%\u201c")
    page.select_option("[name=edges]", "wrap")
    sent = download(page)
    page.click("#share")
    link = page.input_value("#link")
    page.click("#clear")
    drag(visitor, (20, 1), (20, 2))
    own = drawing(page)

    page.goto(link)
    visitor.reload()
    expect(text).to_contain_text("<I>A&B=%\u201c: 50 points pass it. Editing it replaces")
    page.click("#play-shared")
    expect(page).to_have_url(address)
    visitor.wait_for("play")
    panel = visitor.panel
    assert {panel[cell] for cell in column(9, 0, 5)} == {"@"}
    page.goto(link)
    expect(offer).to_be_visible()
    assert visitor.state == "pause"
    page.click("#close-shared")
    page.click("#open-editor")
    assert drawing(page) == own

    for damaged, message in [
        (link[:-1], "cut short"),
        (link + "0" * 100_000, "too long"),
        (link.replace("level=", "level=%0A"), "damaged"),
        (link.replace("target=50", "target=60"), "damaged"),
        (link[:-1] + "1", "damaged"),
        (link.replace("maze=", "walls="), "damaged"),
        (re.sub("&check=[^&]*", "", link), "damaged"),
        (address + RELEASED_LINK.replace("target=70", "target=99999"), "cannot be played"),
        (link.replace("start=228", "start=512"), "damaged"),
    ]:
        page.goto(address + "#")
        expect(offer).to_be_hidden()
        page.goto(damaged)
        expect(text).to_contain_text(message)
        expect(offer.locator("button:visible")).to_have_text(["Close"])
    for whole in link + ".", link + '").', address + RELEASED_LINK + ",":
        page.goto(address + "#")
        expect(offer).to_be_hidden()
        page.goto(whole)
        expect(text).to_contain_text("points pass it")

    page.goto(link)
    page.get_by_text("Replace my drawing").click()
    assert download(page) == sent
    page.click("#undo")
    assert drawing(page) == own


def test_on_a_phone_a_pinch_never_draws_and_all_can_be_reached(visit):
    visitor = visit(**PHONE)
    page = visitor.page
    page.tap("#open-editor")
    visitor.swipe(at(visitor, 9, 1), at(visitor, 9, 3), at(visitor, 9, 5))
    drawn = BLANK | column(9, 1, 5)
    assert drawing(page) == drawn

    touch = page.context.new_cdp_session(page)
    inside, outside = at(visitor, 15, 8), visitor.point("#editor-title", 0.5, 0.5)
    for one, other in (inside, at(visitor, 25, 8)), (inside, outside), (outside, inside):
        closer = {"x": (one["x"] + other["x"]) / 2, "y": (one["y"] + other["y"]) / 2}
        steps = [[one], [one, other], [one, closer], []]
        for kind, places in zip(["Start", "Start", "Move", "End"], steps, strict=True):
            fingers = [{"id": finger, **place} for finger, place in enumerate(places)]
            touch.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": fingers})
        assert drawing(page) == drawn

    def swipe_up():
        low = visitor.point("#maze-help", 0.5, 0.5)
        visitor.swipe(*({"x": low["x"], "y": low["y"] - up} for up in range(0, 250, 50)))

    swipe_up()
    assert page.evaluate("scrollY") == 0, "the game stays in view behind the editor"

    measure = """(parts) => parts.map((part) => {
      part.scrollIntoView({ block: "nearest" });
      const { left, top, right, bottom, height } = part.getBoundingClientRect();
      const corners = [top + 2, bottom - 2].flatMap((y) => [[left + 9, y], [right - 9, y]]);
      const seen = corners.every(([x, y]) => part.contains(document.elementFromPoint(x, y)));
      return [part.id || part.textContent || part.name, seen && height >= 44];
    })"""
    parts = page.locator(
        "#editor :is(#maze, button, .button, #fields input, #fields select):visible"
    )
    for width, height in (390, 664), (915, 330), (667, 300), (320, 480):
        page.set_viewport_size({"width": width, "height": height})
        assert [part for part, fine in parts.evaluate_all(measure) if not fine] == [], width
        assert page.evaluate("editor.scrollWidth <= editor.clientWidth")


def test_a_played_link_and_a_replaced_drawing_are_kept(visit, address):
    visitor = visit()
    page = visitor.page
    page.click("#open-editor")
    drag(visitor, (20, 1), (20, 2))
    own = drawing(page)
    page.goto(address + RELEASED_LINK)
    page.click("#play-shared")
    visitor.reload()
    page.click("#open-editor")
    assert drawing(page) == own
    page.select_option("#kept", label="1. TOM & JO")
    assert column(9, 0, 5).items() <= drawing(page).items()
    page.select_option("#kept", label="2. MY MAZE")
    drag(visitor, (22, 1))
    own = drawing(page)

    page.goto(address + RELEASED_LINK)
    page.get_by_text("Replace my drawing").click()
    page.evaluate("""() => {
      for (let step = 0; step < 101; step++) {
        const target = Object.assign(document.querySelector("[name=target]"), { value: step });
        target.dispatchEvent(new Event("input", { bubbles: true }));
        target.dispatchEvent(new Event("focusout", { bubbles: true }));
      }
    }""")
    page.select_option("#kept", label="2. MY MAZE")
    assert drawing(page) == own


def test_a_name_keeps_its_alphabet_and_a_faulty_file_opens_to_be_mended(visit):
    page = visit().page
    name, verdict = page.locator("[name=name]"), page.locator("#verdict")
    page.click("#open-editor")
    for typed in "Café", "Змейка" * 5:
        name.fill(typed)
        file = download(page)
        page.click("#share")
        page.goto(page.input_value("#link"))
        expect(page.locator("#shared-text")).to_contain_text(typed)
        page.click("#close-shared")
        name.fill("other")
        open_file(page, "level.txt", file)
        expect(name).to_have_value(typed)

    for good, bad, advice in [
        (b">.", b">#", "the start faces a wall"),
        (b">", b".", "there is no start"),
        (b"target: 50", b"target: lots", "in Target"),
    ]:
        open_file(page, "level.txt", file.replace(good, bad))
        expect(verdict).to_contain_text(re.compile(f"Not playable yet: .*{advice}"))


def test_the_start_makes_no_hole_and_escape_drops_a_stroke(visit):
    visitor = visit()
    page = visitor.page
    page.click("#open-editor")
    drag(visitor, (9, 1), (9, 3))
    page.check("[value=start]")
    drag(visitor, (9, 2))
    drag(visitor, (20, 2))
    drawn = column(9, 1, 3) | {2 * 32 + 20: ">"}
    assert drawing(page) == drawn
    page.check("[value=wall]")
    page.mouse.move(**at(visitor, 12, 12))
    page.mouse.down()
    page.keyboard.press("Escape")
    page.mouse.move(300, 300)
    page.mouse.up()
    page.click("#open-editor")
    assert drawing(page) == drawn


def test_the_editor_warns_when_storage_is_full(visit):
    visitor = visit()
    page = visitor.page
    page.click("#open-editor")
    warning = page.locator("#editor").get_by_text("refuses storage")
    expect(warning).to_be_hidden()
    page.evaluate("() => { Storage.prototype.setItem = () => { throw new DOMException(); }; }")
    drag(visitor, (9, 1))
    expect(warning).to_be_in_viewport()


@pytest.mark.parametrize("size", [{"width": 320, "height": 480}, PHONE["viewport"]])
def test_on_an_upright_phone_play_is_in_view_and_the_tools_stay_put(visit, size):
    page = visit(**PHONE | {"viewport": size}).page
    play = page.locator("#play-level")
    page.tap("#open-editor")
    for part in "#maze", "#play-level", "#verdict":
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    place = play.bounding_box()
    page.evaluate("navigator.clipboard.writeText = async () => {}")
    page.tap("#share")
    expect(page.locator("#verdict")).to_contain_text("copied")
    assert play.bounding_box() == place
