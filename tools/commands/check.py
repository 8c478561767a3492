"""Check levels, skins, games, bots, deck.json files and scripts, as a board would read them.

A level or a skin is printed as it will look: . is dark, # red, * green and @ amber.
Each line that is ignored, such as a title, is listed. The exit code is 1 if any file is bad.
A game is a .py file, or a folder with a main.py. It is played for 20 virtual seconds on real
MicroPython, with random input and a board's memory. A bot is read, but never run. In a folder of
games, one that does not compile is only named.
"""

import argparse
import ast
import sys
from pathlib import Path
from typing import Any

from blessed import Terminal

from host_sim.cpython.filesystem import FIRMWARE
from host_sim.cpython.framebuf import GS2_HMSB, FrameBuffer
from host_sim.portable.frames import HEIGHT, WIDTH, as_text
from tools import firmware, trial
from tools.bots.source import why_not_a_bot
from tools.common.console import print_in_colour
from tools.common.errors import UserError
from tools.common.wording import command, manual
from tools.formats import game_file, user_files
from tools.formats.deck_file import wiring_warnings
from tools.formats.user_files import Addon, describe_ignored, read_addon

_PREVIEW_SEED = 1


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "paths", nargs="+", type=Path, metavar="FILE", help="a file, or a folder of them"
    )


def run(args: argparse.Namespace) -> int:
    files = [file for path in args.paths for file in user_files.files_in(path) or [path]]
    bad = sum(not _check(file) for file in files)
    if len(files) > 1:
        print(f"{len(files) - bad} good, {bad} bad")
    return 1 if bad else 0


def _check(path: Path) -> bool:
    kind = None
    try:
        if path.is_dir() and not game_file.is_game_folder(path):
            raise UserError(
                f"{path} holds no good game, no .txt file and no deck.json. Name files."
            )
        kind = user_files.kind_of(path)
        if kind == "game" and game_file.is_meant_as_bot(path):
            kind = "bot"
        details, pictures = _describe(path, kind)
    except UserError as error:
        print(f"error: {error}" + _read_as(kind), file=sys.stderr)
        return False
    print(f"{path}: a good {kind}", *details, sep="\n")
    for caption, picture in pictures.items():
        print(caption)
        print_in_colour(picture)
    print(flush=True)
    return True


def _read_as(kind: str | None) -> str:
    """A game's error needs no such note, and may end in a command to copy."""
    return f" (read as a {kind})" if kind and kind != "game" else ""


def _check_bot(file: Path) -> list[str]:
    try:
        ast.parse(file.read_bytes())
    except SyntaxError as error:
        raise UserError(f"{file}: line {error.lineno}: SyntaxError: {error.msg}.") from error
    if cause := why_not_a_bot(file):
        raise UserError(f"{file}: {cause}.")
    return [f"It was not run. To see it play, give it to {command('arena')}."]


def _check_game(game: game_file.Game) -> list[str]:
    verdict = trial.try_game(game)
    if verdict.fault:
        raise UserError(verdict.fault)
    warnings = [f"warning: {text}" for text in (verdict.unchecked, verdict.too_slow) if text]
    return [*_contents(game), *verdict.figures.splitlines(), *warnings]


def _describe(path: Path, kind: str | None) -> tuple[list[str], dict[str, str]]:
    """Lines of text, and pictures by their captions."""
    if kind is None:
        user_files.refuse_other_format(path)
        raise UserError(
            f"{path} does not look like a level, a skin, a deck.json or a script. Save it as plain "
            f"text; {manual('levels-and-skins.md')} has examples."
        )
    if kind == "deck.json":
        _, config = user_files.read_deck_file(path)
        warnings = [f"warning: {warning}" for warning in wiring_warnings(config)]
        return [f"board: {config['board']}, panel: {config['panel']['type']}", *warnings], {}
    if kind == "script":
        end_ms, ignored = user_files.check_script(path)
        ending = "It has no inputs." if end_ms is None else f"It ends at {end_ms} ms."
        return [*describe_ignored(ignored), ending], {}
    if kind == "game":
        return _check_game(game_file.read_good_game(path)), {}
    if kind == "bot":
        return _check_bot(game_file.main_file(path)), {}
    addon = read_addon(path, kind, quiet=True)
    return describe_ignored(addon.ignored), _previews(addon)


def _contents(game: game_file.Game) -> list[str]:
    """All that a folder would put on the board."""
    if not game.is_folder:
        return []
    return [f"  /games/{path}, {len(data)} bytes" for path, data in game.files.items()]


def _previews(addon: Addon) -> dict[str, str]:
    """Each picture by its caption, drawn by the firmware's own view."""
    modes = firmware.load("snake.rules.modes")
    if addon.kind == "level":
        maze = addon.value
        skin = read_addon(FIRMWARE / "skins/classic.txt", "skin").value
        edges = "wrap" if maze.wraps else "solid"
        picture = _draw(modes.mode_named("levels"), skin, maze)
        return {f"name: {maze.name}, target: {maze.target}, edges: {edges}": picture}
    # A field smaller than the panel has a border, which shows the wall's colours.
    pair = modes.Mode("sample", snakes=2, start_length=12, width=WIDTH - 2, height=HEIGHT - 2)
    return {
        "Two players, food and a wall:": _draw(pair, addon.value),
        "Big mode:": _draw(modes.mode_named("big"), addon.value),
    }


def _draw(mode: Any, skin: Any, maze: Any = None) -> str:
    canvas = FrameBuffer(bytearray(WIDTH * HEIGHT // 4), WIDTH, HEIGHT, GS2_HMSB)
    normal = firmware.load("snake.rules.modes").DIFFICULTIES["normal"]
    dice = firmware.load("snake.rules.dice").Dice(_PREVIEW_SEED)
    game = firmware.load("snake.rules.game").Game(mode, normal, dice, maze)
    firmware.load("snake.view.game_view").GameView(canvas, skin, game).lay_out()
    frame = bytes(canvas.pixel(x, y) or 0 for y in range(HEIGHT) for x in range(WIDTH))
    return _in_colour(as_text(frame))


def _in_colour(picture: str) -> str:
    """On a terminal, two columns make an LED square. The symbols stay for the colour-blind."""
    term = Terminal()
    if not term.number_of_colors:
        return picture
    leds = {".": " .", "#": term.red("##"), "*": term.green("**"), "@": term.yellow("@@")}
    return picture.translate(str.maketrans(leds))
