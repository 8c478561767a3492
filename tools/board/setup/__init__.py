"""The guided set-up: test patterns, questions, and the deck.json that follows. See guide.py."""

from collections.abc import Callable
from typing import Any

Config = dict[str, Any]
Probe = Callable[..., Any]  # probe(name, *arguments) calls a function of scripts/probe.py
