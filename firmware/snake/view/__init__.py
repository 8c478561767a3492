"""Drawing. The panel's size and colours are here."""

from micropython import const

WIDTH = const(32)
HEIGHT = const(16)

OFF = const(0)
RED = const(1)
GREEN = const(2)
AMBER = const(3)
