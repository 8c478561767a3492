"""A simulator with a player's hands on it."""

from host_sim.cpython.runtime import Runtime
from host_sim.portable.frames import WIDTH
from host_sim.portable.simulator import Simulator
from snake.rules.field import NOWHERE, WALL

TILTS = {"up": (0, -100), "right": (100, 0), "down": (0, 100), "left": (-100, 0)}
HEADINGS = list(TILTS)


class Player(Simulator):
    def __init__(self, seed=1, board=None, deck_json=None, root=None):
        self.runtime = Runtime(root)
        if deck_json:
            (self.runtime.root / "deck.json").write_text(deck_json)
        self.lines = []
        super().__init__(self.runtime, seed, board)

    @property
    def match(self):
        return self.app.match

    @property
    def store(self):
        return self.app.store

    @property
    def snake(self):
        return self.game.snakes[0]

    @property
    def head(self):
        return self.snake.head % WIDTH, self.snake.head // WIDTH

    @property
    def script(self):
        """Everything sent so far, as a script."""
        return "\n".join(self.lines)

    def send(self, verb, *arguments):
        self.lines.append(" ".join(map(str, (self.now, verb, *arguments))))
        super().send(verb, *arguments)

    def look(self):
        """Takes in a new screen, as a person does before the next key."""
        self.until(
            lambda: (
                not self.app or not self.app._late_keys.active or self.board.asleep or self.error
            )
        )

    def tap(self, button="a", look=True):
        if look:
            self.look()
        self.send("press", button)
        self.run(16)
        self.send("release", button)
        self.run(28)

    def flick(self, *directions, look=True):
        for direction in directions:
            if look and self.app and not self.app.scene_row.steers:
                self.look()
            self.send("stick", *TILTS[direction])
            self.run(25)
            self.send("stick", 0, 0)
            self.run(15)

    def until(self, condition, limit_ms=30_000):
        for _ in range(limit_ms):
            if condition():
                return
            self.run(1)
        raise AssertionError(f"still waiting after {limit_ms} ms, in {self.state}")

    def until_state(self, state, limit_ms=30_000):
        self.until(lambda: self.state == state, limit_ms)

    def start(self):
        """Presses A, and returns in the ms in which play begins."""
        self.look()
        self.send("press", "a")
        self.until_state("play")
        self.send("release", "a")
        return self

    def choose(self, mode, **settings):
        """Starts a mode as the title would, and waits for its first moment of play."""
        self.store.settings.update(settings)
        self.app.start(mode)
        self.until_state("play")
        self.run(4)
        return self

    @property
    def menu_word(self):
        menu = self.app._scene
        return menu.rows[menu.page][0]

    def turn_to(self, word):
        """Turns a menu's pages until this word shows."""
        for _ in self.app._scene.rows:
            if self.menu_word == word:
                return self
            self.flick("right")
        raise AssertionError(f"there is no {word}")

    def next_move(self):
        """Runs until the snake has moved or the game has ended. Returns the time."""
        head = self.snake.head
        self.until(lambda: self.snake.head != head or self.state not in ("play", "countdown"))
        return self.now

    def eat(self, meals=1):
        """Steers straight for the food until the snake has grown by so many cells."""
        length = self.snake.length + meals
        while self.snake.length < length:
            assert self.state == "play"
            self.head_for_food()
            self.next_move()
        self.send("stick", 0, 0)
        self.run(4)  # the score shows in the next pass

    def head_for_food(self):
        self.send("stick", *TILTS[HEADINGS[min(range(4), key=self._cost)]])

    def _cost(self, heading):
        field, food = self.game.field, self.game.foods[0]
        cell = field.neighbour(self.snake.head, heading)
        if cell == NOWHERE or field.cells[cell] >= WALL:
            return len(field.cells)
        return abs(cell % WIDTH - food % WIDTH) + abs(cell // WIDTH - food // WIDTH)

    def cells_in(self, color):
        frame = self.board.frame()
        return {(at % WIDTH, at // WIDTH) for at in range(len(frame)) if frame[at] == color}
