"""Names the cause and the cure of whatever is off."""

from collections import defaultdict
from collections.abc import Callable, Iterator

from tools import firmware
from tools.board.doctor.findings import Findings, Input
from tools.board.storage import is_launcher
from tools.common.wording import command
from tools.formats.deck_file import NO_OLED, OLED_ADDRESSES

# In ADC counts. A 3.3 V stick rests near 1,870; the game takes 1,300 to 3,000 for a rest point.
_GROUNDED = 300
_axis = firmware.load("deck.axis")
_LOWEST_REST: int = _axis.LOWEST_REST
_HIGHEST_REST: int = _axis.HIGHEST_REST
_NOISY = 300
_FLOATING = 1000
_LOW_HEAP = 100 * 1024  # the game and its garbage need nearly all of a WROOM's
_LOW_FLASH = 32 * 1024
_FLASH, _SETUP, _BACKUP = map(command, ("flash", "setup", "backup"))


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
        yield f"The game has crashed before. Attach /crash.log to a report: {_BACKUP} gets it."


def _game_fault(found: Findings, version: str) -> str | None:
    if found.boot.files[:1] == ["boot.py"]:
        return found.boot.failure()
    if found.in_the_way:
        return (
            f"{', '.join(found.in_the_way)} is imported in place of what the game needs. "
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
    if starts != version:
        return f"The board starts version {starts}, and {_FLASH} would install {version}."
    return found.boot.failure() if found.config["panel"] else None  # Else the complaint says why.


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
    if axis.rest > _HIGHEST_REST:
        return "rests too high: fed 5 V, or its ground is off. Feed it 3.3 V; 5 V harms the chip."
    if axis.rest < _LOWEST_REST:
        return f"rests too low: held over, unplugged, or on other pins. Let go, or run {_SETUP}."
    if axis.noise > _NOISY:
        return "noisy: a loose or long wire, or a weak supply. Mend it, or raise push in deck.json."
    return None


def _button_fault(button: Input) -> str | None:
    if not any(button.readings):
        return f"stuck down: held, shorted to ground, or on another pin. Free it, or run {_SETUP}."
    if not all(button.readings):
        return "flickers: a loose contact, or no pull-up resistor (ESP32 pins 34-39 have none)."
    return None
