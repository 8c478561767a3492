"""Gets a board into its raw REPL, whatever it is running, and says why when it cannot be kept."""

import re
import time
from contextlib import suppress

from serial.tools import list_ports

from tools.board.link import RESET_SIGNS, Link
from tools.common.errors import UserError
from tools.common.wording import command

_ATTEMPTS = 5
_ATTEMPT_SECONDS = 1.5
_CTRL_C_REPEATS = 30
_BOOT_PY_SECONDS = 3
_NATIVE_USB = 0x303A  # Espressif's vendor number
_PROMPT = rb"raw REPL; CTRL-B to exit\r\n"
_MICROPYTHON = rb"MicroPython|>>> |raw REPL|MPY:|Traceback|KeyboardInterrupt|MatriXDeck"
# What boot.py has started must not print into our replies. This fits the board's input buffer.
_HUSH = b"""import builtins,_thread,machine
def _say(*a,i=_thread.get_ident,m=_thread.get_ident(),p=print,**k):
 if i()==m:p(*a,**k)
builtins.print=_say
for n in range(4):machine.Timer(n).deinit()
import esp;esp.osdebug(None)"""


class NoMicroPythonError(UserError):
    """The port opened, and nothing on it showed any sign of MicroPython."""


def enter(board: Link) -> None:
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
    board.serial.write(_HUSH + b"\x04")
    for _ in ("output", "error"):  # A build without one of those modules has nothing to hush.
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
            f"Something on the board keeps printing, such as {last_line(chatter)!r}. Find the "
            f"thread or timer that its boot.py starts, and take it out. {again}"
        )
    return f"The board stopped answering ({error}). Press its reset button. {again}"


def last_line(console: bytes) -> str:
    text = console.decode(errors="replace").strip().rpartition("\n")[2]
    return "".join(filter(str.isprintable, text))[:80]


def _interrupt(board: Link) -> None:
    # Opening the port resets many boards, and one that is booting misses the Ctrl-C.
    console = b""
    board.serial.reset_input_buffer()
    for attempt in range(_ATTEMPTS):
        if attempt == _ATTEMPTS // 2:
            _pulse_reset(board)
        # Later attempts keep at it, to catch a program that soon goes into deep sleep.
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
            f"last said {last_line(console)!r}. Run the command again, and press the board's "
            "reset button as it starts."
        )
    if b"waiting for download" in console:
        cause = "It is in its bootloader: let go of BOOT, and press reset."
    elif console.strip() and b"invalid header" not in console:
        cause = f"It runs another program, which last said {last_line(console)!r}."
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
