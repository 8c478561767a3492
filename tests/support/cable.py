"""Joins a page's fake navigator.serial to a virtual board, or to a ROM loader's mock."""

import os
import select
import termios
from pathlib import Path

FAKE_SERIAL = Path(__file__).with_name("fake_serial.js")


class Cable:
    """`on_write` may change what the page sends, or raise OSError as a pulled cable does."""

    def __init__(self, page, board):
        self.on_write = lambda data: data
        self.mute = False  # whether all that the board says is lost
        self.is_pulled = False
        self._port = open(board.port, "r+b", buffering=0, opener=_not_as_terminal)  # noqa: SIM115
        page.expose_function("cableRead", self._read)
        page.expose_function("cableWrite", self._write)
        page.expose_function("cableSetBaudRate", self._set_baud_rate)
        page.evaluate(FAKE_SERIAL.read_text() + "undefined")

    def close(self):
        self._port.close()

    def _read(self):
        """As text, since Playwright takes long over a list of numbers."""
        if self.is_pulled:
            return None
        data, wait = b"", 0.002
        while not self._port.closed and select.select([self._port], [], [], wait)[0]:
            data, wait = data + self._port.read(1 << 16), 0
        return "" if self.mute else data.decode("latin-1")

    def _write(self, text):
        if self.is_pulled:
            return False
        try:
            data = self.on_write(text.encode("latin-1"))
            while data:
                data = data[self._port.write(data) :]
        except OSError:
            return False
        return True

    def _set_baud_rate(self, rate):
        settings = termios.tcgetattr(self._port)
        settings[4] = settings[5] = getattr(termios, f"B{rate}")
        termios.tcsetattr(self._port, termios.TCSAFLUSH, settings)  # A port opens empty.


def _not_as_terminal(path, flags):
    return os.open(path, flags | os.O_NOCTTY)
