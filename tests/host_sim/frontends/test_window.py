import ctypes
from array import array
from itertools import pairwise
from pathlib import Path

import pygame
import pytest

from host_sim.cpython.runtime import Runtime, load_firmware
from host_sim.frontends import live
from host_sim.frontends.handheld import Pose
from host_sim.frontends.window import Speaker, open_window
from host_sim.portable.controls import Controls
from host_sim.portable.frames import AMBER, WIDTH
from host_sim.portable.hardware.board import Board
from host_sim.recording.recorder import Recorder
from tests.support.every_scene import until


class Desk:
    """A window on a running board, worked on the virtual clock."""

    def __init__(self, sim, window):
        self.sim, self.window, self.controls = sim, window, Controls(sim)

    def run(self, ms):
        self.window.read_input(self.controls)
        self.controls.run(ms)

    def start_game(self):
        tap(pygame.KSCAN_SPACE, pygame.K_SPACE)
        self.run(100)
        assert self.sim.state == "play"

    def head(self):
        y, x = divmod(self.sim.board.frame().index(AMBER), WIDTH)
        return x, y

    def picture(self, helping=False):
        self.window.show("hint", helping)
        return pygame.image.tobytes(pygame.display.get_surface(), "RGB")


@pytest.fixture
def desk(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    config = load_firmware("deck.config").resolve({"stick2": {"x": 34, "y": 35}}, "ESP32")
    sim = Recorder(Runtime(), 1, Board(config), config)
    sim.run(300)
    with open_window(sim) as window:
        pygame.display.set_mode((280, 125))
        yield Desk(sim, window)


def post(kind, **details):
    pygame.event.post(pygame.event.Event(kind, details))


def tap(scancode, key):
    for kind in (pygame.KEYDOWN, pygame.KEYUP):
        post(kind, scancode=scancode, key=key)


@pytest.mark.parametrize(
    ("scancode", "key"),
    [(pygame.KSCAN_UP, pygame.K_UP), (pygame.KSCAN_W, pygame.K_z)],
    ids=["arrow", "azerty"],
)
def test_a_key_down_and_up_within_one_frame_is_one_turn(desk, scancode, key):
    desk.start_game()
    tap(scancode, key)
    desk.run(400)
    assert desk.head() == (16, 6)


def test_a_gamepad_pulled_out_while_tilted_leaves_nothing_stuck(desk):
    post(pygame.JOYAXISMOTION, instance_id=4, axis=1, value=-0.63)
    post(pygame.JOYBUTTONDOWN, instance_id=4, button=0)
    desk.run(50)
    assert (Pose.of(desk.sim).sticks[0], desk.sim.state) == ((0, -63), "play")
    post(pygame.JOYHATMOTION, instance_id=4, hat=0, value=(0, -1))
    desk.run(50)
    assert Pose.of(desk.sim).sticks[0] == (0, 100)
    post(pygame.JOYDEVICEREMOVED, instance_id=4)
    desk.run(50)
    assert Pose.of(desk.sim).sticks[0] == (0, 0)
    assert not Pose.of(desk.sim).pressed
    post(pygame.JOYDEVICEADDED, device_index=99)
    post(pygame.JOYAXISMOTION, instance_id=5, axis=0, value=0.4)
    desk.run(50)
    assert Pose.of(desk.sim).sticks[0] == (40, 0)


def test_arrows_play_against_wasd_and_one_gamepad_against_another(desk):
    desk.sim.app.start("versus", False)
    tap(pygame.KSCAN_UP, 0)
    tap(pygame.KSCAN_S, 0)
    desk.run(10)
    assert Pose.of(desk.sim).sticks == ((0, -100), (0, 100))
    post(pygame.JOYAXISMOTION, instance_id=7, axis=0, value=0.7)
    post(pygame.JOYAXISMOTION, instance_id=8, axis=1, value=-0.6)
    desk.run(50)
    assert Pose.of(desk.sim).sticks == ((70, 0), (0, -60))
    post(pygame.JOYDEVICEREMOVED, instance_id=7)
    post(pygame.JOYAXISMOTION, instance_id=8, axis=1, value=0.5)
    desk.run(50)
    assert Pose.of(desk.sim).sticks == ((0, 0), (0, 50))


@pytest.mark.parametrize(
    ("kind", "details"),
    [
        (pygame.KEYDOWN, {"scancode": pygame.KSCAN_BACKSPACE, "key": pygame.K_BACKSPACE}),
        (pygame.KEYDOWN, {"scancode": pygame.KSCAN_N, "key": pygame.K_b}),
        (pygame.JOYBUTTONDOWN, {"instance_id": 4, "button": 1}),
    ],
    ids=["backspace", "dvorak", "gamepad"],
)
def test_b_is_pressed(desk, kind, details):
    post(kind, **details)
    desk.run(10)
    assert Pose.of(desk.sim).pressed == "b"


@pytest.mark.parametrize(("size", "pitch"), [((560, 400), 10), ((900, 200), 8)])
def test_the_head_is_drawn_amber_in_its_place_at_any_size(desk, size, pitch):
    desk.start_game()
    desk.picture()
    screen = pygame.display.set_mode(size)
    desk.picture()
    red, green, blue, _ = screen.get_at((size[0] // 2 + pitch // 2, size[1] // 2 - pitch))
    assert red > green > 150 > blue


def test_repainting_only_what_changed_leaves_no_trace(desk):
    title = desk.picture()
    assert desk.picture(helping=True) != title
    desk.sim.send("stick", -100, 100)
    tilted = desk.picture()
    desk.sim.send("press", "a")
    pressed = desk.picture()
    desk.sim.send("press", "b")
    both = desk.picture()
    desk.sim.send("stick2", 100, -100)
    assert len({title, tilted, pressed, both, desk.picture()}) == 5
    desk.sim.send("stick2", 0, 0)
    desk.sim.send("release", "b")
    desk.sim.send("stick", 0, 0)
    desk.sim.send("release", "a")
    assert desk.picture() == title


@pytest.mark.parametrize(
    ("key", "state"),
    [((0, pygame.K_h), "pause"), ((pygame.KSCAN_UP, 0), "pause"), ((0, pygame.K_r), "resume")],
)
def test_help_stops_the_clock_until_the_next_key(desk, monkeypatch, key, state):
    desk.start_game()
    keys = [(0, pygame.K_h), (0, 0), (0, 0), key, (0, pygame.K_ESCAPE)]
    seen = []

    def sleep(_):
        seen.append(desk.sim.now)
        tap(*keys.pop(0))

    monkeypatch.setattr(live.time, "sleep", sleep)
    monkeypatch.setattr(live, "_now_ms", lambda: 60_000 * len(seen))
    live.play(desk.sim, desk.window, None)
    assert seen[:4] == [400] * 4
    assert 400 < seen[4] < 1000  # a minute of real time is not caught up
    assert desk.sim.state == state


def test_a_tone_has_its_pitch_and_stops(desk):
    speaker, channel = Speaker(), pygame.mixer.Channel(0)
    speaker.play(880)
    samples = array("h", channel.get_sound().get_raw())
    cycles = sum(before > after for before, after in pairwise(samples))
    assert cycles / channel.get_sound().get_length() == pytest.approx(880, rel=0.002)
    speaker.play(0)
    assert not channel.get_busy()


def test_a_computer_without_sound_stays_silent(monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "none-such")
    Speaker().play(440)
    assert pygame.mixer.get_init() is None


@pytest.mark.parametrize(
    ("point", "pressed", "stick"),
    [
        ((52, 5), "a", (0, 0)),
        ((48, 8), "b", (0, 0)),
        ((4, 11), "", (-100, 0)),
        ((28, 9), "", (0, 0)),
    ],
)
def test_the_drawn_controls_can_be_clicked(desk, point, pressed, stick):
    pygame.display.set_mode((280, 325))
    desk.picture()
    post(pygame.MOUSEBUTTONDOWN, button=1, pos=(5 * point[0], 100 + 5 * point[1]))
    desk.run(50)
    assert (Pose.of(desk.sim).pressed, Pose.of(desk.sim).sticks[0]) == (pressed, stick)
    post(pygame.MOUSEBUTTONUP, button=1, pos=(0, 0))
    desk.run(50)
    assert (Pose.of(desk.sim).pressed, Pose.of(desk.sim).sticks[0]) == ("", (0, 0))


def test_commands_work_in_cyrillic_and_are_letters_in_initials(desk):
    post(pygame.WINDOWFOCUSLOST)
    tap(pygame.KSCAN_X, 0x447)
    assert desk.window.read_input(desk.controls) == ["away", "quit"]
    desk.start_game()
    desk.sim.game.score = 10
    until(desk.sim, "gameover").run(1400)
    tap(pygame.KSCAN_SPACE, 0)
    desk.run(100)
    assert desk.sim.state == "initials"
    for letter in "rhx":
        tap(0, ord(letter))
    assert desk.window.read_input(desk.controls) == []
    assert [event[2] for event in desk.sim.inputs[-3:]] == [("R",), ("H",), ("X",)]


@pytest.mark.parametrize("kind", ["WINDOWMINIMIZED", "WINDOWHIDDEN", "JOYDEVICEREMOVED"])
def test_losing_the_picture_or_a_gamepad_is_being_away(desk, kind):
    post(getattr(pygame, kind), instance_id=4)
    assert desk.window.read_input(desk.controls) == ["away"]


def test_the_score_is_drawn_and_rubbed_out(desk):
    desk.start_game()
    before = desk.picture()
    desk.sim.game.score = 1230
    assert desk.picture() != before
    desk.sim.game.score = 0
    assert desk.picture() == before


def test_a_stuck_axis_or_button_gives_way_to_the_keys(desk):
    post(pygame.JOYAXISMOTION, instance_id=4, axis=1, value=-1.0)
    post(pygame.JOYBUTTONDOWN, instance_id=4, button=0)
    desk.run(400)
    tap(pygame.KSCAN_LEFT, 0)
    post(pygame.JOYAXISMOTION, instance_id=4, axis=1, value=-0.98)
    desk.run(100)
    assert (Pose.of(desk.sim).sticks[0], desk.sim.state) == ((0, 0), "play")
    tap(pygame.KSCAN_SPACE, 0)
    post(pygame.JOYAXISMOTION, instance_id=4, axis=1, value=0.6)
    desk.run(100)
    assert (Pose.of(desk.sim).sticks[0], desk.sim.state) == ((0, 60), "pause")


def test_a_dpad_that_sdl_maps_from_buttons_steers(desk):
    """On a virtual device of SDL's own, so that its mapping is the real one."""
    libraries = list(Path(pygame.__file__).parents[1].glob("pygame_ce.libs/libSDL2-2*"))
    if not libraries:
        pytest.skip("SDL is not where pygame's Linux wheel keeps it")
    sdl = ctypes.CDLL(str(libraries[0]))
    sdl.SDL_SetHint(b"SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", b"1")
    sdl.SDL_JoystickOpen.restype = ctypes.c_void_p
    device = ctypes.c_void_p(sdl.SDL_JoystickOpen(sdl.SDL_JoystickAttachVirtual(1, 2, 15, 0)))
    desk.run(50)
    sdl.SDL_JoystickSetVirtualButton(device, pygame.CONTROLLER_BUTTON_DPAD_LEFT, 1)
    desk.run(50)
    assert Pose.of(desk.sim).sticks[0] == (-100, 0)
    sdl.SDL_JoystickSetVirtualButton(device, pygame.CONTROLLER_BUTTON_DPAD_LEFT, 0)
    sdl.SDL_JoystickSetVirtualAxis(device, 0, 16384)
    desk.run(50)
    assert Pose.of(desk.sim).sticks[0] == (50, 0)
