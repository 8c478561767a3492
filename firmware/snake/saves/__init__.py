"""What is kept in flash. docs/saves.md gives the format."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def checked_int(value: "Any", lowest: int = 0, highest: int = 999_999_999) -> int:
    """A stored number. Anything else is damage."""
    if type(value) is not int or not lowest <= value <= highest:
        raise ValueError("a number is out of range")
    return value
