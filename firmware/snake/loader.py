"""Makes matches and skins from the files that they need.

App imports this as scenes change, and then unloads it with all that it has imported.
"""

from snake import scenes
from snake.files.library import find, load, name_after, numbered, own_levels, path_of
from snake.fs import retry
from snake.match import Match
from snake.rules.game import Game
from snake.rules.modes import DIFFICULTIES, MODES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from deck import Deck
    from snake.rules.dice import Dice
    from snake.rules.maze import Maze
    from snake.store import Store


class Loader:
    def __init__(self, deck: "Deck", store: "Store", dice: "Dice", match: "Match | None") -> None:
        self._deck = deck
        self._store = store
        self._dice = dice
        self.match = match

    def fulfil(self, request: str) -> str:
        """Reads and builds what the request needs. Returns the scene to show, or SAVE to stay."""
        chosen, match = self._store.settings, self.match
        if request == scenes.NEXT_SKIN:
            chosen["skin"] = retry(name_after, "skins", chosen["skin"])
            request = scenes.SAVE
        if chosen["skin"] != self._store.skin_name and not self._deck.panel.one_color:
            self._read_skin(chosen["skin"])
        if request in (scenes.NEW_GAME, scenes.AUTOPILOT):
            return self._start(request == scenes.AUTOPILOT)
        if request == "resume":
            return self._resume()
        if request == "own_levels":
            self._store.own_levels = retry(_list_own_levels)
            return request if self._store.own_levels else "title"
        if request == "demo":
            self._begin(Game(MODES[0], DIFFICULTIES["normal"], self._dice), 0, 0)
        elif match and request == scenes.LEVEL_PASSED:
            self._pass_level(match)
            return "passed"
        elif match and request == scenes.NEXT_LEVEL:
            match.next_level()
            return "level"
        elif match and request == scenes.PAUSE:
            self._pause(match)
            return "pause"
        return request

    def _begin(self, game: Game, humans: int, level: int) -> Match:
        self.match = Match(self._deck, self._store.skin, game, humans, level)
        return self.match

    def _start(self, autopilot: bool) -> str:
        chosen, mode = self._store.settings, self._store.mode()
        first = self._store.own_level or chosen["level"]
        level, maze = _read_level(first, or_last=True) if mode.mazes else (0, None)
        if mode.mazes and not maze:
            return "needs_levels"
        game = Game(mode, DIFFICULTIES[chosen["difficulty"]], self._dice, maze)
        self._begin(game, 0 if autopilot else mode.humans, level)
        cramped = mode.width * mode.cell_pixels < MODES[0].width
        return "level" if maze else "countdown" if mode.snakes == 2 or cramped else "play"

    def _pass_level(self, match: Match) -> None:
        """Reads the next level and notes the progress. After the last, it enters the score."""
        match.pilots.clear()
        match.coming_level, match.coming_maze = _read_level(match.level + 1, or_last=False)
        if not match.coming_maze:
            self._store.end_match(match)
        elif match.humans and not self._store.own_level:  # that one unlocks no others
            chosen = self._store.settings
            chosen["level"] = match.coming_level
            chosen["furthest"] = max(chosen["furthest"], match.coming_level)
            self._store.keep_settings()

    def _pause(self, match: Match) -> None:
        """On a card, the game is paused at the start of what comes next."""
        if match.coming_maze:
            match.next_level()
        elif match.round_over:
            match.next_round()
        if match.humans:
            from snake.saves.paused import describe

            self._store.keep_paused(describe(match.game, match.level, match.move_due_ms))
            match.paused = True

    def _resume(self) -> str:
        """Takes up the game that was paused at power-off, if there is one."""
        from snake.saves.resumed import rebuild

        try:
            self._store.has_own_levels = retry(lambda: any(own_levels()))
        except OSError as error:  # no reason not to start
            print("Could not list /levels:", error)
        paused = self._store.load_paused(rebuild)
        if not paused:
            return "title"
        game, level, due_ms = paused
        match = self._begin(game, game.mode.humans, level)
        match.move_due_ms = due_ms
        match.paused = True
        return "resume"

    def _read_skin(self, name: str) -> None:
        from snake.files.skin import plain, read_skin

        store = self._store
        store.skin = plain()
        try:
            path = retry(path_of, "skins", name)
            store.skin = (path and load(path, name, read_skin)) or store.skin
            store.skin_name = name
        except (OSError, MemoryError) as error:  # no reason to stop; it is tried again later
            print(f"The skin {name} cannot be read now: {error!r}")


def _list_own_levels() -> list[tuple[str, str]]:
    names = sorted(find("levels"))
    return [(name.upper(), str(names.index(name) + 1)) for name in sorted(own_levels())]


def _read_level(number: int, or_last: bool) -> "tuple[int, Maze | None]":
    """The first good level from that number on, counted from 1, and its own number."""
    while True:
        number, name, path = retry(numbered, "levels", number, or_last)
        if not path:
            return 0, None
        from snake.files.level import read_level

        maze = load(path, name, read_level)
        if maze:
            return number, maze
        number, or_last = number + 1, False
