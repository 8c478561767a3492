import pytest

from host_sim.portable.frames import AMBER, RED
from tests.support.bench_top import open_deck, wired_as
from tests.support.player import Player


def ws2812(**settings):
    return wired_as({"panel": {"type": "ws2812", **settings}})


@pytest.mark.parametrize("max_ma", [100, 300, 4000])
def test_the_budget_holds_however_many_are_lit(max_ma):
    board, deck = open_deck(*ws2812(brightness=8, max_ma=max_ma))
    for columns in range(1, 33):
        deck.canvas.fill_rect(0, 0, columns, 16, AMBER)
        deck.show()
    assert board.frame() == bytes([AMBER]) * 512
    assert max_ma * 0.8 < board.panel.peak_ma <= max_ma


def test_brightness_steps_down_to_the_dimmest_level():
    levels = []
    for step in range(1, 9):
        board, deck = open_deck(*ws2812(brightness=step))
        deck.canvas.pixel(0, 0, RED)
        deck.show()
        levels.append(board.panel.levels[1])
    assert levels == [1, 2, 4, 8, 16, 32, 64, 128]


def test_slow_frames_do_not_delay_the_moves():
    player = Player(1, *ws2812()).start()
    moves = []
    step = player.game.step
    player.game.step = lambda: (moves.append((player.now, player.game.period_ms)), step())[1]
    player.eat(10)
    due = moves[0][0]
    for time, period in moves[1:]:
        due += period
        assert abs(time - due) < 5


@pytest.mark.parametrize("phase", range(0, 200, 9))
def test_a_flick_is_not_lost_in_a_frame(phase):
    player = Player(1, *ws2812()).start()
    player.schedule(
        [(player.now + 400 + phase + at, "stick", (0, y)) for at, y in [(0, -100), (25, 0)]]
    )
    player.run(1100)
    assert player.head[1] < 8
