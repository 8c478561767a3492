"""All that `flash` and the web page carry to scripts/install.py, whose docstring has the calls."""

import ast
from dataclasses import dataclass
from functools import cache

from tools.board import build
from tools.board.connection import ON_BOARD
from tools.board.install import lib_deck
from tools.board.storage import LAUNCHER, digest


@dataclass(frozen=True)
class Kit:
    script: str  # Run it in the raw REPL first.
    parts: dict[str, bytes]  # by the names that install_plan asks for
    manifest: dict[str, tuple[int, str]]  # for install_plan
    modules: list[str]  # for install_check
    bytecode: int | None  # What install_facts must report. None if the pack is source.


def kit_for(files: dict[str, bytes], deck_json: bytes | None = None) -> Kit:
    """`files` is build.compiled_files(), or build.read_files(build.FIRMWARE) for source."""
    parts = {"pack": build.pack(files), "launcher": LAUNCHER, "lib_deck": lib_deck.SOURCE}
    if deck_json is not None:
        parts["deck_json"] = deck_json
    described = parts | {"game_main": files["main.py"]}
    return Kit(
        script=script("install.py"),
        parts=parts,
        manifest={part: (len(data), digest(data)) for part, data in described.items()},
        modules=build.module_names(files),
        bytecode=build.MPY_VERSION if any(name.endswith(".mpy") for name in files) else None,
    )


@cache
def script(name: str) -> str:
    """A file of scripts/, without comments and types, since the serial line is slow."""
    tree = ast.parse((ON_BOARD / name).read_bytes())
    for node in ast.walk(tree):
        if isinstance(node, ast.Module | ast.FunctionDef) and ast.get_docstring(node):
            del node.body[0]
        if isinstance(node, ast.FunctionDef):
            node.returns = None
        if isinstance(node, ast.arg):
            node.annotation = None
    return ast.unparse(tree).replace("    ", "\t")
