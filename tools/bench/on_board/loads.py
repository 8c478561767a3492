"""Job: the collections, imports and file calls that booting and changing scenes take.

It needs the unix port. Objects are larger there than on a board, so it collects more often.
"""

import gc
import io
import json

import tls
import vfs

from tools.bench.on_board import hardware

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any

_MOST_COLLECTIONS = 400


class _Collections(io.IOBase):
    """MicroPython does not count its collections, and Python classes get no finaliser. But a TLS
    socket that is collected closes its stream. So each collection finds one such socket to free,
    whose stream, this, then lets go of the next. Nothing is sent, and there is no network."""

    def __init__(self) -> None:
        context: Any = tls.SSLContext(tls.PROTOCOL_TLS_CLIENT)
        context.verify_mode = tls.CERT_NONE
        self.count = 0
        self._baits: list[object] = [
            context.wrap_socket(self, do_handshake_on_connect=False)
            for _ in range(_MOST_COLLECTIONS)
        ]
        self._baits[0] = None

    def ioctl(self, request: int, argument: int) -> int:
        self.count += 1
        if self.count < _MOST_COLLECTIONS:
            self._baits[self.count] = None
        return 0


class _WatchedFiles:
    def __init__(self, files: "Any") -> None:
        self._files = files
        self.imports = self.reads = 0
        self.listed: list[str] = []

    def open(self, path: str, mode: str) -> "Any":
        if path.endswith("py"):
            self.imports += 1
        elif "r" in mode:
            self.reads += 1
        return self._files.open(path, mode)

    def ilistdir(self, path: str) -> "Any":
        self.listed.append(path)
        return self._files.ilistdir(path)

    def __getattr__(self, name: str) -> object:
        return getattr(self._files, name)


def run() -> "Iterator[None]":
    hardware.plug_in("serial")
    files = _WatchedFiles(vfs.mount()[0][0])
    vfs.umount("/")
    vfs.mount(files, "/")
    collections = _Collections()
    found = {}

    def count(name: str, action: "Callable[[], Any]") -> "Any":
        gc.collect()
        before = collections.count
        files.imports = files.reads = 0
        files.listed.clear()
        result = action()
        found[name] = {
            "collections": collections.count - before,
            "imports": files.imports,
            "reads": files.reads,
            "listings": max([files.listed.count(folder) for folder in files.listed] + [0]),
        }
        return result

    def change_and_wait() -> None:
        hardware.work(app, a=True)
        hardware.run_for(app, 1000)

    _, app = count("boot", hardware.boot)
    hardware.work(app, dy=1)
    count("setting", change_and_wait)
    hardware.work(app, dy=-1)
    for _ in range(2):
        hardware.work(app, dx=1)
    count("levels", lambda: hardware.work(app, a=True))
    assert app.scene_name == "level"
    print(json.dumps(found))
    yield
