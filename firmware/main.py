"""MatriXDeck Snake. MicroPython runs this file at boot; Ctrl-C stops it."""

from time import sleep_ms

from deck import Deck
from snake import boot

deck = Deck()  # before the game is imported, since a panel powers up showing anything
try:
    app = boot(deck)
    try:
        while True:
            sleep_ms(app.tick())
    finally:
        app.close()
finally:
    deck.close()
