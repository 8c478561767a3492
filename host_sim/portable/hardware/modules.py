"""The built-in modules that a simulated board replaces."""

import os

from host_sim.portable.hardware.arguments import checked_int
from host_sim.portable.hardware.board import Board
from host_sim.portable.hardware.fake_random import Random
from host_sim.portable.hardware.fake_time import Time
from host_sim.portable.hardware.left_out import FakeModule, missing
from host_sim.portable.hardware.machine import Machine, Pin


class _Esp32(FakeModule):
    _name = "esp32"
    WAKEUP_ALL_LOW = False
    WAKEUP_ANY_HIGH = True

    def __init__(self, board: Board) -> None:
        self._board = board

    def wake_on_ext0(self, pin: Pin, level: bool) -> None:
        if pin.number not in self._board.chip.rtc:
            raise ValueError("invalid pin")
        self._board.wake_level = int(level)
        self._board.wake_pin = pin.number


class _Poll(FakeModule):
    """It has no streams to watch, so all it does is wait."""

    _name = "select.poll()"

    def __init__(self, board: Board) -> None:
        self._clock = board.clock

    def ipoll(self, ms: int = -1) -> tuple[()]:
        if checked_int(ms) < 0:
            raise ValueError("with nothing to poll, a board would wait for ever")
        self._clock.halt(ms)
        return ()


class _Select(FakeModule):
    _name = "select"

    def __init__(self, board: Board) -> None:
        self.poll = lambda: _Poll(board)


class _Uname:
    def __init__(self, machine: str) -> None:
        self.machine = machine

    def __getattr__(self, name: str) -> object:
        raise missing("os.uname()", name)


class _Os:
    """The file functions of `files`, and the chip's name."""

    def __init__(self, board: Board, files: object) -> None:
        self._board = board
        self._files = files

    def uname(self) -> _Uname:
        return _Uname(self._board.chip.description)

    def __getattr__(self, name: str) -> object:
        if not hasattr(self._files, name):
            raise missing("os", name)
        return getattr(self._files, name)


def fake_modules(board: Board, seed: int, files: object = os) -> dict[str, object]:
    return {
        "esp32": _Esp32(board),
        "machine": Machine(board),
        "os": _Os(board, files),
        "random": Random(seed),
        "select": _Select(board),
        "time": Time(board),
    }
