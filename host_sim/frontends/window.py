"""The handheld in a window."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

import pygame

from host_sim.frontends.gamepads import Gamepads
from host_sim.frontends.handheld import BACKDROP, SIZE, Handheld, Pose
from host_sim.frontends.live import COMMAND_KEYS, Unavailable
from host_sim.frontends.sound import Speaker
from host_sim.portable.controls import Controls
from host_sim.portable.simulator import Simulator

# Each key's control and player. By position, so that the same four keys steer on any layout.
_CONTROLS = {
    pygame.KSCAN_UP: ("up", 0),
    pygame.KSCAN_LEFT: ("left", 0),
    pygame.KSCAN_DOWN: ("down", 0),
    pygame.KSCAN_RIGHT: ("right", 0),
    pygame.KSCAN_W: ("up", 1),
    pygame.KSCAN_A: ("left", 1),
    pygame.KSCAN_S: ("down", 1),
    pygame.KSCAN_D: ("right", 1),
    pygame.KSCAN_SPACE: ("a", 0),
    pygame.KSCAN_RETURN: ("a", 0),
    pygame.KSCAN_KP_ENTER: ("a", 0),
    pygame.KSCAN_BACKSPACE: ("b", 0),
}
_COMMANDS = {ord(letter): command for letter, command in COMMAND_KEYS.items()}
_INVISIBLE_DRIVERS = ("dummy", "offscreen")
_FIRST_PITCH = 20
_SMALLEST_PITCH = 2


class Window:
    def __init__(self, sim: Simulator) -> None:
        self._sim = sim
        self._speaker = Speaker()
        self._gamepads = Gamepads()
        self._pitch = 0
        self._size = (0, 0)
        self._handheld: Handheld

    def read_input(self, controls: Controls) -> list[str]:
        commands = []
        for event in pygame.event.get():
            if event.type == pygame.QUIT:
                commands.append("quit")
            elif event.type == pygame.KEYDOWN and event.scancode in _CONTROLS:
                controls.hold(event.scancode, *_CONTROLS[event.scancode])
            elif event.type == pygame.KEYDOWN and event.key == pygame.K_b:
                controls.hold(event.scancode, "b")
            elif event.type == pygame.KEYDOWN and event.key in _COMMANDS:
                commands.append(_COMMANDS[event.key])
            elif event.type == pygame.KEYUP:
                controls.let_go(event.scancode)
            elif event.type in (pygame.WINDOWEXPOSED, pygame.WINDOWSIZECHANGED):
                self._size = (0, 0)
            else:
                self._gamepads.handle(event, controls)
        return commands

    def show(self, hint: str, helping: bool) -> None:
        self._speaker.play(0 if helping else self._sim.board.tone)
        screen = pygame.display.get_surface()
        assert screen is not None
        repaint = screen.get_size() != self._size
        if repaint:
            self._fit(screen.get_size())
        changed = self._handheld.update(Pose.of(self._sim), hint, helping)
        image = self._handheld.image
        if repaint:
            screen.fill(BACKDROP)
            changed = [(0, 0, *image.size)]
        left, top = (self._size[0] - image.width) // 2, (self._size[1] - image.height) // 2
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
            self._handheld = Handheld(pitch)


@contextmanager
def open_window(sim: Simulator) -> Iterator[Window]:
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
        pygame.quit()


def _pitch_within(size: tuple[int, int]) -> int:
    return max(_SMALLEST_PITCH, min(size[0] // SIZE[0], size[1] // SIZE[1]))
