"""A script with its starting point: all that it takes to see a game again, frame for frame.

The starting point is given in lines that begin with `@`. docs/simulator.md has the format.
"""

import base64
import json
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

from host_sim.cpython.filesystem import FIRMWARE
from host_sim.cpython.runtime import load_firmware
from host_sim.portable.formats.script import ScriptError, parse_script
from host_sim.recording import releases
from host_sim.recording.checks import Check
from tools import firmware
from tools.formats import deck_file

if TYPE_CHECKING:
    from host_sim.portable.formats.script import Event

SEEDS = 2**30
STORED_IN = ("saves", "levels", "skins", "games")
# Format 2 adds @check, and 3 adds erase, space and enter. An older release refuses the number.
_FORMAT = 3
_FIRST_WORDS = "# Recorded by MatriXDeck Snake"
_FIRST_RELEASE = "1.0.0"  # its recordings have no @firmware
_LONGEST_MS = 999_999_999
# Any name but a hidden entry's. One that a PC cannot store gets an alias.
STORED_PATH = re.compile(r"(?!game/)([^/.][^/]*/){0,8}[^/.][^/]*")
_KEYS = (
    "@format",
    "@firmware",
    "@program",
    "@seed",
    "@config",
    "@start",
    "@file",
    "@end",
    "@check",
)
_AS_RECORDED = "use the file as it was recorded"
_KEY_LINE = re.compile(r"^[^\S\n]*(@\S*)(.*)", re.MULTILINE)


@dataclass
class Replay:
    events: "list[Event]" = field(default_factory=list)
    seed: int | None = None
    config: dict[str, Any] | None = None
    start: dict[str, Any] | None = None  # the arguments of App.start(), if the title was skipped
    files: dict[str, bytes] = field(default_factory=dict)  # by path from the board's root
    end_ms: int | None = None
    checks: list[Check] = field(default_factory=list)
    recorded: bool = False
    release: str = ""  # the past release that recorded it, or "" for the working firmware
    program: str = ""  # the name of the user's file or folder that ran in place of Snake

    def code_paths(self) -> list[str]:
        """The paths of the games and modules that it carries.

        A file of which only the size was read is stored as zeros, and is no code.
        """
        return [
            path
            for path, data in self.files.items()
            if (path.startswith("games/") or path.lower().endswith(".py")) and any(data)
        ]

    def tried_paths(self) -> list[str]:
        """Those of the level and the skin that it starts with."""
        start = self.start or {}
        return [f"{kind}s/{start[kind]}.txt" for kind in ("level", "skin") if kind in start]

    def firmware_folder(self) -> Path:
        return releases.firmware_folder(self.release) if self.release else FIRMWARE

    def text(self) -> str:
        version = self.release or firmware.version()
        command = "sim FILE.py" if self.program else "sim"
        lines = [
            f"{_FIRST_WORDS} {version}.",
            f"# To see it: matrixdeck-snake {command} --script THIS_FILE",
            f"@format {_FORMAT}",
            f"@firmware {json.dumps(version)}",
            *([f"@program {json.dumps(self.program)}"] if self.program else []),
            f"@seed {self.seed}",
            f"@config {json.dumps(self.config)}",
            *([f"@start {json.dumps(self.start)}"] if self.start else []),
            *(
                f"@file {json.dumps([path, base64.b64encode(data).decode()])}"
                for path, data in self.files.items()
            ),
            f"@end {self.end_ms}",
            *(" ".join(map(str, (ms, verb, *arguments))) for ms, verb, arguments in self.events),
            *(f"@check {json.dumps([ms, marks.hex()])}" for ms, marks in self.checks),
        ]
        return "\n".join(lines) + "\n"


def is_recording(start: bytes) -> bool:
    """Whether a file that starts so was written by the simulator, of any release."""
    return start.startswith(_FIRST_WORDS.encode())


def parse_replay(text: str, name: str) -> Replay:
    replay = Replay()

    def take(line: re.Match[str]) -> str:
        key, value = line.groups()
        try:
            if key.lower() not in _KEYS:
                raise ScriptError(
                    f"{key} is none of {', '.join(_KEYS)}. If it is a comment, start it with #"
                )
            _set(replay, key.lower(), json.loads(value.strip()))
        except (ValueError, TypeError, AttributeError, RecursionError) as error:
            damaged = f"{key} is damaged ({error}); {_AS_RECORDED}"
            cause = error if isinstance(error, ScriptError) else damaged
            number = text.count("\n", 0, line.start()) + 1
            raise ScriptError(f"{name}, line {number}: {cause}") from error
        return ""

    # These two say whose firmware reads the other lines, so they are read first.
    by_key = {line[1].lower(): line for line in _KEY_LINE.finditer(text)}
    for key in ("@format", "@firmware"):
        if key in by_key:
            take(by_key[key])
    # A list of the lines would take many times the memory of a long script.
    replay.events = parse_script(_KEY_LINE.sub(take, text), name)
    if replay.start:
        _check_start(replay.start, replay, name)
    return replay


def _set(replay: Replay, key: str, value: Any) -> None:
    if key == "@format":
        if value not in range(1, _FORMAT + 1):
            raise ScriptError(f"format {value} needs a newer matrixdeck-snake")
        if not replay.recorded:
            replay.recorded, replay.release = True, _FIRST_RELEASE
    elif key == "@firmware" and replay.recorded:
        replay.release = _past_release(value.strip())
    elif key == "@program":
        replay.program = value.strip()
    elif key == "@seed":
        replay.seed = _whole(value, SEEDS - 1)
    elif key == "@end":
        replay.end_ms = _whole(value, _LONGEST_MS)
    elif key == "@config":
        replay.config = _parse_config(json.dumps(value).encode(), replay)
    elif key == "@start":
        replay.start = dict(value.items())
    elif key == "@file":
        path, data = value
        if not STORED_PATH.fullmatch(path):
            raise ScriptError(f"{path} is not a file in the board's storage; {_AS_RECORDED}")
        replay.files[path] = base64.b64decode(data, validate=True)
    elif key == "@check":
        ms, marks = value
        if not bytes.fromhex(marks):
            raise ValueError("it has no moves")
        replay.checks.append(Check(_whole(ms, _LONGEST_MS), bytes.fromhex(marks)))


def _past_release(version: str) -> str:
    present = firmware.version()
    if version == present:
        return ""
    if version not in releases.versions():
        known = ", ".join(sorted({*releases.versions(), present}))
        raise ScriptError(
            f"this was recorded with version {version[:24]}, and only recordings of {known} "
            "play here; install that version of matrixdeck-snake, or a newer one"
        )
    return version


def _parse_config(data: bytes, replay: Replay) -> dict[str, Any]:
    if replay.release:
        return dict(load_firmware("deck.config_file", replay.firmware_folder()).parse(data))
    return deck_file.parse(data)


def _whole(value: Any, highest: int) -> int:
    if type(value) is not int or not 0 <= value <= highest:
        raise ValueError(f"it must be a whole number from 0 to {highest}")
    return value


def _check_start(start: dict[str, Any], replay: Replay, name: str) -> None:
    rows = load_firmware("snake.rules.modes", replay.firmware_folder()).MODES
    modes = [mode.name for mode in rows]
    known = start.get("mode") in modes and set(start) <= {"mode", "autopilot", "level", "skin"}
    if not known or not set(replay.tried_paths()) <= set(replay.files):
        raise ScriptError(f"{name}: @start needs a known mode, and an @file for a level or skin")
