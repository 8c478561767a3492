"""Gives a game the player's settings of sound and light, as Snake's menu has saved them."""

from micropython import const

from deck.save_slot import parse_slot

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from deck import Deck

_MAX_BYTES = const(1024)


def apply_settings(deck: "Deck") -> None:
    settings = _newest_settings()
    deck.speaker.muted = settings.get("sound") == "off"
    if deck.panel.brightness and settings.get("brightness") in (1, 2, 3, 4, 5, 6, 7, 8):
        deck.panel.brightness = int(settings["brightness"])


def _newest_settings() -> "dict[str, Any]":
    newest, settings = -1, {}
    for slot in (0, 1):
        try:
            with open(f"/saves/settings.{slot}", "rb") as file:
                _checksum, serial, value = parse_slot(file.read(_MAX_BYTES))
        except (OSError, ValueError):  # missing or damaged, which is Snake's business
            continue
        if serial > newest and isinstance(value, dict):
            newest, settings = serial, value
    return settings
