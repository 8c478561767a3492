"""The menus that change settings."""

from micropython import const

from snake import actions, settings
from snake.scenes.menu import Menu

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from snake.scenes import Request

_SETTLED_MS = const(700)  # stepping through values is one write, not one a press
_VALUE_NAMES = {"wraps": ("SOLID", "WRAP"), "follows_tail": ("DEADLY", "SAFE")}

MAIN_MENU = (
    ("SKILL", "difficulty"),
    ("SKIN", "skin"),
    ("SOUND", "sound"),
    ("SCORE", "score"),
    ("LIGHT", "brightness"),
    ("BEST", "scores"),
    ("CUSTOM", "custom"),
    ("HELP", "help"),
    ("TEST", "test"),
)


class SettingsMenu(Menu):
    """Rows of settings, which A steps through. A row that is no setting opens a scene."""

    def update(self, ms: int) -> "Request":
        was_settled = self.age_ms > _SETTLED_MS
        request = super().update(ms)
        leaving = request and request is not actions.next_skin
        if leaving or (was_settled and self.age_ms > _SETTLED_MS):
            self.store.keep_settings()
        return request

    def draw_row(self, word: str, key: str) -> None:
        self.asks_for_a = self._opens_scene(key)
        value = self.value(key)
        if key in _VALUE_NAMES:
            value = _VALUE_NAMES[key][value]
        elif key.endswith("_ms"):
            value = f"{value} MS"
        self.show_lines(word, str(value).upper())

    def _opens_scene(self, key: str) -> bool:
        return key not in self.store.settings

    def value(self, key: str) -> "Any":
        if key == "brightness":
            return self.deck.panel.brightness
        if self._opens_scene(key):
            return "PRESS A"
        return self.store.settings[key]

    def choose(self, key: str) -> "Request":
        if self._opens_scene(key):
            return key
        if key == "skin":
            return actions.next_skin
        value = settings.after(self.value(key), settings.CHOICES[key])
        self.store.settings[key] = value
        if key == "brightness":
            self.deck.panel.brightness = value
        return None


class MainMenu(SettingsMenu):
    parent = "title"

    def enter(self) -> None:
        panel = self.deck.panel
        offered = {"brightness": panel.brightness, "skin": not panel.one_color}
        self.rows = tuple([row for row in MAIN_MENU if offered.get(row[1], True)])
        self.rows += (("BACK", "title"),)

    def update(self, ms: int) -> "Request":
        request = super().update(ms)
        if not (request or self.session.skin) and self.rows[self.page][1] == "skin":
            return actions.load_skin
        return request

    def choose(self, key: str) -> "Request":
        if key == "test":  # it ends on the title
            self.page = 0
        return super().choose(key)

    def draw_row(self, word: str, key: str) -> None:
        super().draw_row(word, key)
        if key == "skin" and self.session.skin:  # a sample of it
            canvas, skin = self.canvas, self.session.skin
            for x in range(8, 20):
                canvas.pixel(x, 0, skin["body"][x % len(skin["body"])])
            for x, part in ((20, skin["head"]), (23, skin["food"])):
                canvas.pixel(x, 0, part[self.age_ms // 100 % len(part)])
