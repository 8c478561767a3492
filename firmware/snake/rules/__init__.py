"""The rules: no clock, no pixels, no files."""
