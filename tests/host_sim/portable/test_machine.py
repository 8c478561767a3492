"""The fake is only worth something if it refuses what the chip refuses."""

import pytest

from host_sim.portable.board import Board
from host_sim.portable.clock import TICKS_MAX, Clock
from host_sim.portable.machine import Machine


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("Pin(24)", "invalid pin"),
        ("Pin(36, Pin.OUT)", "only be input"),
        ("Pin(7, Pin.IN)", "flash"),
        ("ADC(Pin(23))", "invalid pin"),
        ("PWM(Pin(19)).freq(0)", "frequency"),
        ("Pin(32, Pin.IN); ADC(Pin(32))", "claimed"),
        ("SPI(2, sck=Pin(18), mosi=Pin(23)); PWM(Pin(19))", "claimed"),
        ("SPI(0, sck=Pin(18), mosi=Pin(23))", "doesn't exist"),
        ("Pin(5).value(1)", "not set up as an output"),
        ("Timer(4)", "doesn't exist"),
        ("for _ in 'ab': Timer(0).init(freq=1000, callback=id)", "set up already"),
        ("lightsleep()", "nothing could wake"),
    ],
)
def test_misuse_raises(code, message):
    machine = Machine(Board())
    with pytest.raises(ValueError, match=message):
        exec(code, {name: getattr(machine, name) for name in dir(machine)})


def test_the_chips_traps_are_modelled():
    board = Board()
    machine = Machine(board)
    machine.PWM(machine.Pin(19))
    assert board.tone == 5000
    assert machine.ADC(machine.Pin(36)).read() == 4095
    assert machine.Pin(34, machine.Pin.IN, machine.Pin.PULL_UP).value() == 0


def test_the_ticks_wrap():
    clock = Clock(TICKS_MAX - 4)
    before = clock.ticks_ms()
    clock.sleep_ms(10)
    assert clock.ticks_ms() == 5
    assert (clock.ticks_diff(5, before), clock.ticks_diff(before, 5)) == (10, -10)
