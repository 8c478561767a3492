"""Joins a page's fake navigator.serial to a virtual board's port."""

import os
import select
from pathlib import Path

FAKE_SERIAL = Path(__file__).with_name("fake_serial.js")


class Cable:
    """`on_write` may change what the page sends, or raise OSError as a pulled cable does."""

    def __init__(self, page, board):
        self.on_write = lambda data: data
        self.mute = False  # whether all that the board says is lost
        self._port = open(board.port, "r+b", buffering=0, opener=_not_as_terminal)  # noqa: SIM115
        page.expose_function("cableRead", self._read)
        page.expose_function("cableWrite", self._write)
        page.evaluate(FAKE_SERIAL.read_text() + "undefined")

    def close(self):
        self._port.close()

    def _read(self):
        ready = not self._port.closed and select.select([self._port], [], [], 0.005)[0]
        data = self._port.read(4096) if ready else b""
        return [] if self.mute else list(data)

    def _write(self, data):
        try:
            self._port.write(self.on_write(bytes(data)))
        except OSError:
            return False
        return True


def _not_as_terminal(path, flags):
    return os.open(path, flags | os.O_NOCTTY)
