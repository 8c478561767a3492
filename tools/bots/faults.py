"""A bot's mistake, and the line of its own code where it happened."""

import re
import sysconfig
import traceback
from dataclasses import dataclass
from pathlib import Path

from host_sim.cpython.tracebacks import describe

_NOT_USERS = (Path(sysconfig.get_path("stdlib")), Path(__file__).resolve().parent)
_DUMPED_FRAME = re.compile(r'File "(.*)", line (\d+)')
_ADDRESS = re.compile(r" at 0x[0-9a-fA-F]+")  # differs from run to run
_LONGEST_ERROR = 200


@dataclass(frozen=True)
class Fault:
    seat: int
    file: str
    line: int | None
    error: str
    traceback: str = ""

    def __str__(self) -> str:
        place = f"{self.file}, line {self.line}" if self.line else self.file
        return f"{place}: {self.error}"


class Forfeit(BaseException):
    """Ends a game. It is no Exception, which the firmware would take for a fault of its own."""

    def __init__(self, fault: Fault) -> None:
        self.fault = fault


class Source:
    """A bot's file, and the modules beside it. `name` is as the user gave it."""

    def __init__(self, name: str, seat: int) -> None:
        self.name = name
        self.seat = seat
        self.path = Path(name).resolve()

    def owns(self, file: str) -> bool:
        path = Path(file)
        foreign = "site-packages" in path.parts or any(top in path.parents for top in _NOT_USERS)
        return path == self.path or (path.is_relative_to(self.path.parent) and not foreign)

    def fault(self, error: str, file: str = "", line: int | None = None, trace: str = "") -> Fault:
        if file:
            file = str(Path(self.name).parent / Path(file).relative_to(self.path.parent))
        error = " ".join(_ADDRESS.sub("", error).split())[:_LONGEST_ERROR]
        return Fault(self.seat, file or self.name, line, error, trace)

    def raised(self, error: BaseException, usual_line: int | None) -> Fault:
        """`usual_line` is for an error that never reached the bot's code, as in a bad call."""
        report = traceback.TracebackException.from_exception(error)
        places = [(frame.filename, frame.lineno) for frame in report.stack]
        text = str(report)
        if isinstance(error, SyntaxError):
            places.append((error.filename or "", error.lineno))
            text = error.msg
        text = f"{type(error).__name__}: {text}" if text else type(error).__name__
        own = [place for place in places if self.owns(place[0])]
        if not own:
            return self.fault(text, line=usual_line)
        return self.fault(text, *own[-1], describe(error, self.owns))

    def died(self, error: str, dump: str) -> Fault:
        """`dump` is faulthandler's: the innermost frame is first, and non-ASCII is escaped."""
        folder = str(self.path.parent)
        escaped = folder.encode("ascii", "backslashreplace").decode()
        for dumped, line in _DUMPED_FRAME.findall(dump):
            if dumped == str(self.path).encode("ascii", "backslashreplace").decode():
                return self.fault(error, line=int(line))
            if self.owns(file := dumped.replace(escaped, folder, 1)):
                return self.fault(error, file, int(line))
        return self.fault(error)
