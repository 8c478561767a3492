import errno
import os

import pytest
import serial
from serial.tools.list_ports_common import ListPortInfo

from tools.board import link

pytestmark = pytest.mark.usefixtures("tiny_game")


def usb(device):
    port = ListPortInfo(device, skip_link_detection=True)
    port.vid = 0x10C4
    return port


def test_with_no_board_it_says_what_to_plug_in(flash, usb_ports):
    usb_ports.append(ListPortInfo("built-in", skip_link_detection=True))
    code, said = flash()
    assert (code, "USB cable" in said, "driver" in said) == (1, True, True)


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
    board = new_board()
    board.cut_power()
    code, said = flash(board.port)
    assert (code, "does not answer" in said, "wakes with A" in said) == (1, True, True)
