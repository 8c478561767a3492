"""The settings, the scores and the paused game: their values, and which of them are unsaved.

Changing them is quick and touches no file. App calls save() as scenes change.
"""

import json

from snake import settings
from snake.rules.modes import mode_named
from snake.saves.scores import Scores
from snake.saves.slots import UNREADABLE, Save

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from snake.match import Match
    from snake.rules.modes import Mode


class Store:
    def __init__(self) -> None:
        from snake.saves.reader import checked_settings, load

        self._settings_save = Save("settings")
        self._scores_save = Save("scores")
        self._paused_save = Save("paused")
        self.settings = load(self._settings_save, checked_settings) or settings.defaults()
        self._kept_settings = dict(self.settings)
        self.scores = Scores()
        stored = self._read_scores()
        # The checksum of a paused game whose score is in the tables already: see save().
        self._ended_checksum = stored and stored.get("ended")
        self._paused_text = ""
        self._paused_has_ended = False  # the game in the flash is over, and is yet to be removed
        self._abandoned_score: tuple[str, int] | None = None  # of a paused game that was left
        self.changed = False  # since the last save()

    def mode(self) -> "Mode":
        """The one that is chosen on the title."""
        return mode_named(self.settings["mode"]).adjusted(self.settings)

    def keep_settings(self) -> None:
        if self.settings != self._kept_settings:
            self._kept_settings = dict(self.settings)
            self.changed = self._settings_save.pending = True

    def enter_score(self, table: str, score: int) -> int | None:
        """Returns its place in the table, from 0, if it has one."""
        if not table:
            return None
        # No `if` from here until end_match() has set `ended`. MicroPython raises Ctrl-C only at a
        # branch, and App.close() would then enter the score a second time.
        rank = self.scores.enter(table, score)
        self._scores_save.pending |= rank is not None
        self.changed |= rank is not None
        return rank

    def end_match(self, match: "Match") -> None:
        """Enters its score, once however often this is called."""
        if not match.ended:
            if match.saved:
                self.forget_paused()
            match.rank = self.enter_score(match.table, match.game.score)
            match.ended = True

    def set_aside(self, match: "Match") -> None:
        """For a game that is dropped. A paused one stays saved until another replaces it."""
        if match.paused and not match.ended:
            self._abandoned_score = (match.table, match.game.score)
        else:
            self.end_match(match)

    def best_score(self, table: str) -> int | None:
        """None if there is none, or if the stored scores could not be read and may be better."""
        entries = None if self._scores_save.lock_reason else self.scores.table(table)
        return entries[0][0] if entries else None

    def is_new_best(self, match: "Match") -> bool:
        return match.rank == 0 and self.best_score(match.table) == match.game.score

    def sign_score(self, table: str, score: int, initials: str) -> int | None:
        place = self.scores.sign(table, score, initials)
        self.changed = self._scores_save.pending = True
        return place

    def clear_scores(self) -> None:
        self.scores.clear()
        self.changed = self._scores_save.pending = True

    def keep_paused(self, description: "dict[str, Any]") -> None:
        if self._abandoned_score:
            self.enter_score(*self._abandoned_score)
            self._abandoned_score = None
            self._paused_has_ended = True
        self._paused_text = json.dumps(description)
        self.changed = self._paused_save.pending = True

    def forget_paused(self) -> None:
        self._paused_text = ""
        self._paused_has_ended = True
        self.changed = self._paused_save.pending = True

    def load_paused(self, rebuild: "Callable[[Any], Any]") -> "Any":
        """What `rebuild` makes of the game that was paused at power-off, or None."""
        from snake.saves.reader import load

        paused = load(self._paused_save, rebuild)
        if self._paused_save.lock_reason:
            return None
        if paused and self._paused_save.checksum == self._ended_checksum:
            self.forget_paused()
            return None
        return paused

    def unsaved(self) -> bool:
        return self._scores_save.pending or self._paused_save.pending or self._settings_save.pending

    def save(self) -> str:
        """Writes all that is unsaved. Returns what went wrong, for the player, or else ""."""
        scores, paused = self._scores_save, self._paused_save
        # The end of a saved game takes two writes. The scores go first and name that game, so that
        # a power cut between them neither loses its score nor lets it be entered twice.
        erasing = paused.pending and not self._paused_text
        problem = ""
        if scores.pending:
            if scores.lock_reason == UNREADABLE:
                self._read_scores()
            self._ended_checksum = paused.checksum if self._paused_has_ended else None
            problem = scores.write(self.scores.as_json(self._ended_checksum))
        if erasing and not problem:
            paused.erase()
        elif paused.pending and not erasing:
            problem = paused.write(self._paused_text) or problem
            if not paused.pending and paused.checksum == self._ended_checksum:
                # Write it again, or the next boot would take it for the game that has ended.
                problem = paused.write(self._paused_text)
        if not paused.pending:
            self._paused_has_ended = False
        if self._settings_save.pending:
            problem = self._settings_save.write(json.dumps(self._kept_settings)) or problem
        self.changed = False
        return problem

    def _read_scores(self) -> "Any":
        from snake.saves.reader import checked_scores, load

        stored = load(self._scores_save, checked_scores)
        self.scores.merge(stored)
        return stored
