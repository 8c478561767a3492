"""The configuration in force: the chip's board, with /deck.json laid over it."""

import os

from deck.boards import BOARDS, DEFAULT_BOARD, STICK, TILES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from deck.boards import Config

PATH = "/deck.json"


def this_chip() -> str:
    return "ESP32-S3" if "S3" in os.uname().machine.split()[-1] else "ESP32"


def resolve(overrides: "Config", chip: str) -> "Config":
    board = BOARDS[overrides.get("board", DEFAULT_BOARD[chip])]
    config: Config = {}
    for section in ("board", "panel", "tiles", "stick", "stick2", "buttons", "speaker"):
        usual = TILES[config["panel"]["type"]] if section == "tiles" else board[section]
        config[section] = overrides.get(section, usual)
        if isinstance(config[section], dict):
            config[section] = dict(usual or STICK, **config[section])
    return config


def load() -> "Config":
    """A bad file is reported on the console, and the board's defaults are used."""
    chip = this_chip()
    try:
        os.stat(PATH)
    except OSError:
        return resolve({}, chip)

    from deck.config_file import ConfigError, read  # large, and most boards never need it

    try:
        return read(PATH, chip)
    except ConfigError as error:
        print(f"deck.json: {error}\nStarting on the defaults.")
        return resolve({}, chip)
