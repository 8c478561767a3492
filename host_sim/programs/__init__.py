"""Runs a user's own program on a simulated board."""
