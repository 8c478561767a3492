"""The user's own games, levels and skins. They lie outside Snake's folder, so updates keep them."""

from collections.abc import Iterator
from pathlib import Path

from tools import firmware
from tools.board import build, storage
from tools.board.backup.folders import Tree
from tools.board.connection import call
from tools.board.link import Link
from tools.common.errors import UserError
from tools.common.wording import manual
from tools.formats.user_files import ADDON_KINDS, SUFFIXES, Addon, files_in, kind_of, read_addons


def check_and_gather(paths: list[Path]) -> list[Addon]:
    """Checks the game's levels and skins and the files in `paths`, and returns the latter."""
    shipped = [(file, kind) for kind in ADDON_KINDS for file in _shipped(kind)]
    wanted = [found for path in paths for found in _find(path)]
    addons: dict[str, Addon] = {}
    for addon in read_addons(shipped + wanted)[len(shipped) :]:
        first = addons.setdefault(addon.board_path, addon)
        if first.data != addon.data:
            raise UserError(
                f"{first.source} and {addon.source} would both be /{addon.board_path}. Rename one."
            )
    return list(addons.values())


def plan(board: Link, addons: list[Addon]) -> tuple[Tree, Tree]:
    """What must be written, and the files that this replaces."""
    changes, replaced = {}, {}
    for kind in sorted({addon.kind for addon in addons}):
        present = _on_board(board, kind)
        adding = [addon for addon in addons if addon.kind == kind]
        _check_count(board, kind, present.keys() | {addon.name for addon in adding})
        for addon in adding:
            path = present.get(addon.name, addon.board_path)  # It may be spelt in another case.
            old = storage.read(board, f"/{path}")
            if old == addon.data:
                print(f"The board already has {addon.source} as /{path}")
                continue
            changes[path] = addon.data
            if old is not None:
                replaced[path] = old
    return changes, replaced


def send(board: Link, changes: Tree) -> None:
    if changes:
        parents = sorted({f"/{path.partition('/')[0]}" for path in changes})
        storage.check_space(board, changes.values(), len(parents))
        call(board, "make_folders", parents)
    for path, data in changes.items():
        storage.replace(board, f"/{path}", data)
        print(f"Added /{path}", flush=True)


def kind_at(path: str) -> str | None:
    """Level, skin or game, if the game would read this path from the board's root as one."""
    folder, _, name = path.rpartition("/")
    return next((kind for kind in SUFFIXES if folder == f"{kind}s" and _lists(kind, name)), None)


def _shipped(kind: str) -> list[Path]:
    folder = build.FIRMWARE / f"{kind}s"
    return [file for file in sorted(folder.glob("*")) if _lists(kind, file.name)]


def _lists(kind: str, name: str) -> bool:
    return name.lower().endswith(SUFFIXES[kind]) and not name.startswith(".")


def _find(path: Path) -> Iterator[tuple[Path, str]]:
    found = False
    for file in files_in(path):
        kind = kind_of(file)
        if kind and kind in SUFFIXES:
            found = True
            yield file, kind
        elif file != path:
            print(f"Leaving out {file}: it is no level or skin.")
    if not found:
        raise UserError(
            f"There is no game, level or skin in {path}. {manual('levels-and-skins.md')} has "
            "examples; a deck.json goes with --config."
        )


def _on_board(board: Link, kind: str) -> dict[str, str]:
    """Each file's path, by the name that the firmware knows it by."""
    if f"{kind}s" in call(board, "names", "/") and not call(board, "is_folder", f"/{kind}s"):
        raise UserError(f"/{kind}s on the board is a file, and must be a folder. Rename it there.")
    names = call(board, "names", f"/{kind}s")
    return {Path(name).stem.lower(): f"{kind}s/{name}" for name in names if _lists(kind, name)}


def _check_count(board: Link, kind: str, names: set[str]) -> None:
    limit = firmware.load("snake.files.library").MAX_FILES
    if len(names) > limit:
        raise UserError(
            f"That would make {len(names)} files in /{kind}s, and the game reads {limit}. Add "
            f"fewer, or remove some: `mpremote connect {board.device_name} rm "
            f":{kind}s/NAME{SUFFIXES[kind]}`."
        )
