"""The fake is only worth something if it refuses what the chip refuses."""

import pytest

from host_sim.portable.hardware.board import Board
from host_sim.portable.hardware.clock import TICKS_MAX, Clock
from host_sim.portable.hardware.machine import Machine


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("Pin(24)", "invalid pin"),
        ("Pin(36, Pin.OUT)", "only be input"),
        ("Pin(7, Pin.IN)", "flash"),
        ("ADC(Pin(23))", "invalid pin"),
        ("PWM(Pin(19)).freq(0)", "frequency"),
        ("Pin(32, Pin.OUT); ADC(Pin(32))", "claimed"),
        ("SPI(2, sck=Pin(18), mosi=Pin(23)); PWM(Pin(19))", "claimed"),
        ("SPI(0, sck=Pin(18), mosi=Pin(23))", "doesn't exist"),
        ("Pin(5).value(1)", "not set up as an output"),
        ("Timer(4)", "doesn't exist"),
        ("for _ in 'ab': Timer(0).init(freq=1000, callback=id)", "set up already"),
        ("lightsleep()", "nothing could wake"),
        ("SPI(2, sck=Pin(18), mosi=Pin(23)).write(b'')", "too short"),
        ("bitstream(Pin(23, Pin.OUT), 0, (400, 850, 800), b'a')", "length 4"),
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


def test_a_float_is_no_integer():
    board = Board()
    machine = Machine(board)
    pwm = machine.PWM(machine.Pin(19))
    for function in machine.Pin, pwm.freq, pwm.duty_u16:
        with pytest.raises(TypeError):
            function(4.0)


def test_a_pull_up_stays_until_none_is_asked_for():
    pin = Machine(Board()).Pin
    assert [pin(32, pin.IN, *pull).value() for pull in ([pin.PULL_UP], [], [None])] == [1, 1, 0]


def test_sleep_is_refused_during_a_tone():
    board = Board()
    board.wake_pin = 32
    machine = Machine(board)
    machine.PWM(machine.Pin(19))
    with pytest.raises(ValueError, match="PWM stops"):
        machine.lightsleep()


@pytest.mark.parametrize(("stall_ms", "burst"), [(0, 1), (3, 4), (300, 8)])
def test_callbacks_that_a_stall_held_up_come_in_a_burst(stall_ms, burst):
    board, calls = Board(), []
    Machine(board).Timer(0).init(freq=1000, callback=calls.append)
    board.clock.stall(stall_ms)
    board.clock.advance(1)
    assert len(calls) == burst


def test_the_ticks_wrap():
    clock = Clock(TICKS_MAX - 4)
    before = clock.ticks_ms()
    clock.sleep_ms(10)
    assert clock.ticks_ms() == 5
    assert (clock.ticks_diff(5, before), clock.ticks_diff(before, 5)) == (10, -10)
    with pytest.raises(OverflowError):
        clock.ticks_add(before, 2**29)


def test_the_common_calls_that_the_firmware_does_without():
    board = Board()
    machine = Machine(board)
    machine.freq(240_000_000)
    machine.idle()
    assert (machine.freq(), board.clock.now) == (240_000_000, 1)
    assert machine.ADC(machine.Pin(36)).read_u16() == 65535
    assert machine.Pin(32, machine.Pin.IN, machine.Pin.PULL_UP)() == 1
    levels = []
    board.panel.set_latch = levels.append
    latch = machine.Pin(board.panel.latch_pin, machine.Pin.OUT)
    latch.on()
    latch.off()
    assert levels == [0, 1, 0]


def test_a_bus_slower_than_1_khz_takes_time_and_does_not_raise():
    board = Board()
    machine = Machine(board)
    machine.SPI(2, 900, sck=machine.Pin(18), mosi=machine.Pin(23)).write(b"a")
    assert 8 <= board.clock.now <= 9


def test_an_output_reads_back_its_level():
    machine = Machine(Board())
    led = machine.Pin(2, machine.Pin.OUT)
    assert [led.value(not led.value()) or led.value() for _ in range(3)] == [1, 0, 1]
