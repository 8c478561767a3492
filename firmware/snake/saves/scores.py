"""The five best scores of each scoring mode and difficulty."""

import json

from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from snake.rules.modes import Mode

LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-"
PLACES = const(5)


def table_name(mode: "Mode", difficulty: str) -> str:
    return f"{mode.name} {difficulty}"


class Scores:
    """A table is a list of [score, initials], best first."""

    def __init__(self) -> None:
        self.initials = "AAA"  # the latest
        # Each table is kept as JSON, which takes a fifth of the heap that its lists would.
        self._tables: dict[str, str] = {}

    def merge(self, stored: "Any") -> None:
        """Takes in a save's tables, if there is one. It may have been unreadable until now."""
        if stored:
            tables = dict(self._tables)
            for name, table in stored["tables"].items():
                for score, initials in self.table(name):
                    table.insert(_rank(table, score), [score, initials])
                tables[name] = json.dumps(table[:PLACES])
            self.initials = self.initials if self._tables else stored["initials"]
            self._tables = tables

    def names(self) -> list[str]:
        return sorted(self._tables)

    def table(self, name: str) -> "list[Any]":
        return list(json.loads(self._tables.get(name, "[]")))

    def enter(self, name: str, score: int) -> int | None:
        """Enters a score under the latest initials. Returns its place, from 0, if it has one."""
        table = self.table(name)
        rank = _rank(table, score)
        if rank == PLACES or not score:
            return None
        table.insert(rank, [score, self.initials])
        self._tables[name] = json.dumps(table[:PLACES])
        return rank

    def sign(self, name: str, score: int, initials: str) -> None:
        """Signs the latest entry of that score."""
        table = self.table(name)
        entry = table[_rank(table, score) - 1]
        if entry[0] == score:
            entry[1] = self.initials = initials
            self._tables[name] = json.dumps(table)

    def clear(self) -> None:
        self._tables.clear()

    def as_json(self, ended: int | None) -> str:
        tables = ", ".join([json.dumps(name) + ": " + self._tables[name] for name in self.names()])
        more = f', "ended": {ended}' if ended else ""
        return '{"initials": "' + self.initials + '"' + more + ', "tables": {' + tables + "}}"


def _rank(table: "list[Any]", score: int) -> int:
    """A tie goes below."""
    return len([entry for entry in table if entry[0] >= score])
