"""Finds which chip an OLED has, and which way up it is."""

from functools import partial

from tools.board.panel_keys import OLEDS
from tools.board.setup.deck_json import DeckJson
from tools.board.setup.picture import PICTURE, picture_frame
from tools.board.setup.probe import Probe
from tools.board.setup.prompts import choose, say
from tools.common.errors import UserError

_LOOKS = [
    "Yes",
    "Yes, but upside down",
    "No: it is dark, or has noise, or one side of the frame is thinner than the other",
]


def find_oled(probe: Probe, deck: DeckJson, sda: int, scl: int) -> None:
    if not probe("oled_answers", sda, scl):
        if not probe("oled_answers", scl, sda):
            raise UserError(
                f"No OLED answers at 0x3C or 0x3D, with SDA on pin {sda} and SCL on {scl}. Check "
                "those wires, its 3.3 V and its ground. It must be the I2C kind, with four pins."
            )
        sda, scl = scl, sda
        say(f"The OLED answers with SDA on pin {sda} and SCL on {scl}, so those are used.")
    for kind in OLEDS:
        deck.choose_panel(kind, [sda, scl])
        look = choose(
            f"{PICTURE}\n\nDoes the screen show this, driven as an {kind.upper()}?",
            _LOOKS,
            partial(probe, "light", deck.drawing(), picture_frame()),
        )
        if look < 2:
            deck.update("tiles", {"rotation": 180 * look})
            return
    raise UserError(
        "The OLED answers, but neither as an SSD1306 nor as an SH1106 of 128x64 pixels, and only "
        "those are supported. Check what its seller calls it."
    )
