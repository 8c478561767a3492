"""The user's own games, levels and skins. They lie outside Snake's folder, so updates keep them."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from mpremote.transport import TransportExecError

from tools import trial
from tools.board import build, storage
from tools.board.backup import folders
from tools.board.backup.folders import Tree
from tools.board.connection import call
from tools.board.install.kit import script
from tools.board.link import Link
from tools.common.errors import UserError
from tools.common.progress import progress_bar
from tools.common.wording import manual
from tools.formats.game_file import Game
from tools.formats.user_files import ADDON_KINDS, SUFFIXES, Addon, files_in, kind_of, read_addons

Addition = Addon | Game

_KINDS = ("game", *ADDON_KINDS)


def check_and_gather(paths: list[Path]) -> list[Addition]:
    """Checks the game's levels and skins and the files in `paths`, and returns the latter."""
    shipped = [(file, kind) for kind in ADDON_KINDS for file in _shipped(kind)]
    wanted = [found for path in paths for found in _find(path)]
    addons: dict[tuple[str, str], Addition] = {}
    for addon in read_addons(shipped + wanted)[len(shipped) :]:
        first = addons.setdefault((addon.kind, addon.name), addon)
        if first.files != addon.files:
            place = addon.board_path.lstrip("/")
            raise UserError(
                f"{first.source} and {addon.source} would both be /{place}. Rename one."
            )
    _try_games([addon for addon in addons.values() if isinstance(addon, Game)])
    return list(addons.values())


def _try_games(games: list[Game]) -> None:
    """Refuses those that cannot start. A later error may be rare, so it is only a warning."""
    refusals = []
    for verdict in map(trial.try_game, games):
        if verdict.cannot_start:
            refusals.append(verdict.fault)
        elif warning := verdict.fault or verdict.unchecked or verdict.too_slow:
            print(f"warning: {warning}", file=sys.stderr)
    if refusals:
        raise UserError("\n".join(["Nothing was copied. Mend these games first:", *refusals]))


def load_rules(board: Link) -> None:
    """Every function here that takes a board needs this first."""
    board.exec(script("addons.py"))


def names_on(board: Link) -> dict[str, list[str]]:
    """What the deck lists, by kind."""
    return {kind: call(board, "addon_names", kind) for kind in _KINDS}


def describe(names: dict[str, list[str]]) -> str:
    kinds = [f"{kind}s: {', '.join(listed)}" for kind, listed in names.items() if listed]
    return "; ".join(kinds) or "no games, levels or skins"


def plan(board: Link, addons: Sequence[Addition]) -> tuple[list[Addition], Tree]:
    """Those that must be sent, and the files that they replace."""
    for kind in sorted({addon.kind for addon in addons}):
        paths = [min(addon.files) for addon in addons if addon.kind == kind]
        if refusal := call(board, "addon_refusal", kind, paths):
            raise UserError(refusal)
    changed = []
    replaced: Tree = {}
    for addon in addons:
        if call(board, "addon_is_there", addon.kind, _digests(addon)):
            print(f"The board already has {addon.source} as its {addon.kind} {addon.name}.")
        else:
            changed.append(addon)
            replaced |= _read(board, files_named(board, addon.kind, addon.name))
    return changed, replaced


def files_named(board: Link, kind: str, name: str) -> list[str]:
    return list(call(board, "addon_files", kind, name))


def send(board: Link, addon: Addition) -> None:
    call(board, "addon_clear", addon.kind)
    subfolders = {folder for path in addon.files for folder in Path(path).parents}
    storage.check_space(board, addon.files.values(), len(subfolders) + 1)
    try:
        _upload(board, addon)
    except TransportExecError:
        with suppress(TransportExecError):  # The first error says more.
            call(board, "addon_clear", addon.kind)
        raise
    place = call(board, "addon_finish", addon.kind, _digests(addon))
    if not place:
        raise UserError(f"{addon.source} was damaged on its way, and was not used. Run again.")
    print(f"Added {place}", flush=True)


def _upload(board: Link, addon: Addition) -> None:
    sent, size = 0, sum(map(len, addon.files.values()))
    chunks = {path: storage.base64_chunks(data) for path, data in addon.files.items()}
    with progress_bar(f"Sending a {addon.kind}, {size} bytes.") as show:
        for path in chunks:
            call(board, "addon_open", addon.kind, path)
            for chunk in chunks[path]:
                call(board, "addon_write", chunk)
                sent += 1
                show(sent, sum(map(len, chunks.values())))


def remove(board: Link, wanted: list[str]) -> None:
    """Nothing goes until every name is found, and all their files are safe on the PC."""
    found = dict(_find_on_board(board, text) for text in wanted)
    folders.put_aside(board, _read(board, [path for paths in found.values() for path in paths]))
    for kind, name in found:
        board.state = f"The {kind} {name} is whole or gone. Run again to finish."
        call(board, "addon_remove", kind, name)
        print(f"Removed the {kind} {name}.", flush=True)


def _find_on_board(board: Link, text: str) -> tuple[tuple[str, str], list[str]]:
    """The kind and name, and the files, that are meant by pong, Pong.py or /games/pong."""
    folder, _, entry = text.lower().replace("\\", "/").strip("/").rpartition("/")
    found = {}
    for kind in _KINDS:
        if folder in ("", f"{kind}s"):
            name = entry.removesuffix(SUFFIXES[kind])
            save = call(board, "addon_save", name) if kind == "game" else []
            if paths := files_named(board, kind, name) + save:
                found[kind, name] = paths
    if not found:
        raise UserError(
            f"Nothing of yours on the board is called {text}, so nothing was removed. It has "
            f"{describe(names_on(board))}."
        )
    if len(found) > 1:
        choices = " or ".join(f"{kind}s/{name}" for kind, name in found)
        raise UserError(f"{text} can mean several things, so nothing was removed. Say {choices}.")
    return found.popitem()


def _digests(addon: Addition) -> dict[str, str]:
    return {path: storage.digest(data) for path, data in addon.files.items()}


def _read(board: Link, paths: list[str]) -> Tree:
    return {path[1:]: storage.read_existing(board, path) for path in paths}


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
