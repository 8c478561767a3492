"""The menus that set up one mode: Custom's rules, and the level to start from."""

from snake import actions
from snake.scenes.settings_menus import SettingsMenu

TYPE_CHECKING = False
if TYPE_CHECKING:
    from snake.scenes import Request


class CustomRules(SettingsMenu):
    rows = (
        ("WIDTH", "width"),
        ("HEIGHT", "height"),
        ("EDGES", "wraps"),
        ("LENGTH", "start_length"),
        ("SPEED", "slowest_ms"),
        ("FASTER", "speed_up_ms"),
        ("FOODS", "foods"),
        ("TAIL", "follows_tail"),
        ("BACK", "menu"),
    )


class ChooseLevel(SettingsMenu):
    parent = "title"

    def enter(self) -> None:
        chosen = self.store.settings
        self.rows = tuple([("LEVEL", str(number + 1)) for number in range(chosen["furthest"])])
        self.page = min(chosen["level"], chosen["furthest"]) - 1

    def draw_row(self, word: str, key: str) -> None:
        self.show_lines(word, f"< {key} >")

    def choose(self, key: str) -> "Request":
        self.store.settings["level"] = int(key)
        return actions.new_game
