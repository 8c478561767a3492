"""Copies a backup to a board, after checking it and saving what it replaces."""

import re
from pathlib import Path, PurePosixPath

from tools.board import storage
from tools.board.backup import damage, folders, games, saves
from tools.board.backup.folders import Tree
from tools.board.chips import chip_of
from tools.board.connection import call, visit
from tools.board.install import addons, lib_deck
from tools.board.link import Link
from tools.board.scripts.install import LIB_DECK, OWNERS_MAIN, is_game_file, is_lib_deck
from tools.common.errors import UserError
from tools.common.wording import command
from tools.formats.backup_folder import FOLDER, board_of, is_backup
from tools.formats.user_files import ADDON_KINDS, SUFFIXES, kind_of, read_deck_file

_PUT_ASIDE = re.compile(r"(.+)-[0-9a-f]{8}(\.\w+)")  # from the page, setup, or release 1.2.0
_STOCK_BOOT = b"# This file is executed on every boot"  # MicroPython writes it on a new ESP32.


def restore(source: Path | None, port: str | None) -> None:
    """Without a source, it takes the newest backup that came from this board."""
    if not (source or folders.newest_by_board()):
        raise UserError(
            f"There is no backup in {Path.cwd() / FOLDER}. Make one with "
            f"{command('backup')}, or name a folder (FROM=... for make)."
        )
    named = list_source(source) if source else None  # A wrong name must not even stop the game.
    with visit(port) as board:
        source = source or _own_newest(board)
        paths = named or list_source(source)
        print(f"Restoring {source}", flush=True)
        if "deck.json" in paths:
            _check_deck_file(paths["deck.json"], chip_of(board))
        present = set(call(board, "tree", ""))
        slots = _read(board, present & saves.SLOTS.keys())
        tree, faults = damage.without_damaged_saves(folders.read_files(paths), slots, paths)
        addons.load_rules(board)
        whole_games, tree = games.split_off(board, tree, paths)
        whole_games, game_faults = games.without_damaged(board, whole_games)
        additions, replaced_games = addons.plan(board, whole_games)
        steps, replaced = _plan(board, tree, present, slots)
        allowed, file_faults = damage.without_damaged_files(steps, replaced, paths)
        for name in dict(steps).keys() - dict(allowed).keys():
            del replaced[name]
        steps, faults = allowed, faults + game_faults + file_faults
        missing = [f"/{name[:-1]}" for name in tree if name[-1] == "/" and name not in present]
        contents = [data for _, data in steps if data]
        contents += [data for game in additions for data in game.files.values()]
        if steps or missing or additions:
            storage.check_space(board, contents, len(missing) + len(additions) + 1)
        if storage.is_launcher(replaced.get("main.py")):
            del replaced["main.py"]
            print("The backup's main.py will start in place of the game, until the next flash.")
        if is_lib_deck(storage.digest(replaced.get(LIB_DECK[1:], b"")), lib_deck.DIGEST):
            del replaced[LIB_DECK[1:]]
        folders.put_aside(board, replaced | replaced_games)
        board.state = "Each file and save is the old or the new. Run again to finish."
        call(board, "make_folders", missing)
        for game in additions:
            addons.send(board, game)
        _apply(board, steps)
        board.state = "The backup is restored."
    if faults:
        outcome = "Those were left out, and the rest is restored. Mend them, and run again."
        raise UserError("\n".join([*faults, outcome]))
    print("The backup is restored. The board is restarting.")


def _own_newest(board: Link) -> Path:
    newest = folders.newest_by_board()
    if own := newest.get(folders.board_id(board)):
        return own
    choices = [
        f"  {folders.restore_command(folder)}  # from "
        + ("another board" if board_id else "an earlier release, which did not name the board")
        for board_id, folder in newest.items()
    ]
    finding = "No backup here is known to be this board's. Nothing was copied. Name one:"
    raise UserError("\n".join([finding, *choices]))


def list_source(source: Path) -> dict[str, Path]:
    """Where each file or folder lies on the PC, by its path on the board."""
    if source.is_file():
        name = _place_in_backup(source) or _put_aside_from(source)
        if not name:
            raise _not_a_backup(source, "Name the folder of the backup.")
        if name in saves.SLOTS:
            raise UserError(f"{source} is half of a save. Name the folder of the backup.")
        parents = reversed(PurePosixPath(name).parents[:-1])
        paths = {f"{folder}/": source.parent for folder in parents} | {name: source}
        paths |= _game_around(source, name)
    elif source.is_dir() and not _looks_like_backup(source.resolve()):
        raise _not_a_backup(source, f"If it is one, move it into {FOLDER}/ and name it there.")
    else:
        paths = folders.list_tree(source)
    for name in paths:
        if is_game_file(f"/{name}") and not name.endswith("/"):
            raise UserError(f"{source} holds {name}, which only flash may write. Move it out.")
    return paths


def _game_around(file: Path, name: str) -> dict[str, Path]:
    """If the file is part of a game's folder, all of that folder."""
    parts = name.split("/")
    if parts[0] != "games" or len(parts) < 3:
        return {}
    folder = file.resolve().parents[len(parts) - 3]
    if not (folder / "main.py").is_file():
        return {}
    inside = {"": folder} | folders.list_tree(folder)
    return {f"games/{parts[1]}/{inner}": path for inner, path in inside.items()}


def _place_in_backup(file: Path) -> str | None:
    file = file.resolve()
    backup = next((folder for folder in file.parents if board_of(folder)), None)
    return file.relative_to(backup).as_posix() if backup else None


def _put_aside_from(file: Path) -> str | None:
    """The path on the board of a file such as board-backups/main-1a2b3c4d.py."""
    if match := _PUT_ASIDE.fullmatch(file.name):
        name = match[1] + match[2]
        if addons.kind_at(path := f"{file.resolve().parent.name}/{name}"):
            return path
        if name in ("main.py", "deck.json"):
            return name
        if match[2].lower() in SUFFIXES.values():
            path = f"{kind_of(file)}s/{name}"
            return path if addons.kind_at(path) else None
    return None


def _looks_like_backup(folder: Path) -> bool:
    """An earlier release's backup has no marker and may be renamed, so its content counts too."""
    if folder.suffix == ".partial" or folder.name.removesuffix("s") in ADDON_KINDS:
        return False
    if is_backup(folder) or folder.parent.name == FOLDER:
        return True
    if any((folder / name).is_file() for name in (*saves.SLOTS, OWNERS_MAIN[1:])):
        return True
    if any((folder / name).exists() for name in ("pyproject.toml", "Makefile", FOLDER)):
        return False  # A project may have a deck.json too.
    boot = folder / "boot.py"
    has_stock_boot = boot.is_file() and boot.read_bytes().startswith(_STOCK_BOOT)
    return has_stock_boot or (folder / "deck.json").is_file()


def _not_a_backup(path: Path, advice: str) -> UserError:
    backups = folders.oldest_first("")
    newest = f"\nThe newest backup is {backups[-1]}" if backups else ""
    return UserError(f"{path} does not look like a backup. Nothing was copied. {advice}{newest}")


def _check_deck_file(path: Path, chip: str) -> None:
    try:
        read_deck_file(path, chip)
    except UserError as error:
        raise UserError(f"{error}\nMend that file or remove it, and run again.") from error


def _plan(board: Link, tree: Tree, present: set[str], slots: Tree) -> tuple[list[saves.Step], Tree]:
    """What must change on the board, in order, and the files that this replaces."""
    # To the game, Maze.txt and maze.txt are one level.
    spelling = {name.lower(): name for name in present - tree.keys() if addons.kind_at(name)}
    steps: list[saves.Step] = []
    for name, data in tree.items():
        is_folder = name.endswith("/")
        if (name[:-1] if is_folder else f"{name}/") in present:
            raise UserError(
                f"{name.rstrip('/')} is a file on one side and a folder on the other. Rename it "
                "in the backup or on the board."
            )
        if not is_folder and name not in saves.SLOTS:
            path = name if name in present else spelling.pop(name.lower(), name)
            if path not in present or call(board, "digest", f"/{path}") != storage.digest(data):
                steps.append((path, data))
    # Last, so that a cut never leaves a program starting without the files that it imports.
    steps.sort(key=lambda step: step[0] in ("boot.py", "main.py"))
    replaced = _read(board, present & dict(steps).keys())

    save_steps = saves.plan(tree, slots)
    # Both slots are kept, or restoring the copy could put the older one in force.
    changed = {saves.SLOTS[name] for name, _ in save_steps}
    replaced |= {name: data for name, data in slots.items() if saves.SLOTS[name] in changed}
    return save_steps + steps, replaced


def _read(board: Link, names: set[str]) -> Tree:
    return {name: storage.read_existing(board, f"/{name}") for name in sorted(names)}


def _apply(board: Link, steps: list[saves.Step]) -> None:
    for count, (name, data) in enumerate(steps, 1):
        print(
            f"{'Removing' if data is None else 'Sending'} {count}/{len(steps)} {name}", flush=True
        )
        if data is None:
            call(board, "remove", f"/{name}")
        else:
            storage.replace(board, f"/{name}", data)
