"""The whole conversation, from the first pattern to the saved file."""

from tools.setup.buttons import find_buttons
from tools.setup.deck_json import DeckJson
from tools.setup.panel import find_panel
from tools.setup.probe import Probe
from tools.setup.prompts import QuitError, say
from tools.setup.sticks import find_sticks


def guide(probe: Probe) -> bool:
    """Whether deck.json was written. If not, the user quit and the board is as it was."""
    try:
        deck = DeckJson(probe)
        say(
            f"Setting up a {deck.config()['board']}. Hold it the way you play, and leave the stick "
            "and buttons alone until you are asked. Nothing is saved before the last answer."
        )
        find_panel(probe, deck)
        find_sticks(probe, deck)
        find_buttons(probe, deck)
    except (QuitError, KeyboardInterrupt):
        say(
            "Stopped. Nothing on the board was changed; its reset button starts it again. "
            "If the panel stays lit, unplug the board."
        )
        return False
    say(f"The board's deck.json is now:\n{deck.save()}")
    return True
