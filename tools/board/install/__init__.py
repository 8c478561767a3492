"""Puts the game, and the user's levels and skins, on a board."""
