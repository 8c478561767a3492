"""Holds a connection to a board for the length of a command, and explains why one is lost."""

import argparse
import struct
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from mpremote.transport import TransportError, TransportExecError
from mpremote.transport_serial import SerialTransport

from tools.board.chips import check_board
from tools.board.link import (
    Link,
    NoMicroPythonError,
    RestartError,
    enter_raw_repl,
    why_it_failed,
)
from tools.board.ports import Port, open_or_explain
from tools.common.errors import UserError

ON_BOARD = Path(__file__).resolve().with_name("scripts")
_CONNECTIONS = 3


def add_port_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--port", help="the board's serial port, such as COM3 (default: the only USB one)"
    )


@contextmanager
def connect(name: str | None) -> Iterator[Link]:
    """Stop what the board is running and soft-reset it. Any failure becomes a UserError."""
    port = Port(name)
    board = open_or_explain(port)
    try:
        for _ in range(_CONNECTIONS):
            try:
                enter_raw_repl(board)
                break
            except OSError:
                if not board.has_gone():
                    raise
                board.close()
                board = open_or_explain(port)
        else:
            raise NoMicroPythonError(
                port.name(),
                "Its port comes and goes, as on an ESP32-S3 with empty flash. To make it stay, "
                "hold BOOT while you press RESET.",
            )
        check_board(board)
        yield board
    except KeyboardInterrupt:
        message = f"Stopped. {board.state} If the board stays dark, press reset."
        raise KeyboardInterrupt(message) from None
    except TransportExecError as error:
        raise UserError(f"The board reported an error:\n{error.error_output.strip()}") from error
    except BrokenPipeError:  # That is our own output, not the port.
        raise
    except (TransportError, OSError, struct.error) as error:  # The last is a reply cut short.
        file = getattr(error, "filename", None)
        if file not in (None, board.device_name):  # That is a file on the PC.
            raise
        failure = why_it_failed(board, error)
        raise (_why_it_went(port, board) if board.has_gone() else failure) from error
    finally:
        with suppress(OSError):
            if board.in_raw_repl:
                board.exit_raw_repl()
        board.close()


def _why_it_went(port: Port, board: Link) -> UserError:
    board.close()
    if back := port.open():
        back.close()
        return RestartError("The board's port went and came back: a reset, or a loose plug.")
    return UserError(
        f"Lost the board on {board.device_name}: the port has gone. Check the cable. Then run the "
        "command again: it finishes the job."
    )


@contextmanager
def visit(port: str | None) -> Iterator[Link]:
    """Connect, with scripts/files.py loaded, and restart the board after success or refusal."""
    with connect(port) as board:
        board.execfile(ON_BOARD / "files.py")
        try:
            yield board
        except (UserError, TransportExecError):
            restart(board)
            raise
        restart(board)


def call(board: SerialTransport, function: str, *arguments: object) -> Any:
    """Call a function on the board. The arguments and the result must be literals."""
    return board.eval(f"{function}(*{arguments!r})")


def restart(board: SerialTransport) -> None:
    """Resets the board, unless it has been started already."""
    if board.in_raw_repl:
        # The wait lets the board acknowledge the command before its port can vanish.
        board.exec_raw_no_follow("import machine, time; time.sleep_ms(100); machine.reset()")
        board.in_raw_repl = False
