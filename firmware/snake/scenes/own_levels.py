"""The list of the player's own levels, any of which can be played at once."""

from snake import actions
from snake.scenes.menu import Menu

TYPE_CHECKING = False
if TYPE_CHECKING:
    from snake.scenes import Request


class OwnLevels(Menu):
    parent = "title"

    def enter(self) -> None:
        self.rows = tuple([("PLAY", name) for name in self.session.own_levels])
        self.page = 0

    def end(self) -> None:
        super().end()
        self.rows = ()  # 50 of them take 2 KB

    def draw_row(self, word: str, key: str) -> None:
        self.show_lines(word, key.upper())

    def choose(self, key: str) -> "Request":
        self.store.settings["mode"] = "levels"
        return lambda session: actions.new_game(session, own_level=key)
