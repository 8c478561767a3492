"""Gamepads, which may come and go at any moment."""

from contextlib import suppress

import pygame

from host_sim.frontends.controls import PUSHES, Controls

_FACE_BUTTONS = range(4)  # makers disagree on which of them is A


class Gamepads:
    def __init__(self) -> None:
        pygame.joystick.init()
        self._open: dict[int, pygame.joystick.JoystickType] = {}  # only an open one sends events
        self._axes: dict[int, list[int]] = {}

    def handle(self, event: pygame.event.Event, controls: Controls) -> None:
        if event.type == pygame.JOYDEVICEADDED:
            with suppress(pygame.error):  # pulled out again already
                joystick = pygame.joystick.Joystick(event.device_index)
                self._open[joystick.get_instance_id()] = joystick
        elif event.type == pygame.JOYDEVICEREMOVED:
            self._open.pop(event.instance_id, None)
            self._axes.pop(event.instance_id, None)
            self._tilt(controls)
            for part in (*_FACE_BUTTONS, *PUSHES):
                controls.let_go((event.instance_id, part))
        elif event.type == pygame.JOYAXISMOTION and event.axis < 2:
            self._axes.setdefault(event.instance_id, [0, 0])[event.axis] = round(100 * event.value)
            self._tilt(controls)
        elif event.type == pygame.JOYHATMOTION:
            x, y = event.value
            for name, down in (("left", x < 0), ("right", x > 0), ("up", y > 0), ("down", y < 0)):
                if down:
                    controls.hold((event.instance_id, name), name)
                else:
                    controls.let_go((event.instance_id, name))
        elif event.type == pygame.JOYBUTTONDOWN and event.button in _FACE_BUTTONS:
            controls.hold((event.instance_id, event.button), "a")
        elif event.type == pygame.JOYBUTTONUP:
            controls.let_go((event.instance_id, event.button))

    def _tilt(self, controls: Controls) -> None:
        """Follows the stick that is pushed furthest, so an idle pad's jitter does not count."""
        x, y = max(self._axes.values(), key=lambda xy: abs(xy[0]) + abs(xy[1]), default=[0, 0])
        controls.tilt(x, y)
