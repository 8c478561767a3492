"""The game. It knows a Deck, never a pin."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from deck import Deck
    from snake.app import App

VERSION = "1.3.0"


def boot(deck: "Deck") -> "App":
    """Loads the game and its saves. main.py, the simulator and the benchmark all start here."""
    from on_demand import Compact  # here, so that snake.rules can be imported on any Python

    with Compact():
        from snake.app import App

        return App(deck)
