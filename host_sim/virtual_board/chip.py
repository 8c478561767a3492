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
from contextlib import suppress
from pathlib import Path

_ROOT = Path(__file__).resolve().parents[2]
_BOOT = "from host_sim.portable.virtual_boot import boot; boot({!r}, globals())"
_CTRL_C = b"\x03"
_BUSY_LOOP_SECONDS = 1.0


class Chip:
    """The process, with its console and its side channel.

    On a board, Ctrl-C is data while something reads the console, and an interrupt otherwise. Here
    it always goes in as data, and counts as an interrupt if it is left unread. It is then raised
    from the next sleep, because the unix port's SIGINT can jump out of the garbage collector.
    """

    def __init__(self, micropython: Path, settings: dict[str, object]) -> None:
        self.console, self._stdio = socket.socketpair()
        self.channel, far_end = socket.socketpair()
        with far_end:
            boot = _BOOT.format(json.dumps({**settings, "channel": far_end.fileno()}))
            self._process = subprocess.Popen(
                [str(micropython), "-i", "-c", boot],
                stdin=self._stdio.fileno(),
                stdout=self._stdio.fileno(),
                stderr=self._stdio.fileno(),
                pass_fds=[far_end.fileno()],
                env={"MICROPYPATH": str(_ROOT)},
                cwd=_ROOT,
                start_new_session=True,
            )
        # The pipe closes when this process ends, even by SIGKILL. MicroPython may be too busy to
        # notice that, so a shell waits for it.
        self._guard = subprocess.Popen(
            ["/bin/sh", "-c", f"read line; kill -9 {self._process.pid}"],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        self._ctrl_c_at: float | None = None
        self._typed_since_ctrl_c = 0

    def type(self, data: bytes) -> None:
        if _CTRL_C in data:
            self._ctrl_c_at = time.monotonic()
            self._typed_since_ctrl_c = len(data.rpartition(_CTRL_C)[2])
        else:
            self._typed_since_ctrl_c += len(data)
        self.console.sendall(data)

    def read_console(self) -> bytes:
        output = b""
        with suppress(BlockingIOError):
            while True:
                output += self.console.recv(4096, socket.MSG_DONTWAIT)
        return output

    def take_interrupt(self) -> bool:
        """Whether a Ctrl-C lies unread. True only once for each."""
        if self._ctrl_c_at is None:
            return False
        self._ctrl_c_at = None
        (unread,) = struct.unpack("i", fcntl.ioctl(self._stdio, termios.FIONREAD, bytes(4)))
        return bool(unread > self._typed_since_ctrl_c)

    def interrupt_busy_loop(self) -> None:
        """Code that never sleeps can only be stopped by the signal."""
        waited = time.monotonic() - self._ctrl_c_at if self._ctrl_c_at else 0
        if waited > _BUSY_LOOP_SECONDS and self.take_interrupt():
            os.kill(self._process.pid, signal.SIGINT)

    def kill(self) -> None:
        self._guard.kill()  # First, while the number that it holds is still MicroPython's.
        self._guard.communicate()
        self._process.kill()
        self._process.wait()
        for end in self.console, self._stdio, self.channel:
            end.close()
