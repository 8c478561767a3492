"""Check levels, skins, deck.json files and scripts with the firmware's own readers.

A level or a skin is printed as it will look: . is dark, # red, * green and @ amber.
Each line that was taken for a title is printed too. The exit code is 1 if any file is bad.
"""

import argparse
import sys
from collections.abc import Iterable
from pathlib import Path

from tools.common.console import print_in_colour
from tools.common.errors import UserError
from tools.common.wording import manual
from tools.formats import user_files
from tools.formats.preview import previews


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
        if path.is_dir():
            raise UserError(f"{path} holds no .txt file and no deck.json. Name the files.")
        kind = user_files.kind_of(path)
        details, pictures = _describe(path, kind)
    except UserError as error:
        print(f"error: {error}" + (f" (read as a {kind})" if kind else ""), file=sys.stderr)
        return False
    print(f"{path}: a good {kind}\n{details}", end="")
    for caption, picture in pictures.items():
        print(caption)
        print_in_colour(picture)
    print(flush=True)
    return True


def _describe(path: Path, kind: str | None) -> tuple[str, dict[str, str]]:
    """Lines of text, and pictures by their captions."""
    if kind is None:
        user_files.refuse_other_format(path)
        raise UserError(
            f"{path} does not look like a level, a skin, a deck.json or a script. Save it as plain "
            f"text; {manual('levels-and-skins.md')} has examples."
        )
    if kind == "deck.json":
        _, config = user_files.read_deck_file(path)
        return f"board: {config['board']}, panel: {config['panel']['type']}\n", {}
    if kind == "script":
        end_ms, titles = user_files.check_script(path)
        ending = "It has no inputs." if end_ms is None else f"It ends at {end_ms} ms."
        return f"{_list(titles)}{ending}\n", {}
    addon = user_files.read_addon(path, kind)
    return _list(addon.titles), previews(addon)


def _list(titles: Iterable[tuple[int, str]]) -> str:
    return "".join(f"line {line} is taken for a title: {text}\n" for line, text in titles)
