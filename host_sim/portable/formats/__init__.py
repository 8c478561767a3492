"""Reads scripts, and explains the faults in levels and skins."""
