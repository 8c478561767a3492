"""The deck.json being worked out: what the board had, with the findings on top."""

import json
from collections.abc import Callable

from tools import firmware
from tools.board.setup.pins import Config
from tools.board.setup.prompts import say
from tools.board.storage import digest
from tools.common.errors import UserError
from tools.formats import deck_file
from tools.formats.deck_file import BOARD_PATH, OLEDS, uses_key

_WIRES = ("data", "clock", "latch")
_ABSENT = {"reset": None, "upside_down": False}  # what these mean where no default has them

_resolve = firmware.load("deck.config").resolve


class DeckJson:
    """Nothing reaches the board before save()."""

    def __init__(self, chip: str, data: bytes | None) -> None:
        self.chip = chip
        self._old_file = data
        self._overrides: Config = {}
        if data is not None:
            try:
                deck_file.parse(data, self.chip)
                self._overrides = deck_file.read_overrides(data)
            except deck_file.DeckFileError as error:
                say(f"The board's deck.json is not usable, so setup starts afresh: {error}")
        self._old_panel = self._overrides.get("panel", {})

    def config(self) -> Config:
        config: Config = _resolve(self._overrides, self.chip)
        return config

    def panel_config(self) -> Config:
        """Only what a panel's driver needs, since the serial line is slow."""
        config = self.config()
        return {"panel": config["panel"], "tiles": config["tiles"]}

    def usual_pins(self, kind: str) -> list[int]:
        """Data, clock and latch: the file's if it is about such a panel, or else the board's."""
        panel = self._defaults({"panel": {"type": kind}})["panel"] | self._old_keys(kind)
        return [panel[wire] for wire in _WIRES]

    def choose_panel(self, kind: str, pins: list[int]) -> None:
        """Starts on a type of panel, from its own tiles and the usual colour order."""
        self._overrides["panel"] = self._old_keys(kind)
        self._overrides.pop("tiles", None)
        self.update("panel", {"type": kind})
        self.update("panel", {"swap_colors": False, **dict(zip(_WIRES, pins, strict=False))})

    def update(self, section: str, found: Config | None) -> None:
        """Sets some keys of a section, or removes the part. The board's defaults are left out."""
        context: Config = {}
        if section in ("panel", "tiles") and "type" not in (found or {}):
            context["panel"] = {"type": self.config()["panel"]["type"]}
        default = self._defaults(context)[section]
        if found is None:
            self._overrides[section] = None
            if default is None:
                del self._overrides[section]
            return
        default = _ABSENT | (default or {})
        merged = {**(self._overrides.get(section) or {}), **found}
        self._overrides[section] = {
            key: value
            for key, value in merged.items()
            if key not in found or key not in default or value != default[key]
        }

    def set_pressed_high(self, pins: list[int]) -> None:
        self._overrides.pop("pressed_high", None)
        if pins:
            self._overrides["pressed_high"] = pins

    def save(self, write: Callable[[str, bytes], None]) -> str:
        """Writes the file, and returns its text."""
        text = self._checked_text()
        if self._old_file is not None and self._old_file != text.encode():
            # Named by its content, so that one copy never replaces another.
            kept = f"/deck-{digest(self._old_file)[:8]}.json"
            write(kept, self._old_file)
            say(f"The old file is kept on the board as {kept}")
        write(BOARD_PATH, text.encode())
        return text

    def _defaults(self, overrides: Config) -> Config:
        config: Config = _resolve({"board": self.config()["board"], **overrides}, self.chip)
        return config

    def _old_keys(self, kind: str) -> Config:
        """The old panel's keys that mean something to this kind."""
        same_bus = (self._old_panel.get("type") in OLEDS) == (kind in OLEDS)
        return {
            key: value
            for key, value in self._old_panel.items()
            if (same_bus if key in _WIRES else uses_key(kind, key))
        }

    def _checked_text(self) -> str:
        lines = [
            f"  {json.dumps(key)}: {json.dumps(value)}"
            for key, value in self._overrides.items()
            if value != {}
        ]
        text = "{\n" + ",\n".join(lines) + "\n}\n" if lines else "{}\n"
        try:
            deck_file.parse(text.encode(), self.chip)
        except deck_file.DeckFileError as error:
            raise UserError(
                f"What setup arrived at clashes with the rest of the board's deck.json: {error}\n"
                f"Nothing was saved. Correct that key and run setup again. So far:\n{text}"
            ) from error
        return text
