import errno
import os

import pytest
import serial
from serial.tools.list_ports_common import ListPortInfo

from tests.support.board_files import put
from tools.board import connection, link, ports
from tools.common.errors import UserError

pytestmark = pytest.mark.usefixtures("tiny_game")


def usb(device, location=None):
    port = ListPortInfo(device, skip_link_detection=True)
    port.vid, port.serial_number, port.location = 0x10C4, "0001", location
    return port


def test_with_no_board_it_says_what_to_plug_in(flash, usb_ports):
    usb_ports.append(ListPortInfo("built-in", skip_link_detection=True))
    code, said = flash()
    assert (code, "USB cable" in said, "driver" in said) == (1, True, True)
    assert said.startswith("Waiting")


def test_the_only_usb_port_is_used_but_two_are_a_choice(flash, usb_ports, new_board):
    first, second = new_board(), new_board()
    usb_ports += [usb(first.port), usb(second.port)]
    code, said = flash()
    assert (code, first.port in said, second.port in said) == (1, True, True)
    assert b"raw REPL" not in first.console + second.console

    del usb_ports[0]
    assert flash()[0] == 0
    second.wait_until(lambda: b"boots 1 1" in second.console)


def test_a_missing_port(flash, tmp_path):
    code, said = flash(str(tmp_path / "absent"))
    assert (code, "There is no port" in said) == (1, True)


def test_a_busy_port(flash, new_board):
    port = new_board().port
    with serial.Serial(port, exclusive=True):
        code, said = flash(port)
    assert (code, "is busy" in said) == (1, True)


def test_a_forbidden_port(flash, tmp_path, monkeypatch):
    # File modes would not do: they do not stop root.
    def refuse(_):
        raise serial.SerialException(errno.EACCES, os.strerror(errno.EACCES))

    monkeypatch.setattr(serial.Serial, "open", refuse)
    code, said = flash(str(tmp_path / "port"))
    assert (code, "not permitted" in said) == (1, True)


@pytest.mark.slow
def test_a_board_that_takes_two_seconds_to_boot(flash, new_board):
    board = new_board()
    board.reset(deaf_seconds=2)
    assert flash(board.port)[0] == 0
    board.wait_until(lambda: b"boots 1 1" in board.console)


def test_a_board_that_never_answers(flash, new_board, monkeypatch):
    monkeypatch.setattr(link, "_ATTEMPT_SECONDS", 0)
    monkeypatch.setattr(link, "_CTRL_C_REPEATS", 1)  # More would fill a pty that nobody reads.
    board = new_board()
    board.cut_power()
    code, said = flash(board.port)
    assert (code, "does not answer" in said, "wakes with A" in said) == (1, True, True)
    assert "serial monitor" in said


def test_a_board_that_is_listed_twice_is_one_board(usb_ports):
    usb_ports += [usb("cu.SLAB_USBtoUART", "20-1"), usb("cu.usbserial-0001", "20-1")]
    assert ports.Port(None).name() == "cu.usbserial-0001"
    usb_ports.append(usb("cu.usbserial-3", "20-2"))  # Clones share a serial number.
    with pytest.raises(UserError, match="Several"):
        ports.Port(None)


def test_a_renamed_port_is_followed_but_never_to_another_board(usb_ports):
    usb_ports += [usb("COM3"), usb("COM4")]
    port = ports.Port("COM3")
    del usb_ports[0]
    assert port.name() == "COM3"
    usb_ports.append(usb("COM5"))
    assert port.name() == "COM5"


@pytest.mark.parametrize(
    ("console", "cause"),
    [
        (b"rst:0x10 (RTCWDT_RTC_RESET),boot:0x33 (SPI)\r\nflash read err, 1000", "pin 12"),
        (b"rst:0x10 (RTCWDT_RTC_RESET),boot:0x13 (SPI)\r\nflash read err, 1000", "empty"),
        (b"invalid header: 0xffffffff", "empty"),
        (b"waiting for download", "let go of BOOT"),
        (b"MicroPython v1.29\r\nBrownout detector was triggered", "too weak"),
        (b"aw EPL; CTRL-B t exit\r\n>>> ", "serial monitor"),
    ],
)
def test_what_the_chip_prints_is_explained(monkeypatch, console, cause):
    monkeypatch.setattr(link.Link, "listen", lambda *_: (console, False))
    monkeypatch.setattr(link, "_CTRL_C_REPEATS", 0)
    with pytest.raises(UserError, match=cause), connection.connect("loop://"):
        pass


def test_a_reset_while_connecting_is_not_blamed_on_boot_py(run, new_board, monkeypatch):
    board, listen = new_board(), link.Link.listen
    monkeypatch.setattr(link, "_BOOT_PY_SECONDS", 1)

    def reset_at_reboot(self, pattern, seconds):
        if b"soft reboot" in pattern:
            board.reset()
        return listen(self, pattern, seconds)

    monkeypatch.setattr(link.Link, "listen", reset_at_reboot)
    code, said = run("backup", board)
    assert (code, "reset button was pressed" in said, "boot.py" in said) == (1, True, False), said


# The virtual board has no watchdog, so the test bites in its place.
WATCHED = b"""import machine, os
bitten = 'started' in os.listdir()
open('started', 'w').close()
machine.WDT_RESET = 3
machine.reset_cause = lambda: 3 if bitten else 1
machine.WDT = lambda timeout: print('timeout is', timeout)
"""


def test_the_owners_watchdog_does_not_stop_an_install(flash, new_board, monkeypatch):
    board, send = new_board(), link.Link.exec_raw_no_follow
    put(board, {"/main.py": WATCHED})
    board.reset()
    board.wait_until(lambda: board.at_repl)

    def bite(self, command):
        if "a2b_base64" in str(command) and b"timeout is 86400000" not in board.console:
            send(self, "import time; time.sleep_ms(9000)")
            board.reset()
            board.wait_until(lambda: board.at_repl)
        else:
            send(self, command)

    monkeypatch.setattr(link.Link, "exec_raw_no_follow", bite)
    code, said = flash(board)
    assert (code, "Trying once more" in said) == (0, True), said
    board.wait_until(lambda: b"boots 1 1" in board.console.partition(b"SW_CPU_RESET")[2])
