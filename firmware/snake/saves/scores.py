"""The five best scores of each scoring mode and difficulty."""

import json

from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from snake.rules.modes import Mode

LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-"
PLACES = const(5)
MOST_LETTERS = const(3)
UNSIGNED = ""  # the initials of an entry that its player has yet to sign
_NOBODY = "---"  # and of one that they chose not to


def table_name(mode: "Mode", difficulty: str) -> str:
    return f"{mode.name} {difficulty}"


class Scores:
    """A table is a list of [score, initials], best first."""

    def __init__(self) -> None:
        self.initials = "AAA"  # the latest, which the next player is offered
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
        """Enters a score, unsigned. Returns its place, from 0, if it has one."""
        table = self.table(name)
        rank = _rank(table, score)
        if rank == PLACES or not score:
            return None
        table.insert(rank, [score, UNSIGNED])
        self._tables[name] = json.dumps(table[:PLACES])
        return rank

    def unsigned(self) -> "tuple[str, int] | None":
        """The table and score of an entry that is unsigned, if there is one."""
        for name in self.names():
            if '""' in self._tables[name]:  # much quicker than reading every table
                return name, max([entry[0] for entry in self.table(name) if entry[1] == UNSIGNED])
        return None

    def sign(self, name: str, score: int, initials: str) -> int | None:
        """Returns its place. With no initials it stays nobody's, and is not offered again."""
        table = self.table(name)
        for place in reversed(range(len(table))):  # of equal scores, the latest is the lowest
            if table[place] == [score, UNSIGNED]:
                table[place][1] = initials or _NOBODY
                self.initials = initials or self.initials
                self._tables[name] = json.dumps(table)
                return place
        return None

    def clear(self) -> None:
        self._tables.clear()

    def as_json(self, ended: int | None) -> str:
        tables = ", ".join([json.dumps(name) + ": " + self._tables[name] for name in self.names()])
        more = f', "ended": {ended}' if ended else ""
        return '{"initials": "' + self.initials + '"' + more + ', "tables": {' + tables + "}}"


def _rank(table: "list[Any]", score: int) -> int:
    """A tie goes below."""
    return len([entry for entry in table if entry[0] >= score])
