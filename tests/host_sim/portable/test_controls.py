from itertools import pairwise
from types import SimpleNamespace

import pytest

from host_sim.portable.controls import Controls
from host_sim.portable.runner import Runner

UP, LEFT, RIGHT, REST = (0, -100), (-100, 0), (100, 0), (0, 0)


class Recorder:
    shortest_input_ms = Runner.shortest_input_ms
    in_own_game = False
    takes_letters = False

    def __init__(self):
        self.now = 0
        self.times = []
        self.sent = []
        self.parts = {}
        self.two_at_play = False
        self.board = SimpleNamespace(wiring={"stick2": {"x": 34, "y": 35}})

    def run(self, ms):
        assert ms > 0
        self.now += ms

    def send(self, verb, *args):
        self.times.append(self.now)
        self.sent.append(args if verb == "stick" else verb)
        if verb == "press":
            self.parts.setdefault(verb, []).extend(args)
        elif verb != "release":
            self.parts[verb] = args


@pytest.fixture
def sim():
    return Recorder()


@pytest.fixture
def controls(sim):
    return Controls(sim)


@pytest.mark.parametrize("frame_ms", [1, 16, 100])
@pytest.mark.parametrize(
    ("taps", "expected"),
    [(["a", "a"], ["press", "release"] * 2), (["up", "left"], [UP, REST, LEFT, REST])],
)
def test_taps_within_one_frame_arrive_in_order_and_last(sim, controls, frame_ms, taps, expected):
    for control in taps:
        controls.tap(control)
    while sim.now < 200:
        controls.run(frame_ms)
    assert sim.sent == expected
    assert all(25 <= later - earlier <= 40 for earlier, later in pairwise(sim.times))


def test_the_latest_held_key_wins_and_hands_back(sim, controls):
    controls.hold(1, "right")
    controls.hold(2, "up")
    controls.let_go(2)
    controls.run(500)
    assert sim.sent == [RIGHT, UP, RIGHT]


def test_a_stays_down_until_both_its_keys_are_up(sim, controls):
    controls.hold("space", "a")
    controls.hold("enter", "a")
    controls.let_go("space")
    controls.run(200)
    assert sim.sent == ["press"]


def test_a_repeating_key_does_not_delay_the_next_turn(sim, controls):
    for _ in range(100):
        controls.tap("right")
        controls.run(10)
    controls.tap("up")
    controls.run(100)
    assert UP in sim.sent


def test_a_flood_of_taps_does_not_play_on(sim, controls):
    for _ in range(100):
        controls.tap("a")
    controls.run(5000)
    assert sim.times[-1] < 300
    assert sim.sent[-1] == "release"


def test_a_key_overrides_the_analog_stick_while_held(sim, controls):
    controls.tilt(10, 20)
    controls.hold(1, "up")
    controls.run(50)
    controls.tilt(30, 40)
    controls.let_go(1)
    controls.run(50)
    assert sim.sent == [(10, 20), UP, (30, 40)]


@pytest.mark.parametrize(
    ("two", "parts"), [(False, {"stick": LEFT}), (True, {"stick": UP, "stick2": LEFT})]
)
def test_player_2_has_a_stick_only_in_a_game_for_two(sim, controls, two, parts):
    sim.two_at_play = two
    controls.hold(1, "up")
    controls.hold(2, "left", 1)
    controls.run(100)
    assert sim.parts == parts


def test_without_a_second_stick_player_2_presses_the_pad_and_a_is_the_click(sim, controls):
    sim.two_at_play, sim.board.wiring["stick2"] = True, None
    for control in ("up", "right", "down", "left", "b", "a"):
        controls.tap(control, 1)
        controls.run(100)
    for tilt in ((10, -30), (20, -80), (25, -90), (-90, 30)):
        controls.tilt(*tilt, 1)
        controls.run(100)
    assert sim.parts == {"press": ["y", "b", "a", "x", "click", "y", "x"]}


@pytest.mark.parametrize("two", [False, True])
def test_a_tilt_is_not_left_behind_when_a_game_for_two_starts_or_ends(sim, controls, two):
    sim.two_at_play = two
    controls.run(10)
    controls.tilt(*LEFT, 1)
    sim.two_at_play = not two
    controls.run(10)
    assert sim.parts == {"stick": REST, "stick2": REST}
