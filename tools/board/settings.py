"""What the game will make of the deck.json that is on a board."""

import io
from contextlib import redirect_stdout
from typing import Any

from host_sim.cpython.runtime import Runtime
from host_sim.portable.hardware.board import Board
from host_sim.portable.hardware.modules import fake_modules
from host_sim.portable.hardware.wiring import S3, V1
from tools.common.wording import command
from tools.formats import deck_file

PATH = "/deck.json"


def in_force(data: bytes | None, chip: str) -> tuple[dict[str, Any], str | None]:
    """The configuration that the game runs on, and what to tell the user if the file is bad.

    Its "panel" is None if the game does not start.
    """
    config = _load(data, chip)
    if data is None or "fault" not in config:
        return config, None
    fault = config["fault"]
    try:
        deck_file.parse(data, chip)
    except deck_file.DeckFileError as error:
        fault = str(error)  # the same, with its cure
    outcome = (
        "shows the fault, and runs with the defaults in place of each faulty section"
        if config["panel"]
        else "does not start, and leaves the panel's pins alone"
    )
    return config, (
        f"The board's deck.json is bad, so the game {outcome}. Replace it with "
        f"{command('setup')} or `flash --config FILE`. The fault: {fault}"
    )


def _load(data: bytes | None, chip: str) -> dict[str, Any]:
    """Runs the firmware's own loader on a simulated chip."""
    runtime = Runtime()
    if data is not None:
        (runtime.root / PATH.lstrip("/")).write_bytes(data)
    board = Board(S3 if chip == "ESP32-S3" else V1)
    with redirect_stdout(io.StringIO()):
        return dict(runtime.boot(fake_modules(board, 0, runtime.files))("deck.config").load())
