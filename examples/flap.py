"""A whole game: A flaps, and the bird must pass through the gaps."""

import random
from time import sleep_ms, ticks_diff, ticks_ms

from deck import Deck
from snake.view import AMBER, GREEN, HEIGHT, OFF, RED, WIDTH
from snake.view.text import centre_text

STEP_MS = 70
BIRD_X = 6
GAP = 7  # pixels
# The bird's height and speed are in tenths of a pixel, since a float costs memory on a board.
GRAVITY = 2
FLAP = -9
POINT_TUNE = (1319, 40)  # Hz, ms
CRASH_TUNE = (330, 120, 220, 240)

deck = Deck()
canvas = deck.canvas


def wait(ms: int) -> bool:
    """Keeps the deck going for a while. Returns whether A was pressed."""
    pressed = False
    start = last = ticks_ms()
    while ticks_diff(last, start) < ms:
        deck.show()
        sleep_ms(4)
        now = ticks_ms()
        deck.poll(ticks_diff(now, last))
        pressed |= deck.a.pressed
        last = now
    return pressed


def ask_for_a(heading: str) -> None:
    canvas.fill(OFF)
    centre_text(canvas, heading, 2, AMBER)
    centre_text(canvas, "PRESS A", 9, GREEN)
    while not wait(STEP_MS):
        pass


def play() -> int:
    """Returns the score."""
    score, height, speed = 0, HEIGHT * 10 // 2, FLAP
    pipe_x, gap_top = WIDTH, 4
    while True:
        y = height // 10
        canvas.fill(OFF)
        canvas.rect(pipe_x, 0, 2, HEIGHT, GREEN)
        canvas.rect(pipe_x, gap_top, 2, GAP, OFF)
        hit = not 0 <= y < HEIGHT or canvas.pixel(BIRD_X, y) == GREEN
        canvas.pixel(BIRD_X, y, RED if hit else AMBER)
        if hit:
            deck.speaker.play(CRASH_TUNE)
            wait(700)
            return score

        speed = FLAP if wait(STEP_MS) else speed + GRAVITY
        height += speed
        pipe_x -= 1
        if pipe_x == BIRD_X - 2:
            score += 1
            deck.speaker.play(POINT_TUNE)
        elif pipe_x < -1:
            pipe_x, gap_top = WIDTH, random.randint(1, HEIGHT - GAP - 1)


try:
    ask_for_a("FLAP")
    while True:
        ask_for_a(f"GOT {play()}")
finally:
    deck.close()
