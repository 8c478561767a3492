"""Parses the command line and runs one subcommand."""

import argparse
import sys
from importlib import import_module

from host_sim.cpython.runtime import load_firmware
from tools.errors import UserError

COMMANDS = {
    "sim": "play the firmware on simulated hardware",
    "check": "check levels, skins, deck.json files and scripts",
    "flash": "put the game on a board",
    "dev": "run the working copy on a board without flashing it",
    "setup": "find out how a board is wired, and write its deck.json",
    "doctor": "report on a board, with advice",
    "backup": "copy your files from a board to the PC",
    "restore": "copy a backup to a board",
}
_INTERRUPTED = 130


def main(argv: list[str]) -> int:
    try:
        args = _parser(argv[0] if argv else None).parse_args(argv)
        return int(args.run(args))
    except UserError as error:
        print(f"error: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print(file=sys.stderr)
        return _INTERRUPTED


def _parser(chosen: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="matrixdeck-snake", description="Snake for the MatriXDeck handheld."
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
                module = import_module(f"tools.commands.{name}")
            except ModuleNotFoundError as error:
                raise UserError(
                    f"`{name}` needs the package {error.name}. In the checkout, run `make {name}`, "
                    "or install everything with `pip install .`"
                ) from error
            command.description = module.__doc__
            module.add_arguments(command)
            command.set_defaults(run=module.run)
    return parser
