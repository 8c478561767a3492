"""A progress bar. In a log it is one line."""

import sys
from typing import Self

_WIDTH = 20


class Progress:
    def __init__(self, label: str) -> None:
        self._label = label
        self._percent = 0

    def __enter__(self) -> Self:
        print(self._label, end="", flush=True)
        return self

    def __exit__(self, *_: object) -> None:
        print(flush=True)

    def show(self, fraction: float) -> None:
        percent = int(fraction * 100)
        if sys.stdout.isatty():
            bar = "#" * int(fraction * _WIDTH)
            print(f"\r{self._label} [{bar:{_WIDTH}}] {percent:3}%", end="", flush=True)
        elif percent // 25 > self._percent // 25:
            print(f" {percent}%", end="", flush=True)
        self._percent = percent
