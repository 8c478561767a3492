"""A process that referees the arena's games. It runs no bot's code, so its forks start clean."""

import signal
import sys
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import replace
from typing import Any, Self

from tools.bots import bot_process
from tools.bots.bot_process import BotProcess
from tools.bots.process import Pipes, Process
from tools.bots.referee import Fault, Forfeit, Pairing, Referee, Result, files_among, forfeited
from tools.common.errors import UserError, explain


class Worker:
    """One thread at a time may use it, and any may stop it."""

    def __init__(self) -> None:
        self._process = Process(_serve, bot_process.MOVE_SECONDS)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()
        self._process.pipes.close()

    def stop(self) -> None:
        self._process.terminate()

    def try_loading(self, name: str) -> Fault | None:
        fault: Fault | None = self._ask(_try_loading, name)
        return fault

    def play(self, pairing: Pairing, hanging: dict[str, Fault] | None = None) -> Result:
        """The bots in `hanging` never finish loading, and lose without being waited for."""
        result: Result = self._ask(_play, pairing, hanging or {})
        return result

    def _ask(self, function: Callable[..., object], *arguments: object) -> Any:
        try:
            self._process.pipes.send(function, *arguments)
            (reply,) = self._process.pipes.receive()
        except EOFError:
            raise UserError("A process that referees the games was ended. Try again.") from None
        if isinstance(reply, UserError):
            raise reply
        return reply


def _serve(pipes: Pipes, seconds: float) -> None:
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())  # so that the bots' processes are closed
    while True:
        function, *arguments = pipes.receive()
        try:
            reply = function(seconds, *arguments)
        except Exception as error:  # A bot's own would be a Forfeit, so no bot is to blame.
            if not (message := explain(error)):
                raise
            reply = UserError(message)
        pipes.send(reply)


def _try_loading(seconds: float, name: str) -> Fault | None:
    with BotProcess(name, 0, seconds, in_arena=True) as bot:
        try:
            bot.load(0)
        except Forfeit as forfeit:
            return forfeit.fault
    return None


def _play(
    seconds: float, pairing: Pairing, hanging: dict[str, Fault], apart: bool = False
) -> Result:
    """`apart` keeps the referee out of the process of a bot that plays alone."""
    referee = Referee(pairing)
    bots, faults = {}, []
    with ExitStack() as stack:
        for seat, name in files_among(dict(enumerate(pairing.names))).items():
            if name in hanging:
                faults.append(replace(hanging[name], seat=seat))
                continue
            bots[seat] = stack.enter_context(BotProcess(name, seat, seconds, in_arena=True))
            try:
                bots[seat].load(referee.bots_seed)
            except Forfeit as forfeit:
                faults.append(forfeit.fault)
        if faults:
            return forfeited(pairing, faults, 0, 0)
        if apart or not bots or len(pairing.names) > 1:
            return referee.play(bots)
        try:
            result = bots[0].play_alone(pairing)
        except Forfeit as forfeit:
            return forfeited(pairing, [forfeit.fault], forfeit.moves, forfeit.score)
    # The bot may have changed something that the referee uses, such as a built-in function.
    return result or _play(seconds, pairing, hanging, apart=True)
