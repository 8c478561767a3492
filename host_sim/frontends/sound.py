"""Plays the speaker's tone as a square wave."""

from array import array

import pygame

_RATE = 44100
_AMPLITUDE = 2500
_BUFFER_SAMPLES = 512


class Speaker:
    """Stays silent on a computer without sound."""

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
