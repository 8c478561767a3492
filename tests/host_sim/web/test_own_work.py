"""The visitor's games and levels: their lists, names, deletion, and what Send says of them."""

import pytest
from playwright.sync_api import expect

from tests.host_sim.web.test_code import (
    COUNTER,
    code,
    open_pane,
    play_until_count,
    rename,
    run,
    write,
)
from tests.host_sim.web.test_editor import BLANK, download, drag, drawing, open_file

pytestmark = pytest.mark.slow

ON_ITS_SIDE = {"viewport": {"width": 667, "height": 300}}
NO_SERIAL = "delete Navigator.prototype.serial"
# A port that cannot be opened. `steps` records what the page asks for.
BUSY_PORT = """
window.steps = [];
window.confirm = () => steps.push("question");
const open = async () => { steps.push("open"); throw new Error(); };
navigator.serial.requestPort = async () => (steps.push("port"), { open });
"""


def test_games_are_listed_once_and_come_back_with_their_saves(visit):
    visitor = visit()
    page = open_pane(visitor)
    own = page.locator("#code-own option")
    examples = page.locator("#code-examples option").all_text_contents()
    page.select_option("#code-choice", f"+{examples[0]}")
    page.focus("#code-choice")
    for example in examples[1:]:
        page.keyboard.press("ArrowDown")
        expect(page.locator("#code-name")).to_have_value(example)
    expect(own).to_have_count(0)
    expect(page.locator("#code-delete")).to_be_disabled()

    rename(page, "Schlänge")
    run(page, COUNTER)
    play_until_count(page, 0)
    page.keyboard.press("Space")
    play_until_count(page, 1)
    expect(own).to_have_text(["schlange.py"])
    page.click("#code-delete")
    expect(own).to_have_count(0)

    visitor.reload()
    open_pane(visitor)
    rename(page, "schlange")
    run(page, COUNTER)
    play_until_count(page, 0)
    page.click("#code-undelete")
    expect(own).to_have_text(["schlange.py", "schlange2.py"])
    expect(page.locator("#code-undelete")).to_be_hidden()
    page.click("#code-run")
    play_until_count(page, 1)


def test_a_new_game_does_not_get_the_save_that_1_2_0_left_at_a_rename(visit):
    left_behind = """localStorage["matrixdeck-snake:code-save:flap"] = '{"count": 3}'"""
    page = open_pane(visit(left_behind))
    run(page, COUNTER)
    play_until_count(page, 0)


def test_enter_indents_as_the_file_does(visit):
    page = open_pane(visit())
    top = '"""Keys:\n up"""\ndef add(a,\n        b): pass\ndef update(deck):  # a frame\n\n# why\n'
    for indent in "\t", "  ", "    ":
        text = f"{top}{indent}if deck.a.pressed:"
        write(page, text)
        page.click(".CodeMirror")
        page.keyboard.press("Control+End")
        page.keyboard.press("Enter")
        assert code(page) == f"{text}\n{indent * 2}"


def test_a_game_is_checked_and_asked_about_after_the_port_is_chosen(visit):
    page = open_pane(visit(BUSY_PORT, **ON_ITS_SIDE))
    refusal = page.locator("#code-status.refused")
    write(page, "x = 1\ndef update(deck)\n")
    page.click("#code-send")
    expect(refusal).to_contain_text("Not sent. Line 2: SyntaxError")
    expect(page.locator(".mistake")).to_have_count(1)
    assert page.evaluate("steps.splice(0)") == ["port"]

    write(page, "@micropython.viper\ndef fast():\n    pass\nraise SyntaxError\n")
    page.click("#code-send")
    expect(refusal).to_contain_text("cannot be opened")
    expect(refusal).to_be_in_viewport(ratio=0.9)
    assert page.evaluate("steps.splice(0)") == ["port", "open"]

    run(page, "oops")
    expect(refusal).to_contain_text("NameError")
    page.click("#code-send")
    expect(refusal).to_contain_text("cannot be opened")
    assert page.evaluate("steps") == ["port", "question", "open"]

    page.evaluate(NO_SERIAL)
    page.click("#code-send")
    expect(refusal.locator("a")).to_be_visible()
    write(page, "# newer")
    expect(page.locator("#code-status a")).to_have_count(0)


def test_levels_are_listed_once_and_can_be_deleted_and_brought_back(visit):
    visitor = visit(NO_SERIAL, **ON_ITS_SIDE)
    page = visitor.page
    verdict, kept = page.locator("#verdict"), page.locator("#kept option:enabled")
    name = "Kim\u2019s Café \u2013 2"
    page.click("#open-editor")
    drag(visitor, (20, 0))
    other = download(page).decode().replace("MY MAZE", name).replace("#", ">")
    open_file(page, "level.txt", other.encode("cp1252"))
    expect(verdict).to_contain_text("more than one start; choose Start")
    expect(verdict).to_contain_text("Your earlier drawing is under Kept levels.")
    expect(page.locator("[name=name]")).to_have_value(name)
    drag(visitor, (20, 0))

    page.click("#send-level")
    expect(page.locator("#level-sent.refused a")).to_have_text("download kims-cafe-2.txt")
    expect(page.locator("#level-sent")).to_be_in_viewport(ratio=0.9)
    for turn in range(4):
        page.select_option("#kept", str(turn % 2))
        page.locator("#maze").scroll_into_view_if_needed()
        drag(visitor, (20, 1 + turn))
    expect(page.locator("#level-sent")).to_be_empty()
    expect(kept).to_have_text(["1. MY MAZE", f"2. {name}"])

    page.click("#delete-level")
    page.select_option("#kept", "0")
    page.click("#delete-level")
    expect(kept).to_have_count(0)
    assert drawing(page) == BLANK
    visitor.reload()
    page.click("#open-editor")
    for rows in (0, 1, 3), (0, 2, 4):
        page.click("#undelete-level")
        assert drawing(page) == BLANK | {row * 32 + 20: "#" for row in rows}

    page.click("#clear")
    page.select_option("#kept", "0")
    expect(kept).to_have_text(["1. MY MAZE", f"2. {name}", f"3. {name}"])
