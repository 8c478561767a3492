"""A deck.json on the PC, read by the firmware's own code."""

from pathlib import Path
from typing import Any

from host_sim.cpython.runtime import load_firmware
from tools.errors import UserError


def read_deck_file(path: Path, chip: str | None = None) -> tuple[bytes, dict[str, Any]]:
    """The file's bytes, and the complete configuration that it gives on that chip."""
    reader = load_firmware("deck.config_file")
    try:
        with path.open("rb") as file:
            data = file.read(reader.MAX_BYTES + 1)
        return data, reader.parse(data, chip)
    except OSError as error:
        raise UserError(f"Cannot read {path}: {error.strerror}. Check the path.") from error
    except reader.ConfigError as error:
        raise UserError(f"{path}: {error}") from error
