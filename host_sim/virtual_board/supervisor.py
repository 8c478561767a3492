"""Offers a serial port, and restarts MicroPython behind it as a board's resets would."""

import hashlib
import json
import math
import os
import select
import tempfile
import threading
import time
import tty
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, Self

from host_sim.portable.frames import HEIGHT, WIDTH
from host_sim.portable.hardware.board import USUAL_REST
from host_sim.portable.hardware.wiring import V1
from host_sim.virtual_board.chip import Chip
from host_sim.virtual_board.flash_chip import BLOCK_SIZE, ERASED
from host_sim.virtual_board.serial_line import SerialLine

_POLL_SECONDS = 0.01
_DELIVERY_SECONDS = 0.002  # the poll while bytes are on the line
_MOST_BACKLOG_SECONDS = 0.02  # Beyond this, the sender has to wait.
_DARK = bytes(WIDTH * HEIGHT)
_POWER_ON = b"rst:0x1 (POWERON_RESET),boot:0x13 (SPI_FAST_FLASH_BOOT)\r\n"
_MACHINE_RESET = b"rst:0xc (SW_CPU_RESET),boot:0x13 (SPI_FAST_FLASH_BOOT)\r\n"
_WATCHDOG_BITE = b"E (2000) task_wdt: Task watchdog got triggered.\r\nRebooting...\r\n"
_RAW_BANNER = b"raw REPL; CTRL-B to exit\r\n"
_FRIENDLY_BANNER = b'Type "help()" for more information.\r\n'


@dataclass(frozen=True)
class Model:
    """What kind of board it is. `version` and `mpy` change only what it says of itself.

    The last four fields count only if it is `paced`. The latency is that of a USB serial chip,
    which holds back what the board sends.
    """

    platform: str = "esp32"
    version: tuple[int, int, int] | None = None  # None is the interpreter's own
    mpy: int = 6
    fat: bool = False
    blocks: int = 512
    seed: int = 1
    wiring: dict[str, Any] = field(default_factory=lambda: V1)
    rest: tuple[int, int] = (USUAL_REST, USUAL_REST)
    paced: bool = False
    baud: int = 115_200
    latency_ms: float = 16
    read_us: int = 107
    erase_ms: int = 45


class VirtualBoard:
    """A context manager. Give `port` to mpremote; the flash lives on in the file `image`.

    `frame` and `tone` are as of the board's last report. `exchanges` counts how often it has been
    given the controls, `starts` its resets of any kind, and `clock_ms` its time over all of them.
    """

    def __init__(self, micropython: Path, image: Path, model: Model | None = None) -> None:
        model = model or Model()
        if not image.exists():
            image.write_bytes(ERASED * BLOCK_SIZE * model.blocks)
        self._micropython = micropython
        self._model = model
        flash_us = (model.read_us, model.erase_ms * 1000) if model.paced else (0, 0)
        self._settings = {**asdict(model), "image": str(image.resolve()), "flash_us": flash_us}
        # Each image is another board.
        self._settings["id"] = hashlib.sha256(bytes(image.resolve())).hexdigest()[:12]
        self._folder = tempfile.TemporaryDirectory(prefix="virtual-board-")
        self._read_counter = os.open(
            Path(self._folder.name, "reads"), os.O_CREAT | os.O_WRONLY | os.O_APPEND
        )
        self._final_reads: int | None = None
        # Holding the client's end open too keeps the port alive between clients.
        self._board_end, self._client_end = os.openpty()
        tty.setraw(self._client_end)
        os.set_blocking(self._board_end, False)
        self.port = os.ttyname(self._client_end)
        if model.paced:  # mpremote has other timeouts for a port whose name is a pty's.
            link = Path(self._folder.name, "port")
            link.symlink_to(self.port)
            self.port = str(link)
        self.console = b""
        self.frame = _DARK
        self.tone = 0
        self.at_repl = False
        self.exchanges = 0
        self.starts = 0
        self.clock_ms = 0
        self.watchdog_due = math.inf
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
        self._final_reads = self.flash_reads
        for descriptor in self._board_end, self._client_end, self._read_counter:
            os.close(descriptor)
        self._folder.cleanup()

    @property
    def flash_reads(self) -> int:
        """How often the file system has read the flash, over all resets."""
        return (
            os.fstat(self._read_counter).st_size if self._final_reads is None else self._final_reads
        )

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
        model = self._model
        baud, latency = (model.baud, model.latency_ms / 1000) if model.paced else (None, 0)
        self._to_board, self._to_pc = SerialLine(baud), SerialLine(baud, latency)
        self._rtc_memory = ""  # in hex
        self._hard_reset(_POWER_ON)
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

    def _hard_reset(self, message: bytes) -> None:
        self.watchdog_due = math.inf
        self._print(message)
        self._start(raw_repl=False)

    def _start(self, raw_repl: bool) -> None:
        self._stop()
        self.starts += 1
        scripts = ["boot.py"] if raw_repl else ["boot.py", "main.py"]
        settings = {**self._settings, "scripts": scripts, "rtc_memory": self._rtc_memory}
        self._chip = Chip(self._micropython, settings, self._read_counter)
        self._booted = False
        self._raw_at_start = raw_repl
        self._console_start = len(self.console)
        self._held_banner: bytes | None = None
        self._report = b""
        self._wake_at: float | None = None
        if raw_repl:
            self._chip.type(b"\x01")

    def _serve(self) -> None:
        while self._powered and (chip := self._chip):
            ready = self._wait(chip)
            if self._board_end in ready:
                typed = os.read(self._board_end, 4096)
                if time.monotonic() >= self._deaf_until:
                    self._to_board.send(typed, time.monotonic())
            if self._booted and (typed := self._to_board.receive(time.monotonic())):
                chip.type(typed)
            if chip.console.fileno() in ready or chip.channel.fileno() in ready:
                self._print(self._without_banner(chip.read_console()))
            self._deliver()
            if chip.channel.fileno() in ready:
                self._read_reports(chip)
            elif time.monotonic() > self.watchdog_due:
                self._hard_reset(_WATCHDOG_BITE + _MACHINE_RESET)
            elif self._wake_at is None:
                chip.interrupt_busy_loop()
            elif (interrupt := chip.take_interrupt()) or time.monotonic() >= self._wake_at:
                self._answer(chip, interrupt)

    def _wait(self, chip: Chip) -> list[int]:
        now = time.monotonic()
        sources = [chip.channel.fileno()]
        if self._to_pc.backlog(now) < _MOST_BACKLOG_SECONDS:
            sources.append(chip.console.fileno())
        # Input waits in the port until there is a board to take it.
        if self._booted and self._to_board.backlog(now) < _MOST_BACKLOG_SECONDS:
            sources.append(self._board_end)
        idle = self._to_pc.is_idle and self._to_board.is_idle
        return select.select(sources, [], [], _POLL_SECONDS if idle else _DELIVERY_SECONDS)[0]

    def _without_banner(self, output: bytes) -> bytes:
        """The unix port passes through the friendly REPL, where a board goes straight to raw."""
        if self._held_banner is None:
            return output
        self._held_banner += output
        _, banner, rest = self._held_banner.partition(_RAW_BANNER)
        if banner:
            self._held_banner = None
        return banner + rest

    def _print(self, output: bytes) -> None:
        self.console += output
        self._to_pc.send(output, time.monotonic())

    def _deliver(self) -> None:
        self._unsent += self._to_pc.receive(time.monotonic())
        if self._unsent:
            with suppress(BlockingIOError):
                self._unsent = self._unsent[os.write(self._board_end, self._unsent) :]

    def _read_reports(self, chip: Chip) -> None:
        received = chip.channel.recv(4096)
        if not received:
            self._on_exit(chip)
            return
        # A thread that resets the board may report while the main thread awaits its answer.
        *reports, self._report = (self._report + received).split(b"\n")
        for report in reports:
            if chip is self._chip:
                self._handle_report(chip, report)

    def _handle_report(self, chip: Chip, report: bytes) -> None:
        event, passed_ms, frame, self.tone = json.loads(report)
        self.frame = bytes.fromhex(frame)
        self.clock_ms += passed_ms
        self._booted = True
        self.at_repl |= event == "repl"
        if event == "repl" and self._raw_at_start:
            self._held_banner = b""
            if chip.has_read_input():  # boot.py took the Ctrl-A that was meant for the REPL.
                chip.type(b"\x01")
        if event.startswith("watchdog "):
            self.watchdog_due = time.monotonic() + int(event.split()[1]) / 1000
        if event.startswith("rtc "):
            self._rtc_memory = event.removeprefix("rtc ")
        if event == "reset":
            self._hard_reset(_MACHINE_RESET)
        elif event == "soft reset":
            self._soft_reset(self._raw_at_start)
        elif event == "sleep":
            self._wake_at = time.monotonic() + passed_ms / 1000
        elif event == "busy":
            self._answer(chip, chip.ctrl_c_is_unread())
        else:
            self._answer(chip, interrupt=False)

    def _answer(self, chip: Chip, interrupt: bool) -> None:
        self._wake_at = None
        answer = [list(self._sticks.values()), self._buttons, interrupt]
        chip.channel.sendall(json.dumps(answer).encode() + b"\n")
        self.exchanges += 1

    def _on_exit(self, chip: Chip) -> None:
        """Ctrl-D ends the unix port, where a board would start again."""
        self._print(chip.read_console())
        if not self._booted:  # Starting again would fail again; the console says why.
            self._deliver()
            self._stop()
            return
        said = self.console[self._console_start :]
        self._soft_reset(raw_repl=said.rfind(_RAW_BANNER) > said.rfind(_FRIENDLY_BANNER))

    def _soft_reset(self, raw_repl: bool) -> None:
        self._print(b"MPY: soft reboot\r\n")
        self._start(raw_repl)
