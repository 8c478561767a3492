"""MatriXDeck Snake: the board's /lib/deck.py. It lets your programs import the flashed `deck`.

That is inside the game's one file. This mounts the file, puts it last on sys.path, so that `snake`
can be imported too but none of your modules is hidden, and makes way for the real `deck`.
"""

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_MOUNTED_AT = "/matrixdeck-game"  # No import can name it.


def _mount() -> None:
    launcher: dict[str, Any] = {"__name__": "launcher"}
    try:
        with open("/matrixdeck-snake/launcher.py") as file:
            exec(file.read(), launcher)
        game = launcher["PackedFolder"]("/matrixdeck-snake/game.pack")
    except OSError as error:
        if error.errno != 2:  # ENOENT
            raise
        raise ImportError("deck is part of the game, which is missing: run matrixdeck-snake flash")
    launcher["vfs"].mount(game, _MOUNTED_AT)


def _real_deck() -> "Any":
    path = sys.path[:]
    try:
        if _MOUNTED_AT not in path:
            _mount()
            path.append(_MOUNTED_AT)
        sys.path[:] = [_MOUNTED_AT]
        del sys.modules["deck"]
        return __import__("deck")
    finally:
        sys.path[:] = path


# The import that is under way still returns this module.
globals().update(_real_deck().__dict__)
