"""The serial link to MicroPython's raw REPL, for a slow line and a board that is busy or noisy."""

import ast
import re
import time
from contextlib import suppress
from typing import Any

from mpremote.transport import TransportError
from mpremote.transport_serial import SerialTransport
from serial.tools import list_ports

from tools.common.errors import UserError
from tools.common.wording import command

# Hashing a large file or removing a folder says nothing for far longer than mpremote's 10 s.
SILENCE_SECONDS = 300
RESET_SIGNS = rb"rst:0x[0-9a-f]+ \(\w+\)|Brownout detector|Guru Meditation"
_REPLY_SECONDS = 10
POLL_SECONDS = 0.002
_ATTEMPTS = 5
_ATTEMPT_SECONDS = 1.5
_CTRL_C_REPEATS = 30
_BOOT_PY_SECONDS = 3
_NATIVE_USB = 0x303A  # Espressif's vendor number
_PROMPT = rb"raw REPL; CTRL-B to exit\r\n"
_MICROPYTHON = rb"MicroPython|>>> |raw REPL|MPY:|Traceback|KeyboardInterrupt|MatriXDeck"
# Keeps boot.py's threads and timers from printing into our replies. It is written tightly to
# fit the board's input buffer.
_SILENCE_OTHERS = b"""import builtins,_thread,machine
def _say(*a,i=_thread.get_ident,m=_thread.get_ident(),p=print,**k):
 if i()==m:p(*a,**k)
builtins.print=_say
for n in range(4):machine.Timer(n).deinit()
import esp;esp.osdebug(None)"""


class NoMicroPythonError(UserError):
    """The port opened, and nothing on it showed any sign of MicroPython."""


class Link(SerialTransport):  # type: ignore[misc]
    # What to tell the user after Ctrl-C. A command updates it before each step that changes files.
    state = "The board's files are unchanged."

    def __init__(self, port: str) -> None:
        super().__init__(port, timeout=_REPLY_SECONDS)

    def listen(self, pattern: bytes, seconds: float) -> tuple[bytes, bool]:
        """Reads until what was read ends in a match, however much else the board prints.

        Returns what it read, and whether it matched in time.
        """
        ending = re.compile(rb"(?:%s)\Z" % pattern)
        heard = bytearray()
        deadline = time.monotonic() + seconds
        while time.monotonic() < deadline:
            if not self.serial.inWaiting():  # This call also serves a mount's file requests.
                time.sleep(POLL_SECONDS)
                continue
            heard += self.serial.read(1)
            if ending.search(heard, max(0, len(heard) - 200)):
                return bytes(heard), True
        return bytes(heard), False

    def read_until(self, _least: int, ending: bytes, *_: object, **__: object) -> bytes:
        """mpremote's own would wait for ever on a board that never stops printing."""
        return self.listen(re.escape(ending), _REPLY_SECONDS)[0]

    def follow(self, timeout: float | None, data_consumer: Any = None) -> tuple[bytes, bytes]:
        """Waits for a command's output and error. A board that restarts is noticed at once."""
        parts = []
        for _ in range(2):
            # Our replies are one line each, so only the chip starts a line with a reset message.
            ending = rb"\x04|(?:^|\n)(?:%s)" % RESET_SIGNS
            heard, _ = self.listen(ending, max(timeout or 0, SILENCE_SECONDS))
            if not heard.endswith(b"\x04"):
                raise TransportError(f"no answer; the board said {heard[-200:]!r}")
            parts.append(heard[:-1])
        if data_consumer:
            data_consumer(parts[0])
        return parts[0], parts[1]

    def eval(self, expression: str, parse: bool = True) -> Any:
        if not parse:
            return super().eval(expression, parse)
        reply = self.exec(f"print(repr({expression}))")
        try:
            return ast.literal_eval(reply.decode().strip())
        except (SyntaxError, ValueError) as error:
            raise TransportError(f"a garbled answer, {reply[:200]!r}") from error


def enter_raw_repl(board: Link) -> None:
    """Leaves the board fresh from a soft reset, with os and sys imported."""
    _interrupt(board)
    board.serial.write(b"\x04")  # A soft reset frees the heap and the pins, and runs boot.py.
    board.listen(rb"soft reboot\r\n", _BOOT_PY_SECONDS)
    for _ in range(_ATTEMPTS):
        if board.listen(_PROMPT, _BOOT_PY_SECONDS)[1]:
            break
        board.serial.write(b"\x03")
    else:
        raise UserError(
            "The board's boot.py never ends, and ignores Ctrl-C. Give it what it waits for, such "
            "as its network, or hold Ctrl-C in `mpremote repl` while you press reset."
        )
    board.in_raw_repl = True
    board.serial.write(_SILENCE_OTHERS + b"\x04")
    for _ in ("output", "error"):  # A build without one of those modules has nothing to silence.
        board.listen(rb"\x04", _BOOT_PY_SECONDS)
    board.exec("import os, sys")


def why_it_failed(board: Link, error: Exception) -> str:
    """Looks at the port after a command has failed. Only if that has gone is it the cable."""
    again = "Then run the command again: it finishes the job."
    try:
        heard = board.listen(RESET_SIGNS, _ATTEMPT_SECONDS)[0]
    except OSError:
        return f"Lost the board on {board.device_name}: the port has gone. Check the cable. {again}"
    if reset := re.search(RESET_SIGNS, str(error).encode() + heard):
        return (
            f"The board restarted by itself ({reset[0].decode()}). Its supply may be too weak: "
            "unplug the panel. Or its boot.py or main.py starts a watchdog, which outlives Ctrl-C: "
            "rename that file with `mpremote exec \"import os; os.rename('main.py', 'old.py')\"`, "
            f"and press reset. {again}"
        )
    if chatter := heard.strip(b"\x04>\r\n"):
        return (
            f"Something on the board keeps printing, such as {_last_line(chatter)!r}. Find the "
            f"thread or timer that its boot.py starts, and take it out. {again}"
        )
    return f"The board stopped answering ({error}). Press its reset button. {again}"


def _last_line(console: bytes) -> str:
    text = console.decode(errors="replace").strip().rpartition("\n")[2]
    return "".join(filter(str.isprintable, text))[:80]


def _interrupt(board: Link) -> None:
    # Opening the port resets many boards, and one that is booting misses the Ctrl-C.
    console = b""
    board.serial.reset_input_buffer()
    for attempt in range(_ATTEMPTS):
        if attempt == _ATTEMPTS // 2:
            _pulse_reset(board)
        # Later attempts repeat Ctrl-C, to catch a program that soon goes into deep sleep.
        for _ in range(_CTRL_C_REPEATS if attempt >= _ATTEMPTS // 2 else 0):
            board.serial.write(b"\x03")
            console += board.listen(rb">>> ", _ATTEMPT_SECONDS / _CTRL_C_REPEATS)[0]
        board.serial.write(b"\r\x03\r\x01")
        heard, found = board.listen(_PROMPT + b">", _ATTEMPT_SECONDS)
        if found:
            return
        console += heard
    port = board.device_name
    if re.search(_MICROPYTHON, console):
        raise UserError(
            f"MicroPython is on {port}, but its program ignores Ctrl-C or keeps restarting. It "
            f"last said {_last_line(console)!r}. Run the command again, and press the board's "
            "reset button as it starts."
        )
    if b"waiting for download" in console:
        cause = "It is in its bootloader: let go of BOOT, and press reset."
    elif console.strip() and b"invalid header" not in console:
        cause = f"It runs another program, which last said {_last_line(console)!r}."
    else:
        cause = "A board that has gone to sleep wakes with A. Press A, or else the reset button."
    raise NoMicroPythonError(
        f"MicroPython does not answer on {port}. {cause} If the board is new, run "
        f"{command('flash')} in a terminal: it offers to install MicroPython."
    )


def _pulse_reset(board: Link) -> None:
    """Wakes a board that sleeps, where RTS is wired to its reset pin, as on most."""
    ports = {port.device: port.vid for port in list_ports.comports()}
    if ports.get(board.device_name) == _NATIVE_USB:  # There it would only mute the console.
        return
    with suppress(OSError):
        board.serial.dtr = False
        board.serial.rts = True
        time.sleep(0.1)
        board.serial.rts = False
        time.sleep(0.1)
        board.serial.dtr = True  # Back as the port was opened. In this order, neither resets it.
        board.serial.rts = True
