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


def test_a_sticky_key_stays_down_until_the_next_key(monkeypatch):
    pytest.importorskip("termios", reason="Windows has no pseudo-terminals")
    from host_sim.virtual_board import terminal_view

    held, seen, frames = {"a": False, "tilt": (0, 0)}, [], count()
    board = SimpleNamespace(port="", at_repl=False, exchanges=0, set_button=held.__setitem__)
    board.tilt = lambda *tilt: held.update(tilt=tilt)
    keys = iter(["k", "d", "a", "a", "w", "k"])

    def read_input(controls):
        board.exchanges += 1
        if next(frames) % 50 == 0:
            seen.append((held["tilt"], held["a"]))
            if not (key := next(keys, "")):
                return ["quit"]
            (controls.tap if key == "a" else controls.tap_letter)(key)
        return []

    terminal = SimpleNamespace(read_input=read_input, show=lambda *_: None)
    monkeypatch.setattr(terminal_view, "open_terminal", lambda _: nullcontext(terminal))
    monkeypatch.setattr(terminal_view.time, "sleep", lambda _: None)
    terminal_view.watch(board, "")
    rest = ((0, 0), False)
    assert seen[2:] == [((100, 0), False), ((0, 0), True), rest, ((0, -100), False), rest]


@pytest.mark.parametrize(("resets_at_ms", "held_ms"), [(2300, 2300), (None, 3000)])
def test_l_holds_a_and_down_until_the_board_resets(monkeypatch, resets_at_ms, held_ms):
    pytest.importorskip("termios", reason="Windows has no pseudo-terminals")
    from host_sim.virtual_board import terminal_view

    held, seen, hints = {}, [], []
    board = SimpleNamespace(port="", at_repl=False, exchanges=0, starts=0, clock_ms=0)
    board.set_button, board.tilt = held.__setitem__, lambda *tilt: held.update(tilt=tilt)

    def read_input(controls):
        if not board.clock_ms:
            controls.tap_letter("l")
        seen.append(dict(held))
        board.clock_ms += 100
        board.starts += board.clock_ms == resets_at_ms
        return ["quit"] if board.clock_ms == 5000 else []

    terminal = SimpleNamespace(read_input=read_input, show=lambda hint, _: hints.append(hint))
    monkeypatch.setattr(terminal_view, "open_terminal", lambda _: nullcontext(terminal))
    monkeypatch.setattr(terminal_view.time, "sleep", lambda _: None)
    terminal_view.watch(board, "")
    assert seen.count({"a": True, "tilt": (0, 100)}) == held_ms // 100
    assert seen[-1] == {"a": False, "tilt": (0, 0)}
    assert ("Holding A and down" in hints[0], "L: leave a game" in hints[-1]) == (True, True)
