"""Four buttons as a direction pad."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from deck.button import Button


class Pad:
    """Used like a Stick. It assumes a diamond: Y on top, B right, A below and X left."""

    def __init__(self, buttons: "dict[str, Button]") -> None:
        self._buttons = buttons

    @property
    def dx(self) -> int:
        return self._buttons["b"].pressed - self._buttons["x"].pressed

    @property
    def dy(self) -> int:
        return self._buttons["a"].pressed - self._buttons["y"].pressed

    @property
    def held_x(self) -> int:
        return self._buttons["b"].down - self._buttons["x"].down

    @property
    def held_y(self) -> int:
        return self._buttons["a"].down - self._buttons["y"].down
