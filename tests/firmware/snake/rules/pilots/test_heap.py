import pytest

from tests.support.native import run_micropython

LOCKED_FLIGHT = """
import micropython
from snake.rules.pilots import make_pilot
from tests.support.flights import fly, new_game

game = new_game("{mode}", 1)
pilots = [make_pilot(game, number, number == 1) for number in range(len(game.snakes))]
pilot = moves = None  # a new global would allocate
micropython.heap_lock()
for pilot in pilots:
    pilot.restart()
moves = fly(game, pilots, 300)
micropython.heap_unlock()
print(moves)
"""


@pytest.mark.parametrize("mode", ["classic", "cpu", "coop"])
def test_pilots_allocate_nothing(micropython, mode):
    assert run_micropython(micropython, "-c", LOCKED_FLIGHT.format(mode=mode)) == "300\n"
