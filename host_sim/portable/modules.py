"""The built-in modules that a simulated board replaces."""

import os

from host_sim.portable.board import Board
from host_sim.portable.machine import Machine, Pin


class _Random:
    """On a board, `random` is seeded by the hardware. Here its bits are the seed that we chose."""

    def __init__(self, seed: int) -> None:
        self._seed = seed

    def getrandbits(self, bits: int) -> int:
        if not 0 <= bits <= 32:
            raise ValueError("bits must be 32 or less")
        return self._seed & (1 << bits) - 1


class _Esp32:
    WAKEUP_ALL_LOW = False

    def __init__(self, board: Board) -> None:
        self._board = board

    def wake_on_ext0(self, pin: Pin, level: bool) -> None:
        if pin.number not in self._board.chip.rtc:
            raise ValueError("invalid pin")
        if level:
            raise ValueError("a released button is high, so the board would wake at once")
        self._board.wake_pin = pin.number


class _Os:
    """The file functions of `files`, and the chip's name."""

    def __init__(self, board: Board, files: object) -> None:
        self.machine = board.chip.description
        self._files = files

    def uname(self) -> "_Os":
        return self

    def __getattr__(self, name: str) -> object:
        return getattr(self._files, name)


def fake_modules(board: Board, seed: int, files: object = os) -> dict[str, object]:
    return {
        "esp32": _Esp32(board),
        "machine": Machine(board),
        "os": _Os(board, files),
        "random": _Random(seed),
        "time": board.clock,
    }
