"""What `doctor` learns from a board, and what it makes of it."""
