"""The smallest program: two words, and a line under them."""

from time import sleep

from deck import Deck
from snake.view import AMBER, GREEN, RED
from snake.view.text import draw_text

deck = Deck()
draw_text(deck.canvas, "HELLO", 6, 1, GREEN)
draw_text(deck.canvas, "DECK", 8, 8, AMBER)
deck.canvas.hline(6, 14, 19, RED)
deck.show()
sleep(1)  # the virtual board shows its panel only during a sleep
