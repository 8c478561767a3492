"""Read-only folders that `dev` serves over the cable. It is sent to RAM, never stored.

A request is a line: SYNC, then ? for a size or ! for the content, then a path. The answer comes in
short pieces, each after a SYNC, and ends with one more. So if `dev` is killed, the board is between
two pieces, where it heeds the next command.

A folder's path ends in a slash, and its content is a line "name<tab>size" for each entry. Listings
are cached, since every request waits for the USB chip.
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
_PIECE = 64
_PATIENCE_MS = 5000
_console: "Any" = sys
_poller = select.poll()
_poller.register(_console.stdin.buffer, select.POLLIN)


def _await_sync(byte: bytearray) -> None:
    while any(_poller.ipoll(_PATIENCE_MS)):
        _console.stdin.buffer.readinto(byte)
        if byte == _SYNC:
            return
        if byte == _CTRL_A:
            raise KeyboardInterrupt
    raise RuntimeError("the PC does not answer")  # An OSError would mean that a file is missing.


def _ask(request: str, size: int, kind: "Any" = io.BytesIO) -> "Any":
    """The answer, as an open file of that kind."""
    # All are made first: the input buffer would overflow during a collection.
    byte, piece, answer = bytearray(1), bytearray(_PIECE), kind(size)
    try:
        micropython.kbd_intr(-1)  # A 3 in the answer is no Ctrl-C.
        _console.stdout.buffer.write(_SYNC + request.encode() + b"\n")
        _await_sync(byte)
        while size:
            count = _console.stdin.buffer.readinto(piece, min(size, _PIECE))
            answer.write(piece, count)
            size -= count
            _await_sync(byte)
    finally:
        micropython.kbd_intr(3)
    answer.seek(0)
    return answer


class SoftResetError(Exception):
    """The PC then resets the board and starts us again, which a raw REPL does not do by itself."""


class RemoteFolder:
    def __init__(self, root: str) -> None:
        self._root = root
        self._cwd = ""
        self._listings: dict[str, str] = {}
        self._deferred: BaseException | None = None

    def mount(self, readonly: bool, mkfs: bool) -> None:
        pass

    def umount(self) -> None:
        pass

    def stat(self, path: str) -> tuple[int, ...]:
        """An import takes any exception here for a missing file, so `open` raises it instead."""
        try:
            size = 0 if self._deferred else self._size(self._absolute(path))
        except OSError:
            raise
        except BaseException as error:
            self._deferred = error
            return (0x8000, 0, 0, 0, 0, 0, 0, 0, 0, 0)
        return (0x4000 if size < 0 else 0x8000, 0, 0, 0, 0, 0, max(size, 0), 0, 0, 0)

    def open(self, path: str, mode: str) -> "Any":
        if error := self._deferred:
            self._deferred = None
            raise error
        if mode.strip("rbt"):
            self._refuse()
        path = self._absolute(path)
        if (size := self._size(path)) < 0:
            raise OSError(21)  # EISDIR
        return _ask("!" + self._root + path, size, io.BytesIO if "b" in mode else io.StringIO)

    def ilistdir(self, path: str) -> "Iterator[tuple[str, int, int]]":
        path = self._absolute(path)
        self._size(path)
        names = [line.split("\t")[0] for line in self._listing(path).split("\n") if line]
        sizes = ((name, self._size(path + "/" + name)) for name in names)
        return ((name, 0x4000 if size < 0 else 0x8000, 0) for name, size in sizes)

    def chdir(self, path: str) -> None:
        path = self._absolute(path)
        if self._size(path) >= 0:
            raise OSError(20)  # ENOTDIR
        self._cwd = path

    def getcwd(self) -> str:
        return self._cwd

    def _refuse(self, *paths: str) -> None:
        raise OSError(30, "under dev, a game's folder is read-only: use deck.save()")  # EROFS

    mkdir = rmdir = remove = rename = _refuse

    def _absolute(self, path: str) -> str:
        """It has no slash at its end, so the top folder is an empty string."""
        absolute = "" if path.startswith("/") else self._cwd
        for name in path.split("/"):
            if name == "..":
                absolute = absolute.rpartition("/")[0]
            elif name not in ("", "."):
                absolute += "/" + name
        return absolute

    def _size(self, path: str) -> int:
        """-1 for a folder."""
        folder, _, name = path.rpartition("/")
        if not name:
            return -1
        found = self._listing(folder).partition("\n" + name + "\t")[2]
        if not found:
            raise OSError(2)  # ENOENT
        return int(found.partition("\n")[0])

    def _listing(self, folder: str) -> str:
        if folder not in self._listings:
            path = self._root + folder + "/"
            size = int.from_bytes(_ask("?" + path, 4).read(), "little")
            self._listings[folder] = _ask("!" + path, size, io.StringIO).getvalue()
        return self._listings[folder]


def run_remote(folders: list[str], ours: list[str], statements: str) -> None:
    """Runs the statements with those folders of the PC mounted. The first is sys.path."""
    usual_path = sys.path[:]
    for name in list(sys.modules):  # boot.py may have imported another copy of ours
        if name.split(".")[0] in ours:
            del sys.modules[name]
    for folder in folders:
        vfs.mount(RemoteFolder(folder), folder)
    try:
        sys.path[:] = folders[:1]
        exec(statements, {})
    except SystemExit:
        raise SoftResetError
    finally:
        sys.path[:] = usual_path
        for folder in folders:
            vfs.umount(folder)
