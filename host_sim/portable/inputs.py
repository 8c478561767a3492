"""The names of the inputs that a player or a script can give a simulated board."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    Event = tuple[int, str, tuple[Any, ...]]  # the time in ms, a verb, and its arguments

BUTTONS = ("a", "b", "x", "y", "click")
STICKS = ("stick", "stick2")
PUSHES = {"left": (-100, 0), "right": (100, 0), "up": (0, -100), "down": (0, 100)}  # in percent
LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-"  # of initials; a test compares the firmware's
