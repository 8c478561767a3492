"""What the scenes share."""

import gc

from snake.rules.dice import Dice
from snake.rules.game import Game
from snake.view.game_view import GameView

TYPE_CHECKING = False
if TYPE_CHECKING:
    from deck import Deck


class Session:
    game: Game

    def __init__(self, deck: "Deck") -> None:
        self.deck = deck
        self.view = GameView(deck.canvas)
        self.move_due_ms = 0  # stands still outside play, so a pause wins no time
        self._dice = Dice(deck.seed)

    def new_game(self) -> None:
        self.deck.stall()
        gc.collect()
        self.game = Game(self._dice)
        self.move_due_ms = self.game.period_ms
        self.view.start(self.game)
