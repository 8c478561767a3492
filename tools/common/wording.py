"""How a message names a command or a manual page, in a checkout and in the installed package."""

from pathlib import Path

_ROOT = Path(__file__).resolve().parents[2]
IN_CHECKOUT = (_ROOT / "Makefile").is_file()


def command(name: str) -> str:
    return f"`make {name}`" if IN_CHECKOUT else f"`matrixdeck-snake {name}`"


def manual(page: str) -> Path:
    return _ROOT / "docs" / page
