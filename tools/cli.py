"""Parses the command line and runs one subcommand."""

import argparse
import sys
from importlib import import_module

from host_sim.cpython.runtime import load_firmware
from tools.errors import UserError
from tools.wording import IN_CHECKOUT, manual

COMMANDS = {
    "sim": "play the firmware on simulated hardware",
    "arena": "rank bots that you have written, by playing them",
    "check": "check levels, skins, deck.json files and scripts",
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
_INTERRUPTED = 130


def main(argv: list[str]) -> int:
    try:
        args = _parser(argv[0] if argv else None).parse_args(argv)
        return int(args.run(args))
    except UserError as error:
        print(f"error: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt as interrupt:
        print(f"\n{interrupt}".rstrip(), file=sys.stderr)
        return _INTERRUPTED


def _parser(chosen: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="matrixdeck-snake",
        description="Snake for the MatriXDeck handheld.",
        epilog="To play without a board: matrixdeck-snake sim\n"
        "For a command's options and examples: matrixdeck-snake COMMAND --help\n"
        f"The manual is in {manual('')}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    version = load_firmware("snake").VERSION
    parser.add_argument("--version", action="version", version=f"%(prog)s {version}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, summary in COMMANDS.items():
        command = commands.add_parser(
            name, help=summary, formatter_class=argparse.RawDescriptionHelpFormatter
        )
        # Only the chosen command is imported, so playing does not need the board tools installed.
        if name == chosen:
            try:
                module = import_module(f"tools.commands.{name.replace('-', '_')}")
            except ModuleNotFoundError as error:
                cure = f"Run `make {name}`" if IN_CHECKOUT else "Install matrixdeck-snake again"
                raise UserError(
                    f"`{name}` needs the package {error.name}. {cure}, which fetches it."
                ) from error
            command.description = module.__doc__
            examples = (line for line in _EXAMPLES.splitlines() if line.split()[0] == name)
            command.epilog = f"\n  {parser.prog} ".join(("examples:", *examples))
            module.add_arguments(command)
            command.set_defaults(run=module.run)
    return parser
