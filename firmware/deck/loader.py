"""The one loader of a user's game: for the deck's list, and for every tool on the PC."""

import os
import sys
from time import ticks_diff, ticks_ms

from deck import PASS_MS, SLEEP_AFTER_MS, Deck
from deck.frames import Frames
from deck.own_imports import OwnImports
from on_demand import Borrowed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def name_of(path: str) -> str:
    """A folder is called NAME.old for a moment, while a newer copy takes its place."""
    name = path.rpartition("/")[2].lower()
    return name.rpartition(".")[0] if name.endswith(".py") or name.endswith(".old") else name


class Game:
    """`path` is a .py file, or a folder with a main.py. It starts with a slash.

    run() plays it. A front end that cannot block calls start(), and then tick() for each pass.
    All three let through whatever the game raises.
    """

    def __init__(self, deck: Deck, path: str) -> None:
        self.deck = deck
        self.path = path
        self.name = name_of(path)
        self.libraries = [".frozen", "/lib"]  # where it imports from, after its own folder
        self._folder = "" if path.lower().endswith(".py") else path
        self._file = self._folder + "/main.py" if self._folder else path
        self.names: dict[str, Any] = {"__name__": "__main__", "__file__": self._file}
        self.frames: Frames | None = None
        self._idle_ms = 0
        self._last_pass = ticks_ms()

    def start(self) -> bool:
        """Runs the file. False if that was all: a program with a loop of its own has ended."""
        self._prepare_deck()
        own = [self._folder] if self._folder else []
        sys.path[:] = own + self.libraries + [folder or "/" for folder in sys.path]
        os.chdir(self._folder or "/")
        if self._folder:
            sys.modules.pop("main", None)  # the firmware's, which would hide the game's own
        execfile(self._file, self.names)  # noqa: F821 (it is built into MicroPython)
        if self.deck.opened_again or self.deck.closed:
            return False
        self.frames = Frames(self.deck, self.names)
        self._last_pass = ticks_ms()
        return True

    def tick(self) -> int:
        """Does one pass. Returns the ms to rest before the next."""
        deck, now = self.deck, ticks_ms()
        ms = ticks_diff(now, self._last_pass)
        self._last_pass = now
        if self._idle_ms >= SLEEP_AFTER_MS:
            if not deck.sleep():
                self._idle_ms = 0
            return PASS_MS
        deck.poll(ms)
        self._idle_ms = 0 if deck.touched else self._idle_ms + ms
        assert self.frames
        self.frames.step(ms)
        if deck.closed:  # a game may end itself that way
            sys.exit()
        deck.show()
        if self._idle_ms >= SLEEP_AFTER_MS:
            deck.fall_asleep()
        return max(0, PASS_MS - ticks_diff(ticks_ms(), now))

    def run(self) -> None:
        if self.start():
            while True:
                self.deck.rest(self.tick())

    def _prepare_deck(self) -> None:
        deck = self.deck
        deck.stall()
        Deck.game_name = self.name
        with Borrowed():
            from deck.settings import apply_settings

            apply_settings(deck)
        Deck.import_module = OwnImports().load
