"""Plays a user's game on real MicroPython, to find on the PC what would fail on a deck."""

import json
import os
import re
import select
import shlex
import signal
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from functools import cache
from io import FileIO
from pathlib import Path
from typing import Any

from host_sim.cpython.filesystem import FIRMWARE
from host_sim.portable.limits import DEEPEST_CALLS, GAME_HEAP
from host_sim.trial.heap import WIDTH_RATIO
from tools import firmware, toolchain
from tools.common.errors import UserError
from tools.common.wording import PROGRAM
from tools.formats.game_file import Game

PLAY_MS = 20_000
GAME_HEAP_KB = GAME_HEAP // 1024
_LOADING_SECONDS = 10.0  # before any of the game has run, on a busy PC
_SILENT_SECONDS = 2.5
_LAST_WORDS_SECONDS = 1.0
_STUCK_CPU_SECONDS = 0.25  # in one frame: half a minute on a board
_BOARD_SLOWNESS = 120  # an ESP32 is at least so many times slower than a PC
_SEED = 1
_FLASH_BYTES = 2 * 1024 * 1024
_ROOM_FOR_THE_REST = 700 * 1024  # of the heap: the firmware, the fake hardware and their compiling
_ROOT = Path(__file__).resolve().parents[1]
_START = """
import sys, host_sim.trial.heap as heap
heap.set_aside(int(sys.argv[1]))
from host_sim.trial.play import main
main(sys.argv[2])
"""
# The limit ends a game that hangs, even if this process is killed first.
_WITH_CPU_LIMIT = ("/bin/sh", "-c", 'ulimit -c 0; ulimit -t 10; exec "$@"', "sh")
_ONLY_ON_A_BOARD = """_thread aioespnow apa106 asyncio bluetooth dht ds18x20 esp espnow flashbdev
    inisetup mip network ntptime onewire requests socket ssl tls uasyncio ubluetooth uctypes umqtt
    upysh urequests usocket vfs webrepl webrepl_setup"""
_FAKE_PINS = ("hardware/machine.py", "hardware/board.py")


@dataclass(frozen=True)
class Verdict:
    fault: str = ""  # the line, the error, and how to see it again
    cannot_start: bool = False
    unchecked: str = ""  # what the trial could not try, and why
    figures: str = ""
    too_slow: str = ""  # The only part that hangs on the PC's speed.


def try_game(game: Game) -> Verdict:
    micropython = _micropython()
    if isinstance(micropython, str):
        return Verdict(
            unchecked=f"{game.source} was not played on MicroPython, so errors in play, its heap "
            f"and its speed are not checked. {micropython}"
        )
    with tempfile.TemporaryDirectory() as folder:
        report = _play(micropython, game, Path(folder))
    if report is None:
        return Verdict(
            unchecked=f"{game.source} did not come to the end of its trial, so it is not checked. "
            "Look for a loop that catches every exception, or for code that needs the chip itself."
        )
    return _verdict_from(game, report)


@cache
def _micropython() -> Path | str:
    """Or why there is none. Only one attempt is made to fetch it."""
    try:
        return toolchain.obtain_micropython()
    except UserError as error:
        return str(error)


def _play(micropython: Path, game: Game, folder: Path) -> dict[str, Any] | None:
    for name, data in game.files.items():
        file = folder / "files/games" / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(data)
    (folder / "flash").write_bytes(bytes(_FLASH_BYTES))
    heap = int(GAME_HEAP * WIDTH_RATIO)
    reading, writing = os.pipe()
    settings = {
        "game": game.board_path,
        "image": str(folder / "flash"),
        "folders": [str(FIRMWARE), str(folder / "files")],
        "report": writing,
        "heap": heap,
        "seed": _SEED,
        "ms": PLAY_MS,
    }
    arguments = ["-X", f"heapsize={heap + _ROOM_FOR_THE_REST}", "-c", _START, str(heap)]
    arguments.append(json.dumps(settings, ensure_ascii=False))
    with open(reading, "rb", buffering=0) as reports:
        with open(writing, "wb"):
            process = subprocess.Popen(
                [*_WITH_CPU_LIMIT, micropython, *arguments],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                pass_fds=[writing],
                env={"MICROPYPATH": str(_ROOT)},
                cwd=folder,
                start_new_session=True,
            )
        try:
            line = _read_line(reports, _LOADING_SECONDS)
            if not line:
                process.send_signal(signal.SIGINT)  # The traceback shows what is running.
                line = _read_line(reports, _LAST_WORDS_SECONDS)
        finally:
            process.kill()
            process.wait()
    return json.loads(line.decode(errors="replace")) if line else None


def _read_line(reports: FileIO, seconds_to_begin: float) -> bytes:
    """Empty if the trial falls silent or dies first."""
    received, patience = b"", seconds_to_begin
    while select.select([reports], [], [], patience)[0] and (data := reports.read(4096)):
        received, patience = received + data, _SILENT_SECONDS
        if b"\n" in received:
            return received.partition(b"\n")[0]
    return b""


def _verdict_from(game: Game, report: dict[str, Any]) -> Verdict:
    traceback, played_ms = report["traceback"], report["played_ms"]
    if not traceback:
        return Verdict(figures=_figures(report), too_slow=_too_slow(game, report))
    place = _place(game, traceback)
    error = _error_in(traceback)
    if error.startswith("KeyboardInterrupt"):
        if report["stuck_cpu"] < _STUCK_CPU_SECONDS:
            return Verdict(figures=_figures(report), too_slow=_too_slow(game, report))
        error = "this never ends, or takes far too long. update() must return after each frame"
    absent = re.match(r"ImportError: no module named '(\w+)", error)
    module = absent[1] if absent else ""
    if module in _ONLY_ON_A_BOARD.split() or _needs_the_chip(traceback):
        cause = f"the trial leaves out {module}, which a board has" if module else error
        return Verdict(unchecked=f"{place}: the game is not checked beyond this line: {cause}.")
    when = f"after {played_ms / 1000:.1f} s of random play" if played_ms else "as the game starts"
    lines = [
        f"{place}: {error}",
        f"That is on MicroPython, {when}. {_advice(error, module)}".rstrip(),
        f"To see it again: {_check_command(game)}",
    ]
    may_be_in_lib = bool(module) and module not in sys.stdlib_module_names
    return Verdict(fault="\n".join(lines), cannot_start=not (played_ms or may_be_in_lib))


def _check_command(game: Game) -> str:
    """The input is seeded, so every trial of a game is the same."""
    return f"{PROGRAM} check {shlex.quote(str(game.source))}"


def _place(game: Game, traceback: str) -> str:
    """The user's innermost line, in the file as the PC names it."""
    file, line = firmware.load("deck.tracebacks").users_line(traceback, game.board_path)
    if not line:
        return str(game.source)
    return f"{game.source / file.removeprefix(game.board_path).lstrip('/')}: line {line}"


def _error_in(traceback: str) -> str:
    lines = [line for line in traceback.splitlines() if not line.startswith(("Traceback", "  "))]
    return "".join(letter if letter.isprintable() else " " for letter in " ".join(lines)).strip()


def _needs_the_chip(traceback: str) -> bool:
    """A pin may be free on the user's board, and not every PC has the native code emitter."""
    innermost = "".join(re.findall(r'File "(.*)"', traceback)[-1:])
    return (
        "the simulator leaves out" in traceback
        or "invalid micropython decorator" in traceback
        or (innermost.endswith(_FAKE_PINS) and "ValueError" in traceback)
    )


def _advice(error: str, module: str) -> str:
    if module:
        return f"A deck has no {module}, unless it is in the game's folder or the board's /lib."
    if error.startswith("MemoryError"):
        return f"A deck has an estimated {GAME_HEAP_KB} KB for a game, and compiles it in that."
    if "recursion depth" in error:
        return (
            f"An ESP32 stops at about {DEEPEST_CALLS} nested calls. "
            "Use a loop, and a list of what is left."
        )
    if "only slices with step=1" in error:
        return "MicroPython has [::-1] and [::2] only for lists. Use reversed(), or a list."
    if error.startswith(("AttributeError", "ImportError", "NotImplementedError")):
        return "If this works on the PC, MicroPython lacks it: write it another way."
    return ""


def _figures(report: dict[str, Any]) -> str:
    heap_kb = max(1, round(report["heap"] / WIDTH_RATIO / 1024))
    return (
        f"It played for {report['played_ms'] / 1000:.0f} s on MicroPython, with random input.\n"
        f"Heap: about {heap_kb} KB of the {GAME_HEAP_KB} KB that a deck has for a game (estimates)."
    )


def _too_slow(game: Game, report: dict[str, Any]) -> str:
    load = report["frames_cpu"] * 1000 * _BOARD_SLOWNESS / max(1, report["played_ms"])
    if load <= 1:
        return ""
    return (
        f"{game.source}: its frames look too slow for a board, where they would take an estimated "
        f"{load:.1f} times the time that they have. Do less in each, or lower FPS."
    )
