"""Every mode against a model that is written to be obviously right, not fast."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from snake.rules import game as rules
from snake.rules.field import BODY, EMPTY, FOOD, NOWHERE, SPECIAL, WALL
from snake.rules.maze import Maze
from snake.rules.modes import MODES
from tests.support.games import body, new_game

STEPS = [(0, -1), (1, 0), (0, 1), (-1, 0)]


class ModelSnake:
    def __init__(self, cells, step):
        self.body, self.step_by = cells, step
        self.turns = []
        self.spared = False
        self.to_shed = 0

    def steer(self, step):
        last = (self.turns or [self.step_by])[-1]
        if len(self.turns) < 2 and step not in (last, (-last[0], -last[1])):
            self.turns.append(step)


class Model:
    """It is told where the dice put things, and works out all the rest."""

    def __init__(self, game):
        self.mode, self.grace = game.mode, game.difficulty.grace
        self.cells = [(x, y) for y in range(game.mode.height) for x in range(game.mode.width)]
        self.walls = {
            self.cells[at] for at, wall in enumerate(game.maze.walls if game.maze else ()) if wall
        }
        self.score, self.lives, self.wins = 0, game.mode.lives, [0, 0]
        self.line_up(game)

    def line_up(self, game):
        self.snakes = [ModelSnake(body(game, s.number), STEPS[s.heading]) for s in game.snakes]

    def ahead(self, snake, step):
        x, y = snake.body[0][0] + step[0], snake.body[0][1] + step[1]
        return (x % self.mode.width, y % self.mode.height) if self.mode.wraps else (x, y)

    def is_free(self, cell):
        taken = [part for snake in self.snakes for part in snake.body]
        return cell in self.cells and cell not in self.walls and cell not in taken

    def step(self, foods, special, kind, ghost):
        heads = [self.ahead(snake, (snake.turns or [snake.step_by])[0]) for snake in self.snakes]
        solid = list(self.walls)
        for snake, head in zip(self.snakes, heads, strict=True):
            leaves = self.mode.follows_tail and head not in foods
            solid += [] if ghost else snake.body[:-1] if leaves else snake.body
        crashed = [h not in self.cells or h in solid or heads.count(h) > 1 for h in heads]
        if any(crashed):
            return self.crash([s for s, hit in zip(self.snakes, crashed, strict=True) if hit])
        outcome = rules.MOVED
        for snake, head in zip(self.snakes, heads, strict=True):
            snake.step_by = snake.turns.pop(0) if snake.turns else snake.step_by
            snake.spared = False
            snake.body = [head] + (snake.body if head in foods else snake.body[:-1])
            if snake.to_shed and len(snake.body) > self.mode.start_length:
                snake.body.pop()
            snake.to_shed = max(0, snake.to_shed - 1)
            if head in foods:
                self.score, outcome = self.score + 10, rules.ATE
            if head == special:
                self.score += kind.points
                snake.to_shed += kind.sheds
                outcome = rules.ATE_SPECIAL
        if self.mode.mazes and self.score >= 60:
            return rules.PASSED
        full = sum(len(snake.body) for snake in self.snakes) >= len(self.cells)
        return rules.FILLED if full else outcome

    def crash(self, crashed):
        if self.grace and not any(snake.spared for snake in crashed):
            for snake in crashed:
                snake.spared, snake.turns = True, []
            return rules.SPARED
        if self.mode.rounds_to_win:
            for number, snake in enumerate(self.snakes):
                self.wins[number] += snake not in crashed
            return rules.GAME_OVER if 3 in self.wins else rules.ROUND_OVER
        self.lives -= 1
        return rules.ROUND_OVER if self.lives else rules.GAME_OVER


def small_game(mode, difficulty, random):
    width, height = random.randint(6, 8), random.randint(4, 5)
    changed = {"width": width, "height": height}
    maze = None
    if mode.mazes:
        walls = bytes(at in (2, width + 4, width * height - 2) for at in range(width * height))
        maze = Maze("", walls, 2 * width + 2, 1, 60, False)
    if mode.adjustable:
        flags = {rule: random.random() < 0.5 for rule in ("wraps", "follows_tail")}
        changed |= {"foods": random.randint(1, 5), "start_length": random.randint(2, 12), **flags}
    return new_game(mode.name, difficulty, random.getrandbits(29), maze, **changed)


def check_field(game, model):
    foods = [food for food in game.foods if food != NOWHERE]
    special = game.specials.cell if game.specials else NOWHERE
    assert len(set(foods) - {special}) == len(foods)
    assert len(foods) == game.mode.foods or not game.field.free_count or game.specials
    for at, cell in enumerate(model.cells):
        thing = game.field.cells[at]
        if model.is_free(cell):
            assert thing == (FOOD if at in foods else SPECIAL if at == special else EMPTY)
        else:
            assert at not in [*foods, special]
            assert thing == WALL if cell in model.walls else thing >= BODY
    assert game.maze or game.field.free_count == game.field.cells.count(EMPTY)


@pytest.mark.parametrize("mode", MODES, ids=lambda mode: mode.name)
@settings(max_examples=30)
@given(st.sampled_from(["easy", "normal", "hard"]), st.randoms(use_true_random=True))
def test_any_game_matches_the_model(mode, difficulty, random):
    game = small_game(mode, difficulty, random)
    model = Model(game)
    for _ in range(300):
        for real, snake in zip(game.snakes, model.snakes, strict=True):
            safe = [step for step in STEPS if model.is_free(model.ahead(snake, step))]
            careful = safe and random.random() < 0.97
            for step in [random.choice(safe)] if careful else random.choices(STEPS, k=3):
                real.steer(STEPS.index(step))
                snake.steer(step)
        foods = [model.cells[food] for food in game.foods if food != NOWHERE]
        specials = game.specials
        kind = specials and specials.kind
        special = specials and specials.cell != NOWHERE and model.cells[specials.cell]
        expected = model.step(foods, special, kind, kind and kind.ghost and specials.in_effect)

        assert game.step() == expected
        assert [body(game, s.number) for s in game.snakes] == [s.body for s in model.snakes]
        assert (game.score, game.lives) == (model.score, model.lives)
        assert [snake.wins for snake in game.snakes] == model.wins[: mode.snakes]
        if expected == rules.ROUND_OVER:
            game.new_round()
            model.line_up(game)
        elif expected > rules.ROUND_OVER:
            break
        check_field(game, model)
