"""The smallest program: two words, and a line under them."""

RED, GREEN, AMBER = 1, 2, 3


def update(deck):
    deck.text("Hello", 6, 1, GREEN)
    deck.text("deck", 8, 8, AMBER)
    deck.canvas.hline(6, 14, 19, RED)
