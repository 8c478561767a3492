"""The loop of `dev`: runs a program on the board, and again whenever one of its files is saved."""

import re
import sys
import time
from contextlib import suppress
from pathlib import Path

from host_sim.cpython.runtime import forget_firmware
from host_sim.frontends.signals import Signals
from tools.board import build
from tools.board.chips import reads_our_bytecode
from tools.board.dev.file_server import FIRMWARE_MOUNT, ServedFiles, run_on
from tools.board.link import Link, enter_raw_repl
from tools.board.tracebacks import for_user
from tools.common.errors import explain
from tools.common.files import Watcher
from tools.formats.game_file import files_of, is_game_folder, read_game
from tools.formats.rule_limits import require_valid_rules
from tools.formats.user_files import read_addon

_CHECK_SECONDS = 0.15


class Session:
    """Without a `program`, it runs the game. `trials` has a level or skin to try, by its kind."""

    def __init__(self, board: Link, program: Path | None, trials: dict[str, Path]) -> None:
        self._board = board
        self._program = program
        self._trials = trials
        self._interactive = sys.stdin.isatty() and sys.stdout.isatty()
        self._as_bytecode = reads_our_bytecode(board)
        self._needs_reset = False
        self._watched = set(trials.values())
        self._program_files = self._list_program()
        self._watcher = Watcher(
            lambda: [*self._watched, *self._program_files, *build.list_files(build.FIRMWARE)]
        )
        self._saved = False
        self._next_check = 0.0

    def run(self) -> int:
        what = self._program or build.FIRMWARE
        # Ctrl-C must not cut an answer short: the board would wait for the rest.
        with Signals(hold_first=True) as self._signals:
            print(f"Running {what} on {self._board.device_name}. Ctrl-C stops it.", flush=True)
            while True:
                if failure := self._run_once():
                    print(f"error: {failure}", file=sys.stderr, flush=True)
                if self._interactive and not self._must_stop():
                    print("Save a file to run it again, or press Ctrl-C.", flush=True)
                    while not self._must_stop():
                        time.sleep(_CHECK_SECONDS / 2)
                if self._signals.caught or not self._saved:
                    return 1 if failure else 0
                self._saved = False
                print("A file was saved. Starting again.", flush=True)

    def _run_once(self) -> str:
        """Returns what went wrong, or ""."""
        try:
            forget_firmware()
            require_valid_rules()
            trials = [read_addon(path, kind) for kind, path in self._trials.items()]
            game = read_game(self._program) if self._program else None
            served = ServedFiles(game, trials, self._as_bytecode, self._watch)
        except Exception as error:  # The next save may mend it.
            if message := explain(error):
                return message
            raise
        if self._needs_reset:
            enter_raw_repl(self._board)
        self._needs_reset = True
        traceback = run_on(self._board, served, self._interactive, self._must_stop)
        if not traceback:
            return ""
        missing = re.search(r"ImportError: no module named '([\w.]+)'", traceback)
        if missing and game and not game.is_folder:  # Creating that file counts as a save.
            self._watch(game.source.parent / f"{missing[1].replace('.', '/')}.py")
        shown = for_user(traceback, f"{FIRMWARE_MOUNT}/", served.own_file)
        return f"The {'program' if self._program else 'game'} stopped:\n{shown}"

    def _list_program(self) -> list[Path]:
        if not self._program:
            return []
        with suppress(OSError):  # The next run says what is wrong.
            if is_game_folder(self._program):
                return list(files_of(self._program))
        return [self._program]

    def _watch(self, path: Path) -> None:
        if path not in self._watched:
            self._watched.add(path)
            for _ in range(2):  # The watcher takes a file's state as known after two calls.
                self._saved |= self._watcher.saved()

    def _must_stop(self) -> bool:
        if time.monotonic() > self._next_check:
            before, self._program_files = self._program_files, self._list_program()
            self._saved |= self._watcher.saved() or before != self._program_files
            self._next_check = time.monotonic() + _CHECK_SECONDS
        return bool(self._signals.caught or self._saved)
