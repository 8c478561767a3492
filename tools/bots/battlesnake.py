"""Shows a game to a bot that was written for version 1 of Battlesnake's API."""

import random
from collections.abc import Iterable
from typing import Any

from tools.bots.seats import Point, State

_FULL_HEALTH = 100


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
    """Follows one game. The caller counts `turn`."""

    def __init__(self, seat: int, seed: int, move_seconds: float) -> None:
        self._seat = seat
        self._game_id = f"game-{seed}"
        self._timeout_ms = round(move_seconds * 1000)
        self.turn = 0
        self._lengths: dict[int, int] = {}
        self._last_meals: dict[int, int] = {}

    def game_state(self, state: State) -> dict[str, Any]:
        bodies = list(state.others)
        bodies.insert(self._seat, state.you)
        rules = "wrapped" if state.wraps else "standard" if state.others else "solo"
        settings = {
            "foodSpawnChance": 0,
            "minimumFood": 1,
            "hazardDamagePerTurn": _FULL_HEALTH,  # the hazards are walls
            "royale": {"shrinkEveryNTurns": 0},
            "squad": dict.fromkeys(
                ("allowBodyCollisions", "sharedElimination", "sharedHealth", "sharedLength"), False
            ),
        }
        return {
            "game": {
                "id": self._game_id,
                "ruleset": {"name": rules, "version": "v1.0.0", "settings": settings},
                "map": "standard",
                "timeout": self._timeout_ms,
                "source": "custom",
            },
            "turn": self.turn,
            "board": {
                "width": state.width,
                "height": state.height,
                "food": _coordinates(state.foods, state),
                "hazards": _coordinates(sorted(state.walls), state),
                "snakes": [self._snake(seat, body, state) for seat, body in enumerate(bodies)],
            },
            "you": self._snake(self._seat, state.you, state),
        }

    def _snake(self, seat: int, body: list[Point], state: State) -> dict[str, Any]:
        if len(body) != self._lengths.get(seat):
            self._lengths[seat], self._last_meals[seat] = len(body), self.turn
        cells = _coordinates(body, state)
        return {
            "id": f"snake-{seat + 1}",
            "name": f"Player {seat + 1}",
            # No snake starves here, but many bots look for food only when their health is low.
            "health": max(1, _FULL_HEALTH - (self.turn - self._last_meals[seat])),
            "body": cells,
            "head": dict(cells[0]),
            "length": len(body),
            "latency": "0",
            "shout": "",
            "squad": "",
            "customizations": {"color": "#888888", "head": "default", "tail": "default"},
        }


def _coordinates(points: Iterable[Point], state: State) -> list[dict[str, int]]:
    """Battlesnake's y counts upward, so "up" is the same way in both."""
    return [{"x": x, "y": state.height - 1 - y} for x, y in points]
