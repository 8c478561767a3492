"""The steps and rules of installing Snake. This is sent to RAM, never stored.

It needs nothing else on the board, and shares no name with addons.py. `flash` and the web page
only carry bytes to it, which install/kit.py gathers. Results can be printed as JSON. A `refusal`
is None, or a sentence for the user; after one, stop: the board has the program that it had.

Call these in order, in a raw REPL that is fresh from a soft reset:

    install_facts()         {refusal, chip, bytecode, deck_json}
                            `bytecode` is the version of .mpy that it reads. `deck_json` is the
                            SHA-256 of the board's own, or None. A refusal may come alone.
    install_plan(manifest)  {refusal, put_aside, send}. It changes nothing.
                            `manifest` gives [size, SHA-256] of each part: "pack", "launcher",
                            "lib_deck", "game_main" (never sent) and, only if the user chose one,
                            "deck_json". `put_aside` gives the SHA-256 of each file, by path, that
                            the user must have before you go on. `send` lists the parts that the
                            board lacks; with no "pack" in it, it has this version already.
    install_read(path, at)  the next bytes of a file from offset `at`, in base64; "" at its end.
                            Check the whole against its SHA-256: it may become the only copy.
    install_begin()         a refusal, if there is no room
    install_open(part)      starts each part in `send`
    install_write(base64)   appends to it; 1536 bytes at a time suit the heap
    install_check(modules)  a refusal, if a part was damaged. Then it imports a new pack's
                            modules, and raises what they raise. That takes seconds.
    install_switch()        puts it all in force, and gives a list of notes for the user

Then reset the board. Each SHA-256 is in hex.

A power cut at any moment leaves the old game or the new one. The game is one file, the pack. It is
copied beside the old one and checked there, and one rename is the whole switch. /main.py is a
launcher that starts it, and /lib/deck.py lets other programs import it.

The PC imports this file too, for the public names after those calls.
"""

import binascii
import errno
import gc
import hashlib
import io
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any

OLDEST_MICROPYTHON = (1, 23)
HOME = "/matrixdeck-snake"  # launcher.py names it too.
GAME = HOME + "/game.pack"
LAUNCHER_COPY = HOME + "/launcher.py"  # for others to run, as /main.py may be the owner's
OWNERS_MAIN = HOME + "/owners-main.py"  # where the main.py that we replace is kept
# After a power cut in a rename to another folder, littlefs hides the names that sort after the old
# one, until its next write. So this name sorts last.
INCOMING = HOME + "/upload"
LIB_DECK = "/lib/deck.py"
# When you edit launcher.py or lib_deck.py, add the released one's SHA-256, or it is taken for the
# owner's.
RELEASED_LAUNCHERS = (
    "8e2dd944599e53b243a063d8f59ee2de6dd4235b4749ba33d9b2fdea5738a3e1",  # 1.0.0
    "8a8e67d615ba5653a4101826ca199f7374478d18d807daa1c2923adcc3551e9c",  # 1.1.0
    "0b531467009f101636e82c9913221df98d2121c480a26ac7dea0d0a209273291",  # 1.2.0
)
RELEASED_LIB_DECKS = ("bba78b7094251586679eee78a61e7c983e991f461b6cda651d0030255033d096",)  # 1.1.0
DAMAGED = "A file was damaged on its way, and was not used. Try again."

_GET_MICROPYTHON = "Copy its files off, and install the latest from micropython.org."
_MAIN = "/main.py"
_DECK_JSON = "/deck.json"
_LONGEST_LAUNCHER = 10_000  # bytes; a longer main.py is not read into the heap
_SPARE_BLOCKS = 3  # littlefs needs room to rewrite a folder.
_READ_BYTES = 768
_FOLDER_BIT = 0x4000
_NO_SUCH_PATH = (errno.ENOENT, 20)  # The second is ENOTDIR.
# By folder, without their endings: .txt for levels and skins, else .py or .mpy.
# As text, the names take less of the heap and of the serial line than tuples would.
_FILES_OF_FIRST_RELEASE = {
    "": "main on_demand plain_text",
    "deck": "__init__ axis boards button config config_file pad pin_rules speaker stick "
    "strict_json",
    "deck/panels": "__init__ layout mirror scanned serial ws2812",
    "levels": "01-garden 02-islands 03-lanes 04-portals 05-arena 06-slalom 07-cross 08-rooms "
    "09-waves 10-city 11-spiral 12-castle",
    "skins": "classic clear coral",
    "snake": "__init__ app crash_log session settings tunes",
    "snake/files": "__init__ keys level library picture skin",
    "snake/rules": "__init__ dice field game maze modes snake specials",
    "snake/rules/pilots": "__init__ cycle flood search",
    "snake/saves": "__init__ flash paused scores",
    "snake/scenes": "__init__ catalogue ending hardware_test initials menu notices pause play "
    "saving score_tables title",
    "snake/view": "__init__ caption font game_view layers text",
}


class _Job:
    """What the calls of one install share."""

    manifest: "dict[str, Any]"
    send: list[str]
    has_owners_main: bool
    received: "dict[str, Any]"  # open files, by part: the pack's on the flash, the others in RAM
    part: str
    is_checked: bool


_job = _Job()


def install_facts() -> "dict[str, Any]":
    name, version = sys.implementation.name, tuple(sys.implementation.version)[:2]
    chip = chip_family(sys.platform, os.uname().machine)
    if refusal := board_refusal(name, chip, version, os.statvfs("/")[2]):
        return {"refusal": refusal}
    try:
        return {
            "refusal": None,
            "chip": chip,
            "bytecode": getattr(sys.implementation, "_mpy", 0) & 0xFF,
            "deck_json": _digest_at(_DECK_JSON),
        }
    except _UnreadableError as error:
        return {"refusal": str(error)}


def install_plan(manifest: "dict[str, Any]") -> "dict[str, Any]":
    _job.manifest, _job.received, _job.is_checked = manifest, {}, False
    try:
        _job.has_owners_main = _has_owners_main()
        _job.send = [
            part
            for part in ("pack", "launcher", "lib_deck", "deck_json")
            if part in manifest and not _place_of(part)
        ]
        return {"refusal": None, "put_aside": _in_the_way(), "send": _job.send}
    except _UnreadableError as error:
        return {"refusal": str(error)}


def install_read(path: str, at: int) -> str:
    with open(path, "rb") as file:
        file.seek(at)
        return binascii.b2a_base64(file.read(_READ_BYTES)).decode().strip()


def install_begin() -> "str | None":
    if _exists(INCOMING):
        _remove_path(INCOMING)
    if "pack" not in _job.send:
        return None
    sizes = [_job.manifest[part][0] for part in ("pack", "launcher", "launcher", "lib_deck")]
    if _job.has_owners_main:
        sizes.append(os.stat(_MAIN)[6])
    return space_refusal(os.statvfs("/"), sizes, 2)


def install_open(part: str) -> None:
    _job.part = part
    _job.received[part] = _open_incoming() if part == "pack" else io.BytesIO()


def install_write(base64: "str | bytes") -> None:
    _job.received[_job.part].write(binascii.a2b_base64(base64))


def install_check(modules: list[str]) -> "str | None":
    if "pack" in _job.received:
        _job.received["pack"].close()
    for part in _job.send:
        if sha256_of(_chunks_of(part)) != _wanted(part):
            return DAMAGED
    if "pack" in _job.send:
        _test_imports(modules)
    _job.is_checked = True
    return None


def install_switch() -> list[str]:
    assert _job.is_checked, "install_check has not passed"
    if "pack" in _job.send:
        os.rename(INCOMING, GAME)
    if "deck_json" in _job.send:  # before the launcher, so that no game starts on the wrong pins
        _put("deck_json", _DECK_JSON)
    if _job.has_owners_main:
        _replace(OWNERS_MAIN, _chunks_at(_MAIN), _digest_at(_MAIN))
    _put("launcher", _MAIN)
    for path in game_files_among(_paths_in(HOME + "/")):
        if path not in (HOME + "/", GAME, LAUNCHER_COPY):  # from release 1.0.0
            _remove_path(path.rstrip("/"))
    _put("launcher", LAUNCHER_COPY)
    return _put_lib_deck()


def chip_family(platform: str, machine: str) -> str:
    """Ports spell it in many ways: ESP32S3, ESP32-S3-FN8, ESP32-PICO-D4."""
    if platform != "esp32":
        return platform
    for model in machine.upper().split(" WITH ")[-1].split("ESP32")[1:]:
        model = model.lstrip("- ")
        digits = len(model[1:]) - len(model[1:].lstrip("0123456789"))
        if digits and model[0] in "CHPS":
            return "ESP32-" + model[: 1 + digits]
    return "ESP32"


def board_refusal(name: str, chip: str, version: "tuple[Any, ...]", blocks: int) -> "str | None":
    if name != "micropython":
        return f"The board runs {name}, and the game needs MicroPython. {_GET_MICROPYTHON}"
    if chip not in ("ESP32", "ESP32-S3"):
        return f"The board is '{chip}', and the game needs an ESP32 or ESP32-S3. Plug one in."
    if version < OLDEST_MICROPYTHON:
        has, needs = (f"{major}.{minor}" for major, minor in (version, OLDEST_MICROPYTHON))
        finding = f"The board has MicroPython {has}, and the game needs {needs} or newer."
        return f"{finding} {_GET_MICROPYTHON}"
    if not blocks:
        return (
            "MicroPython runs, but no file system is mounted at /: it is damaged, or boot.py has "
            "unmounted it. To see why, press Ctrl-D in Thonny's shell, or in `mpremote repl`."
        )
    return None


def space_refusal(statvfs: "tuple[int, ...]", sizes: list[int], folders: int) -> "str | None":
    block, free = statvfs[0], statvfs[3]
    needed = sum((size + block - 1) // block for size in sizes)
    needed += 2 * folders + _SPARE_BLOCKS  # A littlefs folder is a pair of blocks.
    if needed <= free:
        return None
    needs, has = needed * block // 1024, free * block // 1024
    advice = "Delete some of its files: Thonny lists them, as does `mpremote tree -h`."
    return f"The files need {needs} KB and the board has {has} KB free. {advice}"


def read_refusal(path: str, cause: str) -> str:
    advice = "Try again. If that fails too, give the file up: delete it in Thonny, or with"
    return f"The board cannot read its {path} ({cause}). {advice} `mpremote rm :{path}`."


def is_launcher(data: bytes, newest: str) -> bool:
    """Whether a main.py is one that we wrote, unedited. A checkout may have other line ends."""
    digest = sha256_of([data.replace(b"\r\n", b"\n")])
    return digest == newest or digest in RELEASED_LAUNCHERS


def is_game_file(path: str) -> bool:
    """Whether a release writes this path in HOME. A folder's path ends in a slash."""
    # 1.0.0 uploaded to `incoming`, and kept each game's files in `staging` or a numbered folder.
    if path in (HOME + "/", GAME, LAUNCHER_COPY, INCOMING, HOME + "/incoming"):
        return True
    if not path.startswith(HOME + "/"):
        return False
    steps = path.split("/")[2:]
    copy, folder, name = steps[0], "/".join(steps[1:-1]), steps[-1]
    if len(steps) < 2 or not (copy.isdigit() or copy == "staging"):
        return False
    stems = _FILES_OF_FIRST_RELEASE.get(folder, "").split()
    endings = (".txt",) if folder in ("levels", "skins") else (".py", ".mpy")
    return any(name in ("", stem + ending) for stem in stems for ending in endings)


def game_files_among(paths: list[str]) -> list[str]:
    """Given each folder before its contents, it gives each after them.

    A folder that holds something of the owner's is left out.
    """
    owners = [path for path in paths if not is_game_file(path)]
    return [
        path
        for path in reversed(paths)
        if path not in owners
        and not (path.endswith("/") and any(other.startswith(path) for other in owners))
    ]


def is_lib_deck(digest: "str | None", newest: str) -> bool:
    """One that the owner has edited is theirs."""
    return digest == newest or digest in RELEASED_LIB_DECKS


def other_decks(has_ours: bool, lib_is_file: bool, exists: "Callable[[str], bool]") -> list[str]:
    """The owner's files that `import deck` could find, or that leave no place for ours."""
    names = ("deck", "deck.py", "deck.mpy")  # in the order that import tries them
    paths = [f"{folder}/{name}" for folder in ("", "/lib") for name in names]
    if has_ours:
        paths.remove(LIB_DECK)
    return (["/lib"] if lib_is_file else []) + [path for path in paths if exists(path)]


def remove_lib_deck(newest: str) -> None:
    """`uninstall` calls this too, on the board."""
    if _has_lib_deck(newest):
        os.remove(LIB_DECK)
        if not os.listdir("/lib"):
            os.rmdir("/lib")


def sha256_of(chunks: "Iterable[bytes]") -> str:
    sha256 = hashlib.sha256()
    for chunk in chunks:
        sha256.update(chunk)
    return binascii.hexlify(sha256.digest()).decode()


class _UnreadableError(Exception):
    pass


def _has_owners_main() -> bool:
    if _digest_at(_MAIN) in (None, _wanted("game_main")):  # the game's, copied by mip or Thonny
        return False
    return not _main_is_launcher(_wanted("launcher"))


def _main_is_launcher(newest: str) -> bool:
    if not _exists(_MAIN) or os.stat(_MAIN)[6] > _LONGEST_LAUNCHER:
        return False
    return is_launcher(b"".join(_chunks_at(_MAIN)), newest)


def _in_the_way() -> dict[str, str]:
    paths = [_DECK_JSON] if "deck_json" in _job.send else []
    if _job.has_owners_main:
        paths.append(_MAIN)
        if _digest_at(OWNERS_MAIN) != _digest_at(_MAIN):
            paths.append(OWNERS_MAIN)
    return {path: sha256_of(_chunks_at(path)) for path in paths if _exists(path)}


def _wanted(part: str) -> str:
    return str(_job.manifest[part][1])


def _place_of(part: str) -> "str | None":
    """Where the board has this part already."""
    path = {"pack": GAME, "launcher": _MAIN, "lib_deck": LIB_DECK, "deck_json": _DECK_JSON}[part]
    return path if _is_file(path) and _digest_at(path) == _wanted(part) else None


def _chunks_of(part: str) -> "Iterable[bytes]":
    if part not in _job.send:
        return _chunks_at(str(_place_of(part)))
    return _chunks_at(INCOMING) if part == "pack" else [_job.received[part].getvalue()]


def _test_imports(modules: list[str]) -> None:
    """Imports every module, also those that the game loads only on demand, but starts nothing."""
    launcher: dict[str, Any] = {"__name__": "launcher"}
    exec(b"".join(_chunks_of("launcher")), launcher)
    launcher["mount_game"](INCOMING)
    for module in modules:
        try:
            __import__(module)
        except MemoryError:  # They need not fit in the heap together.
            _forget(modules)
            __import__(module)
    _forget(modules)
    launcher["vfs"].umount("/game")


def _forget(modules: list[str]) -> None:
    for name in modules:
        sys.modules.pop(name, None)
    gc.collect()


def _has_lib_deck(newest: str) -> bool:
    return _is_file(LIB_DECK) and is_lib_deck(_digest_at(LIB_DECK), newest)


def _put_lib_deck() -> list[str]:
    """Never replaces or hides a file of the owner's."""
    others = other_decks(_has_lib_deck(_wanted("lib_deck")), _is_file("/lib"), _exists)
    if any(path.startswith("/lib") for path in others):
        remove_lib_deck(_wanted("lib_deck"))
    else:
        if not _exists("/lib"):
            os.mkdir("/lib")
        _put("lib_deck", LIB_DECK)
    loss = "your own programs cannot import the flashed deck"
    return [f"{path} is left alone, so {loss}." for path in others[:1]]


def _put(part: str, path: str) -> None:
    if not _is_file(path) or _digest_at(path) != _wanted(part):
        _replace(path, _chunks_of(part), _wanted(part))


def _replace(path: str, chunks: "Iterable[bytes]", digest: "str | None") -> None:
    """Writes a file so that a power cut leaves the old content or the new."""
    with _open_incoming() as file:
        for chunk in chunks:
            file.write(chunk)
    if _digest_at(INCOMING) != digest:
        raise OSError(errno.EIO, f"the flash did not keep the new {path}")
    os.rename(INCOMING, path)


def _open_incoming() -> "Any":
    if not _exists(HOME):
        os.mkdir(HOME)
    return open(INCOMING, "wb")


def _chunks_at(path: str) -> "Iterable[bytes]":
    try:
        with open(path, "rb") as file:
            while chunk := file.read(_READ_BYTES):
                yield chunk
    except OSError as error:
        raise _UnreadableError(read_refusal(path, f"OSError: {error}"))


def _digest_at(path: str) -> "str | None":
    return sha256_of(_chunks_at(path)) if _exists(path) else None


def _paths_in(folder: str) -> list[str]:
    paths = [folder]
    for name in os.listdir(folder[:-1]):
        path = folder + name
        paths += [path] if _is_file(path) else _paths_in(path + "/")
    return paths


def _remove_path(path: str) -> None:
    if _is_file(path):
        os.remove(path)
    else:
        os.rmdir(path)


def _is_file(path: str) -> bool:
    return _exists(path) and not os.stat(path)[0] & _FOLDER_BIT


def _exists(path: str) -> bool:
    try:
        os.stat(path)
    except OSError as error:
        if error.errno in _NO_SUCH_PATH:
            return False
        raise _UnreadableError(read_refusal(path, f"OSError: {error}"))
    return True
