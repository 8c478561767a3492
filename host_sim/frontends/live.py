"""What the window and the terminal share: the keys' meanings, and the loop in real time."""

import time
from collections.abc import Callable
from typing import Protocol

from host_sim.frontends.signals import Signals
from host_sim.portable.controls import Controls
from host_sim.portable.runner import Runner
from host_sim.programs.program import Program
from host_sim.recording.recorder import Recorder

_FRAME_MS = 10
_WATCH_MS = 100
_LONGEST_STEP_MS = 100  # time lost to a busy computer is not caught up
_FROZEN_MS = 1000  # after such a gap, as in a dragged window or a stopped process, a game pauses

HELP = (
    ("Arrows or WASD", "steer; arrows also choose"),
    ("Two players", "1: arrows    2: WASD"),
    ("Space or Enter", "A: start, pause, retry"),
    ("Backspace or B", "B: go back"),
    ("L", "leave a listed game"),
    ("R", "reset the board"),
    ("H", "show or hide this help"),
    ("Esc or X", "save and quit"),
)
COMMAND_KEYS = {"l": "leave", "r": "reset", "h": "help", "x": "quit", "\x1b": "quit"}


class Unavailable(Exception):  # noqa: N818
    """This front end cannot work here."""


class Frontend(Protocol):
    def attach(self, sim: Runner) -> None:
        """Shows another simulator from now on."""

    def read_input(self, controls: Controls) -> list[str]:
        """Passes play input to `controls`, and returns the commands: those of COMMAND_KEYS, and
        "away" when the player can no longer see or steer."""

    def show(self, hint: str, helping: bool) -> None: ...


def command_keys(sim: Runner) -> str:
    return "Esc quit" if sim.takes_letters else "H help  Esc quit"


def play(
    sim: Recorder | Program,
    frontend: Frontend,
    until_ms: int | None,
    file_changed: Callable[[], bool] = lambda: False,
    speed: float = 1,
) -> bool:
    """Runs until the player quits, or until `file_changed()`. Returns True in the second case.

    However it ends, the game is paused and saved.
    """
    controls = Controls(sim)
    with Signals() as signals:
        try:
            return _loop(sim, frontend, until_ms, file_changed, speed, controls, signals)
        finally:
            with signals.deferred():
                controls.leave()


def _loop(
    sim: Recorder | Program,
    frontend: Frontend,
    until_ms: int | None,
    file_changed: Callable[[], bool],
    speed: float,
    controls: Controls,
    signals: Signals,
) -> bool:
    """The board's clock stands still while help is shown."""
    helping = False
    longest_step_ms = max(_LONGEST_STEP_MS, 2 * _FRAME_MS * speed)
    owed_ms = 0.0  # of the board's time, of which only whole ms can pass
    frontend.show(sim.hint(), helping)  # the first picture is slow, and must not count as a gap
    last = looked = _now_ms()
    while until_ms is None or sim.now < until_ms:
        presses = controls.presses
        commands = frontend.read_input(controls)
        if "quit" in commands:
            return False
        now = _now_ms()
        if now - last > _FROZEN_MS:
            commands.append("away")
        with signals.deferred():
            for command in commands:
                if command != "away":
                    helping = command == "help" and not helping
                only_watching = sim.plays_itself and not controls.presses
                if (helping or command == "away") and not only_watching:
                    controls.leave()
                elif command == "reset":
                    sim.send("reset")
                elif command == "leave":
                    controls.leave_game()
            if controls.presses != presses:
                helping = False  # or the presses would pile up behind it
            if not helping:
                owed_ms = min(owed_ms + (now - last) * speed, longest_step_ms)
                step_ms = int(owed_ms)
                owed_ms -= step_ms
                if until_ms is not None:
                    step_ms = min(step_ms, until_ms - sim.now)
                controls.run(step_ms)
        last = now
        frontend.show(sim.hint(), helping)
        if now - looked >= _WATCH_MS:
            looked = now
            if file_changed():
                return True
        time.sleep(max(0, now + _FRAME_MS - _now_ms()) / 1000)
    return False


def _now_ms() -> int:
    return time.perf_counter_ns() // 1_000_000
