"""The files that people edit, as they lie on the PC, read by the firmware's own code."""

import re
import sys
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cache
from itertools import islice
from pathlib import Path
from typing import Any

from host_sim.portable.formats.addon_reader import AddonError, parse_addon
from host_sim.portable.formats.prose import other_format, typed_lines
from host_sim.portable.formats.script import ScriptError, read_events, split_lines
from tools import firmware
from tools.common.errors import UserError, cause_and_advice
from tools.formats import backup_folder, deck_file, game_file
from tools.formats.replay import Replay, parse_replay

ADDON_KINDS = ("level", "skin")
SUFFIXES = {"level": ".txt", "skin": ".txt", "game": ".py"}  # of all that `flash --add` takes
_SCRIPT_MAX_BYTES = 50_000_000
_SAMPLE_BYTES = 8192
# How a typical line of each kind begins. These only choose the reader, so they are generous.
_TYPICAL_LINES = {
    "level": r"(target|edges)\s*[:=]|[#.^>v<][#.^>v< ]{7,}$",
    "skin": r"(head|body|food|wall)[\w -]*[:=]",
    "script": r"@(format|seed)\b|\d+\s+[a-z]+2?(\s+[-\w]+){0,2}\s*(#|$)",
}

_firmware = cache(firmware.load)


@dataclass(frozen=True)
class Addon:
    """A level or a skin that the firmware accepts."""

    kind: str
    source: Path
    name: str  # what the firmware knows it by
    data: bytes
    value: Any  # the firmware's Maze or Skin
    ignored: tuple[tuple[int, str], ...] = ()  # lines, each with its number

    @property
    def board_path(self) -> str:
        """From the board's root."""
        return f"{self.kind}s/{self.name}{SUFFIXES[self.kind]}"

    @property
    def files(self) -> dict[str, bytes]:
        """By path in its kind's folder, as a game has them."""
        return {self.name + SUFFIXES[self.kind]: self.data}


def read_addon(path: Path, kind: str, *, quiet: bool = False) -> Addon:
    """Lists the ignored lines on standard error, unless `quiet`."""
    name = path.stem.lower().lstrip(".")  # The firmware skips hidden files.
    data = _read(path, _firmware("snake.files").MAX_BYTES, kind)
    try:
        value, ignored = parse_addon(_firmware, kind, data, name)
    except AddonError as error:
        raise UserError(f"{path}: {error}") from error
    if not quiet:
        _warn_of(ignored, path)
    return Addon(kind, path, name, data, value, tuple(ignored))


def read_script(path: Path) -> Replay:
    """Lists the ignored lines on standard error."""
    data = _read(path, _SCRIPT_MAX_BYTES, "script")
    text = _plain_text(data)
    with _script_errors(path, data):
        replay = parse_replay(text, str(path))
    _warn_of(_ignored_in_script(text, data), path)
    return replay


def check_script(path: Path) -> tuple[int | None, list[tuple[int, str]]]:
    """The time of its last event, and its ignored lines. It keeps no events: they can be many."""
    data = _read(path, _SCRIPT_MAX_BYTES, "script")
    text = _plain_text(data)
    with _script_errors(path, data):
        lines = split_lines(text)
        if "@" in text:
            parse_replay("\n".join(_lines_of(text, header=True)), str(path))
            lines = _lines_of(text, header=False)
        last = deque(read_events(lines, str(path), []), maxlen=1)
    return (last[0][0] if last else None), _ignored_in_script(text, data)


def describe_ignored(lines: Iterable[tuple[int, str]]) -> list[str]:
    return [f"line {number} is ignored: {text}" for number, text in lines]


def _warn_of(ignored: Iterable[tuple[int, str]], path: Path) -> None:
    for line in describe_ignored(ignored):
        print(f"{path}: {line}", file=sys.stderr)


def _ignored_in_script(text: str, data: bytes) -> list[tuple[int, str]]:
    """For a good script. They all stand above its first event."""
    numbers: list[int] = []
    next(read_events(_lines_of(text, header=False), "", numbers), None)
    typed = list(islice(typed_lines(_firmware, data), max(numbers, default=0)))
    return [(number, typed[number - 1]) for number in numbers]


def _lines_of(text: str, header: bool) -> Iterator[str]:
    """A replay's @ lines, or the others. The rest are blank, so that each keeps its number."""
    return (line if line.lstrip().startswith("@") == header else "" for line in split_lines(text))


def _plain_text(data: bytes) -> str:
    return "\n".join(_firmware("plain_text").lines(data))


@contextmanager
def _script_errors(path: Path, data: bytes) -> Iterator[None]:
    try:
        yield
    except ScriptError as error:
        cause = other_format(data)
        raise UserError(f"{path}: {cause}" if cause else str(error)) from error


def check_program(path: Path) -> None:
    """Only that it can be read: running it finds its mistakes."""
    with _reading(path):
        path.open("rb").close()


def read_deck_file(path: Path, chip: str | None = None) -> tuple[bytes, dict[str, Any]]:
    """The file's bytes, and the complete configuration that it gives on that chip."""
    data = _read(path, deck_file.MAX_BYTES, "deck.json")
    try:
        return data, deck_file.parse(data, chip)
    except deck_file.DeckFileError as error:
        raise UserError(f"{path}: {other_format(data) or error}") from error


def kind_of(path: Path) -> str | None:
    """What a file is meant to be, even if it is bad: level, skin, game, script or deck.json."""
    game_file.refuse_text_suffix(path)
    if path.suffix.lower() == ".py" or game_file.is_game_folder(path):
        return "game"
    with _reading(path), path.open("rb") as file:
        start = file.read(_SAMPLE_BYTES)
    for kind in ADDON_KINDS:  # Only a file that the board would not play needs a guess.
        with suppress(AddonError):
            parse_addon(_firmware, kind, start, path.stem)
            return kind
    # ASCII is enough to tell, and this way UTF-16 and a character cut in half do no harm.
    text = start.replace(b"\0", b"").decode("ascii", "ignore").lower()
    lines = [line.strip() for line in text.splitlines()]
    if path.suffix.lower() == ".json" or any(re.match(r'\{\s*("|\}|$)', line) for line in lines):
        return "deck.json"
    votes = {
        kind: sum(bool(re.match(pattern, line)) for line in lines)
        for kind, pattern in _TYPICAL_LINES.items()
    }
    if votes["skin"] or votes["script"]:  # Then a row of # is likely a comment.
        votes["level"] -= sum(len(line) > 7 and not line.strip("#") for line in lines)
    likeliest = max(votes, key=lambda kind: votes[kind])
    if votes[likeliest]:
        return likeliest
    if path.suffix.lower() != ".txt":  # A stray .txt in a folder is only left out.
        refuse_other_format(path)
    place = f"{path.absolute().parent.name}/{path.name}".lower()
    return next((kind for kind in _TYPICAL_LINES if kind in place), None)


def refuse_other_format(path: Path) -> None:
    """For a file that cannot be read: names the cause if it was not saved as plain text."""
    with _reading(path), path.open("rb") as file:
        cause = other_format(file.read(_SAMPLE_BYTES))
    if cause:
        raise UserError(f"{path}: {cause}")


def files_in(path: Path) -> list[Path]:
    """The path itself, or a folder's good games, .txt files and deck.json. Names the others.

    A folder with a main.py is one game. A backup is read only if it is the path itself, since
    it holds old copies of the same files.
    """
    with _reading(path):
        if not path.is_dir() or game_file.is_game_folder(path):
            return [path]
        if path.name == backup_folder.FOLDER:
            print(f"Leaving out {path}: it holds backups.")
            return []
        files = []
        for entry in sorted(path.iterdir()):
            is_folder = entry.is_dir() and not entry.is_symlink()
            if entry.name.startswith("."):
                print(f"Leaving out {entry}: it is hidden.")
            elif is_folder and backup_folder.is_backup(entry):
                print(f"Leaving out {entry}: it is a backup.")
            elif entry.name.lower().endswith((".py", ".py.txt")) or game_file.is_game_folder(entry):
                try:
                    files.append(_good_game_among_others(entry))
                except UserError as error:  # It may be a bot, or a module.
                    print(f"Leaving out {error}")
            elif is_folder or entry.suffix.lower() == ".txt" or entry.name.lower() == "deck.json":
                files += files_in(entry)
            else:
                what = "a link to a folder" if entry.is_dir() else "no .txt, .py or deck.json"
                print(f"Leaving out {entry}: it is {what}.")
        return files


def _good_game_among_others(path: Path) -> Path:
    if path.name == "main.py":  # Only a backup gets here, and it is not one game.
        raise UserError(f"{path}: it is the program that the board started.")
    return game_file.read_good_game(path).source


def read_addons(files: Iterable[tuple[Path, str]]) -> list[Addon | game_file.Game]:
    """Reads each file as its kind. The error names every bad one."""
    addons: list[Addon | game_file.Game] = []
    faults = []
    for path, kind in files:
        try:
            addons.append(
                game_file.read_good_game(path) if kind == "game" else read_addon(path, kind)
            )
        except UserError as error:
            faults.append(str(error))
    if faults:
        raise UserError("\n".join(["Nothing was copied. Mend these files first:", *faults]))
    return addons


def _read(path: Path, limit: int, kind: str) -> bytes:
    with _reading(path), path.open("rb") as file:
        # A pipe has no size, so the read is bounded too.
        size = path.stat().st_size
        if size <= limit and len(data := file.read() if size else file.read(limit + 1)) <= limit:
            return data
    if path.is_file():
        refuse_other_format(path)
    raise UserError(f"{path}: is over {limit} bytes, the most for a {kind}; shorten it")


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise UserError(
            f"Cannot read {error.filename or path}: {cause_and_advice(error)}"
        ) from error
