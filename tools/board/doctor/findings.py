"""Gathers the facts about a board."""

from dataclasses import dataclass, field, replace
from pathlib import PurePosixPath
from statistics import median_low
from typing import Any

from mpremote.transport import TransportExecError

from tools.board import build, storage
from tools.board.chips import chip_of
from tools.board.connection import ON_BOARD, call
from tools.board.doctor.privacy import without_owners_data
from tools.board.install import addons, lib_deck
from tools.board.install.boot_watch import Boot, watch_boot
from tools.board.link import Link
from tools.board.scripts.install import GAME, HOME, LIB_DECK
from tools.common.wording import command
from tools.formats.deck_file import BOARD_PATH, OLEDS, has_pulls, in_force, pressed_high

OLDER = "an older release"

_STICKS = ("stick", "stick2")
_COPIED_TO = ("", "/lib")  # Where Thonny and mip put a game, in the order that import looks.
_BUILT_IN = (
    *("array", "binascii", "io", "json", "machine"),
    *("os", "random", "select", "struct", "time"),
)


@dataclass(frozen=True)
class Input:
    """An axis or a button, and what it read while nobody touched it."""

    name: str
    pin: int
    readings: list[int]

    @property
    def rest(self) -> int:
        return median_low(self.readings)

    @property
    def noise(self) -> int:
        """Peak to peak, without the highest and lowest reading: the game ignores one glitch."""
        ordered = sorted(self.readings)
        return ordered[-2] - ordered[1]


@dataclass(frozen=True)
class Findings:
    chip: str
    machine: str
    micropython: str
    free_heap: int
    free_flash: int
    flashed: str | None  # The version that flash installed.
    copies: dict[str, str]  # The versions that were put there by other means, by folder.
    main: bytes | None
    shadowing: list[str]
    has_deck_file: bool
    complaint: str | None
    config: dict[str, Any]
    axes: list[Input]
    buttons: list[Input]
    crash_log: str
    boot: Boot
    i2c: list[int] | None = None  # The addresses that answer, if the panel is an OLED.
    has_lib_deck: bool = True  # Whether the owner's programs can import the flashed deck.
    other_deck: str | None = None  # What they find in its place.
    added: dict[str, list[str]] = field(default_factory=dict)  # The owner's names, by kind.


def examine(board: Link) -> Findings:
    board.execfile(ON_BOARD / "examine.py")
    free_heap = call(board, "free_heap")
    chip = chip_of(board)
    block, _, _, free_blocks, *_ = call(board, "os.statvfs", "/")
    main = storage.read(board, "/main.py")
    copies = {folder or "/": call(board, "game_version", folder) for folder in _COPIED_TO}
    has_copy = any(copies.values()) and not storage.is_launcher(main)
    shadowing = _files_shadowing(board) if has_copy else []
    flashed = _flashed_version(board, main)

    deck_file = storage.read(board, BOARD_PATH)
    config, complaint = in_force(deck_file, chip)
    board.exec("_config = config_in_force()")  # apart from the answer, since it may print
    if read_there := board.eval("_config"):
        config = read_there
        if "fault" in config and not complaint:
            complaint = f"The board refuses deck.json: {config['fault']}. Run {command('setup')}."
    axes, buttons = _sample(board, config, chip)
    addons.load_rules(board)
    return Findings(
        chip=chip,
        machine=board.eval("os.uname().machine"),
        micropython=".".join(map(str, board.eval("tuple(sys.implementation.version)[:3]"))),
        free_heap=free_heap,
        free_flash=block * free_blocks,
        flashed=flashed,
        copies={folder: version for folder, version in copies.items() if version},
        main=main,
        shadowing=shadowing,
        has_deck_file=deck_file is not None,
        complaint=complaint,
        config=config,
        axes=axes,
        buttons=buttons,
        crash_log=(storage.read(board, "/crash.log") or b"").decode(errors="replace").strip(),
        i2c=_scan(board, config["panel"]),
        has_lib_deck=lib_deck.is_installed(board),
        other_deck=next(iter(lib_deck.conflicts(board)), None),
        added=addons.names_on(board),
        boot=_watch_boot(board),  # Last, since it starts the board.
    )


def _watch_boot(board: Link) -> Boot:
    boot = watch_boot(board)
    shown = without_owners_data(boot.traceback)
    return replace(boot, console=boot.console.replace(boot.traceback, shown))


def _flashed_version(board: Link, main: bytes | None) -> str | None:
    """If the launcher starts that game, it is left first on the board's path."""
    names = call(board, "names", HOME)
    has_pack = PurePosixPath(GAME).name in names
    has_folder = any(name.isdigit() and _holds_game(board, name) for name in names)
    if has_folder and not (has_pack and main == storage.LAUNCHER):
        return OLDER
    if not has_pack:
        return None
    usual_path = board.eval("sys.path")
    try:
        storage.mount_game(board, GAME)
    except TransportExecError:
        return "damaged"
    board.exec(f"sys.path[:] = {['/game'] if storage.is_launcher(main) else usual_path}")
    return call(board, "game_version", "/game") or "damaged"


def _holds_game(board: Link, number: str) -> bool:
    """Release 1.0.0 kept its game in a numbered folder, but the owner may have one too."""
    folder = f"{HOME}/{number}"
    names = call(board, "names", folder) if call(board, "is_folder", folder) else []
    return "deck" in names or "snake" in names


def _files_shadowing(board: Link) -> list[str]:
    """Those that a copied game would import in place of its own modules, or of MicroPython's."""
    ours = [name.removesuffix(".py") for name in build.top_modules()]
    found = {module: call(board, "candidates", module) for module in (*ours, *_BUILT_IN)}
    if LIB_DECK in found["deck"] and lib_deck.is_installed(board):
        found["deck"].remove(LIB_DECK)  # It comes last, so it hides nothing.
    doubled = [paths[0] for module in ours if len(paths := found[module]) > 1]
    return doubled + [path for module in _BUILT_IN for path in found[module]]


def _scan(board: Link, panel: dict[str, Any] | None) -> list[int] | None:
    if not panel or panel["type"] not in OLEDS:
        return None
    return list(call(board, "i2c_addresses", panel["data"], panel["clock"], panel.get("reset")))


def _sample(board: Link, config: dict[str, Any], chip: str) -> tuple[list[Input], list[Input]]:
    sticks = [name for name in _STICKS if config[name]]
    axes = {f"{stick}.{axis}": config[stick][axis] for stick in sticks for axis in "xy"}
    buttons = config["buttons"] | {f"{stick}.click": config[stick]["click"] for stick in sticks}
    buttons |= {f"dpad.{way}": pin for way, pin in (config.get("dpad") or {}).items()}
    buttons = {name: pin for name, pin in sorted(buttons.items()) if pin is not None}
    levels = {pin: int(pressed_high(config, pin)) for pin in buttons.values()}
    pulled = [pin for pin in levels if has_pulls(chip, pin)]
    readings = call(board, "sample", list(axes.values()), levels, pulled)
    return (
        [Input(name, pin, readings[pin]) for name, pin in axes.items()],
        [Input(name, pin, readings[pin]) for name, pin in buttons.items()],
    )
