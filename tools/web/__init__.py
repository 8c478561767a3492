"""Builds and serves the browser version."""
