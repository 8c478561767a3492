"""What the game will make of the deck.json that is on a board."""

from typing import Any

from host_sim.cpython.runtime import load_firmware
from tools import deck_file
from tools.wording import command

PATH = "/deck.json"


def in_force(data: bytes | None, chip: str) -> tuple[dict[str, Any], str | None]:
    """The configuration that the game runs on, and what to tell the user if the file is bad."""
    defaults = load_firmware("deck.config").resolve({}, chip)
    try:
        return (defaults if data is None else deck_file.parse(data, chip)), None
    except deck_file.DeckFileError as error:
        return defaults, (
            "The board's deck.json is bad, so the game runs on the defaults. Replace it with "
            f"{command('setup')} or `flash --config FILE`. The fault: {error}"
        )
