"""MatriXDeck Snake launcher: the board's /main.py. Starts the newest installed game."""

import os
import sys

# A folder gets its number only once it is complete, so the highest is always a whole game.
_newest = max(int(name) for name in os.listdir("/matrixdeck-snake") if name.isdigit())
sys.path.insert(0, f"/matrixdeck-snake/{_newest}")
__import__("main")
