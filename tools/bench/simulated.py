"""What is measured on the simulator's clock: a panel's bus, and a push's delay."""

from collections.abc import Callable

from host_sim.cpython.runtime import Runtime
from host_sim.portable.frames import AMBER
from host_sim.portable.hardware.board import Board
from host_sim.portable.simulator import Simulator
from tools import firmware

_SCREEN_MS = 200
_SETTLE_MS = 100
_GIVE_UP_MS = 500


def _simulator_with(panel: str) -> Simulator:
    config = firmware.load("deck.config").resolve({"panel": {"type": panel}}, "ESP32")
    return Simulator(Runtime(), 1, Board(config), config)


def worst_bus_us(panel: str, play_ms: int) -> tuple[int, int]:
    """The longest in a pass of play, over every mode, and the longest in any call."""
    sim = _simulator_with(panel)
    in_play = [0]
    elsewhere = [sim.board.bus_us]  # the boot

    def held(call: Callable[[], object]) -> int:
        sim.board.bus_us = 0
        call()
        return sim.board.bus_us

    def run(ms: int) -> None:
        end = sim.now + ms
        while sim.now < end:
            before = sim.state
            us = held(lambda: sim.run(1))
            if before == sim.state == "play":
                in_play.append(us)
            else:
                elsewhere.append(us)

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
    elsewhere.append(held(deck.show) + held(deck.stall))
    for call in (deck.fall_asleep, deck.show, deck.close):
        elsewhere.append(held(call))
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
