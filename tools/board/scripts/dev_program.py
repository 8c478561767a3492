"""Runs a user's program or game for `dev`, and leaves the board dark and silent however it ends."""

import _thread
import select
import sys
from time import sleep_ms

import machine
import micropython

from deck import Deck
from deck.loader import Game

_RETURNED = "\x18.\n"  # tells the PC that the program has returned; see remote.py
_HOLD_PASS_MS = 20
_POLL_MS = 250
_MAX_UNREAD_POLLS = 10

_running = True


def run(path: str, beside: str, hold: bool) -> None:
    """`beside` is a folder of further modules, or "".

    With `hold`, the picture of a program that returns stays up until Ctrl-C.
    """
    global _running
    game = Game(Deck(), path)
    _thread.start_new_thread(_watchdog, ())
    try:
        if beside:
            sys.path.append(beside)
        _play(game)
        if hold and not Deck.latest.closed:
            _hold_picture(Deck.latest)
    finally:
        micropython.kbd_intr(-1)  # The PC repeats its Ctrl-C, which must not cut this short.
        _running = False
        _close_deck()
        sleep_ms(_HOLD_PASS_MS)  # The virtual board shows its panel during a sleep.


def _play(game: Game) -> None:
    try:
        game.run()
    except SystemExit as stop:  # Left alone, it would reset the board without a word.
        if any(stop.args):
            raise RuntimeError(f"the program called sys.exit({stop.args[0]!r})")


def _close_deck() -> None:
    try:
        Deck.latest.close()
    except Exception:  # Its bus is shut already. That must not hide the program's own error.
        pass


def _hold_picture(deck: Deck) -> None:
    deck.speaker.play(())
    sys.stdout.write(_RETURNED)
    while True:
        if deck.panel.poll(_HOLD_PASS_MS):  # An OLED takes several passes over a frame.
            deck.panel.show(deck._shown)
        sleep_ms(_HOLD_PASS_MS)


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
            _close_deck()
            machine.reset()
        sleep_ms(_POLL_MS)
