"""The built-in modules that a simulated board replaces."""

from host_sim.portable.board import Board
from host_sim.portable.machine import Machine


class _Random:
    """On a board, `random` is seeded by the hardware. Here its bits are the seed that we chose."""

    def __init__(self, seed: int) -> None:
        self._seed = seed

    def getrandbits(self, bits: int) -> int:
        return self._seed & (1 << bits) - 1


def fake_modules(board: Board, seed: int) -> dict[str, object]:
    return {"machine": Machine(board), "time": board.clock, "random": _Random(seed)}
