"""The stick moves a pen, and A changes its colour."""

x, y, color = 16, 8, 1


def update(deck):
    global x, y, color
    x = (x + deck.stick.dx) % 32
    y = (y + deck.stick.dy) % 16
    if deck.a.pressed:
        color = (color + 1) % 4  # 0 rubs out
    deck.canvas.pixel(x, y, color)
