"""Rain, made of random drops and a scrolling canvas."""

import random

FPS = 16
OFF, GREEN, AMBER = 0, 2, 3


def update(deck):
    deck.canvas.scroll(0, 1)
    deck.canvas.hline(0, 0, 32, OFF)  # scroll() leaves the top row as it was
    for _ in range(random.randint(1, 3)):
        deck.canvas.pixel(random.randrange(32), 0, random.choice((GREEN, GREEN, AMBER)))
