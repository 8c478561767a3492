"""The player's own games and levels: their list, and a game while it runs."""

from micropython import const

from snake import actions
from snake.scenes import Scene
from snake.scenes.menu import Menu
from snake.scenes.notices import Problem

TYPE_CHECKING = False
if TYPE_CHECKING:
    from snake.scenes import Request

_LEAVE_AFTER_MS = const(2000)


class OwnList(Menu):
    parent = "title"

    def enter(self) -> None:
        games = self.session.own_games
        self.rows = tuple([("game", name) for name in games])
        self.rows += tuple([("level", name) for name in self.session.own_levels])
        self.page = games.index(self.deck.game_name) if self.deck.game_name in games else 0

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


class OwnGame(Scene):
    """Holding A and down leaves it. Every deck has those, and few games need both for long."""

    def update(self, ms: int) -> "Request":
        deck, guest = self.deck, self.session.guest
        assert guest
        self.age_ms = self.age_ms + ms if deck.a.down and deck.stick.held_y > 0 else 0
        if self.age_ms < _LEAVE_AFTER_MS and guest.step(ms):
            return None
        return "own_game_failed" if guest.fault else actions.list_own


class OwnGameFailed(Problem):
    def enter(self) -> None:
        assert self.session.guest
        super().enter()
        self.heading = self.deck.game_name.upper()
        self.explain(self.session.guest.fault, actions.list_own)
