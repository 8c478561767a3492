"""The list of the player's own levels, any of which can be played at once."""

from snake.scenes import NEW_GAME
from snake.scenes.menu import Menu


class OwnLevels(Menu):
    parent = "title"

    def enter(self) -> None:
        self.rows = tuple(self.store.own_levels)
        self.store.own_levels.clear()

    def draw_row(self, word: str, key: str) -> None:
        self.show_lines("PLAY", word)

    def choose(self, key: str) -> str | None:
        self.store.settings["mode"] = "levels"
        self.store.own_level = int(key)
        return NEW_GAME
