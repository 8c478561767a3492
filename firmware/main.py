"""MatriXDeck Snake. MicroPython runs this file at boot; Ctrl-C stops it."""

from time import sleep_ms

from deck import Deck
from on_demand import Tidy

deck = Deck()  # before the game is imported, since a panel powers up showing anything
try:
    with Tidy():
        from snake.app import App

        app = App(deck)
    while True:
        sleep_ms(app.tick())
finally:
    deck.close()
