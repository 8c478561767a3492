"""The whole conversation, from the first pattern to the saved file."""

from tools.board.setup.controls import find_controls
from tools.board.setup.deck_json import DeckJson
from tools.board.setup.panel import find_panel
from tools.board.setup.pins import Pins
from tools.board.setup.probe import Probe
from tools.board.setup.prompts import QuitError, say


def guide(probe: Probe) -> bool:
    """Whether deck.json was written. If not, the user quit and the board is as it was."""
    try:
        deck = DeckJson(probe)
        say(
            f"Setting up a {deck.config()['board']}. Hold it the way you play, and leave the stick "
            "and buttons alone until you are asked. Nothing is saved before the last answer."
        )
        pins = Pins(probe, deck.chip)
        find_panel(probe, deck, pins)
        find_controls(probe, deck, pins)
    except (QuitError, KeyboardInterrupt):
        say(
            "Stopped. Nothing on the board was changed; its reset button starts it again. "
            "If the panel stays lit, unplug the board."
        )
        return False
    say(f"The board's deck.json is now:\n{deck.save()}")
    return True
