"""What ends a run of `dev`: a saved file, or Ctrl-C."""

import signal
import time
from pathlib import Path
from typing import Self

from tools.board import build
from tools.common.files import Watcher

_LOOK_SECONDS = 0.15


class Triggers:
    """Within the `with`, Ctrl-C only sets `quit`: half an answer would hang the board."""

    def __init__(self) -> None:
        self.quit = False
        self.saved = False
        self._watched: set[Path] = set()
        self._watcher = Watcher(lambda: [*self._watched, *build.list_files(build.FIRMWARE)])
        self._next_look = 0.0

    def __enter__(self) -> Self:
        self._handlers = {
            number: signal.signal(number, self._on_signal)
            for number in (signal.SIGINT, signal.SIGTERM)
        }
        return self

    def __exit__(self, *_: object) -> None:
        for number, handler in self._handlers.items():
            signal.signal(number, handler)

    def watch(self, path: Path) -> None:
        """The firmware is watched anyway."""
        if path not in self._watched:
            self._watched.add(path)
            for _ in range(2):  # Only then does the watcher know the file as it is now.
                self.saved |= self._watcher.saved()

    def fired(self) -> bool:
        if time.monotonic() > self._next_look:
            self.saved |= self._watcher.saved()
            self._next_look = time.monotonic() + _LOOK_SECONDS
        return self.quit or self.saved

    def wait(self) -> None:
        while not self.fired():
            time.sleep(_LOOK_SECONDS / 2)

    def _on_signal(self, *_: object) -> None:
        self.quit = True
        self.__exit__()  # A second Ctrl-C leaves at once.
