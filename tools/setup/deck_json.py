"""The deck.json being worked out: what the board had, with the findings on top."""

import json
from typing import Any

from host_sim.cpython.runtime import load_firmware
from tools import deck_file
from tools.board.settings import PATH
from tools.errors import UserError
from tools.setup.probe import Config, Probe
from tools.setup.prompts import say

_BROKEN_PATH = f"{PATH}.bad"
_KEYS_OF_ONE_TYPE = {"scanned": ("row_on", "column_on"), "ws2812": ("brightness", "max_ma")}

_resolve = load_firmware("deck.config").resolve


class DeckJson:
    """Nothing reaches the board before save()."""

    def __init__(self, probe: Probe) -> None:
        self._probe = probe
        self._chip = probe("chip")
        self._broken: bytes | None = None
        self._overrides: Config = {}
        if (data := probe("read_file", PATH)) is not None:
            try:
                deck_file.parse(data, self._chip)
                self._overrides = deck_file.read_overrides(data)
            except deck_file.DeckFileError as error:
                say(f"The board's deck.json is not usable, so setup starts afresh: {error}")
                self._broken = data
        self._old_panel = self._overrides.get("panel", {})

    def config(self) -> Config:
        config: Config = _resolve(self._overrides, self._chip)
        return config

    def choose_panel(self, kind: str) -> None:
        """Starts on a type of panel, from its own tiles and the usual colour order."""
        others = [key for of, keys in _KEYS_OF_ONE_TYPE.items() if of != kind for key in keys]
        self._overrides["panel"] = {k: v for k, v in self._old_panel.items() if k not in others}
        self._overrides.pop("tiles", None)
        self.update("panel", {"type": kind, "swap_colors": False})
        self._checked_text()  # the file may give this type's clock or latch pin to a button

    def update(self, section: str, found: dict[str, Any]) -> None:
        """Sets some keys of a section. Those that the board has by default are left out."""
        others = {key: value for key, value in self._overrides.items() if key != section}
        default = _resolve(others, self._chip)[section] or {}
        merged = {**(self._overrides.get(section) or {}), **found}
        self._overrides[section] = {
            key: value
            for key, value in merged.items()
            if key not in found or key not in default or value != default[key]
        }

    def save(self) -> str:
        """Writes the file, and returns its text."""
        text = self._checked_text()
        if self._broken is not None:
            self._probe("replace_file", _BROKEN_PATH, self._broken)
            say(f"The old file is kept on the board as {_BROKEN_PATH}.")
        self._probe("replace_file", PATH, text.encode())
        return text

    def _checked_text(self) -> str:
        lines = [
            f"  {json.dumps(key)}: {json.dumps(value)}"
            for key, value in self._overrides.items()
            if value != {}
        ]
        text = "{\n" + ",\n".join(lines) + "\n}\n" if lines else "{}\n"
        try:
            deck_file.parse(text.encode(), self._chip)
        except deck_file.DeckFileError as error:
            raise UserError(
                f"What setup arrived at clashes with the rest of the board's deck.json: {error}\n"
                f"Nothing was saved. Correct that key and run setup again. So far:\n{text}"
            ) from error
        return text
