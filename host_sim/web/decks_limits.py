"""Holds the code pane's game to a deck's modules and heap. The browser's MicroPython has more."""

import builtins
import gc

from host_sim.portable.limits import GAME_HEAP

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_BUILT_IN_ONLY_HERE = ("host_sim", "js", "jsffi", "string", "weakref")


def refuse_modules_that_a_deck_lacks() -> None:
    """No path can hide a module that is built in, so this replaces `import` itself."""
    usual_import = builtins.__import__

    def decks_import(name: str, *arguments: "Any") -> "Any":
        if name.split(".")[0] in _BUILT_IN_ONLY_HERE:
            raise ImportError(f"no module named '{name}' on a deck")
        return usual_import(name, *arguments)

    builtins.__import__ = decks_import  # type: ignore[assignment]


def refuse_input() -> None:
    """It would wait for ever, and look like a loop that never ends."""

    def no_input(_prompt: object = "") -> str:
        raise NotImplementedError("a game has no input(). Read deck.stick, deck.a and deck.b.")

    builtins.input = no_input


class Heap:
    """The game's use of it. This port's objects are of about the same size as an ESP32's.

    It collects only on its way back to JavaScript, and never within a call.
    """

    def __init__(self) -> None:
        self._before_the_game = 0
        self._allocated = 0
        self._kept = 0

    def growth(self) -> int:
        """The bytes allocated since the last call. It walks the heap, so it is slow."""
        before, self._allocated = self._allocated, int(gc.mem_alloc())  # type: ignore[attr-defined]
        return self._allocated - before

    def weigh(self) -> None:
        """Call it just after a collection, and the first time before the game starts."""
        self.growth()
        self._before_the_game = self._before_the_game or self._allocated
        self._kept = max(0, self._allocated - self._before_the_game)
        if self._kept > GAME_HEAP:
            raise MemoryError(
                f"the game keeps {self._kept // 1024} KB, "
                f"and a deck has an estimated {GAME_HEAP // 1024} KB"
            )

    def describe(self) -> str:
        return f"Heap: about {self._kept // 1024} KB of a deck's estimated {GAME_HEAP // 1024} KB."
