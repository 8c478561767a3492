"""Asks the person at the PC. Every prompt can be answered with q."""

from collections.abc import Callable, Mapping, Sequence
from textwrap import fill, indent

_COLUMNS = 80


class QuitError(Exception):
    """The user wants to stop."""


class OtherPinsError(Exception):
    """The panel is not on the pins that the question took it to be on."""

    def __init__(self, pins: list[int]) -> None:
        self.pins = pins


def say(text: str) -> None:
    """Prints a paragraph. One with line breaks of its own is left as it is."""
    print("\n" + (text if "\n" in text else fill(text, _COLUMNS)), flush=True)


def choose(
    question: str,
    options: Sequence[str],
    show: Callable[[], None],
    parse_pins: Callable[[str], list[int]] | None = None,
) -> int:
    """The index of the chosen option. `show` lights the pattern that the question is about.

    With `parse_pins`, the user may type the panel's pins instead, which raises OtherPinsError.
    """
    say(question)
    for number, option in enumerate(options, 1):
        print(f"  {number}) {indent(option, ' ' * 5).lstrip()}", flush=True)
    show()
    numbers = [str(number) for number in range(1, len(options) + 1)]
    choices = f"1-{len(options)}, {'p and pins, ' if parse_pins else ''}r to show it again"
    while (answer := _read(choices)) not in numbers:
        if answer == "r":
            show()
        elif parse_pins and answer.startswith("p"):
            try:
                raise OtherPinsError(parse_pins(answer[1:].strip()))
            except ValueError as error:
                say(str(error))
        else:
            print(f"{answer!r} is not one of the choices.")
    return numbers.index(answer)


def request(action: str, skip: str) -> bool:
    """Waits until the user is doing something. False if they skip it."""
    return not request_one_of(action, {"s": skip})


def request_one_of(action: str, letters: Mapping[str, str]) -> str:
    """The letter that was typed, or "" for Enter alone."""
    say(action)
    choices = ", ".join(["Enter", *(f"{letter} {use}" for letter, use in letters.items())])
    while (answer := _read(choices)) not in ("", *letters):
        print(f"{answer!r} is not one of the choices.")
    return answer


def ask_pin(question: str, skip: str, usable: set[int]) -> int | None:
    say(question)
    while (answer := _read(f"a pin's number, s {skip}")) not in ("s", *map(str, usable)):
        say(f"{answer!r} is not one of {', '.join(map(str, sorted(usable)))}.")
    return None if answer == "s" else int(answer)


def _read(choices: str) -> str:
    try:
        answer = input(f"[{choices}, q to quit] ").strip().lower()
    except EOFError:
        raise QuitError from None
    if answer == "q":
        raise QuitError
    return answer
