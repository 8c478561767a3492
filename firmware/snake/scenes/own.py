"""The list of the player's own games and levels."""

from snake import actions
from snake.scenes.menu import Menu

TYPE_CHECKING = False
if TYPE_CHECKING:
    from snake.scenes import Request


class OwnList(Menu):
    parent = "title"

    def enter(self) -> None:
        games, ended = self.session.own_games, self.deck.ended_game
        self.rows = tuple([("game", name) for name in games])
        self.rows += tuple([("level", name) for name in self.session.own_levels])
        self.page = games.index(ended) if ended in games else 0

    def draw_row(self, word: str, key: str) -> None:
        if word == "game":
            self.show_lines(key.upper(), "A PLAYS. HOLD A+v TO COME BACK")
        else:
            self.show_lines("PLAY", key.upper())

    def choose(self, key: str) -> "Request":
        if self.rows[self.page][0] == "game":
            return lambda session: actions.start_own_game(session, key)
        self.store.settings["mode"] = "levels"
        return lambda session: actions.new_game(session, own_level=key)
