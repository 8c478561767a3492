"""Whole games at the level of the rules, and simple players to measure the pilots against."""

from snake.rules.dice import Dice
from snake.rules.field import NOWHERE, WALL
from snake.rules.game import PASSED, ROUND_OVER, Game
from snake.rules.modes import DIFFICULTIES, mode_named
from snake.rules.pilots import make_pilot


def new_game(mode, seed, difficulty="normal", maze=None):
    mode = mode_named(mode) if isinstance(mode, str) else mode
    return Game(mode, DIFFICULTIES[difficulty], Dice(seed), maze)


def autopilots(game):
    return [make_pilot(game, number, False) for number in range(len(game.snakes))]


def fly(game, pilots, limit=100_000, thinks=None):
    """Plays until the game or the maze ends, or for `limit` moves. Allocates nothing itself.

    Returns the number of moves. `thinks` a move is by default what real play gives.
    """
    for move in range(limit):
        for pilot in pilots:
            for _ in range(game.period_ms // 4 - 1 if thinks is None else thinks):
                pilot.think()
            pilot.steer()
        outcome = game.step()
        if outcome >= PASSED:
            return move + 1
        if outcome == ROUND_OVER:
            game.new_round()
            for pilot in pilots:
                pilot.restart()
    return limit


class Greedy:
    """Heads for the food, and avoids only the cells that are fatal at once."""

    def __init__(self, game):
        self.game = game

    def restart(self):
        pass

    def think(self):
        pass

    def steer(self):
        field, snake, food = self.game.field, self.game.snakes[0], self.game.foods[0]
        ways = []
        for heading in range(4):
            cell = field.neighbour(snake.head, heading)
            if cell != NOWHERE and field.cells[cell] < WALL:
                across = abs(cell % field.width - food % field.width)
                down = abs(cell // field.width - food // field.width)
                ways.append((across + down, heading != snake.heading, heading))
        if ways:
            snake.steer(min(ways)[2])


class Beginner(Greedy):
    """Misses one move in four, and turns at random once in fifty."""

    def __init__(self, game):
        super().__init__(game)
        self.dice = Dice(game.dice.state + 99)

    def steer(self):
        roll = self.dice.below(100)
        if roll < 2:
            self.game.snakes[0].steer(self.dice.below(4))
        elif roll >= 27:
            super().steer()


def rival_wins(player, difficulty, seeds):
    wins = 0
    for seed in seeds:
        game = new_game("cpu", seed, difficulty)
        fly(game, [player(game), make_pilot(game, 1, True)])
        wins += game.snakes[1].wins == game.mode.rounds_to_win
    return wins
