"""A short fingerprint of every move, by which a replay notices that its game has changed.

It covers the snakes, the food and the score, and no pixels: another release may draw differently.
Recordings depend on position() and on MoveLog's marks, so changing either needs a new format.
"""

import json
import zlib
from typing import Any, NamedTuple

_CHECK_MS = 2000  # the longest stretch of play in one check
_LEEWAY_MS = 200  # drawing takes time on a slow panel, so other pictures shift a move a little


class Check(NamedTuple):
    ms: int  # when the last of its moves was made
    marks: bytes  # one for each move


def position(game: Any) -> tuple[Any, ...]:
    """What a move can change."""
    specials = game.specials
    return (
        game.score,
        game.lives,
        game.foods[:],
        specials and (specials.kind.name, specials.cell),
        [(snake.head, snake.length, snake.wins) for snake in game.snakes],
    )


class MoveLog:
    def __init__(self) -> None:
        self.checks: list[Check] = []
        self._crc = 0
        self._check_ends = 0

    def add(self, now: int, position: tuple[Any, ...]) -> int:
        """Returns the move's mark. It depends on all earlier moves, so one byte is enough."""
        self._crc = zlib.crc32(json.dumps(position).encode(), self._crc)
        mark = self._crc & 0xFF
        if now < self._check_ends:
            self.checks[-1] = Check(now, self.checks[-1].marks + bytes([mark]))
        else:
            self.checks.append(Check(now, bytes([mark])))
            self._check_ends = now + _CHECK_MS
        return mark


class Follower:
    """Compares a run with the checks of a recording that ended at `end_ms`."""

    def __init__(self, checks: list[Check], end_ms: int) -> None:
        self._checks = checks[::-1]  # the next one is last
        self._end_ms = end_ms
        self._matched = 0  # moves of the next check

    def is_overdue(self, now: int) -> bool:
        """Whether the recording had made moves by now that this run has not."""
        return bool(self._checks) and self._checks[-1].ms + _LEEWAY_MS < now

    def accepts(self, now: int, mark: int) -> bool:
        """Takes the next move. Once the recording has ended, any will do."""
        if not self._checks:
            return now >= self._end_ms - _LEEWAY_MS
        ms, marks = self._checks[-1]
        if mark != marks[self._matched]:
            return False
        self._matched += 1
        if self._matched < len(marks):
            return True
        self._checks.pop()
        self._matched = 0
        return now >= ms - _LEEWAY_MS
