"""Turns the plain data of a paused game back into a game."""

import binascii

from snake.rules.dice import Dice
from snake.rules.field import BODY, EMPTY, FOOD, NOWHERE, SPECIAL, WALL
from snake.rules.game import Game
from snake.rules.maze import Maze
from snake.rules.modes import DIFFICULTIES, mode_named
from snake.rules.specials import KINDS, LASTS_MS
from snake.saves import checked_int
from snake.saves.paused import HEADINGS
from snake.settings import CUSTOM_RULES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from snake.rules.snake import Snake


def rebuild(stored: "Any") -> "tuple[Game, int, int, str]":
    """Returns what describe() was given. Raises for any data that no game could have left."""
    mode = mode_named(stored["mode"])
    rules = {}
    if mode.adjustable:
        for rule in CUSTOM_RULES:
            rules[rule] = CUSTOM_RULES[rule][CUSTOM_RULES[rule].index(stored["rules"][rule])]
    maze = _rebuild_maze(mode.width * mode.height, *stored["maze"]) if mode.mazes else None
    game = Game(mode.adjusted(rules), DIFFICULTIES[stored["difficulty"]], Dice(0), maze)
    game.clear()
    game.dice.restore(checked_int(stored["dice"], 1))
    game.score = checked_int(stored["score"])
    game.target = checked_int(stored["target"]) if maze else 0
    game.lives = checked_int(stored["lives"], 1, mode.lives)
    game.meals = checked_int(stored["meals"], 0, 99_999)
    for snake in game.snakes:
        _rebuild_snake(game, snake, *stored["snakes"][snake.number])
    for index in range(len(game.foods)):
        game.foods[index] = _put(game, stored["foods"][index], FOOD)
    specials = game.specials
    if specials:
        name, cell, in_effect, left_ms = stored["special"]
        specials.kind = KINDS[[kind.name for kind in KINDS].index(name)]
        specials.cell = _put(game, cell, SPECIAL)
        specials.in_effect = bool(in_effect) and cell == NOWHERE
        specials.left_ms = checked_int(left_ms, 0, LASTS_MS)
    game.set_period()
    level, due_ms = checked_int(stored["level"]), checked_int(stored["due_ms"], 0, 9999)
    return game, level, due_ms, stored.get("own_level", "").lower()


def _rebuild_maze(size: int, name: str, bits: str, *numbers: "Any") -> Maze:
    packed = binascii.unhexlify(bits)
    walls = bytes([(packed[cell // 8] >> (cell % 8)) & 1 for cell in range(size)])
    start, heading, target, wraps = numbers
    start, heading = checked_int(start, 0, size - 1), checked_int(heading, 0, 3)
    return Maze(name.upper(), walls, start, heading, checked_int(target), bool(wraps))


def _rebuild_snake(
    game: Game, snake: "Snake", cell: int, moves: str, wins: int, to_shed: int, spared: bool
) -> None:
    field = game.field
    checked_int(len(moves), 1, field.size - 1)
    for move in "U" + moves:  # the first only lays the tail, so any heading serves
        snake.aim = HEADINGS.index(move)
        cell = field.neighbour(cell, snake.aim) if snake.length else cell
        there = field.cells[checked_int(cell, 0, field.size - 1)]
        if there == WALL or (there and not game.specials) or there > BODY + 100:
            raise ValueError("a snake lies on something")
        snake.grow_into(field, cell)
    snake.wins = checked_int(wins, 0, max(0, game.mode.rounds_to_win - 1))
    snake.to_shed = checked_int(to_shed)
    snake.spared = bool(spared)


def _put(game: Game, cell: int, thing: int) -> int:
    if checked_int(cell, NOWHERE, game.field.size - 1) != NOWHERE:
        if game.field.cells[cell] != EMPTY:
            raise ValueError("food lies on something")
        game.field.put(cell, thing)
    return cell
