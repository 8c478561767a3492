"""What the firmware is measured against: Snake as a tutorial would write it for this panel."""

from tools.bench.on_board.hardware import Pin

WIDTH = 32
HEIGHT = 16
RED, GREEN, AMBER = 1, 2, 3
DX = (0, 1, 0, -1)
DY = (-1, 0, 1, 0)


class TutorialSnake:
    """It has no meals, since the moves that are timed have none on either side."""

    def __init__(self, cells: list[int], food: int) -> None:
        """`cells` is the body, head first."""
        self.xs = [cell % WIDTH for cell in cells]
        self.ys = [cell // WIDTH for cell in cells]
        self.food_x = food % WIDTH
        self.food_y = food // WIDTH
        self.direction = 0
        self.alive = True
        self.pixels = bytearray(WIDTH * HEIGHT)
        self.data, self.clock, self.latch = (Pin(number, Pin.OUT) for number in range(3))

    def move(self) -> None:
        for i in range(len(self.xs) - 1, 0, -1):
            self.xs[i] = self.xs[i - 1]
            self.ys[i] = self.ys[i - 1]
        x = self.xs[0] = self.xs[0] + DX[self.direction]
        y = self.ys[0] = self.ys[0] + DY[self.direction]
        if x < 0 or x >= WIDTH or y < 0 or y >= HEIGHT:
            self.alive = False
        for i in range(1, len(self.xs)):
            if self.xs[i] == x and self.ys[i] == y:
                self.alive = False

    def draw(self) -> None:
        for i in range(WIDTH * HEIGHT):
            self.pixels[i] = 0
        for i in range(len(self.xs)):
            self.pixels[self.ys[i] * WIDTH + self.xs[i]] = GREEN if i else AMBER
        self.pixels[self.food_y * WIDTH + self.food_x] = RED

    def send(self) -> None:
        self.latch.value(0)
        for pixel in self.pixels:
            for bit in range(2):
                self.data.value(pixel >> bit & 1)
                self.clock.value(1)
                self.clock.value(0)
        self.latch.value(1)


_short = TutorialSnake([WIDTH + 1, WIDTH, 0], WIDTH - 1)


def frames(count: int) -> None:
    """The unit of time: a move at length 3, drawn and sent."""
    for _ in range(count):
        _short.move()
        _short.draw()
        _short.send()
        _short.direction = (_short.direction + 1) % 4  # round and round a square
