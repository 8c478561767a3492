"""Asks the person at the PC. Every prompt can be answered with q."""

from collections.abc import Callable, Sequence
from textwrap import fill, indent

_COLUMNS = 80


class QuitError(Exception):
    """The user wants to stop."""


def say(text: str) -> None:
    """Prints a paragraph. One with line breaks of its own is left as it is."""
    print("\n" + (text if "\n" in text else fill(text, _COLUMNS)), flush=True)


def choose(question: str, options: Sequence[str], show: Callable[[], None]) -> int:
    """The index of the chosen option. `show` lights the pattern that the question is about."""
    say(question)
    for number, option in enumerate(options, 1):
        print(f"  {number}) {indent(option, ' ' * 5).lstrip()}", flush=True)
    show()
    numbers = [str(number) for number in range(1, len(options) + 1)]
    while (answer := _read(f"1-{len(options)}, r to show it again")) not in numbers:
        if answer == "r":
            show()
        else:
            print(f"{answer!r} is not one of the choices.")
    return numbers.index(answer)


def request(action: str, skip: str) -> bool:
    """Waits until the user is doing something. False if they skip it."""
    say(action)
    while (answer := _read(f"Enter, s {skip}")) not in ("", "s"):
        print(f"{answer!r} is not one of the choices.")
    return not answer


def _read(choices: str) -> str:
    try:
        answer = input(f"[{choices}, q to quit] ").strip().lower()
    except EOFError:
        raise QuitError from None
    if answer == "q":
        raise QuitError
    return answer
