"""What CPython lacks to run the firmware."""
