"""Rain, made of random drops and a scrolling canvas."""

import random
import time

from deck import Deck
from snake.view import AMBER, GREEN, OFF, WIDTH

deck = Deck()
while True:
    deck.canvas.scroll(0, 1)
    deck.canvas.hline(0, 0, WIDTH, OFF)  # scroll() leaves the top row as it was
    for _ in range(random.randint(1, 3)):
        deck.canvas.pixel(random.randrange(WIDTH), 0, random.choice((GREEN, GREEN, AMBER)))
    deck.show()
    for _ in range(12):  # an OLED takes a large change in several parts
        deck.poll(5)
        deck.show()
        time.sleep(0.005)
