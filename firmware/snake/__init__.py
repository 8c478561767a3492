"""The game. It knows a Deck, never a pin."""

VERSION = "1.0.0"
