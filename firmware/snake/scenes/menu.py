"""The menus: a word and its value to a page. Left and right turn the page, up goes back."""

from micropython import const

from snake import settings, tunes
from snake.files import library
from snake.rules.specials import KINDS
from snake.scenes import Scene
from snake.view import AMBER, GREEN
from snake.view.caption import draw_halo
from snake.view.text import SCROLL_MS, TOP_LINE, draw_dots, draw_text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from snake.session import Session

_SETTLED_MS = const(700)  # stepping through values is one write, not one a press
_VALUE_NAMES = {"wraps": ("SOLID", "WRAP"), "follows_tail": ("DEADLY", "SAFE")}


class Menu(Scene):
    """A row is a word, and either the setting that A steps or the scene that A opens."""

    rows: "tuple[tuple[str, str], ...]" = ()
    parent = "menu"

    def __init__(self, session: "Session") -> None:
        super().__init__(session)
        self.page = 0

    def update(self, ms: int) -> str | None:
        stick = self.deck.stick
        following = self.parent if stick.dy < 0 or self.back_pressed() else None
        if stick.dx:
            self.page = (self.page + stick.dx) % len(self.rows)
        if self.deck.a.pressed:
            following = self.choose(self.rows[self.page][1])
        if stick.dx or self.deck.a.pressed:
            self.sound(tunes.CLICK)
            self.restart_clock()
        if following or self.age_ms > _SETTLED_MS:
            self.session.keep_settings()
        if following == self.parent:
            self.page = 0
        elif self.on_beat(ms, SCROLL_MS):
            self.draw(*self.rows[self.page])
            draw_dots(self.canvas, self.page, len(self.rows))
        return following

    def draw(self, word: str, key: str) -> None:
        value = self.value(key)
        if key in _VALUE_NAMES:
            value = _VALUE_NAMES[key][value]
        elif key.endswith("_ms"):
            value = f"{value} MS"
        self.show_lines(word, str(value).upper())

    def value(self, key: str) -> "Any":
        return self.session.settings.get(key, "PRESS A")

    def choices(self, key: str) -> "Any":
        return settings.CHOICES[key]

    def choose(self, key: str) -> str | None:
        if key not in self.session.settings:
            return key
        self.session.settings[key] = settings.after(self.value(key), self.choices(key))
        self.session.apply_settings()
        return None


class MainMenu(Menu):
    parent = "title"

    def enter(self) -> None:
        rows = (
            ("SKILL", "difficulty"),
            ("SKIN", "skin"),
            ("SOUND", "sound"),
            ("SCORE", "score"),
            ("LIGHT", "brightness"),
            ("BEST", "scores"),
            ("CUSTOM", "custom"),
            ("HELP", "help"),
            ("TEST", "test"),
            ("BACK", "title"),
        )
        dimmable = self.deck.panel.brightness
        self.rows = tuple([row for row in rows if dimmable or row[1] != "brightness"])

    def draw(self, word: str, key: str) -> None:
        super().draw(word, key)
        if key == "skin":  # a sample of it
            skin = self.session.view.skin
            for x in range(8, 20):
                self.canvas.pixel(x, 0, skin["body"][x % len(skin["body"])])
            for x, part in ((20, skin["head"]), (23, skin["food"])):
                self.canvas.pixel(x, 0, part[self.age_ms // 100 % len(part)])

    def value(self, key: str) -> "Any":
        return self.deck.panel.brightness if key == "brightness" else super().value(key)

    def choices(self, key: str) -> "Any":
        if key == "skin":
            return sorted(library.find("skins")) or ["classic"]
        return super().choices(key)


class CustomRules(Menu):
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


class ChooseLevel(Menu):
    parent = "title"

    def enter(self) -> None:
        chosen = self.session.settings
        self.rows = tuple([("LEVEL", str(number + 1)) for number in range(chosen["furthest"])])
        self.page = min(chosen["level"], chosen["furthest"]) - 1

    def draw(self, word: str, key: str) -> None:
        self.show_lines(word, f"< {key} >")

    def choose(self, key: str) -> str | None:
        self.session.settings["level"] = int(key)
        return "starting"


class Help(Menu):
    """Here a row is a word and what it means."""

    rows = (
        ("STICK", "STEERS. IN MENUS: < > CHOOSE, ^ GOES BACK"),
        ("A", "STARTS, PAUSES AND CHANGES A SETTING"),
        ("PAUSE", "< > FOR RESTART AND QUIT"),
        ("P2", "2ND STICK, OR Y B A X FOR ^ > v <. THEN THE STICK'S CLICK PAUSES"),
        ("FOOD", "BLINKS. 10 POINTS"),
    ) + tuple([(kind.name, kind.explanation) for kind in KINDS])

    def draw(self, word: str, key: str) -> None:
        for kind in KINDS:
            if kind.name == word:  # its picture goes beside its name
                self.show_lines("", key)
                draw_text(self.canvas, word, 6, TOP_LINE, GREEN)
                draw_halo(self.canvas, kind, 2, TOP_LINE + 2)
                self.canvas.pixel(2, TOP_LINE + 2, AMBER)
                return
        self.show_lines(word, key)

    def choose(self, key: str) -> str | None:
        self.page += 1
        return self.parent if self.page == len(self.rows) else None
