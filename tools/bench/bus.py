"""How long a panel holds its bus, as the simulator counts it: the bits, at the bus's rate."""

from collections.abc import Callable

from host_sim.cpython.runtime import Runtime
from host_sim.portable.frames import AMBER
from host_sim.portable.hardware.board import Board
from host_sim.portable.simulator import Simulator
from tools import firmware

_SCREENS = ("menu", "help", "scores", "test", "title")
_SCREEN_MS = 200


def simulator_with(panel: str) -> Simulator:
    config = firmware.load("deck.config").resolve({"panel": {"type": panel}}, "ESP32")
    return Simulator(Runtime(), 1, Board(config), config)


def worst_bus_us(panel: str, play_ms: int) -> tuple[int, int]:
    """The longest in a pass of play, over every mode, and the longest in any call."""
    sim = simulator_with(panel)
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
    for mode in firmware.load("snake.rules.modes").MODES:
        sim.app.start(mode.name, autopilot=True)
        sim.app._change_scene("play")
        run(play_ms)
    for screen in _SCREENS:
        elsewhere.append(held(lambda: sim.app._change_scene(screen)))  # noqa: B023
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
