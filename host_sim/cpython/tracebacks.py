"""Describes an exception by the lines that the user wrote."""

import traceback
from collections.abc import Callable


def describe(error: BaseException, is_users: Callable[[str], bool]) -> str:
    """Python's usual traceback, with only the frames in files for which `is_users` is true."""
    report = traceback.TracebackException.from_exception(error)
    report.stack[:] = [frame for frame in report.stack if is_users(frame.filename)]
    return "".join(report.format(chain=False)).rstrip()
