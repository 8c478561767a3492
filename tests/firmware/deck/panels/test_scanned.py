import sys
from collections import Counter

import pytest

from host_sim.cpython.filesystem import FIRMWARE
from host_sim.portable.frames import AMBER, GREEN, RED
from host_sim.portable.hardware.board import Board
from host_sim.portable.hardware.wiring import S3
from tests.support.bench_top import open_deck, wired_as
from tests.support.native import run_micropython
from tests.support.player import Player


@pytest.fixture
def scanning():
    return open_deck(Board(S3))


def instants(board, count):
    for _ in range(count):
        board.clock.advance(1)
        yield board.panel.lit_now()


def show_by_lines(deck, on_line):
    """Calls `on_line(place)` before each line that the firmware runs to show the canvas."""

    def trace(frame, event, _):
        if not frame.f_code.co_filename.startswith(str(FIRMWARE)):
            return None
        if event == "line":
            on_line((frame.f_code.co_filename, frame.f_lineno))
        return trace

    before = sys.gettrace()
    sys.settrace(trace)
    try:
        deck.show()
    finally:
        sys.settrace(before)


@pytest.mark.parametrize("row_on", ["high", "low"])
@pytest.mark.parametrize("column_on", ["high", "low"])
def test_it_is_dark_at_boot_and_on_exit_in_any_polarity(row_on, column_on):
    panel = {"type": "scanned", "row_on": row_on, "column_on": column_on}
    board, text = wired_as({"panel": panel})
    assert any(board.panel.lit_now())
    _, deck = open_deck(board, text)
    assert not any(board.panel.lit_now())
    assert board.clock.timers == []
    deck.canvas.fill(AMBER)
    deck.show()
    board.clock.advance(30)
    deck.close()
    assert not any(board.panel.lit_now())
    assert board.clock.timers == []
    assert (board.panel.overload_ms, board.panel.longest_dwell_ms) == (0, 1)


def test_on_the_wire_a_row_is_green_red_and_rows_from_the_last_module(scanning):
    board, deck = scanning
    deck.canvas.pixel(1, 2, RED)
    deck.canvas.pixel(31, 10, GREEN)
    deck.show()
    board.clock.advance(9)
    wire = []
    board.panel.shift = wire.append
    board.clock.advance(1)
    assert bytes(wire).hex(" ", 3) == "7fff04 " + "ffff04 " * 6 + "fffd04"


def test_every_row_gets_the_same_dwell_125_times_a_second(scanning):
    board, deck = scanning
    deck.canvas.fill_rect(0, 0, 1, 8, GREEN)
    deck.show()
    board.clock.advance(16)
    rows = Counter(frame.index(GREEN) // 32 for frame in instants(board, 1000))
    assert rows == dict.fromkeys(range(8), 125)


def test_one_pixel_drives_no_other_led(scanning):
    board, deck = scanning
    deck.canvas.pixel(13, 11, RED)
    deck.show()
    lit = {(at, color) for frame in instants(board, 40) for at, color in enumerate(frame) if color}
    assert lit == {(11 * 32 + 13, RED)}


def test_no_scan_mixes_two_frames_even_when_it_interrupts_the_drawing(scanning):
    board, deck = scanning
    seen, visits = [], Counter()

    def interrupt(place):
        visits[place] += 1
        if visits[place] % 100 == 1:  # at every line, and now and then in a loop
            seen.extend(instants(board, 1))

    for count in range(33):
        visits.clear()
        deck.canvas.fill(count % 3 + 1)
        show_by_lines(deck, interrupt)
        seen.extend(instants(board, count % 11))
    first = next(at for at, frame in enumerate(seen) if frame[0])
    scans = [seen[at : at + 8] for at in range(first, len(seen) - 8, 8)]
    colors = [set(b"".join(scan)) - {0} for scan in scans]
    assert all(len(scan) == 1 for scan in colors)
    assert set.union(*colors) == {RED, GREEN, AMBER}


def test_one_changed_pixel_costs_little_more_than_comparing_the_frame(scanning):
    board, deck = scanning
    for color in GREEN, RED:
        deck.canvas.fill(AMBER)
        deck.canvas.pixel(5, 1, color)
        deck.show()
        board.clock.advance(16)
    lines = []
    deck.canvas.pixel(5, 1, AMBER)
    show_by_lines(deck, lines.append)
    board.clock.advance(16)
    assert set(board.frame()) == {AMBER}
    assert len(lines) < 4 * 128  # for each of the frame's bytes


def test_micropython_holds_a_ctrl_c_back_until_the_callback_has_returned(micropython, tmp_path):
    """Raised inside the callback, it would be printed and lost."""
    said = run_micropython(micropython, "tests/on_micropython/scan_callback.py", FIRMWARE, tmp_path)
    assert said.splitlines() == ["latch latch row returned interrupt"] * 16


def test_it_is_dark_while_the_crash_log_is_written_and_its_timer_is_set_up_once():
    player = Player(board=Board(S3))
    on_host = player.runtime.files._on_host

    def slow_flash(path):
        player.board.clock.stall(300)
        return on_host(path)

    player.runtime.files._on_host = slow_flash
    player.start().run(100)
    timers = list(player.board.clock.timers)
    player.game.step = None
    player.until_state("title")
    player.start().run(100)
    assert (player.runtime.root / "crash.log").exists()
    assert player.board.panel.longest_dwell_ms == 1
    assert player.board.clock.timers == timers
    assert any(player.board.frame())
