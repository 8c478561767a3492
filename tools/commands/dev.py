"""Run the working copy, or a program of your own, on a board without flashing it.

The board reads the files from this PC over the cable, and its output appears here. Saving one of
them starts it again, and Ctrl-C stops it. After a mistake it waits for the next save; without a
terminal it exits instead, with 1.

The flashed game is untouched, and comes back at the next reset. The working copy is the firmware/
of the checkout or installed package that this command comes from; its path is printed.
"""

import argparse
import sys
from pathlib import Path

from host_sim.cpython.runtime import forget_firmware
from tools.board import build
from tools.board.connection import connect, reads_our_bytecode
from tools.board.dev import mistakes
from tools.board.dev.board_run import run_on
from tools.board.dev.served import Served
from tools.board.dev.triggers import Triggers
from tools.board.link import Link
from tools.board.ports import add_port_argument
from tools.board.raw_repl import enter
from tools.common.errors import UserError, explain
from tools.formats.rule_limits import require_valid_rules
from tools.formats.user_files import ADDON_KINDS, Addon, check_program, read_addon


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("program", nargs="?", type=Path, metavar="FILE.py", help="run this in place of the game")
    add_port_argument(parser)
    add("--level", type=Path, metavar="FILE", help="try this level at once; nothing is kept")
    add("--skin", type=Path, metavar="FILE", help="try this skin at once; nothing is kept")


def run(args: argparse.Namespace) -> int:
    # Read first, so that a wrong path does not even stop the running game.
    _trials(args, quiet=True)
    if args.program:
        _check_program(args.program)
    with connect(args.port) as board:
        return _Session(board, args).run()


def _check_program(path: Path) -> None:
    if path.suffix.lower() != ".py":  # check_program would suggest options that only sim has.
        raise UserError(
            f"{path} is not a program. Name a .py file, or give a level or skin with --level or "
            "--skin."
        )
    check_program(path)


def _trials(args: argparse.Namespace, quiet: bool = False) -> list[Addon]:
    paths = {kind: vars(args)[kind] for kind in ADDON_KINDS}
    return [read_addon(path, kind, quiet=quiet) for kind, path in paths.items() if path]


class _Session:
    def __init__(self, board: Link, args: argparse.Namespace) -> None:
        self._board = board
        self._args = args
        self._attended = sys.stdin.isatty() and sys.stdout.isatty()
        self._as_bytecode = reads_our_bytecode(board)
        self._needs_reset = False
        self._triggers = Triggers()
        for path in filter(None, (args.program, args.level, args.skin)):
            self._triggers.watch(path)

    def run(self) -> int:
        what = self._args.program or build.FIRMWARE
        with self._triggers as triggers:
            print(f"Running {what} on {self._board.device_name}. Ctrl-C stops it.", flush=True)
            while True:
                failure = self._run_once()
                if failure:
                    print(f"error: {failure}", file=sys.stderr, flush=True)
                if self._attended and not triggers.fired():
                    print("Save a file to run it again, or press Ctrl-C.", flush=True)
                    triggers.wait()
                if triggers.quit or not triggers.saved:
                    return 1 if failure else 0
                triggers.saved = False
                print("A file was saved. Starting again.", flush=True)

    def _run_once(self) -> str:
        """Returns what went wrong, or ""."""
        args, watch = self._args, self._triggers.watch
        try:
            forget_firmware()
            require_valid_rules()
            served = Served(args.program, _trials(args), self._as_bytecode, watch)
        except Exception as error:  # The next save may mend it.
            if message := explain(error):
                return message
            raise
        if self._needs_reset:
            enter(self._board)
        self._needs_reset = True
        traceback = run_on(self._board, served, self._attended, self._triggers.fired)
        if not traceback:
            return ""
        if missing := mistakes.missing_module(traceback, served):
            watch(missing)
        what = "program" if served.program else "game"
        return f"The {what} stopped:\n{mistakes.describe(traceback, served)}"
