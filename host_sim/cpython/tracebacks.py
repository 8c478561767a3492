"""Describes an exception by the lines that the user wrote."""

import traceback
from collections.abc import Callable
from pathlib import Path
from types import ModuleType

from host_sim.cpython.filesystem import FIRMWARE, GAME_FOLDER


def describe(error: BaseException, is_users: Callable[[str], bool]) -> str:
    """Python's usual traceback, with only the frames in files for which `is_users` is true."""
    report = traceback.TracebackException.from_exception(error)
    report.stack[:] = [frame for frame in report.stack if is_users(frame.filename)]
    return "".join(report.format(chain=False)).rstrip()


def locate(error: BaseException, is_users: Callable[[str], bool]) -> tuple[str, int | None] | None:
    """The innermost file for which `is_users` is true, and the line in it."""
    places = [(frame.filename, frame.lineno) for frame in traceback.extract_tb(error.__traceback__)]
    if isinstance(error, SyntaxError):
        places.append((error.filename or "", error.lineno))
    return next((place for place in reversed(places) if is_users(place[0])), None)


def summarize(error: BaseException) -> str:
    """Its type and message, as in `ZeroDivisionError: division by zero`."""
    # Unlike str(error), this survives a faulty __str__.
    report = traceback.TracebackException.from_exception(error)
    message = error.msg if isinstance(error, SyntaxError) else str(report)
    return f"{type(error).__name__}: {message}" if message else type(error).__name__


def firmware_mistake(error: BaseException) -> str | None:
    """Describes an error that arose in the firmware, and no other."""
    if locate(error, _in_firmware):
        return describe(error, _in_firmware)
    if isinstance(error, AttributeError) and isinstance(error.obj, ModuleType):
        file = getattr(error.obj, "__file__", None) or ""
        if file.startswith(GAME_FOLDER):
            path = FIRMWARE / file.removeprefix(GAME_FOLDER)
            return f"{path} must define {error.name}, which the tools use."
    return None


def _in_firmware(file: str) -> bool:
    return Path(file).is_relative_to(FIRMWARE)
