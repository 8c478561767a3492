"""The serial link to MicroPython's raw REPL, for a slow line and a board that is busy or noisy.

What boot.py has started may print at any time, and the board may reset. So nothing here counts
bytes: each step waits for its own mark, skips all else, and notices a reset on the way.
"""

import ast
import re
import time
from contextlib import suppress
from typing import Any

from mpremote.transport import TransportError
from mpremote.transport_serial import SerialTransport
from serial import SerialTimeoutException
from serial.tools import list_ports

from tools.common.errors import UserError
from tools.common.wording import command

# Hashing a large file or removing a folder says nothing for far longer than mpremote's 10 s.
SILENCE_SECONDS = 300
# The ends of the chip's lines: their starts may be lost, and no reply of ours ends like this.
RESET_SIGNS = (
    rb"(?:boot:0x[0-9a-f]+ \([\w/()]+\)|Rebooting\.\.\.|Brownout detector was triggered)\r?\n"
)
_REPLY_SECONDS = 10
POLL_SECONDS = 0.002
_ATTEMPTS = 5
_ATTEMPT_SECONDS = 1.5
_CTRL_C_REPEATS = 30
_BOOT_PY_SECONDS = 3
_INPUT_BUFFER = 256  # A board drops what does not fit.
NATIVE_USB = 0x303A  # Espressif's vendor number
_PROMPT = rb"raw REPL; CTRL-B to exit\r\n"
_MICROPYTHON = rb"MicroPython|>>> |raw REPL|MPY:|Traceback|KeyboardInterrupt|MatriXDeck"
_END = b"\x04"
# A watchdog outlives Ctrl-C, and can be neither detected nor stopped. So every ESP32's is set to a
# day, which lasts until the hard reset that ends a command.
_POSTPONE_WATCHDOG = "import esp32, machine; machine.WDT(timeout=86400000)"
# Threads and the system's log could print in the middle of a reply. The hardware timers are freed
# for `dev` and `setup`.
_QUIETEN = """import builtins,_thread,machine
def _say(*a,i=_thread.get_ident,m=_thread.get_ident(),p=print,**k):
 if i()==m:p(*a,**k)
builtins.print=_say
for n in range(4):machine.Timer(n).deinit()
import esp;esp.osdebug(None)"""
_MONITOR = "Close any other program that reads the port, such as a serial monitor."
_AGAIN = "Then run the command again: it finishes the job."
_WEAK_SUPPLY = "Its supply is too weak: unplug the panel, or try another cable or USB socket."
# What a chip prints, and what that means. The first that matches counts.
_WHY_NO_START = {
    rb"Brownout": _WEAK_SUPPLY,
    rb"waiting for download": "It is in its bootloader: let go of BOOT (pin 0), and press reset.",
    rb"(?s)boot:0x3[37bf] .*(flash read err|invalid header)": (
        "It cannot read its flash, and pin 12 is high at reset: take any wire off that pin."
    ),
    rb"invalid header|flash read err|csum err|No bootable app": "Its flash is empty or damaged.",
}
_WHY_RESET = {
    rb"Brownout": _WEAK_SUPPLY,
    rb"task_wdt|WDT": "A watchdog did it: see whether its boot.py or main.py starts one.",
    rb"Guru Meditation": "MicroPython crashed: see what its boot.py starts.",
    rb"POWERON": "Its reset button was pressed, or its power failed: check the supply.",
    rb"": "A program on it may reset it: see what its boot.py starts.",
}


class NoMicroPythonError(UserError):
    """The port opened, and nothing on it showed any sign of MicroPython."""

    def __init__(self, port: str, cause: str) -> None:
        self.finding = f"MicroPython does not answer on {port}. {cause}"
        super().__init__(
            f"{self.finding} If the board is new, run {command('flash')} in a terminal: it offers "
            "to install MicroPython."
        )


class RestartError(UserError):
    """The board restarted during a command."""

    def __init__(self, finding: str) -> None:
        self.finding = finding
        super().__init__(f"{finding} {_AGAIN}")


class Link(SerialTransport):  # type: ignore[misc]
    # What to tell the user after Ctrl-C. A command updates it before each step that changes files.
    state = "The board's files are unchanged."

    def __init__(self, port: str) -> None:
        super().__init__(port, timeout=_REPLY_SECONDS)
        self.serial.write_timeout = _REPLY_SECONDS  # Native USB takes only what its program reads.

    def has_gone(self) -> bool:
        try:
            self.serial.inWaiting()
        except OSError:
            return True
        return False

    def close(self) -> None:
        with suppress(OSError):  # The port has gone: a pulled cable, or a reset on native USB.
            super().close()
        self.serial.close()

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

    def expect(self, pattern: bytes, seconds: float = _REPLY_SECONDS) -> bytes:
        """Like `listen`, but silence is an error, and so at once is a reset."""
        heard, found = self.listen(pattern + b"|" + RESET_SIGNS, seconds)
        _check_for_reset(self, heard)
        if not found:
            raise TransportError(f"no answer; the board said {heard[-200:]!r}")
        return heard

    def exec_raw_no_follow(self, command: str | bytes) -> None:
        """Starts a command. mpremote's own takes any other output for a broken protocol."""
        code = command.encode() if isinstance(command, str) else command
        if len(code) < _INPUT_BUFFER:
            self.serial.write(code + _END)
            self.expect(b"OK")
        else:
            self._paste(code)

    def _paste(self, code: bytes) -> None:
        """Raw-paste mode: the board names a window's size, and sends a 1 for each further one."""
        self.serial.write(b"\x05A\x01")
        self.expect(rb"R\x01")
        window = int.from_bytes(self.expect(rb"[\s\S]{2}\x01")[-3:-1], "little")
        for number, at in enumerate(range(0, len(code), window)):
            is_granted = number < 2  # by the size itself, and by the 1 that came with it
            if not is_granted and self.expect(rb"[\x01\x04]").endswith(_END):
                self.serial.write(_END)  # It has met an error, which `follow` will read.
                return
            self.serial.write(code[at : at + window])
        self.serial.write(_END)
        self.expect(_END)

    def follow(self, timeout: float | None, data_consumer: Any = None) -> tuple[bytes, bytes]:
        """Waits for a command's output and error."""
        output = self.expect(_END, max(timeout or 0, SILENCE_SECONDS))[:-1]
        error = self.expect(_END)[:-1]
        if data_consumer:
            data_consumer(output)
        return output, error

    def eval(self, expression: str) -> Any:
        """The value must be a literal. It comes between two marks, which `repr` never prints."""
        output = self.exec(rf"print('\x02%r\x03' % ({expression},))")
        reply = output.rpartition(b"\x02")[2].partition(b"\x03")[0]
        try:
            return ast.literal_eval(reply.decode())
        except (SyntaxError, ValueError) as error:
            raise TransportError(f"a garbled answer, {reply[:200]!r}") from error


def refuse(board: Link, refusal: str | None) -> None:
    """Raises any refusal of scripts/install.py, with the port in the command that it gives."""
    if refusal:
        raise UserError(refusal.replace("`mpremote ", f"`mpremote connect {board.device_name} "))


def enter_raw_repl(board: Link) -> None:
    """Leaves the board fresh from a soft reset, with os and sys imported."""
    interrupt(board)
    board.exec_raw(_POSTPONE_WATCHDOG)  # Unlike exec, this ignores a build that lacks something.
    _soft_reset(board)
    board.exec_raw(_POSTPONE_WATCHDOG)  # boot.py may have set it again.
    board.exec_raw(_QUIETEN)
    board.exec("import os, sys")


def _soft_reset(board: Link) -> None:
    """Frees the heap and the pins, and runs boot.py."""
    board.serial.write(_END)
    heard, rebooted = board.listen(rb"soft reboot\r\n", _BOOT_PY_SECONDS)
    _check_for_reset(board, heard)
    for _ in range(_ATTEMPTS):
        heard, found = board.listen(_PROMPT, _BOOT_PY_SECONDS)
        _check_for_reset(board, heard)
        if found:
            return
        board.serial.write(b"\x03\x01")  # Ctrl-A repeats a prompt that was lost.
    if not rebooted:
        raise TransportError("no soft reset")
    raise UserError(
        f"The board does not come back from a soft reset. {_MONITOR} If there is none, its "
        "boot.py never ends, and ignores Ctrl-C. Give it what it waits for, such as its "
        "network, or hold Ctrl-C in `mpremote repl` while you press reset."
    )


def why_reset(console: bytes) -> str | None:
    """If the console shows a reset: the chip's words for it, and what to do."""
    sign = re.search(RESET_SIGNS, console)
    if not sign:
        return None
    return f"({_last_line(console[: sign.end()])}). {_look_up(_WHY_RESET, console)}"


def _look_up(causes: dict[bytes, str], console: bytes) -> str | None:
    return next((cause for sign, cause in causes.items() if re.search(sign, console)), None)


def _check_for_reset(board: Link, console: bytes) -> None:
    if why := why_reset(console):
        board.in_raw_repl = False
        raise RestartError(f"The board restarted {why}")


def why_it_failed(board: Link, error: Exception) -> UserError:
    """Listens to the port after a command has failed."""
    heard = b""
    with suppress(OSError):  # A read fails if another program takes the byte first.
        heard = board.listen(RESET_SIGNS, _ATTEMPT_SECONDS)[0]
    if why := why_reset(heard):
        return RestartError(f"The board restarted {why}")
    if chatter := heard.strip(b"\x04>\r\n"):
        return UserError(
            f"Something on the board keeps printing, such as {_last_line(chatter)!r}. Find the "
            f"thread or timer that its boot.py starts, and take it out. {_MONITOR} {_AGAIN}"
        )
    return UserError(
        f"The board stopped answering ({error}). {_MONITOR} Or press its reset button. {_AGAIN}"
    )


def _last_line(console: bytes) -> str:
    text = console.decode(errors="replace").strip().rpartition("\n")[2]
    return "".join(filter(str.isprintable, text))[:80]


def interrupt(board: Link) -> None:
    """Stops whatever is running, and enters the raw REPL."""
    # Opening the port resets many boards, and one that is booting misses the Ctrl-C.
    console = b""
    board.serial.read(board.serial.in_waiting)  # what it said before we came
    silence = f"{_MONITOR} A board that has gone to sleep wakes with A, or else with reset."
    try:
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
                board.in_raw_repl = True
                return
            console += heard
    except SerialTimeoutException:
        console += board.listen(_PROMPT, _ATTEMPT_SECONDS)[0]
        board.serial.reset_output_buffer()  # Else closing the port waits for it to drain.
        silence = "It takes no input: it runs a new board's demo, or sleeps until A is pressed."
    port, cause = board.device_name, _look_up(_WHY_NO_START, console)
    if re.search(_MICROPYTHON, console):
        advice = "Run the command again, and press the board's reset button as it starts."
        raise UserError(
            f"MicroPython is on {port}, but gives no prompt. It last said {_last_line(console)!r}. "
            + (cause or f"{_MONITOR} Or its program ignores Ctrl-C or keeps restarting. {advice}")
        )
    if console.strip() and not cause:
        cause = f"It last said {_last_line(console)!r}, so it may run another program. {_MONITOR}"
    raise NoMicroPythonError(port, cause or silence)


def _pulse_reset(board: Link) -> None:
    """Wakes a board that sleeps, where RTS is wired to its reset pin, as on most."""
    ports = {port.device: port.vid for port in list_ports.comports()}
    if ports.get(board.device_name) == NATIVE_USB:  # There it would only mute the console.
        return
    with suppress(OSError):
        board.serial.dtr = False
        for rts in True, False:
            board.serial.rts = rts
            board.serial.dtr = False  # Windows' usbser.sys sends RTS only along with DTR.
            time.sleep(0.1)
        board.serial.dtr = True  # Back as the port was opened. In this order, neither resets it.
        board.serial.rts = True
        board.serial.dtr = True
