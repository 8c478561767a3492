"""Every scene, by name. A new screen is a new row in SCENES."""

from snake.scenes import ending, notices, pause, play, settings_menus
from snake.scenes.title import Title

TYPE_CHECKING = False
if TYPE_CHECKING:
    from snake.scenes import Scene


class Row:
    """A scene's class, and what App and the front ends need to know about it.

    A class that is given by its name is loaded only while it is on show. That spares a small heap
    the code of scenes that are large and seldom seen.
    """

    keeps_match = False  # otherwise the game is dropped as the scene begins
    ends_match = False  # the score is entered as the scene begins
    pausable = False  # App.pause() pauses the game
    pauses_when_idle = False
    can_show_save_error = False  # NO SAVE may be shown before this scene
    takes_letters = False
    steers = False  # the stick turns a snake
    shown_first_ms = 0  # it takes no key until it has been on show for so long

    def __init__(self, scene_class: "type[Scene] | str", **properties: int) -> None:
        self.scene_class = scene_class
        for name, value in properties.items():
            getattr(Row, name)  # so that a misspelt property raises
            setattr(self, name, value)


_IN_GAME = {"keeps_match": True, "pausable": True}
_AFTER_GAME = {"keeps_match": True, "ends_match": True, "can_show_save_error": True}
_VERDICT_SEEN_MS = ending.VERDICT_AT_MS + 600

SCENES = {
    "title": Row(Title, can_show_save_error=True),
    "demo": Row(play.Demo, keeps_match=True),
    "choose_level": Row("snake.scenes.game_menus.ChooseLevel"),
    "own_levels": Row("snake.scenes.own.OwnList"),
    "no_own": Row("snake.scenes.rare_notices.NoOwnGames"),
    # A game
    "level": Row("snake.scenes.levels.LevelCard", **_IN_GAME),
    "countdown": Row(pause.Countdown, steers=True, **_IN_GAME),
    "play": Row(play.Play, steers=True, pauses_when_idle=True, **_IN_GAME),
    "round": Row(ending.RoundOver, shown_first_ms=_VERDICT_SEEN_MS, **_IN_GAME),
    "passed": Row("snake.scenes.levels.Passed", shown_first_ms=_VERDICT_SEEN_MS, **_IN_GAME),
    "pause": Row(pause.Pause, keeps_match=True, can_show_save_error=True),
    "resume": Row(pause.Resume, keeps_match=True),
    "gameover": Row(ending.GameOver, shown_first_ms=_VERDICT_SEEN_MS, **_AFTER_GAME),
    "win": Row("snake.scenes.win.Win", shown_first_ms=_VERDICT_SEEN_MS, **_AFTER_GAME),
    "initials": Row(
        "snake.scenes.initials.Initials",
        keeps_match=True,
        takes_letters=True,
        can_show_save_error=True,
        shown_first_ms=1000,
    ),
    # Menus
    "menu": Row(settings_menus.MainMenu, can_show_save_error=True),
    "custom": Row("snake.scenes.game_menus.CustomRules"),
    "scores": Row("snake.scenes.score_tables.ScoreTables"),
    "clear_scores": Row("snake.scenes.score_tables.ClearScores"),
    "help": Row("snake.scenes.help.Help"),
    "test": Row("snake.scenes.hardware_test.HardwareTest"),
    # Trouble
    "needs_control": Row("snake.scenes.rare_notices.NeedsControl"),
    "needs_levels": Row("snake.scenes.rare_notices.NeedsLevels"),
    "bad_config": Row("snake.scenes.rare_notices.BadConfig", keeps_match=True),
    "own_game_failed": Row("snake.scenes.rare_notices.OwnGameFailed"),
    "not_saved": Row(notices.NotSaved, keeps_match=True),
    "no_memory": Row(notices.NoMemory),
    "fault": Row(notices.Fault),
}
