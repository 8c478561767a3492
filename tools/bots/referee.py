"""Plays one whole game on the firmware's rules, with no clock and no picture."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, partial
from typing import Any, Protocol

from host_sim.cpython.filesystem import FIRMWARE
from tools import firmware
from tools.bots.controllers import (
    MODES,
    BotController,
    BuiltInController,
    Controller,
    Observer,
    State,
)
from tools.bots.names import BUILT_IN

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
class Fault:
    player: int
    file: str
    line: int | None
    error: str
    traceback: str = ""

    def __str__(self) -> str:
        place = f"{self.file}, line {self.line}" if self.line else self.file
        return f"{place}: {self.error}"


class Forfeit(BaseException):
    """Ends a game. It is no Exception, which the firmware would take for a fault of its own."""

    def __init__(self, fault: Fault, moves: int = 0, score: int = 0) -> None:
        super().__init__(fault, moves, score)
        self.fault = fault
        self.moves = moves  # this and the score are for a game whose process died
        self.score = score


class Player(Protocol):
    def choose(self, state: State, moves: int, score: int) -> int: ...
    def end_round(self, state: State, crashed: list[bool]) -> None: ...


@dataclass(frozen=True)
class Pairing:
    mode: str
    seed: int
    names: tuple[str, ...]  # by player


@dataclass(frozen=True)
class Result:
    ending: str
    moves: int
    score: int
    winner: int | None = None  # a player, in a mode with rounds
    faults: tuple[Fault, ...] = ()  # two, if neither bot loads


def forfeited(pairing: Pairing, faults: list[Fault], moves: int, score: int) -> Result:
    winner = None
    if MODES.mode_named(pairing.mode).rounds_to_win and len(faults) == 1:
        winner = 1 - faults[0].player
    return Result(FAULT, moves, score, winner, tuple(faults))


def end_round(game: Any, bots: Mapping[int, Player]) -> None:
    crashed = [bool(snake.crashed) for snake in game.snakes]
    for number, bot in bots.items():
        with suppress(Forfeit):  # the round is decided; a bot that has died loses any next one
            bot.end_round(Observer(game, number).state(), crashed)


def files_among(names: dict[int, str]) -> dict[int, str]:
    return {player: name for player, name in names.items() if name not in BUILT_IN}


@cache
def shipped_mazes() -> list[Any]:
    read_level = firmware.load("snake.files.level").read_level
    paths = sorted((FIRMWARE / "levels").glob("*.txt"))
    return [read_level(path.read_bytes(), path.stem) for path in paths]


class Referee:
    def __init__(self, pairing: Pairing) -> None:
        self._pairing = pairing
        self.mode = mode = MODES.mode_named(pairing.mode)
        self._mazes = iter(shipped_mazes() if mode.mazes else ())
        dice = DICE.Dice(pairing.seed % _DECK_SEEDS)
        self._game: Any = GAME.Game(
            mode, MODES.DIFFICULTIES["normal"], dice, next(self._mazes, None)
        )
        self._moves = 0
        self.bots_seed: int = dice.state

    def play(self, bots: Mapping[int, Player]) -> Result:
        """`bots` are by player, and loaded. Any other player is a built-in pilot's."""
        game = self._game
        controllers: list[Controller] = [
            BotController(game, number, partial(self._choose, bots[number]))
            if number in bots
            else BuiltInController(game, number, name)
            for number, name in enumerate(self._pairing.names)
        ]
        try:
            ending = self._play_rounds(controllers, bots)
        except Forfeit as forfeit:
            end_round(game, bots)
            return forfeited(self._pairing, [forfeit.fault], self._moves, game.score)
        winners = (
            snake.number for snake in game.snakes if 0 < snake.wins == self.mode.rounds_to_win
        )
        return Result(ending, self._moves, game.score, next(winners, None))

    def _choose(self, bot: Player, state: State) -> int:
        return bot.choose(state, self._moves, self._game.score)

    def _play_rounds(self, controllers: list[Controller], bots: Mapping[int, Player]) -> str:
        game = self._game
        rounds = 0
        while rounds < _MOST_ROUNDS:
            outcome = self._play_round(controllers)
            end_round(game, bots)
            if outcome == GAME.ROUND_OVER:
                rounds += 1
                game.new_round()
            elif outcome == GAME.PASSED:
                if not (maze := next(self._mazes, None)):
                    return CLEARED
                game.enter(maze)
            else:
                return {GAME.GAME_OVER: CRASHED, GAME.FILLED: FILLED, None: CUT_OFF}[outcome]
            for controller in controllers:
                controller.restart()
        return CUT_OFF

    def _play_round(self, controllers: list[Controller]) -> int | None:
        """The outcome of the round's last step, or None if it was cut off."""
        game = self._game
        moves_per_meal = _LAPS_WITHOUT_A_MEAL * game.field.size
        meals = game.meals
        give_up_at = self._moves + moves_per_meal
        last_move = self._moves + game.field.size**2  # a snake that keeps shrinking eats for ever
        while self._moves < give_up_at:
            for controller in controllers:
                controller.steer()
            outcome: int = game.step()
            self._moves += 1
            if outcome >= GAME.ROUND_OVER:
                return outcome
            if game.meals != meals:
                meals = game.meals
                give_up_at = min(self._moves + moves_per_meal, last_move)
        return None
