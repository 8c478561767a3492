"""MatriXDeck Snake. MicroPython runs this file at boot; Ctrl-C stops it."""

from deck import Deck
from snake import VERSION, boot

deck = Deck()  # before the game is imported, since a panel powers up showing anything
try:
    if deck.panel.present:
        app = boot(deck)
        try:
            deck.stall()  # a print can block
            if not deck.panel.answers():
                print("The display does not answer.")
            print("MatriXDeck Snake", VERSION, "is running:", app.scene_name)
            while True:
                deck.rest(app.tick())
        finally:
            app.close()
    else:
        print("The game is not started: the wrong signals could harm the panel. Mend deck.json.")
finally:
    deck.close()
