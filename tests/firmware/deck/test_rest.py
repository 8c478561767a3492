import pytest

from host_sim.cpython.runtime import Runtime
from host_sim.portable.hardware.board import Board
from host_sim.portable.hardware.modules import fake_modules
from tests.support.bench_top import wired_as


def open_deck(board=None, deck_json="{}"):
    board, runtime = board or Board(), Runtime()
    (runtime.root / "deck.json").write_text(deck_json)
    modules = fake_modules(board, 0, runtime.files)
    return runtime.boot(modules)("deck").Deck(), board.clock, modules


def open_with(panel):
    board, deck_json = wired_as({"panel": {"type": panel}})
    deck, _, modules = open_deck(board, deck_json)
    return deck, board, modules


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
    deck, clock, modules = open_deck()
    deck.stall()
    deck.show()
    modules["machine"].Timer(1).init(freq=10, callback=id)
    assert timers(clock) == [1]
    deck.rest(4)
    assert timers(clock) == [1, 3]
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


def draw(deck):
    deck.canvas.pixel(0, 0, 1 - deck.canvas.pixel(0, 0))
    deck.show()


def test_no_timer_interrupts_a_ws2812_frame_and_a_rest_still_ends_on_time():
    deck, board, _ = open_with("ws2812")
    frames = board.panel.frames_received
    for step in (draw, draw, type(deck).fall_asleep, draw, type(deck).close):
        for ms in (-1, 0, 3):
            start = board.clock.now
            deck.rest(ms)
            assert board.clock.now - start == max(0, ms)
        step(deck)
    assert board.panel.frames_received == frames + 5
    assert board.interrupts_in_pulses == 0


@pytest.mark.parametrize(("hertz", "interrupts"), [(1000, 15), (200, 3), (10, 0)])
def test_the_fake_counts_the_interrupts_in_a_ws2812_frame(hertz, interrupts):
    deck, board, modules = open_with("ws2812")
    modules["machine"].Timer(1).init(freq=hertz, callback=id)
    draw(deck)
    assert board.interrupts_in_pulses == interrupts


def test_one_timer_wakes_the_core_whatever_the_scan_is_doing():
    deck, board, _ = open_with("scanned")
    clock = board.clock

    def timers_in_a_rest():
        start, clock.halted_ms, clock.wake_ups = clock.now, 0, 0
        deck.rest(3)
        assert clock.now - start == clock.halted_ms == clock.wake_ups == 3
        return timers(clock)

    assert timers_in_a_rest() == [3], "nothing is drawn yet, so the scan has not begun"
    draw(deck)
    assert timers_in_a_rest() == [0]
    deck.stall()
    assert timers_in_a_rest() == [0], "a stalled scan goes on, with dark rows"
    deck.fall_asleep()
    assert timers_in_a_rest() == [0]
    deck.sleep()
    assert timers_in_a_rest() == [3], "a light sleep stops the scan"
    draw(deck)
    assert timers_in_a_rest() == [0]
    deck.close()
    assert timers(clock) == []


def test_the_fake_counts_each_timers_wake_ups():
    deck, clock, modules = open_deck()
    modules["machine"].Timer(1).init(freq=500, callback=id)
    deck.rest(4)
    assert clock.wake_ups == 4 + 2
