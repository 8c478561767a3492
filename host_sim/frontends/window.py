"""The handheld in a window."""

import os
import sys
from array import array
from collections.abc import Iterator
from contextlib import contextmanager
from string import ascii_lowercase

import pygame
from pygame._sdl2 import controller

from host_sim.frontends.gamepads import Gamepads
from host_sim.frontends.handheld import BACKDROP, SIZE, Handheld, Pose, control_at, labels_of
from host_sim.frontends.live import COMMAND_KEYS, Unavailable
from host_sim.portable.controls import KEY_BUTTONS, WASD, Controls
from host_sim.portable.runner import Runner

_CONTROLS = {
    pygame.KSCAN_UP: "up",
    pygame.KSCAN_LEFT: "left",
    pygame.KSCAN_DOWN: "down",
    pygame.KSCAN_RIGHT: "right",
    pygame.KSCAN_SPACE: "space",
    pygame.KSCAN_RETURN: "enter",
    pygame.KSCAN_KP_ENTER: "enter",
    pygame.KSCAN_BACKSPACE: "erase",
}
# What a US keyboard has in each letter's place.
_US_LETTERS = {getattr(pygame, f"KSCAN_{letter.upper()}"): letter for letter in ascii_lowercase}
_LAST_LATIN = 0x24F
_MOUSE = "mouse"
_AWAY = pygame.WINDOWFOCUSLOST, pygame.WINDOWMINIMIZED, pygame.WINDOWHIDDEN, pygame.JOYDEVICEREMOVED
_INVISIBLE_DRIVERS = ("dummy", "offscreen")
_FIRST_PITCH = 20
_SMALLEST_PITCH = 2

_RATE = 44100
_AMPLITUDE = 2500
_BUFFER_SAMPLES = 512


class Speaker:
    """Plays the tone as a square wave. Stays silent on a computer without sound."""

    def __init__(self) -> None:
        self._hz = 0
        self._sounds: dict[int, pygame.mixer.Sound] = {}
        try:
            pygame.mixer.init(_RATE, -16, 1, _BUFFER_SAMPLES, allowedchanges=0)
        except (pygame.error, NotImplementedError):
            self._channel = None
        else:
            self._channel = pygame.mixer.Channel(0)

    def play(self, hz: int) -> None:
        if self._channel is None or hz == self._hz:
            return
        self._hz = hz
        self._channel.stop()
        if 0 < hz < _RATE // 2:
            if hz not in self._sounds:
                self._sounds[hz] = pygame.mixer.Sound(buffer=_square_wave(hz))
            self._channel.play(self._sounds[hz], loops=-1)


def _square_wave(hz: int) -> bytes:
    """A whole number of cycles, so that it loops without a click."""
    cycles = max(1, hz // 20)
    length = round(cycles * _RATE / hz)
    levels = (_AMPLITUDE, -_AMPLITUDE)
    return array("h", (levels[2 * cycles * i // length % 2] for i in range(length))).tobytes()


class Window:
    def __init__(self, sim: Runner) -> None:
        self._sim = sim
        self._speaker = Speaker()
        self._gamepads = Gamepads(sim)
        self._pitch = 0
        self._size = (0, 0)
        self._corner = (0, 0)  # of the handheld, in the window
        self._handheld: Handheld

    def attach(self, sim: Runner) -> None:
        self._sim = self._gamepads.sim = sim

    def read_input(self, controls: Controls) -> list[str]:
        commands = []
        for event in pygame.event.get():
            if event.type in _AWAY:
                commands.append("away")
            if event.type == pygame.QUIT:
                commands.append("quit")
            elif event.type == pygame.KEYDOWN:
                if command := self._press(event, controls):
                    commands.append(command)
            elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
                self._click(event.pos, controls)
            elif event.type == pygame.MOUSEBUTTONUP and event.button == pygame.BUTTON_LEFT:
                controls.let_go(_MOUSE)
            elif event.type == pygame.KEYUP:
                controls.let_go(event.scancode)
            elif event.type in (pygame.WINDOWEXPOSED, pygame.WINDOWSIZECHANGED):
                self._size = (0, 0)
            else:
                self._gamepads.handle(event, controls)
        return commands

    def _press(self, event: pygame.event.Event, controls: Controls) -> str | None:
        """Returns the command, if the key is one."""
        if control := _CONTROLS.get(event.scancode):
            self._gamepads.give_way(controls, KEY_BUTTONS.get(control, control), 0)
            controls.hold(event.scancode, control)
            return None
        place = _US_LETTERS.get(event.scancode, "")
        letter = chr(event.key) if 0 < event.key <= sys.maxunicode else ""
        if event.key > _LAST_LATIN:  # such keyboards carry the US letters as well
            letter = place
        position = place if place in WASD else ""
        if position:
            self._gamepads.give_way(controls, WASD[position], 1)
        if controls.press_letter(event.scancode, letter, position):
            return None
        return COMMAND_KEYS.get(letter)

    def _click(self, point: tuple[int, int], controls: Controls) -> None:
        if self._pitch:  # or nothing has been drawn yet
            x, y = ((at - edge) / self._pitch for at, edge in zip(point, self._corner, strict=True))
            if clicked := control_at(x, y, len(Pose.of(self._sim).sticks)):
                self._gamepads.give_way(controls, *clicked)
                controls.hold(_MOUSE, *clicked)

    def show(self, hint: str, helping: bool) -> None:
        self._speaker.play(0 if helping else self._sim.board.tone)
        screen = pygame.display.get_surface()
        assert screen is not None
        repaint = screen.get_size() != self._size
        if repaint:
            self._fit(screen.get_size())
        changed = self._handheld.update(Pose.of(self._sim), hint, helping, labels_of(self._sim))
        image = self._handheld.image
        if repaint:
            screen.fill(BACKDROP)
            changed = [(0, 0, *image.size)]
        left, top = (self._size[0] - image.width) // 2, (self._size[1] - image.height) // 2
        self._corner = left, top
        areas = []
        for box in changed:
            part = image.crop(box)
            surface = pygame.image.frombuffer(part.tobytes(), part.size, "RGB")
            areas.append(screen.blit(surface, (left + box[0], top + box[1])))
        if areas:
            pygame.display.update([screen.get_rect()] if repaint else areas)

    def _fit(self, size: tuple[int, int]) -> None:
        self._size = size
        pitch = _pitch_within(size)
        if pitch != self._pitch:
            self._pitch = pitch
            self._handheld = Handheld(pitch, keys=True)


@contextmanager
def open_window(sim: Runner) -> Iterator[Window]:
    try:
        try:
            pygame.display.init()
            driver = pygame.display.get_driver()
            # With no display, SDL falls back on a driver that draws nowhere.
            if driver in _INVISIBLE_DRIVERS and driver != os.environ.get("SDL_VIDEODRIVER"):
                raise Unavailable("There is no display")
            pitch = min(_FIRST_PITCH, _pitch_within(pygame.display.get_desktop_sizes()[0]))
            pygame.display.set_caption("MatriXDeck Snake")
            pygame.display.set_mode((SIZE[0] * pitch, SIZE[1] * pitch), pygame.RESIZABLE)
        except pygame.error as error:
            raise Unavailable(f"No window could be opened ({error})") from error
        pygame.key.stop_text_input()  # or a held key brings up an accent picker
        yield Window(sim)
    finally:
        controller.quit()  # pygame.quit() does not, and a later window may then hear no pad
        pygame.quit()


def _pitch_within(size: tuple[int, int]) -> int:
    return max(_SMALLEST_PITCH, min(size[0] // SIZE[0], size[1] // SIZE[1]))
