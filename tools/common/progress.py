"""A progress bar on a terminal. A log gets only its label."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import Progress


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[int, int], None]]:
    """Yields a function to call with the amount done and the total."""
    if not sys.stdout.isatty():
        print(label, flush=True)
        yield lambda done, total: None
        return
    terminal = Console(file=sys.__stdout__)  # Our sys.stdout would show escape codes as text.
    with Progress(console=terminal, redirect_stdout=False, redirect_stderr=False) as bar:
        task = bar.add_task(label, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)
