"""Has the game start at once on the level or skin that `dev` was given, and save nothing."""

import io

import vfs

import snake

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class _EmptyFolder:
    """It forgets what is written to it."""

    def mount(self, readonly: bool, mkfs: bool) -> None:
        pass

    def umount(self) -> None:
        pass

    def stat(self, path: str) -> tuple[int, ...]:
        if path.strip("/"):
            raise OSError(2)  # ENOENT
        return (0x4000, 0, 0, 0, 0, 0, 0, 0, 0, 0)

    def open(self, path: str, mode: str) -> io.BytesIO:
        if "w" not in mode:
            raise OSError(2)
        return io.BytesIO()

    def rename(self, old: str, new: str) -> None:
        pass


class Trial:
    def __init__(self, level: str = "", skin: str = "") -> None:
        self._level = level
        self._skin = skin
        self._boot = snake.boot

    def __enter__(self) -> None:
        vfs.mount(_EmptyFolder(), "/saves")
        snake.boot = self._boot_and_start

    def __exit__(self, *_: object) -> None:
        snake.boot = self._boot
        vfs.umount("/saves")

    def _boot_and_start(self, deck: "Any") -> "Any":
        if self._skin and deck.panel.one_color:
            print("This panel has one colour, so it shows no skin.")
        app = self._boot(deck)
        app.start("levels" if self._level else "classic", level=self._level, skin=self._skin)
        return app
