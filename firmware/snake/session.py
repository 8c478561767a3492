"""What the scenes share: the deck, what is kept in flash, and the game under way."""

import json

from on_demand import Borrowed, Tidy
from snake import settings
from snake.files import library
from snake.rules.dice import Dice
from snake.rules.game import Game
from snake.rules.modes import DIFFICULTIES, mode_named
from snake.saves.flash import Flash, Save
from snake.saves.scores import Scores, table_name
from snake.view.game_view import GameView

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from deck import Deck
    from snake.rules.maze import Maze
    from snake.rules.modes import Mode
    from snake.rules.pilots import Pilot
    from snake.settings import Settings


class Session:
    game: Game
    pilots: "list[Pilot]"
    place: int | None  # of the game's score in its table, until it is signed
    _coming: "Maze | None"  # between pass_level() and next_level()

    def __init__(self, deck: "Deck") -> None:
        self.deck = deck
        self.flash = Flash(deck)
        self._settings_save = Save(self.flash, "settings")
        self._paused_save = Save(self.flash, "paused")
        self.settings: Settings = (
            self._settings_save.load(settings.from_stored) or settings.defaults()
        )
        self._saved_settings = dict(self.settings)
        self.scores = Scores(self.flash)
        self.view = GameView(deck.canvas)
        self.put_game_away()
        self.humans = 0  # how many of the snakes are steered by hand
        self.pause_button = deck.a
        self.move_due_ms = 0  # stands still outside play, so a pause wins no time
        self.idle_ms = 0  # since the last input
        self.level = 0  # from 1, in a mode with mazes
        self._dice = Dice(deck.seed)
        self.apply_settings()

    @property
    def mode(self) -> "Mode":
        """The one that is chosen on the title."""
        return settings.with_custom_rules(mode_named(self.settings["mode"]), self.settings)

    def apply_settings(self) -> None:
        self.deck.stall()
        if self.settings["brightness"] and self.deck.panel.brightness:
            self.deck.panel.brightness = self.settings["brightness"]
        with Borrowed():
            from snake.files.skin import plain, read_skin

            name = self.settings["skin"]
            path = library.find("skins").get(name)
            self.view.skin = (path and library.load(path, name, read_skin)) or plain()

    def keep_settings(self) -> None:
        if self.settings != self._saved_settings:
            self._saved_settings = dict(self.settings)
            self._settings_save.write(json.dumps(self.settings))

    def new_game(self, mode: "Mode", difficulty: str, autopilot: bool) -> bool:
        """False if the mode needs a maze and there is none."""
        self.put_game_away()
        self.humans = 0 if autopilot else mode.humans
        self.level = 0
        maze = None
        if mode.mazes:
            self.level = min(self.settings["level"], len(library.find("levels"))) - 1
            maze = self._next_maze()
            if not maze:
                return False
        self.deck.stall()
        with Tidy():
            self.game = Game(mode, DIFFICULTIES[difficulty], self._dice, maze)
            self._begin_field()
        return True

    def put_game_away(self) -> None:
        """Frees its memory. No scene looks at a game until the next has begun."""
        self.game = self.view.game = None  # type: ignore[assignment]
        self.place = self._coming = None
        self.pilots = []
        self.two_at_play = False

    def pass_level(self) -> None:
        """Saves the progress: the level that is reached, or after the last one the score."""
        self.pilots = []
        self._coming = None
        self.game.leave()
        self._coming = self._next_maze()
        if not self._coming:
            self.enter_score()
        elif self.humans:
            self.settings["furthest"] = max(self.settings["furthest"], self.level)
            self.settings["level"] = self.level
            self.keep_settings()

    def next_level(self) -> bool:
        """Follows pass_level(). False after the last."""
        if not self._coming:
            return False
        self.deck.stall()
        with Tidy():
            self.game.enter(self._coming)
            self._begin_field()
        return True

    def next_round(self) -> None:
        self.game.new_round()
        for pilot in self.pilots:
            pilot.restart()
        self.move_due_ms = self.game.period_ms
        self.view.redraw()

    def keep_paused(self) -> None:
        if self.humans:
            self.deck.stall()
            with Borrowed():
                from snake.saves.paused import describe
            self._paused_save.write(json.dumps(describe(self.game, self.level, self.move_due_ms)))

    def forget_paused(self) -> None:
        self._paused_save.erase()

    def restore_paused(self) -> bool:
        """Takes up the game that was paused at power-off, if there is one."""
        stored = self._paused_save.load(_rebuild_paused)
        if not stored or self._paused_save.locked:
            return False
        self.game, self.level, due_ms = stored
        self.humans = self.game.mode.humans
        self._begin_field()
        self.move_due_ms = due_ms
        return True

    def enter_score(self) -> None:
        game = self.game
        if self.humans and game.mode.has_table:
            self.place = self.scores.enter(table_name(game.mode, game.difficulty.name), game.score)

    def sign_score(self, initials: str) -> None:
        if self.place is not None:
            self.scores.sign(
                table_name(self.game.mode, self.game.difficulty.name), self.place, initials
            )
        self.place = None

    def _next_maze(self) -> "Maze | None":
        """Advances `level` to the next file that can be read. None if there is no such file."""
        self.deck.stall()
        with Borrowed():
            from snake.files.level import read_level

            paths = library.find("levels")
            for name in sorted(paths)[self.level :]:
                self.level += 1
                maze = library.load(paths[name], name, read_level)
                if maze:
                    return maze
        return None

    def _begin_field(self) -> None:
        game = self.game
        machines = range(self.humans, len(game.snakes))
        if machines:
            with Borrowed():
                from snake.rules.pilots import make_pilot
            self.pilots = [make_pilot(game, number, self.humans > 0) for number in machines]
        self.two_at_play = self.humans == 2
        self.pause_button = self.deck.pause_with_two if self.two_at_play else self.deck.a
        self.move_due_ms = game.period_ms
        self.view.start(game)


def _rebuild_paused(stored: "Any") -> "tuple[Game, int, int]":
    with Borrowed():
        from snake.saves.paused import rebuild
    return rebuild(stored)
