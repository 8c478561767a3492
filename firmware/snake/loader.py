"""Makes scenes and matches from code, levels, skins and saves.

Only App calls it, as scenes change. App then unloads whatever was imported inside a function.
"""

import sys

from snake import settings
from snake.files.library import Library, load
from snake.match import Match
from snake.rules.dice import Dice
from snake.rules.game import Game
from snake.rules.modes import DIFFICULTIES, MODES
from snake.scenes import ending, notices, pause, play, title  # noqa: F401 (these stay in memory)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from deck import Deck
    from snake.rules.maze import Maze
    from snake.scenes import Scene
    from snake.store import Store

# Every scene, with its module and class. Those of one group are in memory together.
SCENES = (
    {
        "title": ("title", "Title"),
        "needs_control": ("notices", "NeedsControl"),
        "needs_levels": ("notices", "NeedsLevels"),
        "fault": ("notices", "Fault"),
    },
    {
        "demo": ("play", "Demo"),
        "level": ("pause", "LevelCard"),
        "countdown": ("pause", "Countdown"),
        "play": ("play", "Play"),
        "pause": ("pause", "Pause"),
        "resume": ("pause", "Resume"),
        "round": ("ending", "RoundOver"),
        "passed": ("ending", "Passed"),
        "gameover": ("ending", "GameOver"),
        "win": ("ending", "Win"),
        "record": ("notices", "Record"),
    },
    {"initials": ("initials", "Initials")},
    {
        "menu": ("settings_menus", "MainMenu"),
        "custom": ("settings_menus", "CustomRules"),
        "choose_level": ("settings_menus", "ChooseLevel"),
        "help": ("help", "Help"),
        "scores": ("score_tables", "ScoreTables"),
        "clear_scores": ("score_tables", "ClearScores"),
        "test": ("hardware_test", "HardwareTest"),
    },
)


class Loader:
    def __init__(self, deck: "Deck", store: "Store") -> None:
        self._deck = deck
        self._store = store
        self._dice = Dice(deck.seed)
        self.levels = Library("levels")
        self._skins = Library("skins")
        self._skin_name = ""  # of the one in store.skin

    def scenes_with(self, name: str, match: "Match | None") -> "dict[str, Scene]":
        """That scene, and the rest of its group."""
        made = {}
        for group in SCENES:
            for key, (module, class_name) in group.items() if name in group else ():
                __import__("snake.scenes." + module)
                scene_class = getattr(sys.modules["snake.scenes." + module], class_name)
                made[key] = scene_class(self._deck, self._store, match)
        return made

    def next_skin(self) -> None:
        chosen = self._store.settings
        chosen["skin"] = settings.after(chosen["skin"], sorted(self._skins.find()) or ["classic"])
        self.read_skin()

    def read_skin(self) -> None:
        """Reads the chosen skin, unless that has been done."""
        name = self._store.settings["skin"]
        if name == self._skin_name:
            return
        from snake.files.skin import plain, read_skin

        self._store.skin = plain()
        try:
            path = self._skins.find().get(name)
            self._store.skin = (path and load(path, name, read_skin)) or self._store.skin
            self._skin_name = name
        except (OSError, MemoryError) as error:  # no reason to stop, and tried again later
            print(f"The skin {name} cannot be read now: {error!r}")

    def new_match(self, autopilot: bool) -> "Match | None":
        """None if the mode needs a maze and there is none."""
        chosen = self._store.settings
        mode = self._store.mode()
        level, maze = self._read_level(chosen["level"], True) if mode.mazes else (0, None)
        if mode.mazes and not maze:
            return None
        game = Game(mode, DIFFICULTIES[chosen["difficulty"]], self._dice, maze)
        return Match(self._deck, self._store.skin, game, 0 if autopilot else mode.humans, level)

    def demo_match(self) -> Match:
        game = Game(MODES[0], DIFFICULTIES["normal"], self._dice)
        return Match(self._deck, self._store.skin, game, 0, 0)

    def pass_level(self, match: Match) -> None:
        """Reads the next level and notes the progress. After the last, it enters the score."""
        match.coming_level, match.coming_maze = self._read_level(match.level + 1, False)
        if not match.coming_maze:
            self._store.end_match(match)
        elif match.humans:
            chosen = self._store.settings
            chosen["level"] = match.coming_level
            chosen["furthest"] = max(chosen["furthest"], match.coming_level)
            self._store.keep_settings()

    def keep_paused(self, match: Match) -> None:
        if match.humans:
            from snake.saves.paused import describe

            self._store.keep_paused(describe(match.game, match.level, match.move_due_ms))
            match.saved = True

    def paused_match(self) -> "Match | None":
        """The game that was paused at power-off, if there is one."""
        from snake.saves.paused import rebuild

        paused = self._store.load_paused(rebuild)
        if not paused:
            return None
        game, level, due_ms = paused
        match = Match(self._deck, self._store.skin, game, game.mode.humans, level)
        match.move_due_ms = due_ms
        match.saved = True
        return match

    def _read_level(self, number: int, or_last: bool) -> "tuple[int, Maze | None]":
        """The first good level from that number on, counted from 1, and its own number."""
        while True:
            paths = self.levels.find()
            if or_last:
                number, or_last = min(number, len(paths)), False
            if not 0 < number <= len(paths):
                return 0, None
            name = sorted(paths)[number - 1]
            path = paths[name]
            del paths  # the reader needs the room
            from snake.files.level import read_level

            maze = load(path, name, read_level)
            if maze:
                return number, maze
            number += 1
