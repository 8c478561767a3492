"""Turns a paused game into plain data. The maze goes with it, in case its file changes."""

from snake.rules.game import Game
from snake.settings import CUSTOM_RULES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from snake.rules.snake import Snake

HEADINGS = "URDL"


def describe(game: Game, level: int, due_ms: int, own_level: str = "") -> "dict[str, Any]":
    stored: dict[str, Any] = {
        "mode": game.mode.name,
        "difficulty": game.difficulty.name,
        "level": level,
        "due_ms": due_ms,
        "dice": game.dice.state,
        "score": game.score,
        "target": game.target,
        "lives": game.lives,
        "meals": game.meals,
        "foods": game.foods,
        "snakes": [_describe_snake(game, snake) for snake in game.snakes],
    }
    if own_level:
        stored["own_level"] = own_level
    if game.mode.adjustable:
        stored["rules"] = {rule: getattr(game.mode, rule) for rule in CUSTOM_RULES}
    maze = game.maze
    if maze:
        walls = bytearray(len(maze.walls) // 8)
        for cell, wall in enumerate(maze.walls):
            walls[cell // 8] |= bool(wall) << (cell % 8)
        stored["maze"] = [maze.name, walls.hex(), maze.start, maze.heading, maze.target, maze.wraps]
    specials = game.specials
    if specials:
        stored["special"] = [
            specials.kind.name,
            specials.cell,
            specials.in_effect,
            specials.left_ms,
        ]
    return stored


def _describe_snake(game: Game, snake: "Snake") -> "list[Any]":
    """The tail's cell, and the moves that lead from there to the head."""
    moves = []
    for index in range(snake.length - 1, 0, -1):
        cells = [game.field.neighbour(snake.segment(index), heading) for heading in range(4)]
        moves.append(HEADINGS[cells.index(snake.segment(index - 1))])
    tail = snake.segment(snake.length - 1)
    return [tail, "".join(moves), snake.wins, snake.to_shed, snake.spared]
