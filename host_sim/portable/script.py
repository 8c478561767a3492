"""Reads a script: a plain text of timed inputs. docs/simulator.md gives the format."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    Event = tuple[int, str, tuple[Any, ...]]

TAP_MS = 40
BUTTONS = ("a", "b", "x", "y", "click")
STICKS = ("stick", "stick2")
LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-"  # those that initials are made of
_FLICKS = {"up": (0, -100), "right": (100, 0), "down": (0, 100), "left": (-100, 0)}


class ScriptError(ValueError):
    """The message names the file, the line and the cause."""


def parse_script(text: str, name: str) -> "list[Event]":
    """Returns (ms, verb, arguments) in order of time, with taps and flicks spelled out."""
    events: list[Event] = []
    latest = 0
    title_line = 0
    for number, line in enumerate(text.split("\n"), 1):
        words = _words(line)
        if not words:
            continue
        if not events and _is_title(words):
            title_line = title_line or number
            continue
        try:
            ms = _whole_number(words[0], "a time in ms", 0, 999_999_999)
            if ms < latest:
                raise ScriptError(f"{ms} ms comes after {latest} ms; put the lines in order")
            latest = ms
            _add(events, ms, words[1:])
        except ScriptError as error:
            raise ScriptError(f"{name}, line {number}: {error}")
    if title_line and not events:
        raise ScriptError(f"{name}, line {title_line}: this is no input; write one as in '500 a'")
    return events


def _words(line: str) -> list[str]:
    words = line.split("#")[0].split("//")[0].lower().replace(":", " ").replace(",", " ").split()
    if len(words) > 1 and words[1] == "ms":
        del words[1]
    elif words and words[0].endswith("ms") and words[0][:-2].isdigit():
        words[0] = words[0][:-2]
    return words


def _is_title(words: list[str]) -> bool:
    """An input whose time is missing or misspelt is none."""
    for start in (0, 1):
        try:
            _add([], 0, words[start:])
            return False
        except ScriptError:
            pass
    return not words[0].lstrip("+-.")[:1].isdigit()


def _add(events: "list[Event]", ms: int, words: list[str]) -> None:
    verb = words[0] if words else ""
    flick, stick = (verb[:-1], "stick2") if verb.endswith("2") else (verb, "stick")
    if len(words) == 1 and flick in _FLICKS:
        _insert(events, ms, stick, _FLICKS[flick])
        _insert(events, ms + TAP_MS, stick, (0, 0))
    elif len(words) == 1 and verb in BUTTONS:
        _insert(events, ms, "press", (verb,))
        _insert(events, ms + TAP_MS, "release", (verb,))
    elif len(words) == 2 and verb in ("press", "release") and words[1] in BUTTONS:
        _insert(events, ms, verb, (words[1],))
    elif len(words) == 3 and verb in STICKS:
        tilt = [_whole_number(word, "a tilt in percent", -100, 100) for word in words[1:]]
        _insert(events, ms, verb, tuple(tilt))
    elif len(words) == 2 and verb == "type" and len(words[1]) == 1 and words[1].upper() in LETTERS:
        _insert(events, ms, verb, (words[1].upper(),))
    elif words in (["reset"], ["pause"]):
        _insert(events, ms, verb, ())
    else:
        raise ScriptError(
            f"'{' '.join(words)}' is no input; after the time write a, b, up, down, left, right, "
            + "stick X Y, up2, stick2 X Y, press a, release a, type X, pause or reset"
        )


def _insert(events: "list[Event]", ms: int, verb: str, arguments: "tuple[Any, ...]") -> None:
    at = len(events)
    while at and events[at - 1][0] > ms:
        at -= 1
        if verb in STICKS and events[at][1] == verb:
            del events[at]  # the end of an earlier flick would cut this push short
    events.insert(at, (ms, verb, arguments))


def _whole_number(word: str, meaning: str, lowest: int, highest: int) -> int:
    digits = word[1:] if word[0] in "+-" else word
    if 0 < len(digits) < 12 and not digits.strip("0123456789") and lowest <= int(word) <= highest:
        return int(word)
    raise ScriptError(f"'{word}' is not {meaning}; write a whole number, {lowest} to {highest}")
