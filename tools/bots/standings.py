"""Ranks the bots by their games."""

from statistics import fmean
from typing import Any

from tools.bots.arena import Played
from tools.bots.firmware import MODES
from tools.bots.referee import CLEARED, CUT_OFF, FILLED, Result

Row = dict[str, Any]
_Turn = tuple[int, Result]  # a bot's seat in a game, and how the game went


def rank(names: list[str], games: list[Played]) -> list[Row]:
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


def worst_game(entrant: int, games: list[Played]) -> Played:
    """The one that its author has most to learn from."""

    def merit(game: Played) -> tuple[bool, bool, int]:
        seat, result = game.entrants.index(entrant), game.result
        return result.winner == seat, result.winner is None, _score(seat, result)

    return min((game for game in games if entrant in game.entrants), key=merit)


def _by_wins(turns: list[_Turn]) -> tuple[tuple[float, ...], Row]:
    won = sum(result.winner == seat for seat, result in turns)
    drawn = sum(result.winner is None for _, result in turns)
    return (won + drawn / 2, won), {"won": won, "drawn": drawn, "lost": len(turns) - won - drawn}


def _by_score(turns: list[_Turn], mazes: bool) -> tuple[tuple[float, ...], Row]:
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
