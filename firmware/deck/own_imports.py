"""Imports the deck's own modules while a game runs."""

import os
import sys

from on_demand import Compact


class OwnImports:
    """Notes where imports look now. Make it before a game changes that.

    A game may have a json.py of its own. It also has its own working folder, and after a plain
    copy of the firmware the path of `deck` is relative.
    """

    def __init__(self) -> None:
        self._path = sys.path[:]
        self._folder = os.getcwd()
        self._loaded = tuple(sys.modules)

    def load(self, name: str) -> None:
        """Imports as if the game were not there, and then puts back what is the game's."""
        games_path, games_folder = sys.path[:], os.getcwd()
        games_modules = {
            other: module
            for other, module in sys.modules.items()
            if other not in self._loaded and not other.startswith("deck.")
        }
        try:
            for other in games_modules:
                del sys.modules[other]
            sys.path[:] = self._path
            os.chdir(self._folder)
            with Compact():
                __import__(name)
        finally:
            sys.modules.update(games_modules)
            sys.path[:] = games_path
            os.chdir(games_folder)
