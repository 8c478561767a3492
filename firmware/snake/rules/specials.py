"""Arcade's timed special food. A new power-up is a new row in KINDS."""

from micropython import const

from snake.rules.field import NOWHERE, SPECIAL

TYPE_CHECKING = False
if TYPE_CHECKING:
    from snake.rules.dice import Dice
    from snake.rules.field import Field

LASTS_MS = const(8000)  # on the field, and again as an effect
_LEAST_WAIT_MS = const(3000)
_MORE_WAIT_MS = const(4000)


class Kind:
    """`points` and `sheds` act once. `period_percent` and `ghost` hold for LASTS_MS.

    `shape` is the halo that marks it, and `tune` is played when it is eaten.
    The range of each number is in tools/formats/rule_limits.py.
    """

    def __init__(
        self,
        name: str,  # in the font's capitals, up to 26 pixels wide: about six letters
        explanation: str,  # in the font's capitals
        shape: str = "",  # three rows of three, like "#.# ... #.#"
        tune: tuple[int, ...] = (),  # pairs: Hz (0, or 20 to 20000), then ms (1 to 60000)
        points: int = 10,
        sheds: int = 0,
        period_percent: int = 100,
        ghost: bool = False,
    ) -> None:
        self.name = name
        self.explanation = explanation
        self.shape = shape
        self.tune = tune
        self.points = points
        self.sheds = sheds
        self.period_percent = period_percent
        self.ghost = ghost


KINDS = (
    Kind("BONUS", "50 POINTS", ".#. #.# .#.", (1319, 40, 1568, 40, 2093, 90), points=50),
    Kind("SLOW", "TAKE IT EASY", "### ... ###", (659, 80, 523, 120, 392, 180), period_percent=160),
    Kind("SHRINK", "LOSE 5 CELLS", "#.# ... #.#", (1568, 30, 1175, 30, 880, 30, 659, 50), sheds=5),
    Kind("GHOST", "PASS THROUGH YOURSELF", "### #.# ###", (440, 70, 622, 70, 440, 70), ghost=True),
)


class Specials:
    """They take turns: a wait, a special on the field, and its effect if it has a lasting one."""

    def __init__(self) -> None:
        self.kind = KINDS[0]  # the latest
        self.cell = NOWHERE
        self.in_effect = False
        self.left_ms = _LEAST_WAIT_MS

    def eat(self, dice: "Dice") -> None:
        self.cell = NOWHERE
        self.in_effect = self.kind.ghost or self.kind.period_percent != 100
        self.left_ms = LASTS_MS if self.in_effect else _wait_ms(dice)

    def advance(self, ms: int, field: "Field", dice: "Dice") -> None:
        self.left_ms -= ms
        if self.left_ms > 0:
            return
        if self.cell == NOWHERE and not self.in_effect:
            self.kind = KINDS[dice.below(len(KINDS))]
            self.cell = field.scatter(SPECIAL, dice)
            self.left_ms = LASTS_MS
            return
        if self.cell != NOWHERE:
            field.vacate(self.cell)
        self.cell = NOWHERE
        self.in_effect = False
        self.left_ms = _wait_ms(dice)


def _wait_ms(dice: "Dice") -> int:
    return _LEAST_WAIT_MS + dice.below(_MORE_WAIT_MS)
