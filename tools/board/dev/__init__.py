"""The PC's side of `dev`."""
