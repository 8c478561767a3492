"""One leg of the soak: one board and one flash, first with power cuts and then without."""

import json
import random
import time
from collections import Counter
from dataclasses import dataclass

from tests.soak.build import FLOOR_KB, heap_cap
from tests.soak.errands import Player
from tests.soak.games import GAMES
from tests.soak.handheld import Handheld, PowerCutError, SoakError
from tests.soak.on_board import protocol
from tests.soak.score_model import ScoreModel

_S3 = {"board": "matrixdeck-s3"}
_ONLY_A = {"b": None, "x": None, "y": None}
_DPAD = {"up": 13, "right": 14, "down": 4, "left": 15}
# Each rig's deck.json, and its share of the hours. The scanned panel is slow to simulate.
RIGS = {
    "v1 serial": ({}, 12 / 24),
    "v1 ws2812": ({"panel": {"type": "ws2812"}, "buttons": _ONLY_A}, 3 / 24),
    "v1 max7219": ({"panel": {"type": "max7219"}, "dpad": _DPAD}, 0.5 / 24),
    "s3 ssd1306": ({**_S3, "panel": {"type": "ssd1306"}}, 0.5 / 24),
    "s3 serial": ({**_S3, "panel": {"type": "serial"}}, 7.5 / 24),
    "s3 scanned": (_S3, 0.5 / 24),
}
_GROWTH_ALLOWED = 1024  # bytes
_CUT_EVERY_MS = 120_000
_STALL_EVERY_MS = 20_000
_FEWEST_SAMPLES = 12


@dataclass
class Result:
    seen: Counter
    ms: int
    seconds: float
    heap_peak: int
    growth: int | None  # None if the leg was too short to tell
    failure: str


def checked_growth(heaps):
    """A leak lifts each third above the one before; something that is kept once lifts only one.

    Floors are compared, since a stale pointer can keep garbage for a while.
    """
    if len(heaps) < _FEWEST_SAMPLES:
        return None
    third = len(heaps) // 3
    first, middle, last = min(heaps[:third]), min(heaps[third:-third]), min(heaps[-third:])
    growth = min(middle - first, last - middle)
    if growth > _GROWTH_ALLOWED:
        raise SoakError(f"heap growth: the floor went from {first} to {middle} to {last} bytes")
    return growth


class Leg:
    def __init__(self, build, rig, seed, ms):
        self._ms = ms
        self._dice = random.Random(seed)
        self._scores = ScoreModel()
        self._deck = Handheld(build, f"leg {seed}", RIGS[rig][0], self._scores.follow, GAMES)
        self._player = Player(self._deck, self._scores, self._dice, self._make_trouble)
        self._cutting = True
        self._stall_at = 0
        self._heaps = []  # at like moments since the last boot
        self._peak = 0
        self._growth = None

    def run(self):
        deck, started, failure = self._deck, time.monotonic(), ""
        try:
            self._boot()
            self._play_until(self._ms // 2)
            self._cutting = False
            self._boot()
            deck.ask(protocol.HIDE_GAMES)  # a game's reset would hide a leak in Snake
            self._boot()
            self._play_until(self._ms)
            self._growth = checked_growth(self._heaps)
            self._boot()
        except SoakError as error:
            failure = f"at {deck.now / 1000:.3f} virtual s: {error}"
        finally:
            deck.power_off()
        deck.seen["event", "scores"] = self._scores.entered
        seconds = time.monotonic() - started
        return Result(+deck.seen, deck.now, seconds, self._peak, self._growth, failure)

    def _play_until(self, end):
        errands = []
        while self._deck.now < end:
            errands = errands or self._player.errands(own_games=self._cutting)
            try:
                self._player.find_the_title()
                errands.pop()()
                self._player.find_the_title()
                if not self._cutting:
                    self._weigh_heap()
            except PowerCutError:
                self._deck.seen["event", "power cuts"] += 1
                scene = self._deck.scene  # None during a boot
                self._deck.seen["event", "cuts in own games"] += bool(
                    scene and scene.name == "own_game"
                )
                self._boot(torn=self._armed)

    def _boot(self, torn=False):
        deck, dice = self._deck, self._dice
        last_scene = deck.scene
        wrap_within = _CUT_EVERY_MS if self._cutting else self._ms // 2
        deck.power_on(dice.getrandbits(29), dice.randrange(wrap_within))
        tables = deck.ask(protocol.TABLES)
        if self._player.clearing and not tables:
            self._scores.tables = {}
        self._player.clearing = self._armed = False
        self._scores.check_after_boot(tables, deck.scene.initials, last_scene, torn)
        self._cut_at = deck.now + dice.expovariate(1 / _CUT_EVERY_MS)

    def _make_trouble(self, tempted=False):
        deck, dice = self._deck, self._dice
        if deck.now >= self._stall_at:
            deck.ask(protocol.STALL, dice.randint(1, dice.choice((20, 300, 2000))))
            deck.seen["event", "stalls"] += 1
            self._stall_at = deck.now + dice.expovariate(1 / _STALL_EVERY_MS)
        if self._cutting and not self._armed and (tempted or deck.now >= self._cut_at):
            if tempted or dice.random() < 0.4:
                raise PowerCutError
            self._armed = True
            deck.ask(protocol.CUT_AT_WRITE, dice.randint(1, dice.choice((4, 30))))

    def _weigh_heap(self):
        self._player.play_a_plain_game()
        live = heap_cap(FLOOR_KB) - self._deck.ask(protocol.FREE_HEAP)
        self._peak = max(self._peak, live)
        tables = self._scores.tables  # these may grow: each by its text, and two strings' heads
        self._heaps.append(live - len(json.dumps(tables)) - 128 * len(tables))
