"""MatriXDeck Snake. MicroPython runs this file at boot; Ctrl-C stops it."""

from deck import Deck


def play_snake(deck: Deck) -> None:
    from snake import VERSION, boot  # only here, so that another game has the memory to itself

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


deck = Deck()  # before anything large is imported, since a panel powers up showing anything
try:
    if not deck.panel.present:
        print("The game is not started: the wrong signals could harm the panel. Mend deck.json.")
    elif deck.chosen_game:
        from deck.listed import play_listed

        play_listed(deck)
    else:
        play_snake(deck)
finally:
    deck.close()
