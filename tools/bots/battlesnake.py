"""Shows a game to a bot that was written for version 1 of Battlesnake's API.

Such a bot reasons by Battlesnake's rules. So the state is drawn up such that a move which those
rules call safe is safe here too.
"""

import random
from collections.abc import Iterable
from typing import Any

from tools.bots.controllers import Point, State

_FULL_HEALTH = 100
# No snake starves here, as one with 1 would in its next move. Health still falls, because many
# bots look for food only when it is low.
_LEAST_HEALTH = 2
_SQUAD_RULES = ("allowBodyCollisions", "sharedElimination", "sharedHealth", "sharedLength")


def is_battlesnake(names: dict[str, Any]) -> bool:
    """`names` are a bot's globals. Another bot's info(), if it has one, may do anything."""
    before = random.getstate()
    try:
        return "apiversion" in names["info"]().keys()  # noqa: SIM118 (a string must not pass)
    except (Exception, SystemExit):
        return False
    finally:
        random.setstate(before)


class Translator:
    """Follows one game. Battlesnake has no rounds, so each is shown as a game of its own."""

    def __init__(
        self, player: int, seed: int, move_seconds: float, follows_tail: bool, foods: int
    ) -> None:
        self._player = player
        self._seed = seed
        self._timeout_ms = round(move_seconds * 1000)
        self._follows_tail = follows_tail
        self._minimum_food = foods
        self._round = 1
        self.turn = 0  # the caller counts it
        self._last_foods: list[Point] = []
        self._last_meals: dict[int, int] = {}  # each player's, as a turn

    def next_round(self) -> None:
        self._round += 1
        self.turn = 0
        self._last_foods = []
        self._last_meals = {}

    def game_state(self, state: State, crashed: Iterable[bool] = ()) -> dict[str, Any]:
        """`crashed` is by player. Battlesnake takes an eliminated snake off the board."""
        you = state.you if self._follows_tail else _stacked(state.you, len(state.you) + 1)
        bodies = [self._other_body(body, len(you), state) for body in state.others]
        bodies.insert(self._player, you)
        for player, body in enumerate(bodies):
            if body[0] in self._last_foods:
                self._last_meals[player] = self.turn
        self._last_foods = state.foods
        eliminated = {player for player, has_crashed in enumerate(crashed) if has_crashed}
        snakes = [
            self._snake(player, body, state)
            for player, body in enumerate(bodies)
            if player not in eliminated
        ]
        return {
            "game": self._game(state),
            "turn": self.turn,
            "board": {
                "width": state.width,
                "height": state.height,
                "food": _coordinates(state.foods, state),
                "hazards": _coordinates(sorted(state.walls), state),
                "snakes": snakes,
            },
            "you": self._snake(self._player, you, state),
        }

    def _other_body(self, body: list[Point], your_length: int, state: State) -> list[Point]:
        length = len(body)
        reach = _neighbours(body[0], state)
        # Here a tail stays in the very move that eats. In Battlesnake it stays a move later.
        if not self._follows_tail or reach.intersection(state.foods):
            length += 1
        # Heads that meet both die here, as in Battlesnake only those of equal length do.
        contested = reach & _neighbours(state.you[0], state)
        if contested and contested.difference(state.walls, state.you[:-1], body[:-1]):
            length = max(length, your_length)
        return _stacked(body, length)

    def _game(self, state: State) -> dict[str, Any]:
        if state.wraps:
            rules = "wrapped"
        elif state.others:
            rules = "standard"
        else:
            rules = "solo"
        settings = {
            "foodSpawnChance": 0,
            "minimumFood": self._minimum_food,
            "hazardDamagePerTurn": _FULL_HEALTH,  # the hazards are walls
            "royale": {"shrinkEveryNTurns": 0},
            "squad": dict.fromkeys(_SQUAD_RULES, False),
        }
        suffix = f"-{self._round}" if self._round > 1 else ""
        return {
            "id": f"game-{self._seed}{suffix}",
            "ruleset": {"name": rules, "version": "v1.0.0", "settings": settings},
            "map": "standard",
            "timeout": self._timeout_ms,
            "source": "custom",
        }

    def _snake(self, player: int, body: list[Point], state: State) -> dict[str, Any]:
        cells = _coordinates(body, state)
        hunger = self.turn - self._last_meals.get(player, 0)
        return {
            "id": f"snake-{player + 1}",
            "name": f"Player {player + 1}",
            "health": max(_LEAST_HEALTH, _FULL_HEALTH - hunger),
            "body": cells,
            "head": dict(cells[0]),
            "length": len(body),
            "latency": "0",
            "shout": "",
            "squad": "",
            "customizations": {"color": "#888888", "head": "default", "tail": "default"},
        }


def _stacked(body: list[Point], length: int) -> list[Point]:
    """Repeats the tail's cell, which is how Battlesnake shows a tail that will stay."""
    return body + body[-1:] * (length - len(body))


def _neighbours(cell: Point, state: State) -> set[Point]:
    x, y = cell
    cells = {(x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)}
    if state.wraps:
        return {(x % state.width, y % state.height) for x, y in cells}
    return cells


def _coordinates(points: Iterable[Point], state: State) -> list[dict[str, int]]:
    """Battlesnake's y counts upward, so "up" is the same way in both."""
    return [{"x": x, "y": state.height - 1 - y} for x, y in points]
