"""Putting the game on a board."""
