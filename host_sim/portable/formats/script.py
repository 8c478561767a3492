"""Reads a script: a plain text of timed inputs. docs/simulator.md gives the format."""

from host_sim.portable.formats.prose import is_comment
from host_sim.portable.runner import BUTTONS, EDITING_KEYS, LETTERS, PUSHES, STICKS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Any

    from host_sim.portable.runner import Event as Event

    Action = tuple[str, tuple[Any, ...]]
    Input = tuple[Action, Action | None]  # what happens at once, and what TAP_MS later

TAP_MS = 40
_DIGITS = "0123456789"
_MOST_REMEMBERED = 50_000  # spellings of inputs; a recording has up to 201 x 201 tilts a stick


class ScriptError(ValueError):
    """The message names the file, the line and the cause."""


def parse_script(text: str, name: str) -> "list[Event]":
    """Returns (ms, verb, arguments) in order of time, with taps and flicks spelled out."""
    return list(read_events(split_lines(text), name, []))


def split_lines(text: str) -> "Iterator[str]":
    """A piece at a time: a list of all the lines would take several times the text's memory."""
    start = 0
    while start <= len(text):
        end = text.find("\n", start + 65536)
        end = len(text) if end < 0 else end
        yield from text[start:end].split("\n")
        start = end + 1


def read_events(lines: "Iterable[str]", name: str, ignored: list[int]) -> "Iterator[Event]":
    """As parse_script(), one event at a time. Puts each ignored line's number in `ignored`."""
    endings: list[tuple[int, list[Action | None]]] = []  # of taps and flicks, by their time
    flicks: dict[str, tuple[list[Action | None], int]] = {}  # where each stick's ending is
    for ms, (action, ending) in _inputs(lines, name, ignored):
        while endings and endings[0][0] <= ms:
            yield from _at(*endings.pop(0))
        verb, arguments = action
        if verb in flicks:  # the end of an earlier flick would cut this push short
            actions, at = flicks.pop(verb)
            actions[at] = None
        yield ms, verb, arguments
        if ending:
            if not endings or endings[-1][0] != ms + TAP_MS:
                endings.append((ms + TAP_MS, []))
            actions = endings[-1][1]
            if verb in STICKS:
                flicks[verb] = actions, len(actions)
            actions.append(ending)
    for ms, actions in endings:
        yield from _at(ms, actions)


def _at(ms: int, actions: "list[Action | None]") -> "Iterator[Event]":
    for action in actions:
        if action:
            yield ms, action[0], action[1]


def _inputs(lines: "Iterable[str]", name: str, ignored: list[int]) -> "Iterator[tuple[int, Input]]":
    known: dict[str, Input] = {}  # by the text after the time, which a long script repeats
    latest = -1
    for number, line in enumerate(lines, 1):
        time, _, rest = line.partition(" ")
        try:
            if rest in known and 0 < len(time) < 10 and not time.strip(_DIGITS):
                ms, given = int(time), known[rest]
            else:
                words = _words(line)
                if not words:
                    continue
                if latest < 0 and not _starts_inputs(words):
                    ignored.append(number)
                    continue
                ms = _time(words[0])
                given = _input(words[1:])
                if words[0] == time and len(known) < _MOST_REMEMBERED:
                    known[rest] = given
            if ms < latest:
                raise ScriptError(f"{ms} ms comes after {latest} ms; put the lines in order")
        except ScriptError as error:
            raise ScriptError(f"{name}, line {number}: {error}")
        latest = ms
        yield ms, given
    if ignored and latest < 0:
        raise ScriptError(f"{name}, line {ignored[0]}: this is no input; write one as in '500 a'")


def _words(line: str) -> list[str]:
    if is_comment(line):
        return []
    line = line.split("#", 1)[0].split("//", 1)[0]
    words = line.lower().replace(":", " ").replace(",", " ").split(None, 20)
    if len(words) > 1 and words[1] == "ms":
        del words[1]
    elif words and words[0].endswith("ms") and words[0][:-2].isdigit():
        words[0] = words[0][:-2]
    return words


def _starts_inputs(words: list[str]) -> bool:
    """True for an input, and for a faulty one whose time has two digits or more.

    With one digit it may be a title, as in `2 players`, which earlier releases accepted.
    """
    try:
        _time(words[0])
        _input(words[1:])
    except ScriptError:
        return len(words[0]) > 1 and words[0].isdigit()
    return True


def _time(word: str) -> int:
    try:
        return _whole_number(word, "a time in ms", 0, 999_999_999)
    except ScriptError as error:
        raise ScriptError(f"{error}, first, as in '500 a'. If it is a comment, start it with #")


def _input(words: list[str]) -> "Input":
    verb = words[0] if words else ""
    flick, stick = (verb[:-1], "stick2") if verb.endswith("2") else (verb, "stick")
    if len(words) == 1 and flick in PUSHES:
        return (stick, PUSHES[flick]), (stick, (0, 0))
    if len(words) == 1 and verb in BUTTONS:
        return ("press", (verb,)), ("release", (verb,))
    if len(words) == 2 and verb in ("press", "release") and words[1] in BUTTONS:
        return (verb, (words[1],)), None
    if len(words) == 3 and verb in STICKS:
        tilt = [_whole_number(word, "a tilt in percent", -100, 100) for word in words[1:]]
        return (verb, tuple(tilt)), None
    if len(words) == 2 and verb == "type" and len(words[1]) == 1 and words[1].upper() in LETTERS:
        return (verb, (words[1].upper(),)), None
    if len(words) == 1 and (verb in ("reset", "pause") or verb in EDITING_KEYS):
        return (verb, ()), None
    raise ScriptError(
        f"'{' '.join(words)[:40]}' is no input; after the time write a, b, up, down, left, right, "
        + "stick X Y, up2, stick2 X Y, press a, release a, type X, erase, space, enter, "
        + "pause or reset"
    )


def _whole_number(word: str, meaning: str, lowest: int, highest: int) -> int:
    digits = word[1:] if word[0] in "+-" else word
    if 0 < len(digits) < 12 and not digits.strip(_DIGITS) and lowest <= int(word) <= highest:
        return int(word)
    advice = f"write a whole number, {lowest} to {highest}"
    raise ScriptError(f"'{word[:24]}' is not {meaning}; {advice}")
