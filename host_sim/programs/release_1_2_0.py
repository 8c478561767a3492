"""Plays recordings of users' games on the firmware of 1.2.0, which had no deck.loader."""

import sys
from typing import Any

from host_sim.portable.threaded import Coroutine
from host_sim.programs.listed_games import GameHost
from host_sim.programs.program import Program
from host_sim.programs.user_code import UserImporter
from host_sim.recording.playback import Playback

_SHOW_US = 500  # that release's simulator counted the time of a show, and not of a poll


class GamePlayback(Playback, GameHost):
    """A listed game was a scene of Snake's. It takes the release, then GameHost's arguments."""

    _POLL_US = 0
    _DEEPEST_CALLS = sys.maxsize

    def _pass(self) -> None:
        if self.in_own_game and not self._thread:
            self._thread, self._busy_us = Coroutine(self._tick), 0
        super()._pass()

    def _tick(self) -> None:
        try:
            wait = self.app.tick()
            self._next_pass = self.now + wait
        except KeyboardInterrupt as error:
            self.error = error
        self._thread = None


class ProgramPlayback(Program):
    _POLL_US = 0
    _DEEPEST_CALLS = sys.maxsize

    def _play(self, importer: UserImporter) -> None:
        deck_class = importer.load("deck").Deck
        deck_class.game_name = self._game.name
        show = deck_class.show

        def timed_show(deck: object) -> None:
            self._busy_us += _SHOW_US
            show(deck)

        deck_class.show = timed_show
        names: dict[str, Any] = {"__name__": "__main__", "__file__": self._game.source.name}
        importer.execfile(self._game.board_path, names)
        opened_deck = self.board.wiring["buttons"]["a"] in self.board.owners
        if "update" in names and not opened_deck:
            importer.load("deck.runner").run(names)
