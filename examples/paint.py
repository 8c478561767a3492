"""The stick moves a pen, and A changes its colour."""

from time import sleep_ms

from deck import Deck

deck = Deck()
x, y, color = 16, 8, 1
while True:
    deck.poll(5)
    x = (x + deck.stick.dx) % 32
    y = (y + deck.stick.dy) % 16
    if deck.a.pressed:
        color = (color + 1) % 4  # 0 rubs out
    deck.canvas.pixel(x, y, color)
    deck.show()
    sleep_ms(5)
