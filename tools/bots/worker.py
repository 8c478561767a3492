"""A process that referees games and watches over bots. It runs no bot's code itself."""

import multiprocessing
from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import replace
from multiprocessing.connection import Connection
from typing import Any, Self

from tools.bots import bot_process
from tools.bots.bot_process import BotProcess, Settings, close_in_forks
from tools.bots.controllers import State
from tools.bots.process_tree import as_worker, end_descendants, start_worker
from tools.bots.referee import Fault, Forfeit, Pairing, Referee, Result, files_among, forfeited
from tools.common.errors import UserError, explain

_WORKER_ENDED = "A process that referees the games was ended. Try again."


class Worker:
    """Leaving its `with` block ends it, and every process that it or its bots started."""

    def __init__(self, show_prints: bool = False) -> None:
        settings = Settings(bot_process.MOVE_SECONDS, bot_process.START_METHOD, show_prints)
        context = multiprocessing.get_context("spawn")
        self.pipe, workers_pipe = context.Pipe()
        self._process = context.Process(target=_serve, args=(workers_pipe, settings))
        try:
            with workers_pipe:
                start_worker(self._process)
        except KeyboardInterrupt:
            self.pipe.close()  # which ends it
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._process.terminate()
        self.pipe.close()
        self._process.join()

    def try_loading(self, name: str) -> Fault | None:
        fault: Fault | None = self.call(_Service.try_loading, name)
        return fault

    def play(self, pairing: Pairing) -> Result:
        result: Result = self.call(_Service.play, pairing, {})
        return result

    def start_game(self, pairing: Pairing, hanging: dict[str, Fault]) -> None:
        """Its result is for receive(). The bots in `hanging` lose without being waited for."""
        self._send(_Service.play, pairing, hanging)

    def call(self, method: Callable[..., object], *arguments: object) -> Any:
        self._send(method, *arguments)
        return self.receive()

    def receive(self) -> Any:
        try:
            reply = self.pipe.recv()
        except (EOFError, OSError):
            raise UserError(_WORKER_ENDED) from None
        if isinstance(reply, (UserError, Forfeit)):
            raise reply
        return reply

    def _send(self, *request: object) -> None:
        try:
            self.pipe.send(request)
        except OSError:
            raise UserError(_WORKER_ENDED) from None


class RemoteBot:
    """A bot that a worker runs, for a game that is refereed elsewhere."""

    def __init__(self, worker: Worker, name: str, player: int, game: Any) -> None:
        self._worker = worker
        self._player = player
        mode = game.mode
        worker.call(_Service.add_bot, name, player, game.dice.state, mode.follows_tail, mode.foods)

    def choose(self, state: State, moves: int = 0, score: int = 0) -> int:
        return int(self._worker.call(_Service.choose, self._player, state))

    def end_round(self, state: State, crashed: list[bool]) -> None:
        self._worker.call(_Service.end_round, self._player, state, crashed)


def _serve(pipe: Connection, settings: Settings) -> None:
    close_in_forks(pipe)
    service = _Service(settings)
    with as_worker(), suppress(EOFError, ConnectionError):
        while True:
            method, *arguments = pipe.recv()
            try:
                reply = method(service, *arguments)
            except Forfeit as forfeit:
                reply = forfeit
            except Exception as error:  # A bot's own would be a Forfeit, so no bot is to blame.
                if not (message := explain(error)):
                    raise
                reply = UserError(message)
            pipe.send(reply)


class _Service:
    """What a worker can be asked to do."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._bots: dict[int, BotProcess] = {}

    def add_bot(self, name: str, player: int, seed: int, follows_tail: bool, foods: int) -> None:
        self._bots[player] = BotProcess(name, player, self._settings)
        self._bots[player].load(seed, follows_tail, foods)

    def choose(self, player: int, state: State) -> int:
        return self._bots[player].choose(state)

    def end_round(self, player: int, state: State, crashed: list[bool]) -> None:
        self._bots[player].end_round(state, crashed)

    def try_loading(self, name: str) -> Fault | None:
        try:
            with BotProcess(name, 0, self._settings) as bot:
                bot.load(seed=0, follows_tail=True, foods=1)
        except Forfeit as forfeit:
            return forfeit.fault
        finally:
            end_descendants()
        return None

    def play(self, pairing: Pairing, hanging: dict[str, Fault], apart: bool = False) -> Result:
        """`apart` keeps the referee out of the process of a bot that plays alone."""
        referee = Referee(pairing)
        mode = referee.mode
        bots = {}
        faults = []
        with ExitStack() as stack:
            stack.callback(end_descendants)
            for player, name in files_among(dict(enumerate(pairing.names))).items():
                if name in hanging:
                    faults.append(replace(hanging[name], player=player))
                    continue
                bots[player] = stack.enter_context(BotProcess(name, player, self._settings))
                try:
                    bots[player].load(referee.bots_seed, mode.follows_tail, mode.foods)
                except Forfeit as forfeit:
                    faults.append(forfeit.fault)
            if faults:
                return forfeited(pairing, faults, 0, 0)
            if apart or not bots or len(pairing.names) > 1:
                return referee.play(bots)
            try:
                if result := bots[0].play_alone(pairing):
                    return result
            except Forfeit as forfeit:
                if not bots[0].was_ending_round:
                    return forfeited(pairing, [forfeit.fault], forfeit.moves, forfeit.score)
        # The bot broke something that the referee uses, or took it down after the last move.
        return self.play(pairing, hanging, apart=True)
