import math
import random
from itertools import product
from types import SimpleNamespace

import pytest

from host_sim.cpython.runtime import load_firmware
from host_sim.portable.hardware.board import Board
from tests.support.bench_top import PASS_MS, open_deck
from tests.support.player import Player

NAMES = {(-1, 0): "left", (1, 0): "right", (0, -1): "up", (0, 1): "down"}
REST = 1870
STICK = load_firmware("deck.stick").Stick


class Thumb:
    """Feeds raw readings to pins 36 and 39, and notes the pushes that come out."""

    def __init__(self, at_boot=(REST, REST)):
        self.board, self.deck = open_deck(Board(rest=at_boot))
        self.pushes = []

    def hold(self, x, y, ms=PASS_MS):
        self.board.analog.update({36: int(x), 39: int(y)})
        for _ in range(ms // PASS_MS):
            self.deck.poll(PASS_MS)
            if self.deck.stick.dx or self.deck.stick.dy:
                self.pushes.append(NAMES[self.deck.stick.dx, self.deck.stick.dy])
        return self

    def go_round(self, x, y, low=0, high=4095):
        for position in [(low, y), (x, low), (high, y), (x, high)]:
            self.hold(*position, 24).hold(x, y, 100)
        assert self.pushes == ["left", "up", "right", "down"]


@pytest.mark.parametrize("rest", [(1850, 1400), (1300, 3000), (3000, 1300)])
def test_any_rest_point_is_neutral_and_all_four_directions_work(rest):
    Thumb(rest).hold(*rest, 100).go_round(*rest)


@pytest.mark.parametrize("rest", [1715, 1870, 2060])
def test_below_1000_and_above_3000_is_a_push(rest):
    Thumb((rest, rest)).go_round(rest, rest, low=999, high=3001)


@pytest.mark.parametrize("held", [(0, REST), (REST, 4095), (0, 0)])
def test_held_right_over_at_boot(held):
    Thumb(held).hold(*held, 2000).hold(REST, REST, 80).go_round(REST, REST, 999, 3001)


@pytest.mark.parametrize(("held", "rest"), [(2990, 1715), (1310, 2060), (0, 2990)])
def test_a_wrong_rest_point_mends_itself(held, rest):
    thumb = Thumb((held, REST)).hold(rest, REST, 700)
    thumb.pushes.clear()
    thumb.go_round(rest, REST)
    assert abs(thumb.deck.stick.x.rest - rest) < 20


def test_a_held_stick_is_one_push():
    assert Thumb().hold(4095, REST, 5000).hold(REST, REST, 1000).pushes == ["right"]


@pytest.mark.parametrize("phase", range(PASS_MS + 1))
def test_a_25_ms_flick_is_never_lost(phase):
    player = Player().start()
    player.run(phase)
    player.flick("up")
    player.next_move()
    assert player.head == (16, 7)


def test_noise_and_stray_samples_are_no_push():
    thumb, noise = Thumb(), random.Random(1)
    for count in range(3000):
        stray = count % 40 < 2
        thumb.hold(0 if stray else noise.gauss(REST, 120), noise.gauss(REST, 120))
    assert thumb.pushes == []


def test_a_stray_sample_does_not_split_a_push():
    assert Thumb().hold(4095, REST, 40).hold(REST, REST).hold(4095, REST, 40).pushes == ["right"]


def test_hovering_at_the_threshold_is_one_push():
    thumb = Thumb()
    for _ in range(10):
        thumb.hold(2850, REST, 20).hold(2600, REST, 20)
    assert thumb.pushes == ["right"]


def test_a_wobbling_diagonal_makes_no_further_turn():
    thumb = Thumb().hold(4095, REST, 20)
    for count in range(500):
        wobble = 250 * math.sin(count / 8)
        thumb.hold(3500 + wobble, 3500 - wobble)
    assert thumb.pushes == ["right"]


def test_rolling_round_the_rim_turns_once_a_quarter():
    thumb = Thumb()
    for degrees in range(0, 280, 3):
        angle = math.radians(degrees)
        thumb.hold(REST + 1800 * math.cos(angle), REST + 1800 * math.sin(angle))
    assert thumb.pushes == ["right", "down", "left", "up"]


def test_the_springs_rebound_is_no_push():
    thumb = Thumb().hold(REST, 0, 100).hold(REST, REST, 8).hold(REST, 3300, 28)
    assert thumb.hold(REST, REST, 200).pushes == ["up"]


def tilt(player, x, y, ms):
    player.send("stick", x, y)
    player.run(ms)


def pushes_from(tilts, phase):
    """The pushes that a stick reports for these (percent, ms) of Y, sampled once a pass."""
    adc = SimpleNamespace(read=lambda: reading)
    reading = REST
    stick = STICK(SimpleNamespace(read=lambda: REST), adc, 40, 25, (False, False))
    pushes = []
    for percent in [percent for percent, ms in tilts for _ in range(ms)][phase::PASS_MS]:
        reading = REST + percent * (4095 - REST if percent > 0 else REST) // 100
        if stick.poll(PASS_MS):
            pushes.append(stick.dy)
    return pushes


@pytest.mark.parametrize("way", [-1, 1])
@pytest.mark.parametrize("strength", [50, 80, 90, 100])
def test_a_rebound_of_any_strength_is_no_push(way, strength):
    for gap, length, phase in product((0, 5, 15, 35), range(1, 20), range(PASS_MS)):
        tilts = [(100 * way, 50), (0, gap), (-strength * way, length), (0, 100)]
        assert pushes_from(tilts, phase) == [way], (gap, length, phase)


@pytest.mark.parametrize("strength", [80, 100])
def test_a_25_ms_flick_the_other_way_counts_however_soon_it_comes(strength):
    for gap, phase in product(range(80), range(PASS_MS)):
        tilts = [(100, 25), (0, gap), (-strength, 25), (0, 100)]
        assert pushes_from(tilts, phase) == [1, -1], (gap, phase)


@pytest.mark.parametrize(("gap", "way"), [(72, -1), (16, 1)], ids=["opposite, later", "the same"])
def test_other_pushes_need_only_three_samples(gap, way):
    assert pushes_from([(100, 24), (0, gap), (100 * way, 12), (0, 40)], 0) == [1, way]


@pytest.mark.parametrize("strength", [80, 100])
@pytest.mark.parametrize("phase", range(PASS_MS))
def test_a_push_and_its_rebound_are_one_step_in_a_menu(strength, phase):
    def menu_after(rebound):
        player = Player()
        player.flick("down")
        player.run(200 + phase)
        before = player.board.frame()
        tilt(player, 100, 0, 60)
        tilt(player, -rebound, 0, 15)
        tilt(player, 0, 0, 100)
        assert (player.state, player.board.frame() != before) == ("menu", True)
        return player.board.frame()

    assert menu_after(strength) == menu_after(0)


def test_a_stick_keeps_to_its_thresholds_and_can_be_inverted():
    reading = REST
    x, y = SimpleNamespace(read=lambda: reading), SimpleNamespace(read=lambda: REST)
    stick = STICK(x, y, push=80, release=70, invert=(True, False))
    pushes = []
    for reading in [600] * 3 + [0] * 3 + [900] * 3 + [0] * 3:  # noqa: B007
        stick.poll(PASS_MS)
        pushes.append(stick.dx)
    assert pushes == [0, 0, 0, 0, 0, 1] * 2


def test_a_real_push_the_other_way_outlasts_the_rebound():
    assert Thumb().hold(REST, 0, 100).hold(REST, 4095, 100).pushes == ["up", "down"]


@pytest.mark.parametrize("then", [(1050, 950), (2300, 2900)], ids=["rebound", "one axis late"])
def test_letting_go_of_a_diagonal_is_no_push(then):
    thumb = Thumb().hold(3900, 3650, 100).hold(*then, 20)
    assert thumb.hold(REST, REST, 200).pushes == ["right"]


def test_a_full_flick_straight_after_the_opposite_one_counts():
    assert Thumb().hold(0, REST, 24).hold(4095, REST, 24).pushes == ["left", "right"]


def test_holding_half_way_does_not_move_a_good_rest_point():
    Thumb().hold(2600, 1400, 1500).hold(REST, REST, 100).go_round(REST, REST, 999, 3001)


def test_a_rest_point_that_the_spring_has_confirmed_is_kept():
    thumb = Thumb((2900, REST)).hold(0, REST, 100).hold(2900, REST, 700).hold(1900, REST, 9000)
    assert thumb.deck.stick.x.rest == 2900


def test_a_high_rest_point_is_no_push_when_the_stick_was_held_at_boot():
    assert Thumb((0, 0)).hold(2900, 2900, 2000).pushes == []


def test_a_gentle_push_at_right_angles_is_not_taken_for_a_rebound():
    assert Thumb().hold(4095, REST, 24).hold(REST, 3001, 24).pushes == ["right", "down"]


def test_a_stick_that_is_held_still_from_boot_does_not_confirm_its_rest_point():
    thumb = Thumb((2900, REST)).hold(2900, REST, 2000).hold(REST, REST, 700)
    assert thumb.deck.stick.x.rest == REST


@pytest.mark.parametrize("stray", [1400, 2900])
def test_a_stray_sample_at_boot_does_not_set_the_rest_point(stray):
    class Noisy(dict):
        def get(self, pin, default):
            return self.pop(pin, REST)

    board = Board()
    board.analog = Noisy({36: stray, 39: stray})
    stick = open_deck(board)[1].stick
    assert not board.analog
    assert (stick.x.rest, stick.y.rest) == (REST, REST)
