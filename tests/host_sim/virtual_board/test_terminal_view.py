from contextlib import nullcontext
from itertools import count
from types import SimpleNamespace

import pytest


@pytest.mark.parametrize(("frames_a_look", "taps"), [(1, 1), (20, 1), (250, 0)])
def test_a_slow_board_sees_a_tap_and_an_idle_one_gets_none_later(monkeypatch, frames_a_look, taps):
    pytest.importorskip("termios", reason="Windows has no pseudo-terminals")
    from host_sim.virtual_board import terminal_view

    buttons, seen, frames = {"a": False}, "", count(1)
    board = SimpleNamespace(port="", at_repl=False, exchanges=0, set_button=buttons.__setitem__)

    def read_input(controls):
        nonlocal seen
        frame = next(frames)
        if frame == 2:
            controls.tap("a")
        if frame % frames_a_look == 0:
            board.exchanges += 1
            seen += "A" if buttons["a"] else " "
        return ["quit"] if frame == 1000 else []

    terminal = SimpleNamespace(read_input=read_input, show=lambda *_: None)
    monkeypatch.setattr(terminal_view, "open_terminal", lambda _: nullcontext(terminal))
    monkeypatch.setattr(terminal_view.time, "sleep", lambda _: None)
    terminal_view.watch(board, "")
    assert seen.split() == ["AAA"] * taps
