"""Keeps what the simulator writes from destroying what it reads, or an earlier result."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from host_sim.cpython.filesystem import FIRMWARE
from tools.common.errors import UserError
from tools.formats.replay import STORED_IN


def check_outputs(
    outputs: dict[str, Path], inputs: list[tuple[str, Path]], data: Path, program_data: Path | None
) -> None:
    """`outputs` are by option, and each input comes with what it is, such as "the level".

    The game reads a few folders of `data`. A program may read anything in `program_data`.
    """
    taken = list(inputs)
    for option, path in outputs.items():
        if not os.path.isdir(path.parent):
            raise UserError(f"Cannot write {path}: there is no folder {path.parent}. Create it.")
        if os.path.isdir(path):
            raise UserError(f"Cannot write {path}: it is a folder. Name a file.")
        if os.path.exists(path) and not os.path.isfile(path):
            continue  # a pipe or a device holds nothing to lose
        real = Path(os.path.realpath(path))  # Path.resolve() raises for a loop of links
        if role := next(_other_uses(real, taken, data, program_data), None):
            raise UserError(f"--{option} {path} is also {role}. Write to another file.")
        taken.append((f"the file for --{option}", path))


def _other_uses(
    path: Path, taken: Iterable[tuple[str, Path]], data: Path, program_data: Path | None
) -> Iterator[str]:
    """What else the file is, each a reason not to write it."""
    yield from (role for role, other in taken if _is_same(path, other))
    for folder in (root / name for root in (data, FIRMWARE) for name in STORED_IN):
        places = [folder, *(folder.glob("*") if os.path.isdir(folder) else ())]
        if _is_same(path.parent, folder) or any(_is_same(path, place) for place in places):
            yield f"among the files that the game reads, in {folder}"
    # What a program or a bot will import or open is not known until it has run.
    if os.path.exists(path) and path.suffix.lower() == ".py":
        yield "Python code, which the run may import"
    earlier_picture = path.suffix.lower() in (".png", ".gif")
    in_reach = program_data and any(_is_same(folder, program_data) for folder in path.parents)
    if in_reach and os.path.exists(path) and not earlier_picture:
        yield f"one of the program's files in {program_data}"


def _is_same(one: Path, other: Path) -> bool:
    try:
        return one.samefile(other)
    except OSError:
        # Two new files can be compared only by name, and many systems ignore letter case.
        is_new = not (os.path.exists(one) or os.path.exists(other))
        return is_new and os.path.realpath(one).casefold() == os.path.realpath(other).casefold()
