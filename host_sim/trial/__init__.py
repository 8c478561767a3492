"""The MicroPython side of a game's trial. tools/trial.py starts it, and words its report."""
