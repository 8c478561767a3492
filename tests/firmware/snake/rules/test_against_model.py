"""The rules against a model that is written to be obviously right, not fast."""

from hypothesis import given
from hypothesis import strategies as st

from snake.rules.dice import Dice
from snake.rules.field import BODY, EMPTY, FOOD
from snake.rules.game import ATE, CRASHED, MOVED, WON, Game

STEPS = [(0, -1), (1, 0), (0, 1), (-1, 0)]


class Model:
    def __init__(self, width, height):
        self.cells = [(x, y) for y in range(height) for x in range(width)]
        self.body = [(width // 2 - back, height // 2) for back in range(3)]
        self.step_by = (1, 0)
        self.turns = []

    def steer(self, step):
        last = (self.turns or [self.step_by])[-1]
        if len(self.turns) < 2 and step not in (last, (-last[0], -last[1])):
            self.turns.append(step)

    def ahead(self, step):
        return (self.body[0][0] + step[0], self.body[0][1] + step[1])

    def is_safe(self, step):
        return self.ahead(step) in self.cells and self.ahead(step) not in self.body

    def step(self, food):
        if self.turns:
            self.step_by = self.turns.pop(0)
        if not self.is_safe(self.step_by):
            return CRASHED
        self.body.insert(0, self.ahead(self.step_by))
        if self.body[0] != food:
            self.body.pop()
            return MOVED
        return WON if len(self.body) == len(self.cells) else ATE


@given(
    st.integers(0, 2**29), st.integers(4, 7), st.integers(2, 5), st.randoms(use_true_random=True)
)
def test_any_game_matches_the_model(seed, width, height, random):
    game, model = Game(Dice(seed), width, height), Model(width, height)
    for _ in range(400):
        safe = [step for step in STEPS if model.is_safe(step)]
        careful = safe and random.random() < 0.95
        for step in [random.choice(safe)] if careful else random.choices(STEPS, k=3):
            game.snake.steer(STEPS.index(step))
            model.steer(step)
        food = model.cells[game.food]
        outcome = game.step()
        assert outcome == model.step(food)
        assert [model.cells[game.snake.segment(i)] for i in range(game.snake.length)] == model.body
        assert game.score == 10 * (len(model.body) - 3)
        if outcome in (CRASHED, WON):
            break
        assert model.cells[game.food] not in model.body
        assert list(game.field.cells) == [
            BODY if cell in model.body else FOOD if at == game.food else EMPTY
            for at, cell in enumerate(model.cells)
        ]
        assert game.field.free_count == game.field.cells.count(EMPTY)
