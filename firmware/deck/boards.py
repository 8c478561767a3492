"""Which part hangs on which pin."""

MATRIXDECK_V1 = {
    "data": 23,
    "clock": 18,
    "latch": 5,
    "stick_x": 36,
    "stick_y": 39,
    "a": 32,
    "speaker": 19,
}
