"""Tries a game on real MicroPython while the simulator plays it."""

from collections.abc import Callable
from concurrent.futures import Future
from threading import Lock, Thread

from tools import trial
from tools.formats.game_file import Game


class BackgroundTrial:
    def __init__(self) -> None:
        self._one_at_a_time = Lock()
        self._latest: Future[trial.Verdict] | None = None

    def start(self, game: Game) -> None:
        """What an earlier trial finds no longer counts."""
        self.drop()
        self._latest = Future()
        # A daemon, so that quitting never waits for a trial, or for MicroPython's download.
        Thread(target=self._try, args=(game, self._latest), daemon=True).start()

    def _try(self, game: Game, verdict: Future[trial.Verdict]) -> None:
        with self._one_at_a_time:
            if verdict.set_running_or_notify_cancel():
                try:
                    verdict.set_result(trial.try_game(game))
                except Exception as error:  # for wait() to raise
                    verdict.set_exception(error)

    def when_done(self, tell: Callable[[trial.Verdict], None]) -> None:
        """`tell` may be called in another thread."""

        def tell_if_latest(done: Future[trial.Verdict]) -> None:
            if done is self._latest:
                tell(done.result())

        assert self._latest
        self._latest.add_done_callback(tell_if_latest)

    def wait(self) -> trial.Verdict:
        assert self._latest
        return self._latest.result()

    def drop(self) -> None:
        dropped, self._latest = self._latest, None
        if dropped:
            dropped.cancel()
