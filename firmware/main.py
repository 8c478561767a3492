"""MatriXDeck Snake. MicroPython runs this file at boot; Ctrl-C stops it."""

from time import sleep_ms

from deck import Deck
from snake.app import App

deck = Deck()
try:
    app = App(deck)
    while True:
        sleep_ms(app.tick())
finally:
    deck.close()
