"""Standard input and output for every command, whatever they are connected to.

The terminal front end draws on sys.__stdout__, so its escapes do not pass through here.
"""

import errno
import io
import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout, suppress
from types import SimpleNamespace
from typing import Any, TextIO

from host_sim.cpython.printable import printable
from tools.common.errors import UserError

_READER_GONE = (errno.EPIPE, errno.EINVAL)  # The second is how Windows says it.


class _Output:
    """Prints terminal escapes as plain text. Once the stream has failed, the rest is dropped."""

    def __init__(self, stream: TextIO, needs_reader: bool) -> None:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
        self._stream = stream
        self._needs_reader = needs_reader
        self.failure: OSError | None = None
        # Bytes keep their escapes. mpremote writes here what a program on the board prints.
        self.buffer = SimpleNamespace(write=self._write_bytes, flush=self.flush)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def write(self, text: str) -> int:
        self._write_bytes(printable(text, "utf-8").encode())
        return len(text)

    def flush(self) -> None:
        with self._guarded():
            self._stream.flush()

    def _write_bytes(self, data: bytes) -> None:
        with self._guarded():
            self._stream.write(data.decode(errors="replace"))

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            self.failure = error
            # Otherwise Python would try again at exit, and complain.
            with open(os.devnull, "wb") as nowhere:
                os.dup2(nowhere.fileno(), self._stream.fileno())
            if self._needs_reader:
                raise BrokenPipeError from error


@contextmanager
def safe_streams() -> Iterator[None]:
    """Guards standard error, and stands in for any of the three streams that is closed."""
    with ExitStack() as stack:
        for name, mode in ("stdin", "r"), ("stdout", "w"), ("stderr", "w"):
            if getattr(sys, name) is None:
                # This also takes the file descriptor, which a serial port might otherwise get.
                nowhere = stack.enter_context(open(os.devnull, mode, encoding="utf-8"))
                os.set_inheritable(nowhere.fileno(), True)
                setattr(sys, name, nowhere)
                stack.callback(setattr, sys, name, None)
        if isinstance(sys.stdin, io.TextIOWrapper):
            with suppress(io.UnsupportedOperation):  # It has been read from already.
                sys.stdin.reconfigure(errors="replace")
        errors: Any = _Output(sys.stderr, needs_reader=False)
        stack.enter_context(redirect_stderr(errors))
        yield


@contextmanager
def safe_output(needs_reader: bool) -> Iterator[None]:
    """Work goes on when the output fails, so that `flash | head -1` leaves nothing half done.

    With `needs_reader`, printing raises BrokenPipeError instead. A failure other than a reader
    that has left, such as a full disk, is a UserError at the end.
    """
    output: Any = _Output(sys.stdout, needs_reader)
    try:
        with redirect_stdout(output):
            yield
    finally:
        with suppress(BrokenPipeError):
            output.flush()
        if output.failure and output.failure.errno not in _READER_GONE:
            cause = output.failure.strerror
            raise UserError(f"The output could not be written: {cause}. Send it elsewhere.")


def print_in_colour(text: str) -> None:
    """For text of our own. print() would show its escapes as plain text."""
    sys.stdout.buffer.write(f"{text}\n".encode())
