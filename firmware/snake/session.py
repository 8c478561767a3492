"""What the scenes share: the deck, the settings, and the game under way."""

import gc

from snake import settings
from snake.files import library
from snake.files.level import read_level
from snake.files.skin import read_skin
from snake.rules.dice import Dice
from snake.rules.game import Game
from snake.rules.modes import DIFFICULTIES, mode_named
from snake.rules.pilots import make_pilot
from snake.view.game_view import GameView

TYPE_CHECKING = False
if TYPE_CHECKING:
    from deck import Deck
    from snake.rules.maze import Maze
    from snake.rules.modes import Mode


class Session:
    game: Game

    def __init__(self, deck: "Deck") -> None:
        self.deck = deck
        self.settings = settings.defaults()
        self.view = GameView(deck.canvas)
        self.game = None  # type: ignore[assignment]  # no scene looks at it before the first game
        self.humans = 0  # how many of the snakes are steered by hand
        self.two_at_play = False
        self.pause_button = deck.a
        self.move_due_ms = 0  # stands still outside play, so a pause wins no time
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
        name = self.settings["skin"]
        path = library.find("skins").get(name)
        self.view.skin = (path and library.load(path, name, read_skin)) or read_skin("", "")

    def new_game(self, mode: "Mode", difficulty: str, autopilot: bool) -> bool:
        """False if the mode needs a maze and there is none."""
        self.level = 0
        maze = self._next_maze() if mode.mazes else None
        if mode.mazes and not maze:
            return False
        self._make_room()
        self.game = Game(mode, DIFFICULTIES[difficulty], self._dice, maze)
        self.humans = 0 if autopilot else mode.humans
        self._begin_field()
        return True

    def next_level(self) -> bool:
        """False after the last."""
        maze = self._next_maze()
        if maze:
            self._make_room()
            self.game.enter(maze)
            self._begin_field()
        return maze is not None

    def next_round(self) -> None:
        self.game.new_round()
        for pilot in self.pilots:
            pilot.restart()
        self.move_due_ms = self.game.period_ms
        self.view.redraw()

    def _next_maze(self) -> "Maze | None":
        self.deck.stall()
        paths = library.find("levels")
        for name in sorted(paths)[self.level :]:
            self.level += 1
            maze = library.load(paths[name], name, read_level)
            if maze:
                return maze
        return None

    def _make_room(self) -> None:
        """Collects now, in the dark, so that building a field does not stall a lit row."""
        self.pilots = []
        self.deck.stall()
        gc.collect()

    def _begin_field(self) -> None:
        game = self.game
        machines = range(self.humans, len(game.snakes))
        self.pilots = [make_pilot(game, number, self.humans > 0) for number in machines]
        self.two_at_play = self.humans == 2
        self.pause_button = self.deck.pause_with_two if self.two_at_play else self.deck.a
        self.move_due_ms = game.period_ms
        self.view.start(game)
