"""MatriXDeck Snake launcher: the board's /main.py. It starts the game, which is kept in one file.

Looking up a path in littlefs takes many slow reads of the flash. So the game's files are packed
into one, which is opened once and mounted as a read-only folder.
"""

import sys

_usual_path = sys.path[:]
sys.path.clear()  # so that no old struct.py on the board stands in for MicroPython's

import binascii  # noqa: E402
import io  # noqa: E402
import struct  # noqa: E402

import vfs  # noqa: E402

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator


class PackedFolder:
    """The file holds a count, the CRC-32 of each path, where each content starts, and the contents.

    A folder's path ends in a slash, and its content is its names, a line each.
    """

    def __init__(self, path: str) -> None:
        self._file = open(path, "rb")  # noqa: SIM115
        size = 4 * struct.unpack("<I", self._file.read(4))[0]
        self._keys = self._file.read(size)
        self._starts = self._file.read(size + 4)
        self._cwd = "/"
        self._deferred: BaseException | None = None

    def mount(self, readonly: bool, mkfs: bool) -> None:
        pass

    def umount(self) -> None:
        self._file.close()

    def stat(self, path: str) -> tuple[int, ...]:
        """An import takes any exception here for a missing file, even Ctrl-C or a MemoryError.

        So such an error is kept, and the answer is "a file". The import opens it, which raises it.
        """
        try:
            if not self._deferred:
                return self._stat(path)
        except OSError:
            raise
        except BaseException as error:
            self._deferred = error
        return (0x8000, 0, 0, 0, 0, 0, 0, 0, 0, 0)

    def _stat(self, path: str) -> tuple[int, ...]:
        path = self._absolute(path)
        if self._key(path.rstrip("/") + "/") in self._keys:
            return (0x4000, 0, 0, 0, 0, 0, 0, 0, 0, 0)
        return (0x8000, 0, 0, 0, 0, 0, self._find(path)[1], 0, 0, 0)

    def statvfs(self, path: str) -> tuple[int, ...]:
        return (1, 1, self._file.seek(0, 2), 0, 0, 0, 0, 0, 1, 255)  # full, and read-only

    def open(self, path: str, mode: str) -> "io.BytesIO | io.StringIO":
        if error := self._deferred:
            self._deferred = None
            raise error
        if mode.strip("rbt"):
            self._refuse()
        data = self._read(self._absolute(path))
        return io.BytesIO(data) if "b" in mode else io.StringIO(data.decode())

    def ilistdir(self, path: str) -> "Iterator[tuple[str, int, int]]":
        path = self._absolute(path).rstrip("/") + "/"
        names = self._read(path).decode().split("\n")
        return ((name, self._stat(path + name)[0], 0) for name in names)

    def chdir(self, path: str) -> None:
        self._find(self._absolute(path).rstrip("/") + "/")
        self._cwd = self._absolute(path + "/.")

    def getcwd(self) -> str:
        return self._cwd

    def _refuse(self, *paths: str) -> None:
        raise OSError(30)  # EROFS

    mkdir = rmdir = remove = rename = _refuse

    def _absolute(self, path: str) -> str:
        if not path.startswith("/"):
            path = self._cwd + "/./" + path
        if "/." not in path:
            return path
        names: list[str] = []
        for name in path.split("/"):
            if name == "..":
                names = names[:-1]
            elif name not in ("", "."):
                names.append(name)
        return "/" + "/".join(names)

    def _read(self, path: str) -> bytes:
        start, size = self._find(path)
        self._file.seek(start)
        data: bytes = self._file.read(size)
        return data

    def _key(self, path: str) -> bytes:
        return struct.pack("<I", binascii.crc32(path))  # MicroPython takes a str, with no copy.

    def _find(self, path: str) -> tuple[int, int]:
        at = self._keys.find(self._key(path))
        if at < 0:
            raise OSError(2)  # ENOENT
        start, end = struct.unpack_from("<II", self._starts, at)
        return start, end - start


def mount_game(path: str) -> None:
    """From here on only the game can be imported, and no stale copy of it."""
    vfs.mount(PackedFolder(path), "/game")
    sys.path[:] = ["/game"]
    for name in list(sys.modules):  # what boot.py has imported
        if name.split(".")[0] in ("main", "deck", "snake", "on_demand", "plain_text"):
            del sys.modules[name]


if __name__ == "__main__":
    mount_game("/matrixdeck-snake/game.pack")
    try:
        __import__("main")
    finally:
        sys.path.extend(_usual_path)  # for the REPL
