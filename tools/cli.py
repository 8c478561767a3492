"""Parses the command line and runs one subcommand."""

import argparse
import os
import sys
from importlib import import_module
from pathlib import Path
from typing import Any

from tools import firmware
from tools.common import console
from tools.common.errors import UserError, explain
from tools.common.wording import IN_CHECKOUT, command_in_checkout, manual

COMMANDS = {
    "sim": "play the firmware on simulated hardware",
    "arena": "rank bots that you have written, by playing them",
    "check": "check games, levels, skins, deck.json files and scripts",
    "web": "build the browser version and serve it",
    "flash": "put the game on a board",
    "dev": "run the working copy, or your program, on a board without flashing it",
    "setup": "find out how a board is wired, and write its deck.json",
    "doctor": "report on a board, with advice",
    "backup": "copy your files from a board to the PC",
    "restore": "copy a backup to a board",
    "virtual-board": "start a board without hardware, to try these commands on",
    "uninstall": "remove the game from a board, and put back your main.py",
    "bench": "measure speed and memory, on the PC or on a board",
}
_EXAMPLES = """\
sim
sim --mode arcade --terminal
sim --level maze.txt
sim examples/flap.py
sim --bot examples/bots/greedy.py
sim --autopilot --seconds 20 --gif game.gif
sim --record game.txt
sim --script game.txt
arena mine.py autopilot
arena mine.py yours.py hard --mode versus --games 50
check maze.txt deck.json
check my-levels
web
web --build-only --out site
flash
flash --port COM3 --config deck.json --add maze.txt my-skins
dev --port /dev/ttyUSB0
dev game.py
dev --level maze.txt
setup --port /dev/ttyUSB0
doctor --port COM3
backup --port COM3
restore
restore board-backups/2026-01-31_183000 --port COM3
virtual-board
virtual-board --image flash.img --config deck.json --paced
uninstall --port COM3
bench
bench --quick
bench --port /dev/ttyUSB0
"""
_NEED_A_READER = ("dev", "setup")  # With their output unread, these would never end.
_INTERRUPTED = 130
_BROKEN_PIPE = 141


def main(argv: list[str]) -> int:
    chosen = argv[0] if argv else None
    with console.safe_streams():
        try:
            with console.safe_output(needs_reader=chosen in _NEED_A_READER):
                args = _parser(chosen).parse_args(argv)
                return int(args.run(args))
        except BrokenPipeError:
            return _BROKEN_PIPE
        except KeyboardInterrupt as interrupt:
            print(f"\n{interrupt}".rstrip(), file=sys.stderr)
            return _INTERRUPTED
        except Exception as error:
            if not (message := explain(error)):
                raise
            print(f"error: {message}", file=sys.stderr)
            return 1


class _Parser(argparse.ArgumentParser):
    """Takes ~ for the home folder in every value. A shell leaves the one in --data=~/d alone."""

    def __init__(self, **options: Any) -> None:
        super().__init__(formatter_class=argparse.RawDescriptionHelpFormatter, **options)
        self.color = False  # Python 3.14's colours would be printed as plain text.
        self.register("type", None, os.path.expanduser)
        self.register("type", Path, lambda text: Path(os.path.expanduser(text)))


def _parser(chosen: str | None) -> argparse.ArgumentParser:
    parser = _Parser(
        prog="matrixdeck-snake",
        description="Snake for the MatriXDeck handheld.",
        epilog="To play without a board: matrixdeck-snake sim\n"
        "For a command's options and examples: matrixdeck-snake COMMAND --help\n"
        f"The manual is in {manual('')}",
    )
    version = firmware.version()
    parser.add_argument("--version", action="version", version=f"%(prog)s {version}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary)
        # Only the chosen command is imported, so playing does not need the board tools installed.
        if name == chosen:
            try:
                module = import_module(f"tools.commands.{name.replace('-', '_')}")
            except ModuleNotFoundError as error:
                make = f"Run {command_in_checkout(name)}"
                advice = make if IN_CHECKOUT else "Install matrixdeck-snake again"
                raise UserError(
                    f"`{name}` needs the package {error.name}. {advice}, which fetches it."
                ) from error
            command.description = module.__doc__
            examples = (line for line in _EXAMPLES.splitlines() if line.split()[0] == name)
            command.epilog = f"\n  {parser.prog} ".join(("examples:", *examples))
            module.add_arguments(command)
            command.set_defaults(run=module.run)
    return parser
