"""What the keys mean, in the window and in the terminal."""

HELP = (
    ("Arrows or WASD", "steer, choose"),
    ("Two players", "1: arrows    2: WASD"),
    ("Space or Enter", "A: start, pause, retry"),
    ("Backspace or B", "B: go back"),
    ("R", "reset the board"),
    ("H", "show or hide this help"),
    ("Esc or X", "save and quit"),
)
COMMAND_KEYS = {"r": "reset", "h": "help", "x": "quit", "\x1b": "quit"}
