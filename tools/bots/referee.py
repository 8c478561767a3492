"""Plays one whole game on the firmware's rules, with no clock and no picture."""

from dataclasses import dataclass
from functools import cache, partial
from typing import Any

from host_sim.cpython.filesystem import FIRMWARE
from tools import firmware
from tools.bots.bot import Bots, Fault, Forfeit
from tools.bots.seats import BUILT_IN, MODES, BotSeat, BuiltInSeat, Seat, State

DICE = firmware.load("snake.rules.dice")
GAME = firmware.load("snake.rules.game")

# How a game can end.
CRASHED = "crashed"
FILLED = "filled"
CLEARED = "cleared"  # every maze
CUT_OFF = "cut off"
FAULT = "fault"

# A snake that visits every cell in turn needs one lap for a meal, and half as many laps as there
# are cells to fill the field.
_LAPS_WITHOUT_A_MEAL = 5
_MOST_ROUNDS = 20  # drawn ones could go on for ever
_DECK_SEEDS = 2**29  # a Deck uses the simulator's seed modulo this


@dataclass(frozen=True)
class Pairing:
    mode: str
    seed: int
    names: tuple[str, ...]  # by seat


@dataclass(frozen=True)
class Result:
    ending: str
    moves: int
    score: int
    winner: int | None = None  # a seat, in a mode with rounds
    fault: Fault | None = None


def forfeited(pairing: Pairing, fault: Fault, moves: int, score: int) -> Result:
    duel = MODES.mode_named(pairing.mode).rounds_to_win
    return Result(FAULT, moves, score, 1 - fault.seat if duel else None, fault)


def files_among(names: dict[int, str]) -> dict[int, str]:
    return {seat: name for seat, name in names.items() if name not in BUILT_IN}


@cache
def shipped_mazes() -> list[Any]:
    read_level = firmware.load("snake.files.level").read_level
    paths = sorted((FIRMWARE / "levels").glob("*.txt"))
    return [read_level(path.read_bytes(), path.stem) for path in paths]


class Referee:
    def __init__(self, pairing: Pairing, bots: Bots) -> None:
        self._pairing = pairing
        self._bots = bots
        mode = MODES.mode_named(pairing.mode)
        self._mazes = iter(shipped_mazes() if mode.mazes else ())
        dice = DICE.Dice(pairing.seed % _DECK_SEEDS)
        self._game: Any = GAME.Game(
            mode, MODES.DIFFICULTIES["normal"], dice, next(self._mazes, None)
        )
        self._moves = 0

    def play(self) -> Result:
        game = self._game
        names = dict(enumerate(self._pairing.names))
        try:
            self._bots.load(files_among(names), game.dice.state)
            ending = self._play_rounds([self._seat(*pair) for pair in names.items()])
        except Forfeit as forfeit:
            return forfeited(self._pairing, forfeit.fault, self._moves, game.score)
        winners = (s.number for s in game.snakes if 0 < s.wins == game.mode.rounds_to_win)
        return Result(ending, self._moves, game.score, next(winners, None))

    def _seat(self, number: int, name: str) -> Seat:
        if name in BUILT_IN:
            return BuiltInSeat(self._game, number, name)
        return BotSeat(self._game, number, partial(self._choose, number))

    def _choose(self, number: int, state: State) -> int:
        return self._bots.choose(number, state, self._moves, self._game.score)

    def _play_rounds(self, seats: list[Seat]) -> str:
        game = self._game
        rounds = 0
        while rounds < _MOST_ROUNDS:
            outcome = self._play_round(seats)
            if outcome == GAME.ROUND_OVER:
                rounds += 1
                game.new_round()
            elif outcome == GAME.PASSED:
                if not (maze := next(self._mazes, None)):
                    return CLEARED
                game.enter(maze)
            else:
                return {GAME.GAME_OVER: CRASHED, GAME.FILLED: FILLED, None: CUT_OFF}[outcome]
            for seat in seats:
                seat.restart()
        return CUT_OFF

    def _play_round(self, seats: list[Seat]) -> int | None:
        """The outcome of the round's last step, or None if it was cut off."""
        game = self._game
        moves_per_meal = _LAPS_WITHOUT_A_MEAL * game.field.size
        meals, give_up_at = game.meals, self._moves + moves_per_meal
        last_move = self._moves + game.field.size**2  # a snake that keeps shrinking eats for ever
        while self._moves < give_up_at:
            for seat in seats:
                seat.steer()
            outcome: int = game.step()
            self._moves += 1
            if outcome >= GAME.ROUND_OVER:
                return outcome
            if game.meals != meals:
                meals, give_up_at = game.meals, min(self._moves + moves_per_meal, last_move)
        return None
