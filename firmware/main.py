"""MatriXDeck Snake. MicroPython runs this file at boot; Ctrl-C stops it."""

from time import sleep_ms

from deck import Deck

deck = Deck()  # before the game is imported, since a panel powers up showing anything

from snake.app import App  # noqa: E402

try:
    app = App(deck)
    while True:
        sleep_ms(app.tick())
finally:
    deck.close()
