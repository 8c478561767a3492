"""Gamepads, which may come and go at any moment."""

from contextlib import suppress

import pygame

from host_sim.portable.controls import PUSHES, Controls, furthest

_FACE_BUTTONS = {0: "a", 1: "b", 2: "a", 3: "a"}  # makers disagree on which of them is A


class Gamepads:
    def __init__(self) -> None:
        pygame.joystick.init()
        self._open: dict[int, pygame.joystick.JoystickType] = {}  # only an open one sends events
        self._axes: dict[int, tuple[int, int]] = {}
        self._players: dict[int, int] = {}

    def handle(self, event: pygame.event.Event, controls: Controls) -> None:
        if event.type == pygame.JOYDEVICEADDED:
            with suppress(pygame.error):  # pulled out again already
                joystick = pygame.joystick.Joystick(event.device_index)
                self._open[joystick.get_instance_id()] = joystick
                self._player(joystick.get_instance_id())
        elif event.type == pygame.JOYDEVICEREMOVED:
            self._open.pop(event.instance_id, None)
            self._axes.pop(event.instance_id, None)
            self._tilt(controls, self._players.pop(event.instance_id, 0))
            for part in (*_FACE_BUTTONS, *PUSHES):
                controls.let_go((event.instance_id, part))
        elif event.type == pygame.JOYAXISMOTION and event.axis < 2:
            x, y = self._axes.get(event.instance_id, (0, 0))
            percent = round(100 * event.value)
            self._axes[event.instance_id] = (x, percent) if event.axis else (percent, y)
            self._tilt(controls, self._player(event.instance_id))
        elif event.type == pygame.JOYHATMOTION:
            x, y = event.value
            for name, down in (("left", x < 0), ("right", x > 0), ("up", y > 0), ("down", y < 0)):
                if down:
                    controls.hold((event.instance_id, name), name, self._player(event.instance_id))
                else:
                    controls.let_go((event.instance_id, name))
        elif event.type == pygame.JOYBUTTONDOWN and event.button in _FACE_BUTTONS:
            controls.hold((event.instance_id, event.button), _FACE_BUTTONS[event.button])
        elif event.type == pygame.JOYBUTTONUP:
            controls.let_go((event.instance_id, event.button))

    def _player(self, pad: int) -> int:
        """A pad keeps its player until it is pulled out."""
        return self._players.setdefault(pad, 1 if 0 in self._players.values() else 0)

    def _tilt(self, controls: Controls, player: int) -> None:
        tilts = [tilt for pad, tilt in self._axes.items() if self._player(pad) == player]
        controls.tilt(*furthest(tilts), player)
