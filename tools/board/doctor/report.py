"""Lays the findings out on one screen."""

import textwrap
from collections.abc import Iterator
from typing import Any

from tools.board.doctor.advice import advise
from tools.board.doctor.findings import Findings
from tools.board.install.boot_watch import Boot
from tools.board.storage import is_launcher
from tools.common.wording import command
from tools.formats.deck_file import uses_key

_WIDTH = 80
_MARGIN = 9
_CRASH_LINES = 3


def report(found: Findings, version: str) -> str:
    lines = []
    for label, text in _rows(found, version):
        lines += textwrap.wrap(
            text, _WIDTH, initial_indent=label.ljust(_MARGIN), subsequent_indent=" " * _MARGIN
        )
    return "\n".join(lines)


def _rows(found: Findings, version: str) -> Iterator[tuple[str, str]]:
    yield "Chip", f"{found.chip} ({found.machine}), MicroPython {found.micropython}"
    yield "Game", f"{_games(found)}; this PC has {version}"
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
    crash = found.crash_log.splitlines()[-_CRASH_LINES:] or ["none logged"]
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
