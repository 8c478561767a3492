"""Copies a board's files to the PC and back."""
