"""Restarts a board, and reads from its console what it then does."""

import re
from contextlib import suppress
from dataclasses import dataclass

from tools.board.link import Link, interrupt, why_reset
from tools.board.tracebacks import for_user
from tools.common.errors import UserError
from tools.common.wording import command

_BOOT_SECONDS = 30
_REPLY_SECONDS = 3
_RUNNING = r"MatriXDeck Snake (\S+) is running: (\w+)\r?\n"  # firmware/main.py prints this
_PROMPT = rb"\n>>> "
_TRACEBACK = r"Traceback \(most recent call last\):\n(?:  .*\n)+.*"


@dataclass(frozen=True)
class Boot:
    console: str
    interrupted: bool = False  # It had neither started the game nor ended, so we stopped it.

    @property
    def version(self) -> str | None:
        """Of the game that came up."""
        found = re.search(_RUNNING, self.console)
        return found[1] if found else None

    @property
    def lacks_display(self) -> bool:
        return "The display does not answer" in self.console  # firmware/main.py prints this

    @property
    def traceback(self) -> str:
        found = re.findall(_TRACEBACK, self.console)
        return found[-1] if found else ""

    @property
    def files(self) -> list[str]:
        """Those that the traceback names, outermost first."""
        return re.findall(r'File "/?([^"<]+)"', self.traceback)

    def failure(self) -> str | None:
        """Why no game is running, in the board's own words, and what to do."""
        in_game = for_user(self.traceback)
        if self.version:
            if not re.search("is running: (fault|no_memory)", self.console):
                return None
            return f"The game starts on its error screen:\n{in_game}\n{self._advice()}"
        if why := why_reset(self.console.encode()):
            return f"The board restarts {why}"
        if self.files[:1] == ["boot.py"]:
            what = f"still runs after {_BOOT_SECONDS} s" if self.interrupted else "fails"
            return (
                f"The board's boot.py {what}, so the game does not start:\n{self.traceback}\n"
                "Mend it, or set it aside: mpremote exec \"import os; os.rename('boot.py', "
                "'boot.old')\""
            )
        if self.interrupted:
            return f"No title came up in {_BOOT_SECONDS} s. It was at:\n{in_game}"
        if self.traceback:
            return f"The game stopped as it started:\n{in_game}\n{self._advice()}"
        if complaint := re.search(r"deck\.json: .*", self.console):
            return (
                f"The game does not start, since it cannot tell how the panel is wired.\n"
                f"{complaint[0]}\nRun {command('setup')}, or `flash --config FILE`."
            )
        return (
            "The board went to its REPL without starting the game. See whether its boot.py "
            "changes the current folder, or mounts something else at /."
        )

    def _advice(self) -> str:
        if "MemoryError" in self.traceback:
            return "Too little heap is left. See what boot.py starts: Wi-Fi takes about 18 KB."
        if re.search(r"(?i)\bpin\b.*\Z", self.traceback):
            return f"This build or board cannot use one of the pins. Run {command('setup')}."
        return f"If you have edited the firmware, mend that line. Run {command('flash')} again."


def watch_boot(board: Link) -> Boot:
    """A soft reset runs boot.py and main.py as a power-on does, and keeps a USB port open."""
    board.exit_raw_repl()
    board.listen(_PROMPT, _REPLY_SECONDS)
    console, finished = _soft_reset(board)
    if not finished:
        board.serial.write(b"\x03")  # The traceback shows what is running.
        console += board.listen(_PROMPT, _REPLY_SECONDS)[0]
    boot = Boot(console.decode(errors="replace").replace("\r", ""), not finished)
    with suppress(UserError):  # If it keeps restarting, `boot` says why.
        interrupt(board)  # The visit then ends in a hard reset, which alone stops a watchdog.
    return boot


def _soft_reset(board: Link) -> tuple[bytes, bool]:
    board.serial.write(b"\x04")
    board.listen(rb"soft reboot\r", _REPLY_SECONDS)
    return board.listen(_RUNNING.encode() + b"|" + _PROMPT, _BOOT_SECONDS)
