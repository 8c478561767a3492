"""Ranks the bots by their games, as a table for people or as JSON for programs."""

import json
import shlex
import subprocess
import sys
from statistics import fmean
from typing import Any

from tools.bots.arena import Played
from tools.bots.referee import CLEARED, CUT_OFF, FILLED, Pairing, Result
from tools.bots.seats import MODES

_Row = dict[str, Any]
_Turn = tuple[int, Result]  # a bot's seat in a game, and how the game went


def as_text(names: list[str], games: list[Played]) -> str:
    first, last = games[0].pairing, games[-1].pairing
    seeds = f"seeds {first.seed} to {last.seed}" if last.seed > first.seed else f"seed {first.seed}"
    return "\n".join(
        [
            f"{first.mode}, {seeds}",
            *_table(_rank(names, games)),
            *_faults(games),
            "",
            f"To watch any game, give `sim` its seed and bots. The worst for {names[0]} was:",
            f"  {watch_command(_worst_game(0, games).pairing)}",
        ]
    )


def as_json(names: list[str], games: list[Played]) -> str:
    mode = games[0].pairing.mode
    described = [_describe(game) for game in games]
    return json.dumps({"mode": mode, "table": _rank(names, games), "games": described}, indent=2)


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


def _faults(games: list[Played]) -> list[str]:
    """Each faulty line once, with the first game that it lost."""
    by_place: dict[tuple[str, int | None], list[Played]] = {}
    for game in games:
        if fault := game.result.fault:
            by_place.setdefault((fault.file, fault.line), []).append(game)
    lines = []
    for first, *more in by_place.values():
        count = f"{len(more) + 1} games were lost there. The first" if more else "The game it lost"
        lines += ["", str(first.result.fault), f"  {count}: {watch_command(first.pairing)}"]
    return lines


def _describe(game: Played) -> dict[str, object]:
    result, fault = game.result, game.result.fault
    return {
        "seed": game.pairing.seed,
        "bots": game.pairing.names,
        "ending": result.ending,
        "score": result.score,
        "moves": result.moves,
        "winner": result.winner,
        "fault": fault and {key: vars(fault)[key] for key in ("seat", "file", "line", "error")},
        "watch": watch_command(game.pairing),
    }


def _rank(names: list[str], games: list[Played]) -> list[_Row]:
    """A row for each bot, the best first. Bots that did equally well share a rank."""
    mode = MODES.mode_named(games[0].pairing.mode)
    merits, rows = [], []
    for entrant, name in enumerate(names):
        turns = [(g.entrants.index(entrant), g.result) for g in games if entrant in g.entrants]
        merit, figures = _by_wins(turns) if mode.rounds_to_win else _by_score(turns, mode.mazes)
        figures["cut_off"] = sum(result.ending == CUT_OFF for _, result in turns)
        figures["faults"] = sum(_at_fault(*turn) for turn in turns)
        merits.append(merit)
        rows.append({"bot": name, "games": len(turns), **figures})
    ranks = [1 + sum(other > merit for other in merits) for merit in merits]
    ranked = [{"rank": place, **row} for place, row in zip(ranks, rows, strict=True)]
    return sorted(ranked, key=lambda row: row["rank"])


def _worst_game(entrant: int, games: list[Played]) -> Played:
    """A loss before a draw, and then the lowest score."""

    def merit(game: Played) -> tuple[bool, bool, int]:
        seat, result = game.entrants.index(entrant), game.result
        return result.winner == seat, result.winner is None, _score(seat, result)

    return min((game for game in games if entrant in game.entrants), key=merit)


def _by_wins(turns: list[_Turn]) -> tuple[tuple[float, ...], _Row]:
    won = sum(result.winner == seat for seat, result in turns)
    drawn = sum(result.winner is None for _, result in turns)
    return (won + drawn / 2, won), {"won": won, "drawn": drawn, "lost": len(turns) - won - drawn}


def _by_score(turns: list[_Turn], mazes: bool) -> tuple[tuple[float, ...], _Row]:
    scores = [_score(*turn) for turn in turns]
    moves = fmean(result.moves for _, result in turns)
    goal = CLEARED if mazes else FILLED
    faults = sum(_at_fault(*turn) for turn in turns)
    return (sum(scores), -faults, -moves), {
        "mean_score": round(fmean(scores), 1),
        "best_score": max(scores),
        "mean_moves": round(moves, 1),
        goal: sum(result.ending == goal for _, result in turns),
    }


def _score(seat: int, result: Result) -> int:
    return 0 if _at_fault(seat, result) else result.score


def _at_fault(seat: int, result: Result) -> bool:
    return result.fault is not None and result.fault.seat == seat
