"""Random numbers that are the same on every Python, and never allocate."""

from micropython import const

# Multiply-with-carry in base 2^15, so that all arithmetic stays below 2^30. The multiplier makes
# _MODULUS a safe prime, which gives a period of about 2^29.
_MULTIPLIER = const(28626)
_BASE = const(32768)
_MODULUS = const(_MULTIPLIER * _BASE - 1)


class Dice:
    def __init__(self, seed: int) -> None:
        self.state = seed % (_MODULUS - 1) + 1
        for _ in range(3):  # neighbouring seeds would otherwise begin alike
            self.below(1)

    def restore(self, state: int) -> None:
        self.state = state % _MODULUS or 1

    def below(self, limit: int) -> int:
        """One of 0 to limit - 1, each as likely. The limit is at most 32,768."""
        fair = _BASE - _BASE % limit
        while True:
            self.state = self.state % _BASE * _MULTIPLIER + self.state // _BASE
            roll = self.state % _BASE
            if roll < fair:
                return roll % limit
