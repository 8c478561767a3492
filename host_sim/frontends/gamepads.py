"""Gamepads, which may come and go at any moment.

SDL's mappings say which of a pad's buttons are its D-pad. A device that has no mapping is read as
a plain joystick.
"""

from contextlib import suppress

import pygame
from pygame._sdl2 import controller

from host_sim.portable.controls import Controls, furthest
from host_sim.portable.runner import PUSHES, Runner

_MAPPED_BUTTONS = {
    pygame.CONTROLLER_BUTTON_A: "a",
    pygame.CONTROLLER_BUTTON_B: "b",
    pygame.CONTROLLER_BUTTON_X: "a",
    pygame.CONTROLLER_BUTTON_Y: "a",
    pygame.CONTROLLER_BUTTON_START: "a",
    pygame.CONTROLLER_BUTTON_DPAD_UP: "up",
    pygame.CONTROLLER_BUTTON_DPAD_DOWN: "down",
    pygame.CONTROLLER_BUTTON_DPAD_LEFT: "left",
    pygame.CONTROLLER_BUTTON_DPAD_RIGHT: "right",
}
_PLAIN_BUTTONS = {0: "a", 1: "b", 2: "a", 3: "a"}  # makers disagree on which of them is A
_PLAIN_EVENTS = (
    pygame.JOYAXISMOTION,
    pygame.JOYHATMOTION,
    pygame.JOYBUTTONDOWN,
    pygame.JOYBUTTONUP,
)
_FULL_TILT = 32767
_WAKING_MOVE = 30  # percent; more than any jitter


class _Pad:
    def __init__(self, joystick: object = None, mapped: object = None) -> None:
        self.joystick, self.mapped = joystick, mapped  # only an open device sends events
        self.player: int | None = None
        self.axes = [0, 0]
        self.ignored_at: dict[int, int] = {}  # axes that do not count until they leave that value
        self.held: dict[object, str] = {}

    def move(self, axis: int, percent: int) -> None:
        self.axes[axis] = percent
        if abs(percent - self.ignored_at.get(axis, percent)) >= _WAKING_MOVE:
            del self.ignored_at[axis]

    def ignore_axes(self) -> None:
        self.ignored_at = dict(enumerate(self.axes))

    def tilt(self) -> tuple[int, int]:
        x, y = (0 if axis in self.ignored_at else value for axis, value in enumerate(self.axes))
        return x, y


class Gamepads:
    def __init__(self, sim: Runner) -> None:
        pygame.joystick.init()
        controller.init()
        self.sim = sim
        self._pads: dict[int, _Pad] = {}

    def handle(self, event: pygame.event.Event, controls: Controls) -> None:
        kind = event.type
        if kind == pygame.JOYDEVICEADDED:
            with suppress(pygame.error):  # pulled out again already
                self._open(event.device_index)
        elif kind == pygame.JOYDEVICEREMOVED:
            if pad := self._pads.pop(event.instance_id, None):
                self._let_go(pad, controls, ("a", "b", *PUSHES))
                self._tilt(controls, pad.player or 0)
        elif kind == pygame.CONTROLLERAXISMOTION:
            self._move(self._pad(event), event.axis, event.value / _FULL_TILT, controls)
        elif kind in (pygame.CONTROLLERBUTTONDOWN, pygame.CONTROLLERBUTTONUP):
            down = kind == pygame.CONTROLLERBUTTONDOWN
            control = _MAPPED_BUTTONS.get(event.button) if down else None
            self._set(self._pad(event), event.button, control, controls)
        elif kind in _PLAIN_EVENTS:
            pad = self._pad(event)
            if not pad.mapped:  # one that is reports everything both ways
                self._handle_plain(pad, event, controls)

    def give_way(self, controls: Controls, control: str, player: int) -> None:
        """A key is about to work this control, so whatever may be stuck on it is let go."""
        steers = control in PUSHES
        for pad in self._pads.values():
            if steers and self.sim.two_at_play and (pad.player or 0) != player:
                continue
            self._let_go(pad, controls, tuple(PUSHES) if steers else (control,))
            if steers:
                tilted = pad.tilt() != (0, 0)
                pad.ignore_axes()
                if tilted:
                    self._tilt(controls, self._player(pad))

    def _open(self, index: int) -> None:
        joystick = pygame.joystick.Joystick(index)
        if controller.is_controller(index):
            pad = _Pad(joystick, controller.Controller(index))
            self._player(pad)
        else:  # perhaps a keyboard or a mouse, so it is nobody's until it is used
            pad = _Pad(joystick)
            for axis in range(min(2, joystick.get_numaxes())):
                pad.move(axis, round(100 * joystick.get_axis(axis)))
            pad.ignore_axes()
        self._pads[joystick.get_instance_id()] = pad

    def _pad(self, event: pygame.event.Event) -> _Pad:
        return self._pads.setdefault(event.instance_id, _Pad())

    def _handle_plain(self, pad: _Pad, event: pygame.event.Event, controls: Controls) -> None:
        if event.type == pygame.JOYAXISMOTION:
            self._move(pad, event.axis, event.value, controls)
        elif event.type == pygame.JOYHATMOTION:
            x, y = event.value
            for name, down in (("left", x < 0), ("right", x > 0), ("up", y > 0), ("down", y < 0)):
                self._set(pad, name, name if down else None, controls)
        else:
            down = event.type == pygame.JOYBUTTONDOWN
            self._set(
                pad, event.button, _PLAIN_BUTTONS.get(event.button) if down else None, controls
            )

    def _move(self, pad: _Pad, axis: int, value: float, controls: Controls) -> None:
        if axis < 2:  # the first stick, in both numberings
            before = pad.tilt()
            pad.move(axis, round(100 * value))
            if pad.tilt() != before:
                self._tilt(controls, self._player(pad))

    def _set(self, pad: _Pad, part: object, control: str | None, controls: Controls) -> None:
        if control:
            pad.held[part] = control
            controls.hold((pad, part), control, self._player(pad))
        else:
            pad.held.pop(part, None)
            controls.let_go((pad, part))

    def _let_go(self, pad: _Pad, controls: Controls, which: tuple[str, ...]) -> None:
        for part, control in list(pad.held.items()):
            if control in which:
                self._set(pad, part, None, controls)

    def _player(self, pad: _Pad) -> int:
        """A pad keeps its player until it is pulled out."""
        if pad.player is None:
            pad.player = int(any(other.player == 0 for other in self._pads.values()))
        return pad.player

    def _tilt(self, controls: Controls, player: int) -> None:
        tilts = [pad.tilt() for pad in self._pads.values() if pad.player == player]
        controls.tilt(*furthest(tilts), player)
