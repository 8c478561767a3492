"""The game under way: its rules, its picture, its pilots and its beat."""

from snake.rules.field import heading_of
from snake.saves.scores import table_name
from snake.view.game_view import GameView

TYPE_CHECKING = False
if TYPE_CHECKING:
    from snake.rules.game import Game
    from snake.rules.maze import Maze
    from snake.rules.pilots import Pilot
    from snake.session import Session


class Match:
    def __init__(self, session: "Session", game: "Game", humans: int, level: int) -> None:
        deck = self._deck = session.deck
        self.game = game
        self.humans = humans  # how many of the snakes are steered by hand
        self.level = level  # from 1, in a mode with mazes
        self.own_level = ""  # the player's file that the game began with, if it was chosen
        self.counted_in = False  # a countdown has been shown
        self.coming_level = 0
        self.coming_maze: Maze | None = None  # read when a level is passed, played after its card
        self.round_over = False  # until next_round()
        ranked = humans and game.mode.has_table
        self.table = table_name(game.mode, game.difficulty.name) if ranked else ""
        best = session.store.best_score(self.table) or 0
        self.best_to_pass = best if best >= game.score else 0  # 0 once it has been passed
        self.saved = False  # its latest pause is in the store, and stays there until the game ends
        self.paused = False  # it has not been resumed since
        self.ended = False  # its score has been entered
        self.rank: int | None = None  # the score's place in its table, from 0
        self.pause_button = deck.pause_with_two if humans == 2 else deck.a
        self.pad = None  # four buttons, for a player 2 who has no stick
        if humans == 2 and deck.buttons_steer:
            from deck.dpad import DPad

            buttons = deck.buttons  # they lie in a diamond, with Y on top
            self.pad = DPad(buttons["y"], buttons["b"], buttons["a"], buttons["x"])
        if deck.panel.shaped:
            from snake.view.shaped import ShapedView

            self.view: GameView = ShapedView(deck, game)
        elif deck.panel.one_color:
            from snake.view.one_color import OneColorView

            self.view = OneColorView(deck.canvas, game)
        else:
            self.view = GameView(deck.canvas, session.skin, game)
        self._begin_field()

    def steer(self) -> None:
        """Hands this pass's pushes to the snakes."""
        stick = self._deck.stick
        if (stick.dx or stick.dy) and self.humans:
            self.game.snakes[0].steer(heading_of(stick.dx, stick.dy))
        if self.humans == 2:
            if self.pad:
                self.pad.read()
            second = self.pad or self._deck.stick2
            if second and (second.dx or second.dy):
                self.game.snakes[1].steer(heading_of(second.dx, second.dy))

    def think(self) -> None:
        for pilot in self.pilots:
            pilot.think()

    def next_round(self) -> None:
        self.game.new_round()
        self.round_over = False
        for pilot in self.pilots:
            pilot.restart()
        self.move_due_ms = self.game.period_ms
        self.view.redraw()

    def next_level(self) -> None:
        self.game.enter(self.coming_maze)
        self.level, self.coming_maze = self.coming_level, None
        self._begin_field()

    def _begin_field(self) -> None:
        game = self.game
        self.pilots: list[Pilot] = []
        for number in range(self.humans, len(game.snakes)):
            from snake.rules.pilots import make_pilot

            self.pilots.append(make_pilot(game, number, self.humans > 0))
        self.move_due_ms = game.period_ms  # stands still outside play, so a pause wins no time
        self.view.lay_out()
