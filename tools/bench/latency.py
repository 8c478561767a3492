"""How long a push of the stick takes to become a queued turn, on the simulator's clock."""

from host_sim.portable.simulator import Simulator
from tools.bench.bus import simulator_with

_SETTLE_MS = 100
_GIVE_UP_MS = 500


def worst_latency_ms(panel: str, step_ms: int = 1) -> int:
    """The worst over pushes that come every `step_ms` through a whole move of Classic."""
    sim = simulator_with(panel)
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
