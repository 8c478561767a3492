"""Runs a user's program or game for `dev`, and leaves the board dark and silent however it ends."""

import _thread
import select
import sys
from time import sleep_ms

import machine
import micropython

from deck import Deck

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_RETURNED = "\x18.\n"  # tells the PC that the program has returned; see remote.py
_PASS_MS = 20
_POLL_MS = 250
_MAX_UNREAD_POLLS = 10

_open: list[Deck] = []
_has_opened = False
_running = True


def run(path: str, hold: bool) -> None:
    """With `hold`, the picture of a program that returns stays up until Ctrl-C."""
    global _running
    _track_decks()
    _thread.start_new_thread(_watchdog, ())
    try:
        _execute(path)
        if hold and _open:
            _hold_picture()
    finally:
        micropython.kbd_intr(-1)  # The PC repeats its Ctrl-C, which must not cut this short.
        _running = False
        _close_decks()
        sleep_ms(_PASS_MS)  # The virtual board shows its panel only during a sleep.


def _execute(path: str) -> None:
    with open(path, "rb") as file:
        code = compile(file.read(), path, "exec")
    Deck.game_name = path.rpartition("/")[2][:-3].lower()
    names: dict[str, Any] = {"__name__": "__main__", "__file__": path}
    try:
        exec(code, names)
        if callable(names.get("update")) and not _has_opened:
            from deck.loader import Game

            Game(Deck(), path).run()
    except SystemExit as stop:  # Left alone, it would reset the board without a word.
        if stop.args and stop.args[0]:
            raise RuntimeError(f"the program called sys.exit({stop.args[0]!r})")


def _track_decks() -> None:
    kind: Any = Deck
    start, close = kind.__init__, kind.close

    def tracked_start(deck: Deck, *arguments: "Any", **named: "Any") -> None:
        global _has_opened
        _has_opened = True
        start(deck, *arguments, **named)
        _open.append(deck)

    def tracked_close(deck: Deck) -> None:
        close(deck)
        if deck in _open:
            _open.remove(deck)

    kind.__init__, kind.close = tracked_start, tracked_close


def _close_decks() -> None:
    for deck in _open[::-1]:
        try:
            deck.close()
        except Exception:  # Its bus is shut already. That must not hide the program's own error.
            pass


def _hold_picture() -> None:
    deck = _open[-1]
    deck.speaker.close()
    sys.stdout.write(_RETURNED)
    while True:
        if deck.panel.poll(_PASS_MS):  # An OLED takes several passes over a frame.
            deck.panel.show(deck._shown)
        sleep_ms(_PASS_MS)


def _watchdog() -> None:
    """Resets the board if the program catches every Ctrl-C.

    The PC sends a space with each one, so input that lies unread for long means "stop".
    """
    poller = select.poll()
    poller.register(sys.stdin, select.POLLIN)
    unread_polls = 0
    while _running:
        unread_polls = unread_polls + 1 if any(poller.ipoll(0)) else 0
        if unread_polls > _MAX_UNREAD_POLLS:
            _close_decks()
            machine.reset()
        sleep_ms(_POLL_MS)
