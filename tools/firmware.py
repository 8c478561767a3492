"""The tools' one way to the firmware's modules, so that both judge a file by the same code."""

from typing import Any

from host_sim.cpython.runtime import load_firmware

MICROPYTHON = "1.29.0"  # the release that the tools install, build with and test on


def load(name: str) -> Any:
    """A fresh copy of a firmware module, over fake hardware. The paths it opens are the PC's."""
    return load_firmware(name)


def version() -> str:
    return str(load("snake").VERSION)


def mode_names() -> list[str]:
    return [mode.name for mode in load("snake.rules.modes").MODES]
