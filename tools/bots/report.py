"""Ranks the bots by their games, as a table for people or as JSON for programs."""

import json
import shlex
import subprocess
import sys
from collections import Counter
from typing import Any

from tools.bots.arena import Played
from tools.bots.controllers import MODES
from tools.bots.referee import CLEARED, CUT_OFF, FILLED, Fault, Pairing, Result

_Row = dict[str, Any]
_Place = tuple[str, int | None]  # a file and a line


class Report:
    """Keeps only totals, unless it is for JSON, which lists every game."""

    def __init__(self, names: list[str], mode: str, seeds: range, for_json: bool) -> None:
        self._names = names
        self._mode = MODES.mode_named(mode)
        self._seeds = seeds
        self._games: list[Played] | None = [] if for_json else None
        self._totals: list[Counter[str]] = [Counter() for _ in names]
        self._first_faults: dict[_Place, tuple[Fault, Pairing]] = {}
        self._fault_counts: Counter[_Place] = Counter()
        self._worst: Played | None = None  # of the first bot's games

    def add(self, game: Played) -> None:
        if self._games is not None:
            self._games.append(game)
        for player, entrant in enumerate(game.entrants):
            _count(self._totals[entrant], player, game.result)
        for fault in game.result.faults:
            self._first_faults.setdefault((fault.file, fault.line), (fault, game.pairing))
            self._fault_counts[fault.file, fault.line] += 1
        if 0 in game.entrants:
            self._worst = min(self._worst or game, game, key=_merit_for_first_bot)

    def as_text(self) -> str:
        assert self._worst
        first, last = self._seeds[0], self._seeds[-1]
        seeds = f"seeds {first} to {last}" if last > first else f"seed {first}"
        lines = [f"{self._mode.name}, {seeds}", *_table(self._rank())]
        for place, (fault, pairing) in self._first_faults.items():
            count = self._fault_counts[place]
            lost = f"{count} games were lost there. The first" if count > 1 else "The game it lost"
            lines += ["", str(fault), f"  {lost}: {watch_command(pairing)}"]
        lines += [
            "",
            f"To watch any game, give `sim` its seed and bots. The worst for {self._names[0]} was:",
            f"  {watch_command(self._worst.pairing)}",
        ]
        return "\n".join(lines)

    def as_json(self) -> str:
        games = [_describe(game) for game in self._games or ()]
        report = {"mode": self._mode.name, "table": self._rank(), "games": games}
        return json.dumps(report, indent=2)

    def _rank(self) -> list[_Row]:
        """A row for each bot, the best first. Bots that did equally well share a rank."""
        mode = self._mode
        merits, rows = [], []
        for name, total in zip(self._names, self._totals, strict=True):
            if mode.rounds_to_win:
                merit, figures = _by_wins(total)
            else:
                merit, figures = _by_score(total, mode.mazes)
            unfinished = {"cut_off": total[CUT_OFF], "faults": total["faults"]}
            merits.append(merit)
            rows.append({"bot": name, "games": total["games"], **figures, **unfinished})
        ranks = [1 + sum(other > merit for other in merits) for merit in merits]
        ranked = [{"rank": place, **row} for place, row in zip(ranks, rows, strict=True)]
        return sorted(ranked, key=lambda row: row["rank"])


def watch_command(pairing: Pairing) -> str:
    words = ["matrixdeck-snake", "sim", "--mode", pairing.mode, "--seed", str(pairing.seed)]
    for name in pairing.names:
        words += ["--bot", name]
    return subprocess.list2cmdline(words) if sys.platform == "win32" else shlex.join(words)


def _table(rows: list[_Row]) -> list[str]:
    columns = []
    for key in rows[0]:
        cells = [key.replace("_", " "), *(str(row[key]) for row in rows)]
        align = str.ljust if key == "bot" else str.rjust
        columns.append([align(cell, max(map(len, cells))) for cell in cells])
    return ["  ".join(line) for line in zip(*columns, strict=True)]


def _describe(game: Played) -> dict[str, object]:
    result = game.result
    return {
        "seed": game.pairing.seed,
        "bots": game.pairing.names,
        "ending": result.ending,
        "score": result.score,
        "moves": result.moves,
        "winner": result.winner,
        "fault": _describe_fault(result.faults[0]) if result.faults else None,
        "watch": watch_command(game.pairing),
    }


def _describe_fault(fault: Fault) -> dict[str, object]:
    return {"seat": fault.player, "file": fault.file, "line": fault.line, "error": fault.error}


def _count(total: Counter[str], player: int, result: Result) -> None:
    total["games"] += 1
    total[result.ending] += 1
    total["won"] += result.winner == player
    total["drawn"] += result.winner is None and not result.faults
    total["faults"] += _at_fault(player, result)
    total["score"] += _score(player, result)
    total["best_score"] = max(total["best_score"], _score(player, result))
    total["moves_to_finish" if result.ending in (FILLED, CLEARED) else "survived"] += result.moves


def _merit_for_first_bot(game: Played) -> tuple[bool, bool, int]:
    """A loss is worse than a draw, and then a lower score is."""
    player = game.entrants.index(0)
    result = game.result
    drawn = result.winner is None and not result.faults
    return result.winner == player, drawn, _score(player, result)


def _by_wins(total: Counter[str]) -> tuple[tuple[float, ...], _Row]:
    won, drawn = total["won"], total["drawn"]
    merit = won + drawn / 2, won, -total["faults"]
    return merit, {"won": won, "drawn": drawn, "lost": total["games"] - won - drawn}


def _by_score(total: Counter[str], mazes: bool) -> tuple[tuple[float, ...], _Row]:
    goal = CLEARED if mazes else FILLED
    to_finish, survived = total["moves_to_finish"], total["survived"]
    merit = total["score"], -total["faults"], total[goal], -to_finish, survived
    return merit, {
        "mean_score": round(total["score"] / total["games"], 1),
        "best_score": total["best_score"],
        "mean_moves": round((to_finish + survived) / total["games"], 1),
        goal: total[goal],
    }


def _score(player: int, result: Result) -> int:
    return 0 if _at_fault(player, result) else result.score


def _at_fault(player: int, result: Result) -> bool:
    return any(fault.player == player for fault in result.faults)
