"""A board's saves, read by the firmware's own reader. docs/saves.md gives the format."""

import io
import json
from collections.abc import Callable
from contextlib import redirect_stdout
from typing import Any, NamedTuple

from host_sim.portable.hardware.board import Board
from host_sim.portable.hardware.modules import fake_modules
from tools.board.backup.folders import Tree
from tools.sim.board_files import thrown_away

# The module and the function that accept each save's value.
_PARSERS = {
    "scores": ("snake.saves.reader", "checked_scores"),
    "settings": ("snake.saves.reader", "checked_settings"),
    "paused": ("snake.saves.resumed", "rebuild"),
}
SLOTS = {f"saves/{save}.{slot}": save for save in _PARSERS for slot in (0, 1)}

Step = tuple[str, bytes | None]  # A path and its new content. None removes the file.


class _Loaded(NamedTuple):
    slot: str | None  # the path of the one in force
    stored: Any  # its JSON
    state: Any  # the firmware's Save
    read: Callable[[str], bytes]


def fault(name: str, data: bytes) -> str | None:
    """Why the game would not use this slot."""
    loaded = _load(SLOTS[name], {name: data})
    if loaded.slot:
        return None
    if loaded.state.lock_reason:
        return "is from a newer version of the game"
    return "is damaged or was edited, so the game would set it aside"


def has_save(name: str, tree: Tree) -> bool:
    """Whether the game could use either slot of the save that this slot belongs to."""
    return bool(_load(SLOTS[name], tree).slot)


def is_unfinished_write(name: str, tree: Tree) -> bool:
    """Whether a bad slot is only a write that was cut short, which loses nothing."""
    unfinished = not tree[name].rstrip().endswith(b"}")
    return not tree[name] or (unfinished and has_save(name, tree))


def plan(backup: Tree, board: Tree) -> list[Step]:
    """The steps that put the backup's good slots in force. A save that it lacks is left alone.

    The higher serial wins at boot, so the board's own slots must go. The order leaves the board's
    value or the backup's in force after every step, and never an older one.
    """
    backup = backup | _paused_game_renewed(backup, board)
    steps: list[Step] = []
    for save in _PARSERS:
        if newest := _load(save, backup).slot:
            other, now = _other(newest), dict(board)
            wanted = [(newest, backup[newest]), (other, backup.get(other))]
            if _load(save, board).slot == newest and board.get(other) != backup.get(other):
                wanted.insert(0, (other, None))
            for name, data in wanted:
                if now.get(name) != data:
                    steps.append((name, data))
                    now.pop(name, None)
    return steps


def _paused_game_renewed(backup: Tree, board: Tree) -> Tree:
    """The backup's paused game, rewritten with a new checksum if the game would ignore it.

    The board's scores hold, as `ended`, the checksum of a paused game that has since finished.
    """
    paused, scores = _load("paused", backup), _load("scores", board)
    if not (paused.slot and scores.slot) or _load("scores", backup).slot:
        return {}
    if scores.stored.get("ended") != paused.state.checksum:
        return {}
    paused.state.write(json.dumps(paused.stored))
    return {_other(paused.slot): paused.read(_other(paused.slot))}


def _other(slot: str) -> str:
    return f"{slot[:-1]}{1 - int(slot[-1])}"


def _load(save: str, tree: Tree) -> _Loaded:
    """Reads a scratch copy, since the reader renames what it finds damaged."""
    runtime = thrown_away({name: tree[name] for name in tree if SLOTS.get(name) == save})
    load = runtime.boot(fake_modules(Board(), 0, runtime.files))
    module, function = _PARSERS[save]

    def parse(stored: Any) -> Any:
        getattr(load(module), function)(stored)
        return stored

    state = load("snake.saves.slots").Save(save)
    with redirect_stdout(io.StringIO()):
        stored = load("snake.saves.reader").load(state, parse)
    slot = None if stored is None else f"saves/{save}.{state.newest}"
    return _Loaded(slot, stored, state, lambda name: (runtime.root / name).read_bytes())
