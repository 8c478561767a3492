"""The names that may be given for a bot: a built-in pilot's, or a file's."""

from pathlib import Path

from tools import firmware
from tools.common.errors import UserError

PILOTS = firmware.load("snake.rules.pilots")
AUTOPILOT = "autopilot"
BUILT_IN = (AUTOPILOT, *PILOTS.RIVALS)
EXAMPLES = Path(__file__).resolve().parents[2] / "examples" / "bots"


def check_name(name: str) -> None:
    """It must be a built-in pilot's, or a file's."""
    try:
        if name not in BUILT_IN:
            Path(name).open("rb").close()
    except OSError as error:
        raise UserError(
            f"Cannot read the bot {name}: {error.strerror}. Name a built-in pilot "
            f"({', '.join(BUILT_IN)}) or a Python file, such as those in {EXAMPLES}."
        ) from error
