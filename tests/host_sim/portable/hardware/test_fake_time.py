import random

import pytest

from host_sim.portable.hardware.board import Board
from host_sim.portable.hardware.clock import TICKS_MAX
from host_sim.portable.hardware.modules import fake_modules
from tests.support.native import run_micropython, run_wasm

FAKE = """
from host_sim.portable.hardware.board import Board
from host_sim.portable.hardware.fake_time import Time
time, EPOCH = Time(Board()), 0
"""
REAL = "import time\nEPOCH = 946_684_800  # a PC counts from 1970\n"


def new_time(board=None):
    return fake_modules(board or Board(), 0)["time"]


@pytest.mark.slow
def test_the_calendar_is_micropythons(micropython, wasm, tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("TZ", "UTC")
    dice = random.Random(1)
    seconds = [0, 86_399, 59 * 86_400, 366 * 86_400 - 1, 36_584 * 86_400]
    seconds += [dice.randrange(-(10**8), 2**32) for _ in range(200)]
    ranges = (2002, 2110), (-3, 16), (-40, 400), (-30, 50), (-70, 99), (-70, 99), (0, 6), (1, 9)
    moments = [tuple(dice.randint(*limits) for limits in ranges) for _ in range(200)]
    program = f"""
for seconds in {seconds}:
    print(time.gmtime(seconds + EPOCH)[:8], time.localtime(seconds + EPOCH)[:8])
for moment in {moments}:
    print(int(time.mktime(moment)) - EPOCH)
"""
    (tmp_path / "real.py").write_text(REAL + program)
    (tmp_path / "fake.py").write_text(FAKE + program)
    real = run_micropython(micropython, tmp_path / "real.py").splitlines()
    exec(FAKE + program, {})
    assert capsys.readouterr().out.splitlines() == real
    assert run_micropython(micropython, tmp_path / "fake.py").splitlines() == real
    assert run_wasm(wasm, tmp_path / "fake.py").splitlines() == real


def test_it_has_the_names_and_the_refusals_of_the_real_module(micropython, tmp_path, capsys):
    program = """
print([name for name in sorted(dir(time)) if name[0] != "_" and name != "clock"])  # a PC's alone
for call in (
    "sleep_ms(-5)", "sleep_us(-5)", "sleep_ms(1.0)", "sleep_us(1.0)", "sleep('1')", "sleep(None)",
    "sleep(0.001)", "ticks_add(0, 1.0)", "ticks_add(5, -2)", "ticks_diff(3, 10)", "mktime(3)",
    "mktime((2000, 1, 1))", "mktime((2000.0, 1, 1, 0, 0, 0, 0, 0))", "monotonic()", "advance(1)",
):
    try:
        print(call, eval("time." + call))
    except Exception as error:
        print(call, type(error).__name__)
"""
    (tmp_path / "real.py").write_text(REAL + program)
    exec(FAKE + program, {})
    assert capsys.readouterr().out == run_micropython(micropython, tmp_path / "real.py")


def test_every_reading_follows_the_virtual_clock():
    time = new_time()
    assert time.localtime() == (2000, 1, 1, 0, 0, 0, 5, 1)
    time.sleep(61.5)
    time.sleep_ms(2)
    time.sleep_us(1250)
    assert (time.time(), time.ticks_ms(), time.ticks_us()) == (61, 61_503, 61_503_250)
    assert time.time_ns() == 61_503_250_000
    assert time.gmtime() == (2000, 1, 1, 0, 1, 1, 5, 1)


def test_the_finer_ticks_can_be_subtracted_across_the_wrap():
    time = new_time(Board(first_tick=TICKS_MAX))
    us, cycles = time.ticks_us(), time.ticks_cpu()
    time.sleep_us(2500)
    assert time.ticks_diff(time.ticks_us(), us) == 2500
    assert time.ticks_diff(time.ticks_cpu(), cycles) == 2500 * 160


def test_every_wait_goes_through_the_clock():
    board, waits = Board(), []
    time = new_time(board)
    board.clock.sleep_ms = waits.append
    time.sleep(0.25)
    time.sleep_ms(7)
    time.sleep_ms(-7)
    for us in (600, -600, 600, 1800):
        time.sleep_us(us)
    assert waits == [250, 7, 0, 0, 0, 1, 2]


def test_a_negative_sleep_in_seconds_is_refused():
    with pytest.raises(ValueError, match="negative sleep"):
        new_time().sleep(-1)
