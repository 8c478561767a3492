"""Games at the level of the rules, with no board."""

from copy import copy

from snake.rules.dice import Dice
from snake.rules.field import FOOD
from snake.rules.game import Game
from snake.rules.modes import DIFFICULTIES, mode_named


def new_game(name, difficulty="normal", seed=1, maze=None, **rules):
    mode = copy(mode_named(name))
    vars(mode).update(rules)
    return Game(mode, DIFFICULTIES[difficulty], Dice(seed), maze)


def body(game, number=0):
    snake = game.snakes[number]
    cells = map(snake.segment, range(snake.length))
    return [(cell % game.field.width, cell // game.field.width) for cell in cells]


def move_food(game, cell, index=0):
    game.field.vacate(game.foods[index])
    game.field.put(cell, FOOD)
    game.foods[index] = cell


def drive(game, *headings):
    for heading in headings:
        game.snakes[0].steer(heading)
        outcome = game.step()
    return outcome
