"""What the window and the terminal share: the keys' meanings, and a loop that keeps real time."""

import time
from typing import Protocol

from host_sim.portable.controls import Controls
from host_sim.portable.simulator import Simulator

HELP = (
    ("Arrows or WASD", "steer, choose"),
    ("Two players", "1: arrows    2: WASD"),
    ("Space or Enter", "A: start, pause, retry"),
    ("Backspace or B", "B: go back"),
    ("R", "reset the board"),
    ("H", "show or hide this help"),
    ("Esc or X", "quit"),
)
COMMAND_KEYS = {"r": "reset", "h": "help", "x": "quit", "\x1b": "quit"}
_HINT = "Arrows steer    Space is A    H help    Esc quit"
_HINT_FOR_TWO = "Player 1: arrows    Player 2: WASD    Space pauses"
_STOPPED = "The firmware has stopped. R resets the board."
_FRAME_MS = 10
_LONGEST_STEP_MS = 100  # time lost in a dragged window or a sleeping laptop is not caught up


class Unavailable(Exception):  # noqa: N818
    """This front end cannot work here."""


class Frontend(Protocol):
    def read_input(self, controls: Controls) -> list[str]:
        """Passes play input to `controls`, and returns the commands from COMMAND_KEYS."""

    def show(self, hint: str, helping: bool) -> None: ...


def play(sim: Simulator, frontend: Frontend, until_ms: int | None) -> None:
    """Runs until the player quits. The board's clock stands still while help is shown."""
    controls = Controls(sim)
    helping = False
    last = _now_ms()
    while until_ms is None or sim.now < until_ms:
        presses = controls.presses
        for command in frontend.read_input(controls):
            if command == "quit":
                return
            helping = command == "help" and not helping
            if command == "reset":
                sim.send("reset")
        if controls.presses != presses:
            helping = False  # or the presses would pile up behind it
        now = _now_ms()
        if not helping:
            controls.run(min(now - last, _LONGEST_STEP_MS))
        last = now
        frontend.show(_hint(sim), helping)
        time.sleep(max(0, now + _FRAME_MS - _now_ms()) / 1000)


def _hint(sim: Simulator) -> str:
    if sim.state == "stopped":
        return _STOPPED
    return _HINT_FOR_TWO if sim.two_at_play else _HINT


def _now_ms() -> int:
    return time.perf_counter_ns() // 1_000_000
