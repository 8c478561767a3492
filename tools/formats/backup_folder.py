"""How to recognise a backup on the PC, and tell which board it came from."""

import re
from pathlib import Path

FOLDER = "board-backups"
BOARD_ID_FILE = ".board-id"  # in each backup since release 1.3.0
_DATED = re.compile(r"\d{4}-\d\d-\d\d_\d{6}")


def is_backup(folder: Path) -> bool:
    """Whether a board command made this folder. It may have been moved or renamed since."""
    return (folder / BOARD_ID_FILE).is_file() or bool(_DATED.search(folder.name))


def board_of(backup: Path) -> str | None:
    file = backup / BOARD_ID_FILE
    return file.read_text("utf-8", "replace").strip() if file.is_file() else None
