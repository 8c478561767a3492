"""The matrixdeck-snake command."""
