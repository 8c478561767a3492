"""Reads a skin: `key: colours` lines."""

from snake.files import FileError

TYPE_CHECKING = False
if TYPE_CHECKING:
    Skin = dict[str, bytes]

_SYMBOLS = ".RGAX"  # by colour; X is the view's OWN_COLOR
_PLAIN = {
    "head": "A",
    "head 2": "RRRA",
    "food": "RRRRR.",
    "body": "G",
    "body 2": "A",
    "wall": "A",
    "head sprite": "XXXX",
    "body sprite": "XXXX",
    "food sprite": "XXXX",
}


def read_skin(text: str, name: str) -> "Skin":
    values = dict(_PLAIN)
    for number, line in enumerate(text.split("\n"), 1):
        if ":" in line and not line.startswith("//"):
            key, value = line.split(":", 1)
            values[key] = value.replace(" ", "")
            if not values[key] or values[key].strip(_SYMBOLS):
                raise FileError("colours are R, G, A and a full stop", number)
    return {key: bytes([_SYMBOLS.index(c) for c in value]) for key, value in values.items()}
