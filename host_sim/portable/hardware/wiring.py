"""How the known boards are really wired, in the shape of a complete deck.json.

These are written out apart from the firmware's own tables, so that a slip there shows in a test.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    Wiring = dict[str, Any]

_PANEL = {"swap_colors": False, "row_on": "high", "column_on": "low"}
_UNTURNED = {"swap": False, "invert_x": False, "invert_y": False}
_IN_READING_ORDER = {
    "start": "top-left",
    "order": "rows",
    "zigzag": False,
    "rotation": 0,
    "mirror": False,
    "serpentine": False,
}

V1: "Wiring" = {
    "board": "matrixdeck-v1",
    "panel": dict(_PANEL, type="serial", data=23, clock=18, latch=5),
    "tiles": dict(_IN_READING_ORDER, width=32, height=16),
    "stick": dict(_UNTURNED, x=36, y=39, click=27),
    "stick2": None,
    "buttons": {"a": 32, "b": 33, "x": 25, "y": 26},
    "speaker": 19,
}
S3: "Wiring" = {
    "board": "matrixdeck-s3",
    "panel": dict(_PANEL, type="scanned", data=21, clock=48, latch=47),
    "tiles": dict(_IN_READING_ORDER, width=8, height=8),
    "stick": dict(_UNTURNED, x=2, y=1, click=12),
    "stick2": dict(_UNTURNED, x=5, y=4, click=6),
    "buttons": {"a": 7, "b": 15, "x": 16, "y": 8},
    "speaker": None,
}
