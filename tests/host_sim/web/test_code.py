"""The code pane. Its game runs in a Worker, so each frame is waited for."""

import re

import pytest
from playwright.sync_api import expect

from host_sim.cpython.filesystem import FIRMWARE

pytestmark = pytest.mark.slow

EXAMPLES = FIRMWARE.parent / "examples"
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
COUNTER = """
def update(deck):
    if deck.a.pressed or deck.stick.dx:
        deck.save({"count": deck.load().get("count", 0) + 1})
        deck.speaker.play((880, 5000))
    deck.canvas.fill(0)
    deck.canvas.pixel(deck.load().get("count", 0), 0, 1)
"""
OVERHEAR = """
window.OscillatorNode = class extends OscillatorNode {
  frequency = { set value(hertz) { window.heard = hertz; } };
};
"""


def open_pane(visitor):
    visitor.page.click("#open-code")
    visitor.page.wait_for_selector(".CodeMirror-line")
    return visitor.page


def code(page):
    return page.evaluate("document.querySelector('.CodeMirror').CodeMirror.getValue()")


def write(page, text):
    page.evaluate("text => document.querySelector('.CodeMirror').CodeMirror.setValue(text)", text)


def run(page, text):
    write(page, text)
    page.click("#code-run")


def rename(page, name):
    page.fill("#code-name", name)
    page.keyboard.press("Enter")


def play_until(page, condition):
    page.wait_for_function(f"() => (passTime(50), {condition})")


def play_until_count(page, count):
    play_until(page, f"readPanel() === '#'.padStart({count + 1}, '.').padEnd(512, '.')")


def test_a_game_takes_the_keys_and_is_kept_with_its_save_while_snake_waits(visit):
    visitor = visit(OVERHEAR)
    visitor.press("Space")
    loaded = "performance.getEntriesByType('resource').filter((file) => /\\/code/.test(file.name))"
    assert visitor.page.evaluate(loaded) == []
    page = open_pane(visitor)
    expect(page.locator("#reference")).to_contain_text("deck.stick.held_x")
    run(page, COUNTER)
    play_until_count(page, 0)
    snakes_saves = sorted(visitor.stored_files)
    page.keyboard.press("Space")
    play_until_count(page, 1)
    play_until(page, "window.heard === 880")

    page.keyboard.press("Escape")
    page.keyboard.type("# a d ")
    page.keyboard.press("Escape")
    expect(page.locator("#code-run")).to_be_focused()
    page.focus("#handheld")
    page.keyboard.press("ArrowRight")
    play_until_count(page, 2)
    page.click("#close-code")
    visitor.wait(100)
    assert visitor.state == "pause"
    assert sorted(visitor.stored_files) == snakes_saves

    visitor.reload()
    open_pane(visitor)
    assert code(page) == "# a d " + COUNTER
    page.keyboard.press("Control+Enter")
    play_until_count(page, 2)


def test_a_bad_game_is_stopped_with_its_line_and_the_next_one_runs(visit):
    page = open_pane(visit())
    for text, message, line in [
        ("x = 1\ndef update(deck)\n", "Line 2: SyntaxError", 2),
        ("def update(deck):\n    deck.save(1)\n", "Line 2: TypeError: deck.save() takes", 2),
        ("if 1:\n    a = 1\n\n    # b\n   c = 1\n", "Line 5: IndentationError", 5),
        ("x = 1\nname = input('Name? ')\n", "a game has no input()", 2),
        ("x = 1\n", "must define update(deck)", None),
        ("import functools\n", "Line 1: ImportError", 1),
        ("#" * 32769, "it is over 32 KB", None),
        ("import time\nwhile True:\n    time.sleep(0.1)\n", "Line 3: this loop holds up", 3),
        ("x = 1\nimport string\n", "Line 2: ImportError: no module named 'string' on a deck", 2),
        ("def update(deck):\n    from js import fetch\n", "Line 2: ImportError", 2),
        ("def update(deck):\n    update(deck)\n", "about 47 deep on a deck", 2),
        ("def update(deck):\n    bytes(100000000)\n", "Line 2: MemoryError", 2),
        ("a = bytearray(1000000)\ndef update(deck): pass", "a deck has an estimated 125 KB", None),
        ("a = []\ndef update(deck):\n    a.append(bytes(20000))\n", "the game keeps", None),
        ("while True:\n    print('<b>again</b>')\n", "a loop that never ends", None),
    ]:
        run(page, text)
        play_until(page, "document.querySelector('#code-status.refused')")
        expect(page.locator("#code-status")).to_contain_text(message)
        marked = page.locator(".CodeMirror-code > :has(.mistake) .CodeMirror-linenumber")
        expect(marked).to_have_text([str(line)] if line else [])
        assert code(page) == text
    output = page.text_content("#code-output")
    assert output.startswith("<b>again</b>\n")
    assert len(output) <= 8000
    run(page, COUNTER)
    play_until_count(page, 0)


def test_a_game_finds_what_it_would_on_the_deck(visit):
    page = open_pane(visit())
    page.click("#sound")
    game = """
import os
from deck import Deck
def update(deck):
    print(__name__, __file__, os.getcwd(), deck.speaker.muted, isinstance(deck, Deck))
    deck.close()
"""
    run(page, game.ljust(32768, "#"))
    play_until(page, "document.querySelector('#code-status').textContent.includes('has ended')")
    assert page.text_content("#code-output") == "__main__ /games/flap.py / True True\n"


def test_a_program_with_its_own_loop_is_not_run_but_can_be_sent(visit):
    page = open_pane(visit("delete Navigator.prototype.serial"))
    run(page, "from deck import Deck\ndeck = Deck()\nwhile True:\n    deck.rest(4)\n")
    expect(page.locator("#code-status")).to_contain_text("cannot run a program with its own loop")
    page.click("#code-send")  # Playwright would say no to any question
    expect(page.locator("#code-status a")).to_have_text("download flap.py")


def test_garbage_is_not_taken_for_a_memory_hog(visit):
    page = open_pane(visit())
    run(
        page, "n = 0\ndef update(deck):\n    global n\n    n += 1\n    print(n, len(bytes(500000)))"
    )
    page.wait_for_function(
        "() => (passTime(100), /^300 /m.test(document.querySelector('#code-output').textContent))"
    )
    expect(page.locator("#code-advice")).to_contain_text("so a deck may run out")


def test_a_generator_draws_sprites_and_its_heap_is_shown(visit):
    page = open_pane(visit())
    game = """
world = bytearray(50000)
def update(deck):
    deck.sprite(["r"], 0, 0)
    while not deck.a.pressed:
        yield
    deck.canvas.fill(0)
    deck.sprite(["..r"], 0, 0)
    while True:
        yield
"""
    run(page, game)
    play_until_count(page, 0)
    page.keyboard.press("Space")
    play_until_count(page, 2)
    heap = re.compile(r"about 5\d KB of a deck's estimated 125 KB")
    expect(page.locator("#code-heap")).to_contain_text(heap)
    expect(page.locator("#code-advice")).to_be_empty()


def test_a_sleep_takes_its_time_with_its_picture_on_show_and_gets_advice(visit):
    page = open_pane(visit())
    game = """
import time
world = bytearray(30000)
def update(deck):
    print("frame")
    for x in range(2):
        deck.canvas.fill(0)
        deck.canvas.pixel(x, 0, 1)
        deck.show()
        time.sleep(1)
"""
    page.evaluate("""() => {
      const post = Worker.prototype.postMessage;
      window.givenMs = 0;
      Worker.prototype.postMessage = function (message) {
        givenMs += message.ms ?? 0;
        post.call(this, message);
      };
    }""")
    run(page, game)
    play_until_count(page, 0)
    play_until_count(page, 1)
    assert 1000 <= page.evaluate("givenMs") < 2000
    play_until(page, "givenMs >= 4500")
    expect(page.locator("#code-output")).to_have_text("frame frame frame")
    expect(page.locator("#code-advice")).to_contain_text("takes 2000 ms")
    expect(page.locator("#code-heap")).to_contain_text(re.compile(r"about 3\d KB"))


def test_examples_files_and_names_never_replace_the_visitors_work(visit, tmp_path):
    page = open_pane(visit())
    run(page, "# mine")
    page.select_option("#code-choice", "+flap")
    assert code(page) == (EXAMPLES / "flap.py").read_text()
    (tmp_path / "Flap.py").write_text("# thé third\n", "utf-8")
    page.set_input_files("#code-file", tmp_path / "Flap.py")
    expect(page.locator("#code-name")).to_have_value("flap2")
    rename(page, "FLAP")
    with page.expect_download() as download:
        page.click("#code-download")
    assert download.value.suggested_filename == "flap2.py"
    assert download.value.path().read_text("utf-8") == "# thé third\n"

    (tmp_path / "picture.py").write_bytes(b"\x89PNG")
    page.set_input_files("#code-file", tmp_path / "picture.py")
    expect(page.locator("#code-status")).to_contain_text("picture.py was not opened")
    page.select_option("#code-choice", "flap")
    assert code(page) == "# mine"


def test_every_example_plays_on_a_phone_and_touch_is_heard(visit):
    page = open_pane(visit(**PHONE))
    for path in EXAMPLES.glob("*.py"):
        page.select_option("#code-choice", f"+{path.stem}")
        page.tap("#code-run")
        play_until(page, "/[^.]/.test(readPanel())")
        expect(page.locator("#code-status")).to_contain_text(f"{path.name} was started")
    run(page, COUNTER)
    play_until_count(page, 0)
    page.tap("#button-a")
    play_until_count(page, 1)
    run(page, "\n" * 60 + "oops" + "\n" * 30)
    expect(page.locator("#code-status")).to_contain_text("Line 61: NameError")
    for part in "#code-status", ".mistake":
        expect(page.locator(part)).to_be_in_viewport()
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]
