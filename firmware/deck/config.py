"""The configuration in force: the chip's board, with /deck.json laid over it."""

import os

from micropython import const

from deck.boards import ConfigError, resolve

TYPE_CHECKING = False
if TYPE_CHECKING:
    from deck.boards import Config

PATH = "/deck.json"
_ATTEMPTS = const(3)
_ENOENT = (2, 44)  # the WebAssembly port numbers its errors differently


def this_chip() -> str:
    return "ESP32-S3" if "S3" in os.uname().machine.split()[-1] else "ESP32"


def load() -> "Config":
    """A file that is bad or unreadable is reported on the console, and the defaults are used."""
    chip = this_chip()
    for _ in range(_ATTEMPTS):
        try:
            os.stat(PATH)
            from deck.config_file import read  # large, and most boards never need it

            return read(PATH, chip)
        except ConfigError as error:
            fault = str(error)
            break
        except OSError as error:
            if error.args[0] in _ENOENT:
                return resolve({}, chip)
            fault = f"the flash could not be read ({error})"
        except MemoryError:
            fault = "there is no memory to read it"
    print(f"deck.json: {fault}\nStarting on the defaults.")
    return resolve({}, chip)
