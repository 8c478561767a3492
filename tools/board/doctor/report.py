"""Lays out what `doctor` found on one screen, with the cause of each fault and what to do."""

import os
import re
import textwrap
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from tools import firmware
from tools.board.doctor.findings import OLDER, Findings, Input
from tools.board.doctor.privacy import without_owners_data
from tools.board.install import addons
from tools.board.install.boot_watch import Boot
from tools.board.storage import is_launcher
from tools.common.wording import command
from tools.formats.deck_file import NO_OLED, OLED_ADDRESSES, uses_key, wiring_warnings

_WIDTH = 80
_MARGIN = 9
_CRASH_LINES = 3

# In ADC counts. A 3.3 V stick rests near 1,870.
_GROUNDED = 300
_NOISY = 300
_FLOATING = 1000
_LOW_HEAP = 100 * 1024  # the game and its garbage need nearly all of a WROOM's
_LOW_FLASH = 32 * 1024
_FLASH, _SETUP, _BACKUP = map(command, ("flash", "setup", "backup"))


def report(found: Findings, version: str) -> str:
    # A command or a path stays whole, so that it can be copied.
    wrapper = textwrap.TextWrapper(
        _WIDTH, subsequent_indent=" " * _MARGIN, break_long_words=False, break_on_hyphens=False
    )
    home = f"{Path.home()}{os.sep}"  # It holds the user's name.
    rows = [(label, text.replace(home, f"~{os.sep}")) for label, text in _rows(found, version)]
    return "\n".join(wrapper.fill(label.ljust(_MARGIN) + text) for label, text in rows)


def _rows(found: Findings, version: str) -> Iterator[tuple[str, str]]:
    yield "Chip", f"{found.chip} ({found.machine}), MicroPython {found.micropython}"
    yield "Game", f"{_games(found)}; this PC has {version}"
    yield "Added", addons.describe(found.added)
    yield "Boot", _boot(found.boot)
    heap, flash = found.free_heap // 1024, found.free_flash // 1024
    yield "Free", f"heap {heap} KB with the game stopped, flash {flash} KB"
    source = "with deck.json" if found.has_deck_file else "no deck.json"
    yield "Config", f"{found.config['board']}, {'deck.json is bad' if found.complaint else source}"
    yield " panel", _panel(found.config["panel"])
    if found.i2c is not None:
        yield " I2C", ", ".join(f"0x{address:02X} answers" for address in found.i2c) or "no answer"
    for part in "tiles", "stick", "stick2":
        if found.config[part]:
            yield f" {part}", _settings(found.config[part])
    yield " speaker", str(found.config["speaker"]).lower()
    if found.axes:
        yield "At rest", ", ".join(f"{a.name}={a.rest} noise={a.noise}" for a in found.axes)
    states = (f"{b.name}({b.pin})={'up' if b.rest else 'DOWN'}" for b in found.buttons)
    yield "Buttons", " ".join(states)
    crash = without_owners_data(found.crash_log).splitlines()[-_CRASH_LINES:]
    if not crash:
        crash = ["logged, without a traceback" if found.crash_log else "none logged"]
    for number, line in enumerate(crash):
        yield "" if number else "Crash", line.strip()[: _WIDTH - _MARGIN]
    all_is_well = f"Nothing is off. Wrong picture? {command('setup')}."
    for advice in list(advise(found, version)) or [all_is_well]:
        yield "Advice", advice


def _boot(boot: Boot) -> str:
    if boot.version:
        return f"the game, {boot.version}, comes up"
    if not boot.files:
        return "ends at the REPL"
    if boot.interrupted:
        return f"stays in {boot.files[0]}"
    return f"{boot.files[0]} stops with {boot.traceback.splitlines()[-1]}"


def _panel(panel: dict[str, Any] | None) -> str:
    if not panel:
        return "not driven"
    kind = panel["type"]
    used = {key: value for key, value in panel.items() if uses_key(kind, key)}
    del used["type"]
    return f"{kind} {_settings(used)}"


def _games(found: Findings) -> str:
    unused = " (not used)" if is_launcher(found.main) else ""
    games = [f"{found.flashed} flashed"] if found.flashed else []
    games += [f"{version} copied to {folder}{unused}" for folder, version in found.copies.items()]
    return ", ".join(games) or "none"


def _settings(part: dict[str, Any]) -> str:
    """Switches are named only when they are on, to save room."""
    return " ".join(
        key if value is True else f"{key}={value}"
        for key, value in part.items()
        if value is not False and value is not None
    )


def advise(found: Findings, version: str) -> Iterator[str]:
    """`version` is that of the game on this PC."""
    if about_game := _game_fault(found, version):
        yield about_game
    elif found.flashed and not found.copies:  # A copy has a deck that programs can import.
        if found.other_deck:
            yield f"{found.other_deck} keeps programs from importing deck. Rename it; run {_FLASH}."
        elif not found.has_lib_deck:
            yield f"Your own programs cannot import deck. Run {_FLASH}."
    if found.complaint:
        yield found.complaint
    yield from wiring_warnings(found.config, found.chip)
    if found.i2c is not None and not set(OLED_ADDRESSES) & set(found.i2c):
        panel = found.config["panel"]
        yield (
            f"{NO_OLED}. Check its power, SDA to pin {panel['data']} "
            f"and SCL to pin {panel['clock']}, or run {_SETUP}."
        )
    yield from _by_fault(found.axes, _axis_fault)
    yield from _by_fault(found.buttons, _button_fault)
    if found.free_heap < _LOW_HEAP:
        yield "Little heap is free. See what the board's boot.py loads."
    if found.free_flash < _LOW_FLASH:
        yield f"The flash is nearly full, so saves may fail. Run {_BACKUP}, then remove files."
    if found.crash_log:
        yield "The game has crashed before. The whole log is the board's /crash.log."


def _game_fault(found: Findings, version: str) -> str | None:
    if found.boot.files[:1] == ["boot.py"]:
        return found.boot.failure()
    if found.shadowing:
        return (
            f"{', '.join(found.shadowing)} is imported in place of what the game needs. "
            f"Rename it, or run {_FLASH}, whose game ignores it."
        )
    copy = next(iter(found.copies.values()), None)
    if not (found.flashed or copy):
        return f"No game is installed. Run {_FLASH}."
    if is_launcher(found.main):
        starts = found.flashed
    else:
        starts = copy if b"snake" in (found.main or b"") else None
    if not starts:
        return f"No main.py starts the game. Run {_FLASH}, which saves a main.py of yours first."
    if starts == "damaged":
        return f"The game's files are damaged. Run {_FLASH}."
    if starts == OLDER or _numbers(starts) < _numbers(version):
        return f"The board has an older release. Install this one: run {_FLASH}."
    if starts != version:
        return f"The board starts version {starts}, and {_FLASH} would install {version}."
    return found.boot.failure() if found.config["panel"] else None  # Else the complaint says why.


def _numbers(version: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", version)]


def _by_fault(inputs: list[Input], diagnose: Callable[[Input], str | None]) -> Iterator[str]:
    names_by_fault = defaultdict(list)
    for each in inputs:
        if fault := diagnose(each):
            names_by_fault[fault].append(each.name)
    for fault, names in names_by_fault.items():
        yield f"{', '.join(names)}: {fault}"


def _axis_fault(axis: Input) -> str | None:
    if axis.rest < _GROUNDED or axis.noise > _FLOATING:
        return f"unplugged, or on other pins. Check the wires, then run {_SETUP}."
    limits = firmware.load("deck.axis")
    if axis.rest > limits.HIGHEST_REST:
        return "rests too high: fed 5 V, or its ground is off. Feed it 3.3 V; 5 V harms the chip."
    if axis.rest < limits.LOWEST_REST:
        return f"rests too low: held over, unplugged, or on other pins. Let go, or run {_SETUP}."
    if axis.noise > _NOISY:
        return "noisy: a loose or long wire, or a weak supply. Mend it, or raise push in deck.json."
    return None


def _button_fault(button: Input) -> str | None:
    if not any(button.readings):
        return f"stuck down: held, shorted, or pressed_high is wrong. Free it, or run {_SETUP}."
    if not all(button.readings):
        return "flickers: a loose contact, or no pull resistor (ESP32 pins 34-39 have none)."
    return None
