"""Builds the static site: the page, MicroPython, and the Python that it runs."""

import ast
import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from host_sim.cpython.filesystem import FIRMWARE, GAME_FOLDER
from host_sim.cpython.runtime import Runtime, load_firmware, usual_config
from host_sim.portable.hardware.board import Board
from host_sim.portable.hardware.modules import fake_modules
from host_sim.portable.simulator import Simulator
from tools.board.build import module_names, read_files
from tools.board.install.kit import script
from tools.common.errors import UserError
from tools.common.files import walk
from tools.formats.game_file import MAX_SOURCE_BYTES
from tools.web.images import blank_board_files, blank_board_licences
from tools.web.installer import installer_files
from tools.web.layout import holds_a_site, write_site
from tools.web.runtime import EDITOR, EDITOR_RELEASE, RELEASE, find_package, find_runtime

_HOST_SIM = FIRMWARE.parent / "host_sim"
_EXAMPLES = FIRMWARE.parent / "examples"
_MANUAL = FIRMWARE.parent / "docs" / "games.md"
_NOT_FOR_THE_PAGE = ("script.py",)
_PAGE_TYPES = (".html", ".js", ".css", ".txt", ".svg", ".png", ".ico")  # so no editor's backup
_BUNDLE = "snake-firmware.json"
_MICROPYTHON_COPYRIGHT = "Copyright (c) 2013-2026 Damien P. George"


def try_firmware() -> None:
    """Imports every module and boots the game, so that a typo is not first seen in a browser."""
    runtime = Runtime()
    load = runtime.boot(fake_modules(Board(), 0, runtime.files))
    for module in module_names(read_files(FIRMWARE)):
        with _raising_only_typos():
            load(module)
    config = usual_config()
    with _raising_only_typos():
        Simulator(runtime, 0, Board(config), config)


@contextmanager
def _raising_only_typos() -> Iterator[None]:
    """Any other error may come of a part of MicroPython that the browser has and the PC lacks."""
    try:
        yield
    except (SyntaxError, NameError):
        raise
    except ImportError as error:
        if error.name and (FIRMWARE / error.name.partition(".")[0]).is_dir():
            raise
    except Exception:
        return


def build_site(folder: Path, with_micropython: bool = False) -> int:
    """Returns the site's size in bytes. It replaces only its own files, once all are written."""
    for source in FIRMWARE, _HOST_SIM:
        if folder.resolve().is_relative_to(source):
            raise UserError(f"The site is built from {source}. Give --out a folder outside it.")
    with _building(folder):
        if folder.exists() and any(folder.iterdir()) and not holds_a_site(folder):
            raise UserError(f"{folder} holds other files. Give --out a new or empty folder.")
    files = _site_files() | blank_board_files(with_micropython)
    with _building(folder):
        write_site(folder, files)
    return sum(map(len, files.values()))


@contextmanager
def _building(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise UserError(
            f"Cannot build in {folder}: {error.strerror}. Give --out another folder."
        ) from error


def _site_files() -> dict[str, bytes]:
    runtime, editor = find_runtime(), find_package(EDITOR)
    page = [path for path in (_HOST_SIM / "web/page").glob("[!.]*") if path.suffix in _PAGE_TYPES]
    files = {_BUNDLE: _bundle(), **{path.name: path.read_bytes() for path in page}}
    # Some hosts give .mjs a type that browsers refuse to run.
    files["micropython.js"] = (runtime / "micropython.mjs").read_bytes()
    files["micropython.wasm"] = (runtime / "micropython.wasm").read_bytes()
    files["from-tools.js"] = _from_tools()
    published = {path.relative_to(FIRMWARE).as_posix() for path in _published()}
    files |= installer_files(published | {"main.py"})
    # Only the code pane loads the files whose names start with "code".
    files["codemirror.js"] = (editor / "lib/codemirror.js").read_bytes()
    files["codemirror.css"] = (editor / "lib/codemirror.css").read_bytes()
    files["codemirror-python.js"] = (editor / "mode/python/python.js").read_bytes()
    files["code.json"] = _for_the_code_pane()
    editors = (editor / "LICENSE").read_text("utf-8")
    files["licences.txt"] = _licences(files["licences.txt"].decode(), editors).encode()
    files["licences.txt"] += blank_board_licences()
    return files


def _from_tools() -> bytes:
    """A JavaScript module of what the page has in common with `flash --add`."""
    values = {
        "RELEASE": load_firmware("snake").VERSION,
        "MAX_SOURCE_BYTES": MAX_SOURCE_BYTES,
        "ADDONS_SCRIPT": script("addons.py"),
    }
    lines = [f"export const {name} = {json.dumps(value)};\n" for name, value in values.items()]
    return "".join(lines).encode()


def _for_the_code_pane() -> bytes:
    """The examples, and the manual's table of the deck without its links."""
    paths = sorted(_EXAMPLES.glob("[!._]*.py"))
    examples = {path.stem: path.read_text("utf-8-sig", "replace") for path in paths}
    section = _MANUAL.read_text("utf-8").split("## The deck\n")[1].split("\n#")[0]
    section = re.sub(r"\[([^]]+)\]\(http[^)]+\)", r"\1", section)
    reference = re.findall(r"^\| (`.+) \| (.+) \|$", section, re.MULTILINE)
    return json.dumps({"examples": examples, "reference": reference}).encode()


def _bundle() -> bytes:
    """The board's configuration, and every source file by its path in the browser's memory."""
    simulator = [_HOST_SIM / "__init__.py"]
    simulator += [path for part in ("portable", "web") for path in (_HOST_SIM / part).rglob("*.py")]
    simulator = [path for path in simulator if path.name not in _NOT_FOR_THE_PAGE]
    trees = (GAME_FOLDER, FIRMWARE, _published()), ("/lib/host_sim/", _HOST_SIM, simulator)
    sources = {
        prefix + path.relative_to(root).as_posix(): _read_source(path)
        for prefix, root, paths in trees
        for path in sorted(paths)
    }
    config = usual_config()
    return json.dumps({"config": config, "gameFolder": GAME_FOLDER, "sources": sources}).encode()


def _published() -> list[Path]:
    addons = [path for name in ("levels", "skins") for path in _addons_in(FIRMWARE / name)]
    return _firmware_modules() + addons


def _firmware_modules() -> list[Path]:
    """The packages and files that the game imports. A secrets.py beside them is not published."""
    sources = [path for path in walk(FIRMWARE) if path.suffix == ".py"]
    modules: list[Path] = []
    wanted, seen = {"deck", "snake"}, set()
    while wanted:
        name = wanted.pop()
        seen.add(name)
        for path in sources:
            if path.relative_to(FIRMWARE).parts[0] in (name, f"{name}.py"):
                modules.append(path)
                wanted |= _imports_of(path) - seen
    return modules


def _imports_of(path: Path) -> set[str]:
    """The first part of each name that it imports."""
    names = []
    for node in ast.walk(ast.parse(path.read_bytes(), path)):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom) and node.module:
            names.append(node.module)
    return {name.partition(".")[0] for name in names}


def _addons_in(folder: Path) -> list[Path]:
    return [path for path in folder.glob("[!.]*") if path.suffix.lower() == ".txt"]


def _read_source(path: Path) -> str:
    """One character a byte, so that a level keeps whatever encoding it was saved in."""
    return path.read_bytes().decode("latin-1")


def _licences(ours: str, editors: str) -> str:
    """MicroPython's npm package has no licence file. Its terms are MIT, as ours are."""
    terms = ours[ours.index("Permission is hereby granted") :]
    return (
        f"MatriXDeck Snake\n\n{ours}\n\n"
        f"MicroPython {RELEASE} (micropython.js, micropython.wasm)\n\n"
        f"MIT License\n\n{_MICROPYTHON_COPYRIGHT}\n\n{terms}\n\n"
        f"CodeMirror {EDITOR_RELEASE} (codemirror*)\n\n{editors}"
    )
