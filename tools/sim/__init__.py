"""The `sim` command's parts: its files, its runs and its outputs."""
