"""Every scene, by name."""

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from deck import Deck
    from snake.match import Match
    from snake.scenes import Scene
    from snake.store import Store

# Each one's module and class. Those of one group are in memory together.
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
    {"own_levels": ("own_levels", "OwnLevels")},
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


def make_group(
    name: str, deck: "Deck", store: "Store", match: "Match | None"
) -> "dict[str, Scene]":
    """That scene, and the rest of its group."""
    made = {}
    for group in SCENES:
        for key, (module, class_name) in group.items() if name in group else ():
            __import__("snake.scenes." + module)
            scene_class = getattr(sys.modules["snake.scenes." + module], class_name)
            made[key] = scene_class(deck, store, match)
    return made
