"""The games of a backup that cannot be restored file by file: a folder goes whole or not at all."""

import sys
from pathlib import Path, PurePosixPath

from tools.board.backup.folders import Tree
from tools.board.install import addons
from tools.board.link import Link
from tools.formats.game_file import Game, compiler_refusal, fault

_GAMES = PurePosixPath("/games")


def split_off(board: Link, tree: Tree, paths: dict[str, Path]) -> tuple[list[Game], Tree]:
    """The games that are a folder, in the backup or on the board, and the rest of the backup."""
    games, rest = [], dict(tree)
    for name, (used, *unused) in _forms(tree).items():
        on_board = addons.files_named(board, "game", name)
        if used.endswith("/"):
            folder = used.split("/")[1].removesuffix(".old")
            files = {
                f"{folder}/{path.removeprefix(used)}": tree[path] for path in _files(tree, used)
            }
        elif any(PurePosixPath(path).parent != _GAMES for path in on_board):  # a folder there
            files = {used.removeprefix("games/"): tree[used]}
        else:
            continue
        games.append(Game(name, paths[used], files))
        for form in unused:
            print(f"Leaving out {paths[form]}: the deck plays {paths[used].name} in its place.")
        for form in used, *unused:
            rest = {path: data for path, data in rest.items() if not _is_in(path, form)}
    return games, rest


def without_damaged(board: Link, games: list[Game]) -> tuple[list[Game], list[str]]:
    """The games that may be sent, and why each of the others may not replace the board's."""
    allowed, faults = [], []
    for game in games:
        damage = _damage(game)
        if damage and addons.files_named(board, "game", game.name):
            faults.append(f"{damage}\nThe board keeps its game {game.name}.")
            continue
        if damage:
            print(f"warning: {damage}", file=sys.stderr)
        allowed.append(game)
    return allowed, faults


def file_fault(source: bytes) -> str | None:
    """Of a game of one file. Release 1.2.0 stored some that are not UTF-8, and they play."""
    return fault(source.decode(errors="replace").encode())


def _damage(game: Game) -> str | None:
    for path, data in game.files.items():
        _, in_folder, inner = path.partition("/")
        check = compiler_refusal if in_folder else file_fault
        if path.lower().endswith(".py") and (cause := check(data)):
            return f"{game.source / inner}: {cause}."
    return None


def _forms(tree: Tree) -> dict[str, list[str]]:
    """Each game's folders and files, by its name. The one that the deck plays is first."""
    mains = [
        path for path in tree if path.startswith("games/") and path.split("/")[2:] == ["main.py"]
    ]
    folders = [path.removesuffix("main.py") for path in mains if not path.startswith("games/.")]
    current = [(path.removesuffix("/"), path) for path in folders if not path.endswith(".old/")]
    files = [(path.rpartition(".")[0], path) for path in tree if addons.kind_at(path) == "game"]
    replaced = [(path.removesuffix(".old/"), path) for path in folders if path.endswith(".old/")]
    forms: dict[str, list[str]] = {}
    for stem, path in current + files + replaced:
        forms.setdefault(stem.removeprefix("games/").lower(), []).append(path)
    return forms


def _files(tree: Tree, folder: str) -> list[str]:
    return [path for path in tree if path.startswith(folder) and not path.endswith("/")]


def _is_in(path: str, form: str) -> bool:
    return path.startswith(form) if form.endswith("/") else path == form
