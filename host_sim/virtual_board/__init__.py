"""A board for the real mpremote to talk to: real MicroPython behind a pseudo-terminal."""
