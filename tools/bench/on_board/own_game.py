"""Jobs that start an empty game as the deck's list does: by main.py, with a note in the RTC."""

import gc
import json
import os
import sys

from tools.bench.on_board import hardware

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

_GAME = "/games/empty.py"
_BLINKING = "def update(deck):\n    deck.canvas.pixel(0, 0, 1 ^ deck.canvas.pixel(0, 0))\n"
_PUSH_PASSES = 40  # long enough for the way out's timer to see each push


def _run_main(note: bytes, on_wait: "Callable[[int], None]") -> None:
    """`on_wait` is called after each pass, and ends the run as Ctrl-C does."""
    hardware.RTC().memory(note)
    hardware.on_wait(on_wait)
    try:
        __import__("main")
    except KeyboardInterrupt:
        return


def _install(panel: str, source: str) -> None:
    hardware.plug_in(panel)
    hardware.tilt(0, 0)
    hardware.press_a(False)
    os.mkdir("/games")
    with open(_GAME, "w") as file:
        file.write(source)


def note() -> "Iterator[None]":
    """Job: the note that starts the game, in hex. The others must find no firmware loaded."""
    hardware.plug_in("serial")
    from deck.note import pack

    print(json.dumps({"note": pack(chosen_game=_GAME).hex()}))
    yield


def heap(panel: str, note: str) -> "Iterator[None]":
    """Job: the live heap once the first frame has run."""
    kept: list[object] = []

    # The 32-bit build collects only once main.py has ended, so what it was using must be kept.
    def keep_and_stop(game: object) -> None:
        kept.append((game, list(sys.modules.values())))
        raise KeyboardInterrupt

    def stop_at_next_pass(_ms: int) -> None:
        sys.modules["deck.loader"].Game.tick = keep_and_stop

    _install(panel, "def update(deck):\n    pass\n")
    gc.collect()
    yield
    harness = gc.mem_alloc()
    _run_main(bytes.fromhex(note), stop_at_next_pass)
    gc.collect()
    yield
    print(json.dumps({"live": gc.mem_alloc() - harness}))


def allocation(panel: str, note: str, passes: int) -> "Iterator[None]":
    """Job: the bytes allocated after the first pass, with A and the stick in use.

    The game only blinks a pixel, so that the panel has frames to send.
    """
    done = 0
    before = 0

    def push_and_count(_ms: int) -> None:
        nonlocal done, before
        if done == 0:
            gc.collect()
            gc.disable()
            before = gc.mem_alloc()
        done += 1
        push = done // _PUSH_PASSES
        hardware.press_a(push % 2 == 1)
        hardware.tilt(0, push % 3 - 1)
        hardware.wait()
        if done == passes:
            allocated = gc.mem_alloc() - before
            print(json.dumps({panel + ", an own game": {"allocated": allocated}}))
            raise KeyboardInterrupt

    _install(panel, _BLINKING)
    _run_main(bytes.fromhex(note), push_and_count)
    gc.enable()
    yield
