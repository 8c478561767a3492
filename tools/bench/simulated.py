"""What is measured on the simulator's clock: a panel's bus, a push's delay, and rest."""

from collections.abc import Callable
from contextlib import redirect_stdout, suppress
from itertools import pairwise
from pathlib import Path

from host_sim.cpython.filesystem import FIRMWARE
from host_sim.cpython.runtime import Runtime
from host_sim.portable.frames import AMBER
from host_sim.portable.hardware.board import Board
from host_sim.portable.hardware.modules import fake_modules
from host_sim.portable.simulator import Simulator
from tools import firmware

_SCREEN_MS = 200
_SETTLE_MS = 100
_GIVE_UP_MS = 500
_WATCH_MS = 1500


def _simulator_with(panel: str) -> Simulator:
    config = firmware.load("deck.config").resolve({"panel": {"type": panel}}, "ESP32")
    return Simulator(Runtime(), 1, Board(config), config)


def worst_bus_us(panel: str, play_ms: int) -> tuple[int, int]:
    """The longest in a pass of play, over every mode, and the longest in any call."""
    sim = _simulator_with(panel)
    in_play, elsewhere = [0], [sim.board.bus_us]

    def held(call: Callable[[], object]) -> int:
        sim.board.bus_us = 0
        call()
        return sim.board.bus_us

    def run(ms: int) -> None:
        end = sim.now + ms
        while sim.now < end:
            before = sim.state
            us = held(lambda: sim.run(1))
            (in_play if before == sim.state == "play" else elsewhere).append(us)

    run(_SCREEN_MS)  # the title
    sim.send("stick", 0, 100)
    run(_SCREEN_MS)  # the menu
    sim.send("stick", 0, 0)
    for mode in firmware.load("snake.rules.modes").MODES:
        sim.app.start(mode.name, autopilot=True)
        while sim.state in ("level", "countdown"):
            run(_SCREEN_MS)
        run(play_ms)
        elsewhere.append(held(sim.app.pause))
        run(_SCREEN_MS)
    if sim.error:
        raise sim.error

    deck = sim.deck
    deck.canvas.fill(AMBER)
    deck.poll(0)
    # A stall with nearly a whole frame to go, and then a whole frame outside any pass.
    elsewhere += [held(deck.show) + held(deck.stall), held(deck.fall_asleep)]
    elsewhere += [held(deck.show), held(deck.close)]
    return max(in_play), max(in_play + elsewhere)


def worst_latency_ms(panel: str, step_ms: int = 3) -> int:
    """The worst over pushes that come every `step_ms` through a whole move of Classic."""
    sim = _simulator_with(panel)
    sim.app.start("classic")
    period = sim.game.period_ms
    return max(_latency_ms(sim, _SETTLE_MS + phase) for phase in range(0, period, step_ms))


def _latency_ms(sim: Simulator, after_ms: int) -> int:
    sim.send("stick", 0, 0)
    sim.app.start("classic")
    queued_at: list[int] = []
    sim.game.snakes[0].steer = lambda heading: queued_at.append(sim.now)
    pushed_at = sim.now + after_ms
    sim.run(after_ms + 1)  # a pass in that very millisecond just misses the push
    sim.send("stick", 0, -100)
    while not queued_at and sim.now < pushed_at + _GIVE_UP_MS:
        sim.run(1)
    return (queued_at[0] if queued_at else sim.now) - pushed_at


def rest(source: Path = FIRMWARE) -> dict[str, tuple[float, int]]:
    """On the title and in play: the share of time at rest, and the longest ms between readings."""
    return {"title": _rest(source, press_a=False), "play": _rest(source, press_a=True)}


def _rest(source: Path, press_a: bool) -> tuple[float, int]:
    """Runs main.py itself, since the simulator's loop waits in its own way."""
    board, runtime = Board(), Runtime(firmware=source)
    clock, read_at = board.clock, []
    load = runtime.boot(fake_modules(board, 1, runtime.files))
    poll = load("deck").Deck.poll

    def watched_poll(deck: object, ms: int) -> None:
        read_at.append(clock.now)
        if clock.now >= _WATCH_MS:
            raise KeyboardInterrupt
        board.set_button("a", press_a and clock.now < _SETTLE_MS)
        poll(deck, ms)

    load("deck").Deck.poll = watched_poll
    with suppress(KeyboardInterrupt), redirect_stdout(None):
        load("main")
    share = max(0, clock.halted_ms - board.bus_us / 1000) / clock.now
    return share, max(later - earlier for earlier, later in pairwise(read_at))
