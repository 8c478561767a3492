"""How a message names a command or a manual page, so that it works where the user is."""

import os
import shutil
import sys
from pathlib import Path

_ROOT = Path(__file__).resolve().parents[2]
_NAME = "matrixdeck-snake"
IN_CHECKOUT = (_ROOT / "Makefile").is_file()
THROUGH_MAKE = "MATRIXDECK_THROUGH_MAKE" in os.environ  # The Makefile sets it.


def quoted(program: str) -> str:
    """Only where it must be: PowerShell takes a quoted word for text, not for a command."""
    return f'"{program}"' if " " in program else program


_OFF_PATH = Path(sys.argv[0]).stem == _NAME and not shutil.which(_NAME)
PROGRAM = quoted(sys.argv[0]) if _OFF_PATH else _NAME


def command(name: str) -> str:
    return f"`{'make' if THROUGH_MAKE else PROGRAM} {name}`"


def command_in_checkout(name: str) -> str:
    """For what only make does: fetching a command's requirements."""
    here = THROUGH_MAKE or Path.cwd() == _ROOT
    return f"`make {name}`" if here else f'`make -C "{_ROOT}" {name}`'


def manual(page: str) -> Path:
    return _ROOT / "docs" / page
