"""The modes and difficulties. A new mode is a new row in MODES."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Mode:
    """The fields that Game reads, with their usual values. A name is one lower-case word.

    tools/formats/rule_limits.py has the range of each number, and the PC's commands check it.
    """

    goal = ""  # one short line for the title and the help, in the font's capitals
    width = 32  # in cells; the field is centred if it has an even number of pixels
    height = 16
    cell_pixels = 1
    wraps = False
    follows_tail = True  # the head may enter the cell that a tail is leaving
    start_length = 3
    slowest_ms = 200  # between moves, at the start
    fastest_ms = 50
    speed_up_ms = 5  # with each meal
    foods = 1
    specials = False  # the timed power-ups
    mazes = False  # the levels, for one snake on the whole panel; each sets its own edges
    lives = 1
    snakes = 1
    humans = 1  # the machine steers the other snakes
    rounds_to_win = 0  # above 0, two snakes play against each other
    has_table = True  # of best scores
    adjustable = False  # the menu sets the rules, so the row may set none

    def __init__(self, name: str, **rules: "Any") -> None:
        self.name = name
        for rule, value in rules.items():
            getattr(Mode, rule)  # so that a misspelt rule raises
            setattr(self, rule, value)

    def adjusted(self, chosen: "dict[str, Any]") -> "Mode":
        """An adjustable mode with those of the player's settings that are rules."""
        if not self.adjustable:
            return self
        rules = {key: value for key, value in chosen.items() if hasattr(Mode, key)}
        return Mode(self.name, adjustable=True, has_table=False, **rules)


_DUEL = {"snakes": 2, "rounds_to_win": 3, "has_table": False, "slowest_ms": 170, "fastest_ms": 70}

MODES = (
    Mode("classic", goal="EAT AND DON'T CRASH", follows_tail=False),
    Mode("wrap", goal="EDGES JOIN UP", wraps=True),
    Mode("levels", goal="CLEAR EACH MAZE", mazes=True, lives=3, fastest_ms=90),
    Mode("arcade", goal="CATCH THE SPECIALS", specials=True),
    Mode("versus", goal="OUTLIVE P2 3 TIMES", humans=2, **_DUEL),
    Mode(
        "coop",
        goal="2 PLAY, 1 SCORE",
        lives=3,
        foods=2,
        speed_up_ms=3,
        humans=2,
        snakes=2,
        fastest_ms=70,
    ),
    Mode("cpu", goal="OUTLIVE IT 3 TIMES", **_DUEL),
    Mode(
        "big",
        goal="FILL A SMALL FIELD",
        slowest_ms=260,
        speed_up_ms=4,
        fastest_ms=110,
        width=16,
        height=8,
        cell_pixels=2,
    ),
    Mode("steady", goal="FILL IT AT ONE SPEED", follows_tail=False, slowest_ms=150, speed_up_ms=0),
    Mode("custom", goal="EAT, BY YOUR RULES", adjustable=True, has_table=False),
)


def mode_named(name: str) -> Mode:
    return MODES[[mode.name for mode in MODES].index(name)]


class Difficulty:
    def __init__(self, name: str, period_percent: int, grace: bool) -> None:
        self.name = name
        self.period_percent = period_percent
        self.grace = grace  # the game waits one move before a crash


EASIEST_FIRST = (
    Difficulty("easy", 140, True),
    Difficulty("normal", 100, False),
    Difficulty("hard", 70, False),
)
DIFFICULTIES = {one.name: one for one in EASIEST_FIRST}  # MicroPython's dicts keep no order
