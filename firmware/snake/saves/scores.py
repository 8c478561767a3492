"""The five best scores of each scoring mode and difficulty."""

import json

from micropython import const

from snake.saves import whole
from snake.saves.flash import Save

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from snake.rules.modes import Mode
    from snake.saves.flash import Flash

LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-"
_PLACES = const(5)


def table_name(mode: "Mode", difficulty: str) -> str:
    return f"{mode.name} {difficulty}"


class Scores:
    """A table is a list of [score, initials], best first."""

    def __init__(self, flash: "Flash") -> None:
        self._save = Save(flash, "scores")
        stored = self._save.load(_checked) or {"initials": "AAA", "tables": {}}
        self.initials: str = stored["initials"]  # the latest
        # Each table is kept as JSON, which takes a fifth of the heap that its lists would.
        self._tables = {name: json.dumps(table) for name, table in stored["tables"].items()}

    def names(self) -> list[str]:
        return sorted(self._tables)

    def table(self, name: str) -> "list[Any]":
        return list(json.loads(self._tables.get(name, "[]")))

    def enter(self, name: str, score: int) -> int | None:
        """Saves a score under the latest initials. Returns its place, from 0, if it has one."""
        table = self.table(name)
        place = len([entry for entry in table if entry[0] >= score])
        if place == _PLACES or not score:
            return None
        table.insert(place, [score, self.initials])
        self._tables[name] = json.dumps(table[:_PLACES])
        self._keep()
        return place

    def sign(self, name: str, place: int, initials: str) -> None:
        if initials != self.initials:
            table = self.table(name)
            table[place][1] = self.initials = initials
            self._tables[name] = json.dumps(table)
            self._keep()

    def clear(self) -> None:
        if self._tables:
            self._tables = {}
            self._keep()

    def _keep(self) -> None:
        tables = ", ".join([json.dumps(name) + ": " + self._tables[name] for name in self.names()])
        self._save.write('{"initials": "' + self.initials + '", "tables": {' + tables + "}}")


def _checked(stored: "Any") -> "Any":
    signatures = [stored["initials"]]
    for name, table in stored["tables"].items():
        if len(name.split()) != 2 or not 0 < len(table) <= _PLACES:
            raise ValueError("a table is malformed")
        for score, initials in table:
            whole(score)
            signatures.append(initials)
    if any(len(initials) != 3 or initials.strip(LETTERS) for initials in signatures):
        raise ValueError("initials are malformed")
    return stored
