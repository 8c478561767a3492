"""Checks what the deck promises a game, where only real MicroPython can show it.

As a program: for_games.py FIRMWARE ROOT CHECK. It prints "passed".
"""

import os
import sys

import micropython

from host_sim.portable.hardware.board import Board
from host_sim.portable.hardware.modules import fake_modules
from host_sim.portable.native_runtime import NativeRuntime
from tests.on_micropython.replay import mount_board

ROWS = [".g.", "rag", "r" * 40, ""]
TUNE = (440, 8, 0, 8, 523.25, 12.5, 880, 8)


def without_allocating(work) -> None:
    micropython.heap_lock()
    try:
        work()
    finally:
        micropython.heap_unlock()


def sprites(deck) -> None:
    def draw():
        for x in range(-45, 36):
            deck.sprite(ROWS, x, x % 24 - 4)
        deck.canvas.fill(0)
        deck.sprite(ROWS, 0, 0)

    deck.sprite(ROWS, 0, 0)
    without_allocating(draw)
    assert [deck.canvas.pixel(x, 1) for x in range(4)] == [1, 3, 2, 0]


def generator(deck) -> None:
    count = [0]

    def update(deck):
        while True:
            count[0] += 1
            yield

    def play():
        for _ in range(50):
            frames.step(4)

    frames = load("deck.frames").Frames(deck, {"update": update, "FPS": 250})
    frames.step(4)
    without_allocating(play)
    assert count[0] == 51


class CountingPwm:
    notes = 0

    def init(self, freq, duty_u16):
        self.freq(freq)

    def freq(self, hertz):
        self.notes += 1

    def deinit(self):
        pass


def tune(_deck) -> None:
    def play():
        speaker.play(TUNE)
        for _ in range(20):
            speaker.poll(4)

    pwm = CountingPwm()
    pwm.notes = 0
    speaker = load("deck.speaker").Speaker(pwm)
    without_allocating(play)
    assert pwm.notes == 3


def save(deck) -> None:
    values = {
        "place": (1, (2.5, "Zoë"), [(), None, True]),
        "floats": [0.1 + 0.2, 1e-7, -1e22, 2.0] + [1 / n for n in range(1, 40)],
        "large": 2**70,
    }
    deck.save(values)
    assert deck.load() == values
    assert type(deck.load()["floats"][3]) is float


def released_save(deck) -> None:
    type(deck).game_name = "tally"
    with open("/saves/tally.json", "rb") as file:
        stored = file.read()
    values = deck.load()
    assert values == {"count": 5, "by": "Zoë", "log": [[1.5, None, True]]}
    deck.save(values)
    with open("/saves/tally.json", "rb") as file:
        assert file.read() == stored


def own_modules(deck) -> None:
    """The game has files with the names of the modules that ours import."""
    game = load("deck.loader").Game(deck, "/games/mine")
    game.start()
    late = ("deck.game_save", "deck.game_text", "deck.text", "deck.sprites")
    assert not any(name in sys.modules for name in late)
    path = sys.path[:]
    game.frames.step(4)
    assert deck.load() == {"at": (1, 0.5)}
    assert deck.canvas.pixel(31, 15) == 1
    assert (os.getcwd(), sys.path) == ("/games/mine", path)
    assert __import__("json") is game.names["json"]
    assert __import__("binascii").mine


firmware, root, check = sys.argv[1:]
mount_board(firmware, root)
os.chdir("/game")
sys.path[:] = [""]  # as after a plain copy of the firmware, so the path of `deck` is relative
load = NativeRuntime().boot(fake_modules(Board(), 0))
globals()[check](load("deck").Deck())
print("passed")
