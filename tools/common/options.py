"""Types for argparse, whose errors say what to give."""

import argparse
import math
from collections.abc import Callable
from contextlib import suppress


def whole_number(least: int, most: int) -> Callable[[str], int]:
    def number(text: str) -> int:
        if text.isdecimal() and least <= int(text) <= most:
            return int(text)
        raise argparse.ArgumentTypeError(
            f"give a whole number from {least} to {most}, not {text!r}"
        )

    return number


def number_between(least: float, most: float) -> Callable[[str], float]:
    def number(text: str) -> float:
        with suppress(ValueError):
            if least <= float(text) <= most:
                return float(text)
        raise argparse.ArgumentTypeError(f"give a number from {least} to {most}, not {text!r}")

    return number


def seconds(*, allow_zero: bool) -> Callable[[str], float]:
    def number(text: str) -> float:
        with suppress(ValueError):
            value = float(text)
            if math.isfinite(value * 1000) and (value >= 0 if allow_zero else value > 0):
                return value
        least = "from 0" if allow_zero else "above 0"
        raise argparse.ArgumentTypeError(f"give a number {least}, such as 2.5, not {text!r}")

    return number
