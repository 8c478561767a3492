"""The rules of adding and removing a game, level or skin. This is sent to RAM, never stored.

It needs nothing else on the board. `flash` and the web page only carry bytes to it.

`kind` is "game", "level" or "skin". A `path` starts in the kind's folder:
"pong.py", "maze.txt", or "pong/main.py" and "pong/art/ball.bin" for a folder.
A `name` is in lower case.
`digests` gives the SHA-256, in hex, of each path of one add-on. Results can be printed as JSON.

    addon_names(kind)              the names that the deck lists
    addon_files(kind, name)        the full paths of the files that adding that name would replace
    addon_save(name)               the full paths of a game's save
    addon_refusal(kind, paths)     why these cannot be added, or None. Ask before you begin.
    addon_is_there(kind, digests)  whether the board has exactly this already
    addon_clear(kind)              clears what an upload left. Call it first, and after a failure.
    addon_open(kind, path)         starts the next file
    addon_write(base64)            appends to it
    addon_finish(kind, digests)    switches, and gives the full path; None if a file was damaged
    addon_remove(kind, name)       a game's save goes with it

Whenever the power fails, the deck lists the old add-on or the new one, whole. That rests on the
order in snake/files/library.py: NAME/ counts before NAME.py, and that before NAME.old/.
"""

import binascii
import errno
import hashlib
import os

_MOST_LISTED = 50
_SHIPPED_LEVELS = 12
_DIRECTORY_BIT = 0x4000
_NOT_A_DIRECTORY = 20
_OLD_FOLDER, _FILE, _GAME_FOLDER = range(3)  # the forms of an add-on; the highest counts

_upload = None


def addon_names(kind: str) -> list[str]:
    return sorted({name for name, _form, path in _stored(kind) if _is_whole(path)})


def addon_files(kind: str, name: str) -> list[str]:
    return [file for path in _namesakes(kind, name) for file in _files_at(path)]


def addon_save(name: str) -> list[str]:
    return [path for path in (f"/saves/{name}.json.new", f"/saves/{name}.json") if _mode(path)]


def addon_refusal(kind: str, paths: list[str]) -> "str | None":
    home = f"/{kind}s"
    if _mode(home) and not _is_directory(home):
        return f"{home} on the board is a file, and must be a folder. Rename it there."
    for path in paths:
        entry, name = _entry_and_name(path)
        target = f"{home}/{entry}"
        if not name or name.startswith(".") or "\\" in path or ".." in path.split("/"):
            return f"{path}: a name cannot start with a dot or hold a backslash. Rename it."
        if "/" in path and (name.endswith(".old") or name.endswith(".py")):
            return f"{name}: a game's folder cannot end in .old or .py. Rename it."
        if "/" in path and _mode(target) and target not in _namesakes(kind, name):
            return f"{target} on the board is no game, and is in the way. Rename it there."
    present = set(addon_names(kind))
    count = len(present | {_entry_and_name(path)[1] for path in paths})
    most = _MOST_LISTED
    if kind == "level" and _mode("/snake") and not _mode("/matrixdeck-snake/game.pack"):
        most += _SHIPPED_LEVELS  # After a plain copy of firmware/, they lie among the player's.
    if count > max(most, len(present)):
        return (
            f"That would make {count} {kind}s, and the deck reads only {most}. Add fewer, or "
            "remove some, in Thonny or with `matrixdeck-snake flash --remove NAME`."
        )
    return None


def addon_is_there(kind: str, digests: dict[str, str]) -> bool:
    entry, name = _entry_and_name(min(digests))
    present = _namesakes(kind, name)
    if [path.lower() for path in present] != [f"/{kind}s/{entry.lower()}"]:
        return False
    return _holds(present[0], digests)


def addon_open(kind: str, path: str) -> None:
    global _upload
    _close_upload()
    parts = (_staged(kind) + _inner(path)).split("/")
    for depth in range(2, len(parts)):
        folder = "/".join(parts[:depth])
        if not _mode(folder):
            os.mkdir(folder)
    _upload = open("/".join(parts), "wb")  # noqa: SIM115 (it stays open between calls)


def addon_write(base64: "str | bytes") -> None:
    assert _upload
    _upload.write(binascii.a2b_base64(base64))


def addon_finish(kind: str, digests: dict[str, str]) -> "str | None":
    _close_upload()
    target = _switch(kind, min(digests)) if _holds(_staged(kind), digests) else None
    addon_clear(kind)
    return target


def addon_clear(kind: str) -> None:
    try:
        _close_upload()
    finally:
        _delete(f"/{kind}s/.incoming")


def addon_remove(kind: str, name: str) -> None:
    addon_clear(kind)
    for path in _namesakes(kind, name):  # The one that counts goes last, so no older one shows.
        _discard(path)
    if kind == "game":
        for path in addon_save(name):
            os.remove(path)


def _switch(kind: str, path: str) -> str:
    entry, name = _entry_and_name(path)
    target = f"/{kind}s/{entry}"
    namesakes = _namesakes(kind, name)
    old = namesakes.pop() if namesakes else None
    for unused in namesakes:
        _discard(unused)
    if old and _is_directory(old):
        old = _as_old(old)  # No rename can replace a folder that holds files.
    elif old and "/" not in path:
        target, old = old, None  # The rename replaces it, however it is spelt.
    os.rename(_staged(kind), target)
    if old:
        _discard(old)
    return target


def _staged(kind: str) -> str:
    """The deck skips hidden entries.

    It has a folder to itself since, after a power cut in a rename, littlefs can hide the names
    that sort after the old one, until its next write.
    """
    return f"/{kind}s/.incoming/new"


def _entry_and_name(path: str) -> tuple[str, str]:
    entry = path.split("/")[0]
    name = entry if "/" in path else entry[: entry.rfind(".")]
    return entry, name.lower()


def _inner(path: str) -> str:
    """From "pong/main.py", "/main.py". From "pong.py", nothing."""
    return path[path.find("/") :] if "/" in path else ""


def _stored(kind: str) -> list[tuple[str, int, str]]:
    """The name, form and path of each add-on, and of each folder that was being replaced."""
    home, suffix = f"/{kind}s", ".py" if kind == "game" else ".txt"
    if not _is_directory(home):
        return []
    found = []
    for entry in os.listdir(home):
        name, path = entry.lower(), f"{home}/{entry}"
        if name.startswith("."):
            continue
        if name.endswith(suffix):
            found.append((name[: -len(suffix)], _FILE, path))
        elif kind == "game" and name.endswith(".old") and _is_directory(path):
            found.append((name[:-4], _OLD_FOLDER, path))
        elif kind == "game" and _mode(path + "/main.py"):
            found.append((name, _GAME_FOLDER, path))
    return found


def _namesakes(kind: str, name: str) -> list[str]:
    """The one that the deck uses is last."""
    stored = _stored(kind)
    return [
        path
        for wanted in (_OLD_FOLDER, _FILE, _GAME_FOLDER)
        for other, form, path in stored
        if other == name and form == wanted
    ]


def _is_whole(path: str) -> bool:
    return not _is_directory(path) or bool(_mode(path + "/main.py"))


def _holds(place: str, digests: dict[str, str]) -> bool:
    wanted = {place + _inner(path): digest for path, digest in digests.items()}
    return {path: _sha256(path) for path in _files_at(place)} == wanted


def _sha256(path: str) -> str:
    sha256 = hashlib.sha256()
    with open(path, "rb") as file:
        while chunk := file.read(512):
            sha256.update(chunk)
    return binascii.hexlify(sha256.digest()).decode()


def _as_old(folder: str) -> str:
    if folder.lower().endswith(".old"):
        return folder
    os.rename(folder, folder + ".old")
    return folder + ".old"


def _discard(path: str) -> None:
    """A folder loses its main.py first, so that the deck never lists half a game."""
    if _is_directory(path):
        path = _as_old(path)
        _delete(path + "/main.py")
    _delete(path)


def _delete(path: str) -> None:
    if _is_directory(path):
        for entry in os.listdir(path):
            _delete(f"{path}/{entry}")
        os.rmdir(path)
    elif _mode(path):
        os.remove(path)


def _files_at(path: str) -> list[str]:
    if _is_directory(path):
        return [file for entry in os.listdir(path) for file in _files_at(f"{path}/{entry}")]
    return [path] if _mode(path) else []


def _close_upload() -> None:
    global _upload
    file, _upload = _upload, None
    if file:
        file.close()


def _is_directory(path: str) -> bool:
    return bool(_mode(path) & _DIRECTORY_BIT)


def _mode(path: str) -> int:
    """0 if there is no such path. An unreadable one must not pass for an absent one."""
    try:
        return os.stat(path)[0]
    except OSError as error:
        if error.errno not in (errno.ENOENT, _NOT_A_DIRECTORY):
            raise
        return 0
