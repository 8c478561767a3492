"""The PC's handle on tools/board/scripts/probe.py."""

from typing import Any, Protocol

Config = dict[str, Any]


class Probe(Protocol):
    def __call__(self, function: str, *arguments: object) -> Any:
        """Calls one of the script's functions on the board."""
