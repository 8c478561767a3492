import os
import select
import signal
import subprocess
import sys
import time

import pytest

from tests.support.sampling import sample

# MicroPython opens a named pipe and spins. The pipe's reader learns when the process has gone.
DOOMED = """
import os, signal, sys
from pathlib import Path
from host_sim.virtual_board import chip
chip._BOOT = "pipe = open(%r, 'w'); print('up')\\nwhile True: pass" % sys.argv[2]
running = chip.Chip(Path(sys.argv[1]), {}, os.open(os.devnull, os.O_WRONLY))
running.console.recv(1)
print(running._process.pid, flush=True)
os.kill(os.getpid(), signal.SIGKILL)
"""


def mpremote(board, *arguments):
    command = [sys.executable, "-m", "mpremote", "connect", board.port, *arguments]
    return subprocess.run(command, capture_output=True, text=True, check=True, timeout=30).stdout


def test_files_outlive_the_power_and_a_raw_soft_reset_skips_main(board, tmp_path):
    (tmp_path / "boot.py").write_text("print('BOOT')")
    (tmp_path / "main.py").write_text("print('MAIN')")
    mpremote(board, "cp", tmp_path / "boot.py", tmp_path / "main.py", ":")
    board.reset()
    board.wait_until(lambda: b"BOOT\nMAIN\n" in board.console)
    assert "main.py" in mpremote(board, "ls")
    assert (board.console.count(b"BOOT\n"), board.console.count(b"MAIN")) == (2, 1)


def test_u_names_give_the_fakes_and_busy_waits_end(board):
    program = """
for name in "machine os random select sys time".split():
    assert __import__("u" + name) is __import__(name), name
import utime
for read, span in (utime.ticks_ms, 300), (utime.ticks_us, 500), (utime.time, 1):
    start = read()
    while utime.ticks_diff(read(), start) < span:
        pass
print("ended")
"""
    assert "ended" in mpremote(board, "exec", program)


def test_main_is_skipped_when_boot_fails(board, tmp_path):
    (tmp_path / "boot.py").write_text("raise ValueError('BOOT')")
    (tmp_path / "main.py").write_text("print('MAIN')")
    mpremote(board, "cp", tmp_path / "boot.py", tmp_path / "main.py", ":")
    board.reset()
    board.wait_until(lambda: board.at_repl)
    assert (b"ValueError: BOOT" in board.console, b"MAIN\n" in board.console) == (True, False)


def test_micropython_does_not_outlive_a_killed_supervisor(micropython, tmp_path):
    os.mkfifo(tmp_path / "pipe")
    pipe = os.open(tmp_path / "pipe", os.O_RDONLY | os.O_NONBLOCK)
    command = [sys.executable, "-c", DOOMED, micropython, tmp_path / "pipe"]
    pid = int(subprocess.run(command, capture_output=True, check=False, timeout=30).stdout)
    gone = select.select([pipe], [], [], 10)[0]
    os.close(pipe)
    if not gone:
        os.kill(pid, signal.SIGKILL)
    assert gone


@pytest.mark.slow
def test_ctrl_c_stops_code_that_never_sleeps(board):
    board.type(b"exec('print(6 * 7)\\nwhile True: pass')\r")
    board.wait_until(lambda: b"42" in board.console)
    board.type(b"\x03")
    board.wait_until(lambda: b"KeyboardInterrupt" in board.console)
    assert mpremote(board, "resume", "eval", "1 + 1").strip() == "2"


def install(board, name, code):
    say(board, f"_ = (f := open({name!r}, 'w')).write({code!r}); f.close()")


def say(board, line):
    """Runs a line at the friendly REPL, and returns how long that took."""
    start, prompts = time.monotonic(), board.console.count(b">>> ")
    board.type(line.encode() + b"\r")
    board.wait_until(lambda: board.console.count(b">>> ") > prompts)
    return time.monotonic() - start


def test_flash_reads_are_counted_at_the_repl_and_over_resets(board):
    install(board, "data", "x" * 200)
    say(board, "open('data').close()")
    before = board.flash_reads
    say(board, "open('data').close()")
    each = board.flash_reads - before
    say(board, "_ = [open('data').close() for _ in range(10)]")
    assert board.flash_reads - before == 11 * each > 0
    board.reset()
    board.wait_until(lambda: board.at_repl)
    assert board.flash_reads > before + 11 * each


def test_the_import_path_is_an_esp32s(board):
    say(board, "import sys; sys.path")
    assert b"['', '.frozen', '/lib']" in board.console


@pytest.mark.slow
def test_mpremote_does_not_take_a_paced_port_for_a_pty(new_board):
    from mpremote.transport_serial import SerialTransport

    board = new_board(paced=True)
    assert not SerialTransport._is_pty_device(board.port)
    start = time.monotonic()
    printed = mpremote(board, "exec", f"x = '{'i' * 3000}'; print(x + x)")
    assert printed.strip() == "i" * 6000
    assert time.monotonic() - start > 9000 / 11520


@pytest.mark.slow
def test_paced_flash_takes_its_time(new_board):
    board = new_board(paced=True, read_us=3000, erase_ms=150)
    assert say(board, "f = open('data', 'w'); f.write('x' * 5000); f.close()") > 2 * 0.15
    before = board.flash_reads
    seconds = say(board, "_ = [open('data').close() for _ in range(10)]")
    assert seconds > (board.flash_reads - before - 1) * 0.003 > 0.1


@pytest.mark.parametrize(
    "wait",
    sample(
        ["time.sleep(60)", "time.sleep_ms(1)", "pass", "input()"],
        quick=["time.sleep(60)", "input()"],
    ),
)
def test_ctrl_c_names_boot_py_after_a_raw_soft_reset(board, wait):
    install(board, "boot.py", f"import time\nprint('WAITS'.lower())\nwhile True: {wait}\n")
    board.type(b"\x01\x04")
    board.wait_until(lambda: b"waits" in board.console)

    def hammer():
        board.type(b"\x03")
        return board.console.endswith(b"exit\r\n>")

    board.wait_until(hammer)
    assert board.console.partition(b"waits\n")[2] == (
        b'Traceback (most recent call last):\n  File "boot.py", line 3, in <module>\n'
        b"KeyboardInterrupt: \nraw REPL; CTRL-B to exit\r\n>"
    )


SLOW_BOOT = """import time
print('LOADS'.lower())
for _ in range({opens}): open('main.py').close()
while True: time.sleep_ms(5)
"""


@pytest.mark.slow
def test_ctrl_c_in_a_slow_boot_waits_for_a_sleep(new_board):
    """The signal could land in the collector, and the game would log a MemoryError."""
    board = new_board(paced=True, read_us=2000, erase_ms=0)
    install(board, "main.py", SLOW_BOOT.format(opens=100))
    before = board.flash_reads
    say(board, "open('main.py').close()")
    opens_in_a_second = 500 // (board.flash_reads - before)
    install(board, "main.py", SLOW_BOOT.format(opens=2 * opens_in_a_second))
    board.reset()
    board.wait_until(lambda: b"loads" in board.console)
    board.type(b"\x03")
    board.wait_until(lambda: b"KeyboardInterrupt" in board.console)
    assert b'File "main.py", line 4' in board.console


def test_ctrl_c_stops_code_that_reads_the_flash_for_ever(new_board, monkeypatch):
    monkeypatch.setattr("host_sim.virtual_board.chip._LOADING_SECONDS", 0.1)
    board = new_board(paced=True, read_us=2000, erase_ms=0)
    install(board, "main.py", SLOW_BOOT.format(opens=10**9))
    board.reset()
    board.wait_until(lambda: b"loads" in board.console)
    board.type(b"\x03")
    board.wait_until(lambda: b'File "main.py", line 3' in board.console)


CHATTER = """
import _thread, time
def chatter():
    while True:
        print('TICK'.lower())
        time.sleep(0.05)
_thread.start_new_thread(chatter, ())
while True:
    time.sleep_ms(5)
"""


def test_a_thread_prints_on_at_the_repl_and_ends_at_a_soft_reset(board):
    def wait_for_ticks():
        ticks = board.console.count(b"tick")
        board.wait_until(lambda: board.console.count(b"tick") > ticks + 2)

    install(board, "main.py", CHATTER)
    board.reset()
    wait_for_ticks()
    board.type(b"\x03\x01")
    board.wait_until(lambda: b"raw REPL" in board.console)
    wait_for_ticks()
    board.type(b"\x04")
    board.wait_until(lambda: b"soft reboot" in board.console)
    board.type(b"import time; time.sleep(0.2); print(42)\x04")
    board.wait_until(lambda: b"42" in board.console.partition(b"soft reboot")[2])
    assert b"tick" not in board.console.partition(b"soft reboot")[2]


def test_a_hard_reset_prints_the_roms_line(board):
    assert board.console.startswith(b"rst:0x1 (POWERON_RESET)")
    say(board, "import machine; machine.reset()")
    assert b"rst:0xc (SW_CPU_RESET)" in board.console


COUNTS_BOOTS = """import machine
rtc = machine.RTC()
print('boot', len(rtc.memory()))
rtc.memory(rtc.memory() + b'x')
if len(rtc.memory()) == 1: machine.soft_reset()
if len(rtc.memory()) == 2: machine.reset()
"""


def test_the_rtcs_memory_outlives_resets_but_not_the_power(board):
    install(board, "main.py", COUNTS_BOOTS)
    for _ in range(2):
        start = len(board.console)
        board.reset()
        board.wait_until(lambda: board.at_repl and board.console.endswith(b">>> "))
        said = board.console[start:]
        assert b"boot 0\nMPY: soft reboot\r\nboot 1\nrst:0xc" in said
        assert b"boot 2\n" in said
    say(board, "rtc.memory(b'12345'); machine.soft_reset()")
    assert b"boot 5\n" in board.console


def test_a_damaged_file_system_is_not_formatted(micropython, tmp_path):
    from host_sim.virtual_board.supervisor import VirtualBoard

    image, damaged = tmp_path / "flash.img", b"junk" * 16384
    image.write_bytes(damaged)
    with VirtualBoard(micropython, image) as board:
        board.wait_until(lambda: b"appears to be corrupted" in board.console)
        board.type(b"\x03")
        board.wait_until(lambda: board.at_repl)
    assert image.read_bytes() == damaged
