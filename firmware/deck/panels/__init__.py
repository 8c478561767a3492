"""Panel drivers, a file for each protocol."""
