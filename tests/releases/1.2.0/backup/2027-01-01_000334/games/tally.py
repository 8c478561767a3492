"""Tally: each press of A lights one more LED of the top row, and the count is kept."""

FPS = 20
saved = None


def update(deck):
    global saved
    if saved is None:
        saved = deck.load() or {"count": 0, "by": "Zoë", "log": [[1.5, None, True]]}
    if deck.a.pressed and not deck.stick.held_y:
        saved["count"] += 1
        deck.save(saved)
    deck.canvas.fill(0)
    deck.canvas.fill_rect(0, 0, saved["count"], 1, 1)
    deck.text(saved["count"], 0, 8, 3)
