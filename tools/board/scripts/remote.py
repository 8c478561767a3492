"""Read-only folders that `dev` serves over the cable. It is sent to RAM, never stored.

A request is a line: SYNC, then ? for a size or ! for the content, then a path. The answer has a
SYNC at each end. A folder's path ends in a slash, and its content is a line "name<tab>size" for
each entry. Listings are cached, since every request waits for the USB chip.
"""

import io
import select
import sys

import micropython
import vfs

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

_SYNC = b"\x18"
_CTRL_A = b"\x01"  # Another command asks for the raw REPL, so `dev` has gone.
_console: "Any" = sys
_poller = select.poll()
_poller.register(_console.stdin.buffer, select.POLLIN)


def _receive(buffer: bytearray) -> bytearray:
    rest = memoryview(buffer)
    while rest:
        if not _poller.poll(5000):
            raise OSError("the PC does not answer")
        rest = rest[_console.stdin.buffer.readinto(rest) :]
    return buffer


def _ask(request: str, size: int) -> bytearray:
    # Made first: the input buffer would overflow during a collection.
    byte, answer = bytearray(1), bytearray(size)
    try:
        micropython.kbd_intr(-1)  # A 3 in the answer is no Ctrl-C.
        _console.stdout.buffer.write(_SYNC + request.encode() + b"\n")
        while _receive(byte) != _SYNC:
            if byte == _CTRL_A:
                raise KeyboardInterrupt
        _receive(answer)
        if _receive(byte) != _SYNC:  # `dev` was killed, and another command's bytes filled it up.
            raise KeyboardInterrupt
        return answer
    finally:
        micropython.kbd_intr(3)


class RemoteFolder:
    def __init__(self, root: str) -> None:
        self._root = root
        self._listings: dict[str, str] = {}

    def mount(self, readonly: bool, mkfs: bool) -> None:
        pass

    def umount(self) -> None:
        pass

    def stat(self, path: str) -> tuple[int, ...]:
        size = self._size(path)
        return (0x4000 if size < 0 else 0x8000, 0, 0, 0, 0, 0, max(size, 0), 0, 0, 0)

    def open(self, path: str, mode: str) -> "Any":
        if mode.strip("rbt"):
            raise OSError(30)  # EROFS
        if (size := self._size(path)) < 0:
            raise OSError(21)  # EISDIR
        data = _ask("!" + self._root + path, size)
        return io.BytesIO(data) if "b" in mode else io.StringIO(data.decode())

    def ilistdir(self, path: str) -> "Iterator[tuple[str, int, int]]":
        path = path.rstrip("/")
        self._size(path)
        names = [line.split("\t")[0] for line in self._listing(path).split("\n") if line]
        return ((name, self.stat(path + "/" + name)[0], 0) for name in names)

    def _size(self, path: str) -> int:
        """-1 for a folder."""
        folder, _, name = path.rstrip("/").rpartition("/")
        if not name:
            return -1
        found = self._listing(folder).partition("\n" + name + "\t")[2]
        if not found:
            raise OSError(2)  # ENOENT
        return int(found.partition("\n")[0])

    def _listing(self, folder: str) -> str:
        if folder not in self._listings:
            path = self._root + folder + "/"
            size = int.from_bytes(_ask("?" + path, 4), "little")
            self._listings[folder] = _ask("!" + path, size).decode()
        return self._listings[folder]


def run_remote(folders: list[str], path: list[str], ours: list[str], statements: str) -> None:
    """Runs the statements with those folders of the PC mounted, and with that sys.path."""
    usual_path = sys.path[:]
    for name in list(sys.modules):  # boot.py may have imported another copy of ours
        if name.split(".")[0] in ours:
            del sys.modules[name]
    for folder in folders:
        vfs.mount(RemoteFolder(folder), folder)
    try:
        sys.path[:] = path
        exec(statements, {})
    finally:
        sys.path[:] = usual_path
        for folder in folders:
            vfs.umount(folder)
