"""One run of MicroPython, from a reset to the next."""

import fcntl
import json
import os
import signal
import socket
import struct
import subprocess
import termios
import time
from pathlib import Path

_ROOT = Path(__file__).resolve().parents[2]
_BOOT = "from host_sim.virtual_board.boot import boot; boot({!r}, globals())"
_CTRL_C = b"\x03"
_BUSY_LOOP_SECONDS = 1.0
_LOADING_SECONDS = 8.0  # Longer than a boot on a busy PC, and shorter than mpremote's patience.
_CONSOLE_BUFFER = 4096  # Small, so that `print` blocks behind a slow line.


class Chip:
    """The process, with its console and its side channel.

    On a board, Ctrl-C is data while something reads the console, and an interrupt otherwise. Here
    it always goes in as data, and counts as an interrupt if it is left unread. It is then raised
    from the next sleep, because the unix port's SIGINT can jump out of the garbage collector.
    """

    def __init__(self, micropython: Path, settings: dict[str, object], tally: int) -> None:
        """`tally` is the descriptor of the file in which flash reads are counted."""
        self.console, self._stdio = socket.socketpair()
        if settings.get("paced"):
            self._stdio.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _CONSOLE_BUFFER)
        self.channel, far_end = socket.socketpair()
        with far_end:
            descriptors = {"channel": far_end.fileno(), "tally": tally}
            boot = _BOOT.format(json.dumps(settings | descriptors))
            self._process = subprocess.Popen(
                [str(micropython), "-i", "-c", boot],
                stdin=self._stdio.fileno(),
                stdout=self._stdio.fileno(),
                stderr=self._stdio.fileno(),
                pass_fds=list(descriptors.values()),
                env={"MICROPYPATH": str(_ROOT)},
                cwd=_ROOT,
                start_new_session=True,
            )
        # The pipe closes when this process ends, even by SIGKILL. MicroPython may be too busy to
        # notice that, so a shell waits for it.
        self._killer = subprocess.Popen(
            ["/bin/sh", "-c", f"read line; kill -9 {self._process.pid}"],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        self._tally = tally
        self._flash_reads = 0
        self._flash_read_at = 0.0
        self._ctrl_c_at: float | None = None
        self._typed_since_ctrl_c = 0
        self._typed = 0

    def type(self, data: bytes) -> None:
        if _CTRL_C in data:
            if not self.ctrl_c_is_unread():  # Pressing it again must not put the interrupt off.
                self._ctrl_c_at = time.monotonic()
            self._typed_since_ctrl_c = len(data.rpartition(_CTRL_C)[2])
        else:
            self._typed_since_ctrl_c += len(data)
        self._typed += len(data)
        self.console.sendall(data)

    def has_read_input(self) -> bool:
        return _unread(self._stdio) < self._typed

    def read_console(self) -> bytes:
        waiting = _unread(self.console)
        return self.console.recv(waiting, socket.MSG_WAITALL) if waiting else b""

    def take_interrupt(self) -> bool:
        """Whether a Ctrl-C lies unread. True only once for each."""
        unread = self.ctrl_c_is_unread()
        self._ctrl_c_at = None
        return unread

    def ctrl_c_is_unread(self) -> bool:
        return self._ctrl_c_at is not None and _unread(self._stdio) > self._typed_since_ctrl_c

    def interrupt_busy_loop(self) -> None:
        """Code that never sleeps can only be stopped by the signal.

        Code that reads the flash is given longer to reach a sleep. It is probably a boot, which
        collects often, and a jump out of the collector leaves the heap locked.
        """
        now, reads = time.monotonic(), os.fstat(self._tally).st_size
        if reads != self._flash_reads:
            self._flash_reads, self._flash_read_at = reads, now
        waited = now - self._ctrl_c_at if self._ctrl_c_at else 0
        loading = now - self._flash_read_at < _BUSY_LOOP_SECONDS
        if waited > (_LOADING_SECONDS if loading else _BUSY_LOOP_SECONDS) and self.take_interrupt():
            os.kill(self._process.pid, signal.SIGINT)

    def kill(self) -> None:
        self._killer.kill()  # First, before MicroPython's process id can be reused.
        self._killer.communicate()
        self._process.kill()
        self._process.wait()
        for end in self.console, self._stdio, self.channel:
            end.close()


def _unread(end: socket.socket) -> int:
    (count,) = struct.unpack("i", fcntl.ioctl(end, termios.FIONREAD, bytes(4)))
    return int(count)
