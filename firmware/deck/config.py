"""The configuration in force: the chip's board, with /deck.json laid over it."""

import os

from micropython import const

from deck import FILE_MISSING
from deck.boards import ConfigError, resolve

TYPE_CHECKING = False
if TYPE_CHECKING:
    from deck.boards import Config

PATH = "/deck.json"
_ATTEMPTS = const(3)


def this_chip() -> str:
    return "ESP32-S3" if "S3" in os.uname().machine.split()[-1] else "ESP32"


def load() -> "Config":
    """A file that is bad or unreadable is reported on the console, and under the key "fault".

    "panel" is then None, unless the panel's own settings can be trusted.
    """
    chip = this_chip()
    config = None
    for _ in range(_ATTEMPTS):
        try:
            os.stat(PATH)
            from deck.config_file import MAX_BYTES, check_build, parse  # most boards never need it

            with open(PATH, "rb") as file:
                data = file.read(MAX_BYTES + 1)
            try:
                return check_build(parse(data, chip))
            except ConfigError as error:
                fault = str(error)
            from deck.parsing.salvage import salvage

            config = salvage(data, chip)
            break
        except OSError as error:
            if error.args[0] in FILE_MISSING:
                return resolve({}, chip)
            fault = f"the flash could not be read ({error})"
        except MemoryError:
            fault = "there is no memory to read it"
    print("deck.json:", fault)
    # Any pin might lead to the panel, so the speaker's is left alone too.
    return dict(config or dict(resolve({}, chip), panel=None, speaker=None), fault=fault)
