"""A board on real MicroPython, seen from outside. A power cut or a reset ends its process."""

import json
import re
import struct
from collections import Counter, namedtuple

from host_sim.portable.hardware.clock import TICKS_MAX
from tests.soak.on_board import protocol
from tests.support.bench_top import wired_as

Scene = namedtuple("Scene", "name mode difficulty score humans level initials")
Field = namedtuple("Field", "cells width wraps due_ms snakes")

CENTRE = (0, 0)
# littlefs makes a new file before it fills it, so a cut can leave an empty slot.
_EXCUSED = re.compile(r"/saves/\w+\.[01] is damaged")


class SoakError(Exception):
    """A check has failed."""


class PowerCutError(Exception):
    """The power went, and the errand under way is over."""


class Handheld:
    def __init__(self, build, name, deck_json, on_scene, games):
        """`games` has the source of each file in /games, by its path there."""
        self._build = build
        self._on_scene = on_scene
        self.wiring = wired_as(deck_json)[0].wiring
        self._image = build.new_flash(name, deck_json, self.wiring, games)
        self.seen = Counter()
        self.now = 0  # over all power-ons
        self.scene_began = 0  # at the latest
        self.scene = self.field = self._process = None
        self._torn = False

    def power_on(self, seed, ms_to_wrap):
        self._seed, self._wrap_at = seed, self.now + ms_to_wrap
        self._boot(kept="")
        if "crash.log" in self.ask(protocol.FILES):
            raise SoakError("exception: there is a crash.log")

    def power_off(self):
        if self._process:
            self._process.kill()
            self._process.communicate()
            self._process = None

    def run(self, ms, stick=CENTRE, stick2=CENTRE, buttons=()):
        """Holds the controls like this, and lets time pass."""
        self.field = None
        bits = sum(1 << protocol.BUTTONS.index(button) for button in set(buttons))
        self.ask(protocol.RUN, ms, (*stick, *stick2, bits))

    def ask(self, verb, amount=0, controls=(0,) * 5):
        self._process.stdin.write(struct.pack(f"{protocol.COMMAND_INTS}i", verb, amount, *controls))
        self._process.stdin.flush()
        return self._listen()

    def _boot(self, kept):
        self.power_off()
        self._on_at = self.now
        self.scene = None
        first_tick = (TICKS_MAX - self._wrap_at + self.now) & TICKS_MAX
        self._process = self._build.start_agent(self._image, self._seed, first_tick, kept)
        self._listen()

    def _follow_reset(self, report, console):
        """The rest of the command's time is dropped. The controls stay as they are held."""
        ms, kept = report.split(" ", 1)
        self._note_time(int(ms), False)
        self.seen["event", "resets"] += 1
        self._boot(kept)
        if console and self.scene.name != "own_game_failed":  # whose traceback is printed
            raise SoakError(f"exception: the firmware complained\n{console}")

    def _listen(self):
        value, console, scene = None, "", self.scene
        while line := self._process.stdout.readline().decode(errors="replace"):
            kind, _, rest = line.strip().partition(" ")
            if kind == "@ready":
                if console:
                    raise SoakError(f"exception: the firmware complained\n{console}")
                self._note_time(*map(int, rest.split()))
                if self.scene is not scene:
                    self.scene_began = self.now
                return value
            if kind == "@reset":
                return self._follow_reset(rest, console)
            if kind == "@scene":
                self._note_scene(rest.split())
            elif kind == "@field":
                size, width, wraps, due_ms, *snakes = map(int, rest.split())
                cells = self._process.stdout.read(size)
                self.field = Field(cells, width, wraps, due_ms, (snakes[:2], snakes[2:]))
            elif kind == "@value":
                value = json.loads(rest)
            elif kind == "@cut" and not console:
                self._torn = True
                self.seen["event", "torn writes"] += 1
                raise PowerCutError
            elif kind == "@cut":
                break
            elif not (self._torn and not self.scene and _EXCUSED.match(line)):
                console += line
        raise SoakError(f"exception: the firmware stopped\n{console}")

    def _note_time(self, ms, asleep):
        before, self.now = self.now, self._on_at + ms
        self.asleep = bool(asleep)
        self.seen["event", "wraps of the ticks"] += before <= self._wrap_at < self.now

    def _note_scene(self, words):
        name, mode, difficulty, score, humans, level, initials = words
        scene = Scene(name, mode, difficulty, int(score), int(humans), int(level), initials)
        self.seen["scene", name] += 1
        self.seen["mode", mode] += name == "play"
        if self.scene:
            self._on_scene(self.scene, scene)
        self.scene = scene
