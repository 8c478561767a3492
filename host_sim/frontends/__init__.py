"""Ways to see and work a Simulator: a window, a terminal, or neither."""
