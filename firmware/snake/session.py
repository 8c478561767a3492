"""What scenes and actions share."""

from on_demand import Borrowed
from snake.rules.dice import Dice
from snake.store import Store

TYPE_CHECKING = False
if TYPE_CHECKING:
    from deck import Deck
    from snake.files.skin import Skin
    from snake.match import Match


class Session:
    """It lasts from the boot to power-off. Only its `store` is saved."""

    def __init__(self, deck: "Deck") -> None:
        self.deck = deck
        deck.panel.shapes = None  # its first assignment allocates, so that must not be in play
        with Borrowed():
            self.store = Store()
        if deck.panel.one_color:  # here its view stays loaded; other panels never need it
            __import__("snake.view.shaped" if deck.panel.shaped else "snake.view.one_color")
        self.dice = Dice(deck.seed)
        self.match: Match | None = None
        self.skin: Skin = {}
        self.skin_name = ""  # of the file that `skin` was read from
        self.own_levels: list[str] = []  # the names of the player's files
        self.own_games: list[str] = []
        self.signed_row: tuple[str, str] | None = None  # for the title to show, once

    def drop_match(self) -> None:
        """Frees the game's memory. Its score is the caller's to enter."""
        if self.match:
            # The collector takes a stale pointer on the stack for a live one: empty what is large.
            self.match.pilots.clear()
            self.match.game.leave()
            self.deck.panel.shapes = None  # they are its view's
            self.match = None

    def leave_match(self) -> None:
        if self.match:
            self.store.set_aside(self.match)
        self.drop_match()
