"""Gathers the facts about a board."""

from dataclasses import dataclass
from statistics import median_low
from typing import Any

from mpremote.transport_serial import SerialTransport

from tools.board import settings, storage
from tools.board.connection import ON_BOARD, call, chip_of

_STICKS = ("stick", "stick2")
_COPIED_TO = ("", "/lib")  # Where Thonny and mip put a game, in the order that import looks.


@dataclass(frozen=True)
class Input:
    """An axis or a button, and what it read while nobody touched it."""

    name: str
    pin: int
    readings: list[int]

    @property
    def rest(self) -> int:
        return median_low(self.readings)

    @property
    def noise(self) -> int:
        """Peak to peak, without the highest and lowest reading: the game ignores one glitch."""
        ordered = sorted(self.readings)
        return ordered[-2] - ordered[1]


@dataclass(frozen=True)
class Findings:
    chip: str
    machine: str
    micropython: str
    free_heap: int
    free_flash: int
    flashed: str | None  # The version that flash installed.
    copies: dict[str, str]  # The versions that were put there by other means, by folder.
    main: bytes | None
    has_deck_file: bool
    complaint: str | None
    config: dict[str, Any]
    axes: list[Input]
    buttons: list[Input]
    crash_log: str


def examine(board: SerialTransport) -> Findings:
    board.execfile(ON_BOARD / "examine.py")
    free_heap = call(board, "free_heap")
    chip = chip_of(board)
    deck_file = storage.read(board, settings.PATH)
    config, complaint = settings.in_force(deck_file, chip)
    axes, buttons = _sample(board, config)
    block, _, _, free_blocks, *_ = call(board, "os.statvfs", "/")
    numbers = [int(name) for name in call(board, "names", storage.HOME) if name.isdigit()]
    copies = {folder or "/": call(board, "game_version", folder) for folder in _COPIED_TO}
    flashed = None
    if numbers:
        flashed = call(board, "game_version", f"{storage.HOME}/{max(numbers)}") or "damaged"
    return Findings(
        chip=chip,
        machine=board.eval("os.uname().machine"),
        micropython=".".join(map(str, board.eval("tuple(sys.implementation.version)[:3]"))),
        free_heap=free_heap,
        free_flash=block * free_blocks,
        flashed=flashed,
        copies={folder: version for folder, version in copies.items() if version},
        main=storage.read(board, "/main.py"),
        has_deck_file=deck_file is not None,
        complaint=complaint,
        config=config,
        axes=axes,
        buttons=buttons,
        crash_log=(storage.read(board, "/crash.log") or b"").decode(errors="replace").strip(),
    )


def _sample(board: SerialTransport, config: dict[str, Any]) -> tuple[list[Input], list[Input]]:
    sticks = [name for name in _STICKS if config[name]]
    axes = {f"{stick}.{axis}": config[stick][axis] for stick in sticks for axis in "xy"}
    buttons = config["buttons"] | {f"{stick}.click": config[stick]["click"] for stick in sticks}
    buttons = {name: pin for name, pin in sorted(buttons.items()) if pin is not None}
    readings = call(board, "sample", list(axes.values()), list(buttons.values()))
    return (
        [Input(name, pin, readings[pin]) for name, pin in axes.items()],
        [Input(name, pin, readings[pin]) for name, pin in buttons.items()],
    )
