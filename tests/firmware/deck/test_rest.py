import pytest

from host_sim.cpython.runtime import Runtime
from host_sim.portable.hardware.board import Board
from host_sim.portable.hardware.modules import fake_modules
from host_sim.portable.hardware.wiring import S3, V1


def open_deck(wiring=V1):
    board, runtime = Board(wiring), Runtime()
    modules = fake_modules(board, 0, runtime.files)
    return runtime.boot(modules)("deck").Deck(), board.clock, modules


def timers(clock):
    return sorted(timer.number for timer in clock.timers)


@pytest.mark.parametrize("ms", [-1, 0, 1, 3, 4, 25])
def test_a_rest_halts_the_core_for_just_that_long(ms):
    deck, clock, _ = open_deck()
    for work_ms in range(5):
        clock.stall(work_ms)
        start, clock.halted_ms = clock.now, 0
        deck.rest(ms)
        assert clock.now - start == clock.halted_ms == max(0, ms)


def test_the_fake_spins_in_a_short_sleep_and_oversleeps_a_poll_that_has_no_timer():
    _, clock, modules = open_deck()
    modules["time"].sleep_ms(4)
    assert (clock.now, clock.halted_ms) == (4, 0)
    modules["select"].poll().ipoll(1)
    assert (clock.now, clock.halted_ms) == (10, 6)


def test_only_a_rest_takes_a_timer_and_closing_stops_it_but_not_a_programs_own():
    deck, clock, modules = open_deck(S3)
    deck.stall()
    deck.show()
    modules["machine"].Timer(1).init(freq=10, callback=id)
    assert timers(clock) == [0, 1]
    deck.rest(4)
    assert timers(clock) == [0, 1, 3]
    deck.close()
    assert timers(clock) == [1]


def test_no_timer_runs_in_a_light_sleep():
    deck, clock, _ = open_deck()
    deck.rest(4)
    deck.fall_asleep()
    deck.sleep()
    assert timers(clock) == []
    deck.rest(4)
    assert clock.now == 8
