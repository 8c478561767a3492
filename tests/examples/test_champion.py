"""The champion bot, on the firmware's own rules."""

from importlib.util import module_from_spec, spec_from_file_location
from itertools import pairwise
from pathlib import Path
from types import SimpleNamespace

import pytest

from snake.files.level import read_level
from snake.rules.dice import Dice
from snake.rules.field import NOWHERE, WALL
from snake.rules.game import FILLED, GAME_OVER, PASSED, ROUND_OVER, Game
from snake.rules.modes import DIFFICULTIES, Mode, mode_named
from snake.rules.pilots import make_pilot
from tests.support.sampling import sample

ROOT = Path(__file__).parents[2]
HEADINGS = ["up", "right", "down", "left"]


def load():
    """The bot afresh, as for each game in the arena."""
    spec = spec_from_file_location("champion", ROOT / "examples/bots/champion.py")
    bot = module_from_spec(spec)
    spec.loader.exec_module(bot)
    return bot


def new_game(mode, seed, maze=None):
    return Game(mode, DIFFICULTIES["normal"], Dice(seed), maze)


def small(width=8, height=8, **rules):
    return Mode("small", width=width, height=height, follows_tail=False, **rules)


def state_of(game):
    field = game.field

    def points(cells):
        return [(cell % field.width, cell // field.width) for cell in cells if cell != NOWHERE]

    you, *others = (points(map(snake.segment, range(snake.length))) for snake in game.snakes)
    walls = [cell for cell in range(field.size) if field.cells[cell] == WALL] if game.maze else []
    return SimpleNamespace(
        width=field.width,
        height=field.height,
        wraps=field.wraps,
        heading=HEADINGS[game.snakes[0].heading],
        you=you,
        others=others,
        foods=points([*game.foods, game.specials.cell if game.specials else NOWHERE]),
        walls=frozenset(points(walls)),
    )


def play(game, move, limit=5000, rival=None):
    """The outcome that ended the round, or None at the limit, and the moves made."""
    for moves in range(1, limit + 1):
        game.snakes[0].steer(HEADINGS.index(move(state_of(game))))
        if rival:
            rival.think()
            rival.steer()
        outcome = game.step()
        if outcome in (FILLED, GAME_OVER, PASSED, ROUND_OVER):
            return outcome, moves
    return None, limit


@pytest.mark.parametrize(
    "mode",
    [
        small(),
        small(6, 6),
        small(8, 10, start_length=12),  # starts at the border, on a row that runs the other way
        small(start_length=2),
        small(foods=5),
        small(wraps=True),
        small(specials=True),
    ],
    ids=["8x8", "6x6", "long start", "short start", "five foods", "wraps", "specials"],
)
def test_it_fills_an_open_board(mode):
    for seed in range(1, 6):
        assert play(new_game(mode, seed), load().move)[0] == FILLED, seed


@pytest.mark.slow
def test_it_fills_big_in_few_moves():
    games = [play(new_game(mode_named("big"), seed), load().move) for seed in range(1, 6)]
    assert {outcome for outcome, _ in games} == {FILLED}
    assert sum(moves for _, moves in games) / len(games) < 1650


@pytest.mark.slow
def test_it_fills_classic_in_under_17800_moves():
    assert play(new_game(mode_named("classic"), 1), load().move, 17_799)[0] == FILLED


def test_it_fills_the_board_even_if_every_search_gives_up():
    for seed in range(1, 6):
        bot = load()
        bot.Streets.search = lambda *_: []
        assert play(new_game(small(), seed), bot.move)[0] == FILLED, seed


def test_after_every_meal_the_body_is_part_of_a_hamiltonian_cycle():
    bot = load()
    streets = bot.Streets(8, 8, 1)
    lengths = set()

    def checked(state):
        if len(state.you) not in lengths:
            lengths.add(len(state.you))
            cycle = state.you[::-1]
            while len(cycle) < 64:
                cycle.append(streets.allowed(cycle[-1], streets.timetable(cycle)[0])[0])
            assert len(set(cycle)) == 64
            assert all(abs(x - u) + abs(y - v) == 1 for (x, y), (u, v) in pairwise(cycle * 2))
        return bot.move(state)

    for seed in range(1, 6):
        lengths.clear()
        play(new_game(small(), seed), checked)
        assert lengths == set(range(3, 64))


def test_it_drops_its_plan_when_a_new_round_starts():
    for moves in range(1, 10):
        move = load().move
        game = new_game(small(), 1)
        play(game, move, moves)
        game.new_round()
        assert play(game, move)[0] == FILLED, moves


def test_it_takes_over_a_body_that_is_off_the_streets():
    game = new_game(small(), 1)
    play(game, lambda _: "down", 1)
    assert not load().plan(state_of(game))
    assert play(game, load().move)[0] == FILLED


def test_it_covers_half_of_an_odd_board_on_average():
    games = [new_game(small(7, 7), seed) for seed in range(1, 6)]
    for game in games:
        play(game, load().move, 400)
    assert sum(game.snakes[0].length for game in games) / len(games) > 49 / 2


@pytest.mark.parametrize(
    ("name", "seed"),
    sample([("04-portals", 1), ("06-slalom", 2)], quick=[("04-portals", 1)]),
    ids=["through the edges", "where the shortest way goes in circles"],
)
def test_it_passes_a_level(name, seed):
    maze = read_level((ROOT / f"firmware/levels/{name}.txt").read_bytes(), name)
    assert play(new_game(mode_named("levels"), seed, maze), load().move, 1000)[0] == PASSED


def test_it_eats_and_keeps_clear_of_another_snake():
    game = new_game(mode_named("cpu"), 1)
    play(game, load().move, 200, make_pilot(game, 1, True))
    assert not game.snakes[0].crashed
    assert game.snakes[0].length > 3
