"""Reads a script: a plain text of timed inputs. docs/simulator.md gives the format."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    Event = tuple[int, str, tuple[Any, ...]]

TAP_MS = 40
BUTTONS = ("a", "b", "x", "y", "click")
STICKS = ("stick", "stick2")
_FLICKS = {"up": (0, -100), "right": (100, 0), "down": (0, 100), "left": (-100, 0)}


class ScriptError(ValueError):
    """The message names the file, the line and the cause."""


def parse_script(text: str, name: str) -> "list[Event]":
    """Returns (ms, verb, arguments) in order of time, with taps and flicks spelled out."""
    events: list[Event] = []
    latest = 0
    for number, line in enumerate(text.split("\n"), 1):
        words = line.split("#")[0].lower().split()
        if not words:
            continue
        try:
            ms = _whole_number(words[0], "a time in ms", 0, 999_999_999)
            if ms < latest:
                raise ScriptError(f"{ms} ms comes after {latest} ms; put the lines in order")
            latest = ms
            _add(events, ms, words[1:])
        except ScriptError as error:
            raise ScriptError(f"{name}, line {number}: {error}")
    return events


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
    elif words == ["reset"]:
        _insert(events, ms, verb, ())
    else:
        raise ScriptError(
            f"'{' '.join(words)}' is no input; after the time write a, b, up, down, left, right, "
            + "stick X Y, up2, stick2 X Y, press a, release a or reset"
        )


def _insert(events: "list[Event]", ms: int, verb: str, arguments: "tuple[Any, ...]") -> None:
    at = len(events)
    while at and events[at - 1][0] > ms:
        at -= 1
        if verb in STICKS and events[at][1] == verb:
            del events[at]  # the end of an earlier flick would cut this push short
    events.insert(at, (ms, verb, arguments))


def _whole_number(word: str, meaning: str, lowest: int, highest: int) -> int:
    try:
        if lowest <= int(word) <= highest:
            return int(word)
    except ValueError:
        pass
    raise ScriptError(f"'{word}' is not {meaning}; write a whole number, {lowest} to {highest}")
