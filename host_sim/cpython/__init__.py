"""Runs the firmware, or a user's program, on CPython, and shows its errors and output."""
