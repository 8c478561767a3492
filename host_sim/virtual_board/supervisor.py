"""Offers a serial port, and restarts MicroPython behind it as a board's resets would."""

import json
import os
import select
import threading
import time
import tty
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, Self

from host_sim.portable.board import USUAL_REST
from host_sim.portable.flash_chip import BLOCK_SIZE, ERASED
from host_sim.portable.wiring import V1
from host_sim.virtual_board.chip import Chip

_POLL_SECONDS = 0.01
_DARK = bytes(512)


@dataclass(frozen=True)
class Model:
    """What kind of board it is. `version` and `mpy` change only what it says of itself."""

    platform: str = "esp32"
    version: tuple[int, int, int] = (1, 29, 0)
    mpy: int = 6
    fat: bool = False
    blocks: int = 512
    seed: int = 1
    wiring: dict[str, Any] = field(default_factory=lambda: V1)
    rest: tuple[int, int] = (USUAL_REST, USUAL_REST)


class VirtualBoard:
    """A context manager. Give `port` to mpremote; the flash lives on in the file `image`.

    `frame` and `tone` are as of the board's last sleep, or the end of main.py.
    """

    def __init__(self, micropython: Path, image: Path, model: Model | None = None) -> None:
        model = model or Model()
        if not image.exists():
            image.write_bytes(ERASED * BLOCK_SIZE * model.blocks)
        self._micropython = micropython
        self._settings = {**asdict(model), "image": str(image.resolve())}
        # Holding the client's end open too keeps the port alive between clients.
        self._wire, self._client_end = os.openpty()
        tty.setraw(self._client_end)
        os.set_blocking(self._wire, False)
        self.port = os.ttyname(self._client_end)
        self.console = b""
        self.frame = _DARK
        self.tone = 0
        self.at_repl = False
        self._sticks: dict[int, tuple[int, int, int]] = {}
        self._buttons: dict[str, bool] = {}
        self._unsent = b""
        self._chip: Chip | None = None
        self._thread: threading.Thread | None = None
        self._powered = False

    def __enter__(self) -> Self:
        self.reset()
        return self

    def __exit__(self, *_: object) -> None:
        self.cut_power()
        os.close(self._wire)
        os.close(self._client_end)

    def tilt(self, x: int, y: int, stick: int = 0) -> None:
        self._sticks = {**self._sticks, stick: (x, y, stick)}

    def set_button(self, name: str, pressed: bool) -> None:
        self._buttons = {**self._buttons, name: pressed}

    def type(self, data: bytes) -> None:
        """Send bytes as a serial terminal would."""
        os.write(self._client_end, data)

    def reset(self, deaf_seconds: float = 0) -> None:
        """Cut the power and restore it. For `deaf_seconds`, what the board is sent is lost."""
        self.cut_power()
        self._deaf_until = time.monotonic() + deaf_seconds
        self._start(raw_repl=False)
        self._powered = True
        self._thread = threading.Thread(target=self._serve, daemon=True)
        self._thread.start()

    def cut_power(self) -> None:
        self._powered = False
        if self._thread:
            self._thread.join()
        self._stop()

    def wait_until(self, condition: Callable[[], object], seconds: float = 20) -> None:
        deadline = time.monotonic() + seconds
        while not condition():
            if time.monotonic() > deadline:
                tail = self.console[-2000:].decode(errors="replace")
                raise TimeoutError(f"The board never got there. Its console ends:\n{tail}")
            time.sleep(_POLL_SECONDS)

    def _stop(self) -> None:
        if self._chip:
            self._chip.kill()
        self._chip = None
        self.frame, self.tone, self.at_repl = _DARK, 0, False

    def _start(self, raw_repl: bool) -> None:
        self._stop()
        scripts = ["boot.py"] if raw_repl else ["boot.py", "main.py"]
        self._chip = Chip(self._micropython, {**self._settings, "scripts": scripts})
        self._booted = False
        self._report = b""
        self._wake_at: float | None = None
        if raw_repl:
            self._chip.type(b"\x01")

    def _serve(self) -> None:
        while self._powered and (chip := self._chip):
            # Input waits in the port until there is a board to take it.
            sources = [chip.console.fileno(), chip.channel.fileno()]
            sources += [self._wire] if self._booted else []
            ready, _, _ = select.select(sources, [], [], _POLL_SECONDS)
            if self._wire in ready:
                typed = os.read(self._wire, 4096)
                if time.monotonic() >= self._deaf_until:
                    chip.type(typed)
            self._print(chip.read_console())
            if chip.channel.fileno() in ready:
                self._read_report(chip)
            elif self._wake_at is None:
                chip.interrupt_busy_loop()
            elif (interrupt := chip.take_interrupt()) or time.monotonic() >= self._wake_at:
                self._answer(chip, interrupt)

    def _print(self, output: bytes) -> None:
        self.console += output
        self._unsent += output
        if self._unsent:
            with suppress(BlockingIOError):
                self._unsent = self._unsent[os.write(self._wire, self._unsent) :]

    def _read_report(self, chip: Chip) -> None:
        received = chip.channel.recv(4096)
        if not received:
            self._soft_reset(chip)
            return
        self._report += received
        if not self._report.endswith(b"\n"):
            return
        event, slept_ms, frame, self.tone = json.loads(self._report)
        self._report = b""
        self.frame = bytes.fromhex(frame)
        self._booted = True
        self.at_repl |= event == "repl"
        if event == "reset":
            self._start(raw_repl=False)
        elif event == "sleep":
            self._wake_at = time.monotonic() + slept_ms / 1000
        else:
            self._answer(chip, interrupt=False)

    def _answer(self, chip: Chip, interrupt: bool) -> None:
        self._wake_at = None
        answer = [list(self._sticks.values()), self._buttons, interrupt]
        chip.channel.sendall(json.dumps(answer).encode() + b"\n")

    def _soft_reset(self, chip: Chip) -> None:
        """Ctrl-D ends the unix port, where a board would start again."""
        self._print(chip.read_console())
        if not self._booted:  # Starting again would fail again; the console says why.
            self._stop()
            return
        raw_repl = self.console.endswith(b">OK\r\n")
        self._print(b"MPY: soft reboot\r\n")
        self._start(raw_repl)
