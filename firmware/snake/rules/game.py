"""One game in any mode, advanced a move at a time."""

from micropython import const

from snake.rules.field import BODY, FOOD, LAYER, LEFT, NOWHERE, RIGHT, SPECIAL, WALL, Field
from snake.rules.snake import Snake
from snake.rules.specials import Specials

TYPE_CHECKING = False
if TYPE_CHECKING:
    from snake.rules.dice import Dice
    from snake.rules.maze import Maze
    from snake.rules.modes import Difficulty, Mode

# What a step led to.
MOVED = const(0)
ATE = const(1)
ATE_SPECIAL = const(2)
SPARED = const(3)  # nothing moved: Easy delays a crash by one move
ROUND_OVER = const(4)  # a crash, with a life or a round still to play: call new_round()
PASSED = const(5)  # the maze's target is reached: call enter() with the next
GAME_OVER = const(6)
FILLED = const(7)

POINTS = const(10)


class Game:
    def __init__(
        self, mode: "Mode", difficulty: "Difficulty", dice: "Dice", maze: "Maze | None" = None
    ) -> None:
        self.mode = mode
        self.difficulty = difficulty
        self.dice = dice
        self.score = 0
        self.served = False  # whether the last step put out food
        self.lives = mode.lives
        self.enter(maze)

    def enter(self, maze: "Maze | None") -> None:
        """Starts on a new field."""
        mode = self.mode
        self.maze = maze
        self.target = self.score + maze.target if maze else 0
        size = (mode.width, mode.height)
        self.field = maze.build(*size) if maze else Field(*size, mode.wraps)
        self.snakes = [Snake(number, self.field.size) for number in range(mode.snakes)]
        self.foods = [NOWHERE] * mode.foods
        self.specials: Specials | None = None
        self.new_round()

    def leave(self) -> None:
        """Gives up the snakes and the maze, so that their memory can go to something else."""
        self.snakes = []
        self.maze = None

    def new_round(self) -> None:
        self.clear()
        field = self.field
        length = min(self.mode.start_length, field.width // 2 + 1)
        if self.maze:
            self.snakes[0].lay(field, self.maze.start, self.maze.heading, length)
        elif len(self.snakes) == 1:
            centre = field.height // 2 * field.width + field.width // 2
            self.snakes[0].lay(field, centre, RIGHT, length)
        else:  # their starts are mirrored through the centre
            head = field.height // 3 * field.width + max(length - 1, field.width // 4)
            self.snakes[0].lay(field, head, RIGHT, length)
            self.snakes[1].lay(field, field.size - 1 - head, LEFT, length)
        self.specials = Specials() if self.mode.specials else None
        self.meals = 0
        self.set_period()
        self._serve()

    def clear(self) -> None:
        """Takes the snakes, the food and any special off the field."""
        for snake in self.snakes:
            while snake.length:
                snake.drop_tail(self.field)
        for index in range(len(self.foods)):
            if self.foods[index] != NOWHERE:
                self.field.vacate(self.foods[index])
                self.foods[index] = NOWHERE
        if self.specials and self.specials.cell != NOWHERE:
            self.field.vacate(self.specials.cell)
            self.specials.cell = NOWHERE

    def step(self) -> int:
        """Moves all snakes at once. If any would crash, none moves."""
        # One more local would put this call's frame on the heap, which is slow.
        for snake in self.snakes:
            snake.target = self.field.neighbour(snake.head, snake.aim)
        for snake in self.snakes:
            snake.crashed = snake.target == NOWHERE or (
                self.field.cells[snake.target] >= WALL and not self._gives_way(snake.target)
            )
            if snake.number and snake.target == self.snakes[0].target:  # head to head
                snake.crashed = self.snakes[0].crashed = True
        if self.snakes[0].crashed or self.snakes[-1].crashed:
            return self._crash()

        outcome = MOVED
        for snake in self.snakes:
            outcome = self._advance(snake) or outcome
        if self.specials:
            self.specials.advance(self.period_ms, self.field, self.dice)
            self.set_period()
        self.served = NOWHERE in self.foods
        if self.served:
            self._serve()
        return self._after_meal(outcome) if outcome else MOVED

    def _after_meal(self, outcome: int) -> int:
        self.set_period()
        if 0 < self.target <= self.score:
            return PASSED
        room = self.field.room
        for snake in self.snakes:
            room -= snake.length
        return outcome if room > 0 else FILLED

    def meals_left(self) -> int:
        """Until the maze is passed."""
        return (self.target - self.score + POINTS - 1) // POINTS

    def set_period(self) -> None:
        mode = self.mode
        period = max(mode.fastest_ms, mode.slowest_ms - mode.speed_up_ms * self.meals)
        if self.specials and self.specials.in_effect:
            period = period * self.specials.kind.period_percent // 100
        self.period_ms = period * self.difficulty.period_percent // 100

    def _gives_way(self, cell: int) -> bool:
        """Whether a head may enter a taken cell: as a ghost, or behind a tail that leaves it."""
        cells = self.field.cells
        thing = cells[cell]
        if thing == WALL:
            return False
        if self.specials and self.specials.in_effect and self.specials.kind.ghost:
            return True
        if not self.mode.follows_tail or thing >= BODY + LAYER:
            return False
        owner = self.snakes[thing - BODY]
        grows = owner.target != NOWHERE and cells[owner.target] == FOOD
        return cell == owner.segment(owner.length - 1) and not grows

    def _advance(self, snake: Snake) -> int:
        field = self.field
        cell = snake.target
        found = field.cells[cell]
        snake.grow_into(field, cell)
        snake.spared = False
        snake.vacated = NOWHERE if found == FOOD else snake.drop_tail(field)
        snake.shed = NOWHERE
        if snake.to_shed:  # a cell a move, so that no move costs more than another
            snake.to_shed -= 1
            if snake.length > self.mode.start_length:
                snake.shed = snake.drop_tail(field)
        if not found:  # an empty cell, as in most moves
            return MOVED
        if found == FOOD:
            self.foods[self.foods.index(cell)] = NOWHERE
            self.score += POINTS
            self.meals += 1
            return ATE
        if found == SPECIAL and self.specials:
            self.score += self.specials.kind.points
            snake.to_shed += self.specials.kind.sheds
            self.specials.eat(self.dice)
            return ATE_SPECIAL
        return MOVED

    def _crash(self) -> int:
        spare = self.difficulty.grace
        for snake in self.snakes:
            spare &= not (snake.crashed and snake.spared)
        if spare:
            for snake in self.snakes:
                if snake.crashed:
                    snake.spared = True
                    snake.forget_turns()
            return SPARED
        if not self.mode.rounds_to_win:
            self.lives -= 1
            return ROUND_OVER if self.lives else GAME_OVER
        for snake in self.snakes:
            if not snake.crashed:
                snake.wins += 1
                if snake.wins == self.mode.rounds_to_win:
                    return GAME_OVER
        return ROUND_OVER

    def _serve(self) -> None:
        for index in range(len(self.foods)):
            if self.foods[index] == NOWHERE:
                self.foods[index] = self.field.scatter(FOOD, self.dice)
