import errno
import math
import os

import pytest
import serial
from serial.tools.list_ports_common import ListPortInfo

from tests.support.board_files import put
from tools.board import connection, link, ports
from tools.board.install import flash as flash_steps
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


@pytest.mark.parametrize("lost", [0, 3, 24])
@pytest.mark.parametrize("after", [b"", b"R\x01\x80\x00\x01"], ids=["between commands", "in one"])
def test_a_reset_is_named_though_its_first_letters_are_lost(lost, after):
    board = link.Link("loop://")
    line = b"rst:0x1 (POWERON_RESET),boot:0x13 (SPI_FAST_FLASH_BOOT)\r\n"
    board.serial.write(after + line[lost:] + b"MicroPython v1.29\r\n>>> ")
    with pytest.raises(link.RestartError, match="The board restarted"):
        board.exec("#" * 1000)


def test_a_file_that_holds_a_boot_log_is_no_reset(new_board):
    log = "rst:0x1 (POWERON_RESET),boot:0x13 (SPI_FAST_FLASH_BOOT)\r\nRebooting...\r\n"
    with connection.connect(new_board().port) as board:
        assert board.eval(repr((log,))) == (log,)


def test_a_long_command_with_an_early_mistake_leaves_the_link_in_step(new_board):
    with connection.connect(new_board().port) as board:
        assert b"SyntaxError" in board.exec_raw("def def\n" + "pass\n" * 300)[1]
        assert board.eval("1 + 1") == 2


@pytest.mark.slow
@pytest.mark.parametrize("file", ["/main.py", "/boot.py"])
def test_the_owners_watchdog_does_not_stop_an_install(flash, new_board, monkeypatch, file):
    board, send = new_board(), flash_steps._send
    program = b"import machine, time\ndog = machine.WDT(timeout=2000)\n"
    if file == "/main.py":
        program += b"while True:\n    dog.feed()\n    time.sleep_ms(100)\n"
    put(board, {file: program})
    board.reset()
    board.wait_until(lambda: board.watchdog_due < math.inf)

    def send_for_an_hour(*arguments):
        board.watchdog_due -= 3600
        send(*arguments)
        board.watchdog_due += 3600

    monkeypatch.setattr(flash_steps, "_send", send_for_an_hour)
    code, said = flash(board)
    assert (code, "restarted" in said) == (0, False), said


def test_an_install_leaves_no_watchdog_running(flash, new_board):
    board = new_board()
    assert flash(board)[0] == 0
    board.wait_until(lambda: b"boots 1 1" in board.console.partition(b"SW_CPU_RESET")[2])
    assert board.watchdog_due == math.inf


def test_a_watchdog_that_bites_is_named(new_board):
    with (
        pytest.raises(link.RestartError, match="A watchdog did it"),
        connection.connect(new_board().port) as board,
    ):
        board.exec("import machine, time; machine.WDT(timeout=1); time.sleep(60)")


# Like a virtual timer or a pin's interrupt, it runs in the main thread, and cannot be looked up.
CALLBACK = b"""import _thread, micropython, time
def tick(_):
    print('tick > OK')
def timer():
    while True:
        time.sleep_ms(2)
        try:
            micropython.schedule(tick, 0)
        except RuntimeError:
            pass
_thread.start_new_thread(timer, ())
"""


def test_a_callback_that_prints_spoils_no_reply(new_board):
    board = new_board()
    put(board, {"/boot.py": CALLBACK})
    with connection.connect(board.port) as connected:
        start = len(board.console)
        for padding in "", " " * 1000:
            assert connected.eval(f"sum(1 for _ in range(500_000){padding})") == 500_000
        assert b"tick" in board.console[start:]
