"""Keeps the owner's data out of a report that is made to be passed on."""

import re

from tools.board import build

_FRAME = re.compile(r'(?m)^  File "(.*)", line \d+.*\n')
# These messages name only code. Others may quote a value, such as a Wi-Fi password.
_ABOUT_CODE = re.compile(
    r"(Attribute|Import|Indentation|Memory|Name|Syntax)Error\b.*|OSError: \[Errno \d+\] E[A-Z]+"
)


def without_owners_data(traceback: str) -> str:
    """The frames and the type of the last exception, with its message if the game raised it."""
    frames = list(_FRAME.finditer(traceback))
    if not frames:  # A board that is out of memory may print none.
        return "".join(re.findall(r"(?m)^\w+Error\b", traceback)[-1:])
    shown, rest = traceback[: frames[-1].end()], traceback[frames[-1].end() :]
    message = rest.partition("\n")[0]
    if _is_the_games(frames[-1][1]):
        return shown + message
    about_code = _ABOUT_CODE.match(message)
    return shown + (about_code[0] if about_code else message.partition(":")[0])


def _is_the_games(file: str) -> bool:
    """Bytecode is named by its module, and source by its path."""
    top = re.split(r"[/.]", re.sub(r"^/?(game/|lib/)?", "", file))[0]
    return top in (name.removesuffix(".py") for name in build.top_modules())
