"""What a user's game must keep to on a WROOM. The figures are from an emulated one."""

WHOLE_HEAP = 165 * 1024  # bytes
GAME_HEAP = 125 * 1024  # an estimate of what the firmware leaves of that
DEEPEST_CALLS = 47
WAY_OUT_MS = 2400  # A and down must be held this long to leave a game that hangs
POLLS_PER_PUSH = 3  # the polls in a row that must see a push
_QUICK_PUSH_MS = 150  # on a real stick

TOO_DEEP = f"calls nest only about {DEEPEST_CALLS} deep on a deck. Use a loop and a list"


def misses_presses(poll_ms: int) -> bool:
    """Whether polls that are so far apart can miss a quick press."""
    return POLLS_PER_PUSH * poll_ms > _QUICK_PUSH_MS


def advice_on_slow_update(ms: int) -> str:
    return f"update() takes {ms} ms, so presses are missed. Use FPS, not sleep."
