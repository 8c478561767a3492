"""What the player can set, and the values that each setting steps through."""

from snake.rules.modes import EASIEST_FIRST, MODES, Mode

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    Settings = dict[str, Any]

# These are fields of Mode.
CUSTOM_RULES: "dict[str, tuple[Any, ...]]" = {
    "width": (6, 8, 10, 12, 16, 20, 24, 32),
    "height": (6, 8, 10, 12, 16),
    "wraps": (False, True),
    "start_length": (2, 3, 4, 6, 8, 12),
    "slowest_ms": (400, 300, 250, 200, 150, 100, 70),
    "speed_up_ms": (0, 2, 5, 10),
    "foods": (1, 2, 3, 4, 5),
    "follows_tail": (True, False),
}
CHOICES = dict(
    CUSTOM_RULES,
    mode=tuple([mode.name for mode in MODES]),
    difficulty=tuple([difficulty.name for difficulty in EASIEST_FIRST]),
    sound=("on", "off"),
    score=("meals", "always", "never"),
    brightness=(1, 2, 3, 4, 5, 6, 7, 8),
)


def defaults() -> "Settings":
    """A brightness of 0 leaves it to deck.json. `level` is where the next game of mazes starts."""
    rules = {rule: getattr(Mode, rule) for rule in CUSTOM_RULES}
    return dict(
        rules,
        mode="classic",
        difficulty="normal",
        skin="classic",
        sound="on",
        score="meals",
        brightness=0,
        level=1,
        furthest=1,
    )


def after(value: "Any", choices: "Any", steps: int = 1) -> "Any":
    """The next choice round the ring."""
    if value not in choices:
        return choices[0]
    return choices[(choices.index(value) + steps) % len(choices)]
