"""Runs code on a board while serving it the PC's files: the PC's side of scripts/remote.py."""

import codecs
import re
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path, PurePosixPath

from mpremote.transport import stdout_write_bytes

from tools.board import build
from tools.board.connection import ON_BOARD
from tools.board.link import POLL_SECONDS, RESET_SIGNS, Link, enter_raw_repl
from tools.common.errors import UserError
from tools.formats.game_file import Game
from tools.formats.user_files import Addon

# No import can name these, so they hide none of the board's own modules.
FIRMWARE_MOUNT = "/pc-firmware"
PROGRAM_MOUNT = "/pc-program"
_HELPERS = ("dev_program.py", "dev_trial.py")
_FOLDER = -1
_END = b"\x04"  # The raw REPL sends the output, this, the traceback, and this again.
_SYNC = b"\x18"
_STOP = b"\x03 "  # The space is for the watchdog in scripts/dev_program.py.
_RESTARTED = re.compile(rb"(?:%s|MPY: soft reboot\r\n)\Z" % RESET_SIGNS)
_MACHINE_RESET = "rst:0xc "  # how the chip's line starts after machine.reset()
_SOFT_RESET = "SoftResetError:"  # as in scripts/remote.py
_RESEND_SECONDS = 1
_MAX_CTRL_C = 10
_PIECE = 64  # as in scripts/remote.py
_BYTES_A_SECOND = 11_520


class ServedFiles:
    """For one run. A file is read once, so that it keeps the size that the board was told.

    A `game` of one file can also import the modules that lie beside it.
    """

    def __init__(
        self,
        game: Game | None,
        trials: list[Addon],
        as_bytecode: bool,
        on_read: Callable[[Path], None],
    ) -> None:
        self.game = game
        self.trials = trials
        self._on_read = on_read  # for each file that the board takes from the program's folder
        self._files = {f"/{trial.board_path}": trial.data for trial in trials}
        self._listings: dict[str, bytes] = {}
        helpers = {name: (ON_BOARD / name).read_bytes() for name in _HELPERS}
        for name, data in (build.read_files(build.FIRMWARE) | helpers).items():
            if as_bytecode and build.is_module(name):
                with suppress(UserError):  # The board then gets the source, and names the line.
                    name, data = name.removesuffix(".py") + ".mpy", build.bytecode(name, data)
            self._files[f"{FIRMWARE_MOUNT}/{name}"] = data
        if game:
            self._files |= {f"{PROGRAM_MOUNT}/{path}": data for path, data in game.files.items()}

    def read(self, path: str) -> bytes:
        if path.endswith("/"):
            if path not in self._listings:
                entries = sorted(self._entries(path).items())
                self._listings[path] = "".join(f"\n{n}\t{size}" for n, size in entries).encode()
            return self._listings[path]
        if source := self.own_file(path):
            self._on_read(source)
        return self._files.get(path, b"")

    def own_file(self, path: str) -> Path | None:
        """Where a path on the board lies on the PC, if it is the game's or beside it."""
        game, parts = self.game, PurePosixPath(path).parts
        if not game or not path.startswith(f"{PROGRAM_MOUNT}/") or ".." in parts:
            return None
        if game.is_folder:
            return game.source.joinpath(*parts[3:])
        if path == _path_on_board(game):
            return game.source
        return game.source.parent.joinpath(*parts[2:])

    def _entries(self, folder: str) -> dict[str, int]:
        entries = {}
        if self.game and not self.game.is_folder and (source := self.own_file(folder)):
            for entry in source.glob("*"):
                with suppress(OSError):
                    if entry.suffix in (".py", ".mpy") and entry.stem.isidentifier():
                        self._files.setdefault(folder + entry.name, _source(entry))
                    elif entry.name.isidentifier() and any(entry.glob("*.py")):
                        entries[entry.name] = _FOLDER
        for path, data in self._files.items():
            if path.startswith(folder):
                name, deeper, _ = path.removeprefix(folder).partition("/")
                entries[name] = _FOLDER if deeper else len(data)
        return entries


def _path_on_board(game: Game) -> str:
    return f"{PROGRAM_MOUNT}/{PurePosixPath(game.board_path).name}"


def _source(path: Path) -> bytes:
    return path.read_bytes().removeprefix(codecs.BOM_UTF8)  # MicroPython takes it for a name.


def run_on(board: Link, served: ServedFiles, hold: bool, must_stop: Callable[[], bool]) -> str:
    """Returns the traceback of a failure, or "". The board must be fresh from a soft reset.

    With `hold`, the picture of a program that returns stays up until `must_stop`.
    """
    while True:
        failure = _run_until_reset(board, served, hold, must_stop)
        # Snake starts a game from its list by a reset, and the game ends in one.
        is_reset = failure.endswith(_SOFT_RESET) or _MACHINE_RESET in failure
        if served.game or not is_reset:
            return failure
        if must_stop():
            return ""
        enter_raw_repl(board)


def _run_until_reset(
    board: Link, served: ServedFiles, hold: bool, must_stop: Callable[[], bool]
) -> str:
    board.execfile(ON_BOARD / "remote.py")
    board.exec_raw_no_follow(_command(served, hold))
    try:
        failure = _follow(board, served, must_stop)
    except BrokenPipeError:  # Nobody reads our output any more.
        with suppress(OSError):
            board.serial.write(_STOP)
        raise
    return "" if failure.endswith(("KeyboardInterrupt", "KeyboardInterrupt:")) else failure


def _command(served: ServedFiles, hold: bool) -> str:
    if served.game:
        folders = [FIRMWARE_MOUNT, PROGRAM_MOUNT]
        beside = "" if served.game.is_folder else PROGRAM_MOUNT
        arguments = (_path_on_board(served.game), beside, hold)
        statements = f"import dev_program; dev_program.run{arguments!r}"
    else:
        folders, statements = [FIRMWARE_MOUNT], "import main"
    if names := {trial.kind: trial.name for trial in served.trials}:
        folders += [f"/{kind}s" for kind in names]
        statements = f"from dev_trial import Trial\nwith Trial(**{names!r}): {statements}"
    ours = ["main", *(name.removesuffix(".py") for name in build.top_modules())]
    return f"run_remote({folders!r}, {ours!r}, {statements!r})"


def _follow(board: Link, served: ServedFiles, must_stop: Callable[[], bool]) -> str:
    """Sends Ctrl-C only between requests, and repeats it: a board that is reading ignores it."""
    stops, next_stop, recent = 0, 0.0, b""
    while stops <= _MAX_CTRL_C:
        if board.serial.inWaiting():
            byte = board.serial.read(1)
            if byte == _END:
                return board.expect(_END)[:-1].decode(errors="replace").strip()
            if byte == _SYNC:
                _answer(board, served, stopping=stops > 0)
                continue
            stdout_write_bytes(byte)
            recent = recent[-80:] + byte
            if byte == b"\n" and _RESTARTED.search(recent):
                enter_raw_repl(board)  # Else its own main.py would run.
                line = recent.splitlines()[-1].decode(errors="replace")
                return "" if stops else f"The board restarted: {line}"
        else:
            time.sleep(POLL_SECONDS)
        if (stops or must_stop()) and time.monotonic() > next_stop:
            board.serial.write(_STOP)
            stops, next_stop = stops + 1, time.monotonic() + _RESEND_SECONDS
    enter_raw_repl(board)  # This tries the reset line too.
    return ""


def _answer(board: Link, served: ServedFiles, stopping: bool) -> None:
    line = board.listen(rb"\n", _RESEND_SECONDS)[0]
    request = line.decode(errors="replace").rstrip("\r\n")
    if request == ".":
        if not stopping:
            print("The program has ended. Its picture stays until a save or Ctrl-C.", flush=True)
    elif request.startswith(("?/", "!/")):
        data = served.read(request[1:])
        answer = data if request[0] == "!" else len(data).to_bytes(4, "little")
        _send(board, answer)
    else:  # The program printed that byte itself.
        stdout_write_bytes(line)


def _send(board: Link, data: bytes) -> None:
    """No faster than a serial line, since native USB could overrun the board's input buffer."""
    start = time.monotonic()
    for at in range(0, len(data), _PIECE):
        if not board.is_pty:
            time.sleep(max(0, start + at / _BYTES_A_SECOND - time.monotonic()))
        board.serial.write(_SYNC + data[at : at + _PIECE])
    board.serial.write(_SYNC)
