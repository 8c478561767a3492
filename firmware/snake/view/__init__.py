"""Drawing. The panel's colours are here."""

from micropython import const

OFF = const(0)
RED = const(1)
GREEN = const(2)
AMBER = const(3)
