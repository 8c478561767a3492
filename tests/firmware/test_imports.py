"""Imports run one way."""

import ast
from graphlib import TopologicalSorter

import pytest

from host_sim.cpython.filesystem import FIRMWARE

ROOT = FIRMWARE.parent
STOCK = {"array", "binascii", "framebuf", "gc", "io", "json", "micropython", "os", "struct", "sys"}


def imports_in(folder, pattern="**/*.py"):
    """The modules that are imported at run time, so not those under TYPE_CHECKING."""
    found = set()
    pending = [ast.parse(path.read_text("utf-8")) for path in (ROOT / folder).glob(pattern)]
    assert pending
    while pending:
        node = pending.pop()
        if isinstance(node, ast.Import):
            found |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            found |= {f"{node.module}.{alias.name}" for alias in node.names}
        elif not (isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING"):
            pending += ast.iter_child_nodes(node)
    return found


DECK = {"deck", "plain_text", "on_demand", "machine", "esp32", "random", "select", "time"}
RULES = {"array", "micropython", "snake.rules"}
# What the files directly in each folder may import.
ALLOWED = {
    "firmware": {*STOCK, "deck.Deck", "deck.listed", "snake.VERSION", "snake.boot"},
    "firmware/deck": {*STOCK, *DECK},
    "firmware/deck/parsing": {*STOCK, "deck", "plain_text"},
    "firmware/deck/panels": {
        *STOCK,
        "deck.panels",
        "deck.boards",
        "deck.WIDTH",
        "deck.HEIGHT",
        "machine",
        "time",
    },
    "firmware/snake": {*STOCK, "deck", "snake", "on_demand", "time"},
    "firmware/snake/scenes": {
        *RULES,
        *("snake.scenes", "snake.view", "snake.settings", "snake.tunes", "snake.saves.scores"),
        *("snake.actions", "deck.text", "deck.WIDTH", "deck.HEIGHT"),
    },
    "firmware/snake/view": {
        *RULES,
        "framebuf",
        "deck.text",
        "deck.WIDTH",
        "deck.HEIGHT",
        "snake.view",
    },
    "firmware/snake/files": {
        *RULES,
        "os",
        "plain_text",
        "deck.FILE_MISSING",
        "snake.files",
        "snake.fs",
    },
    "firmware/snake/saves": {
        *STOCK,
        *RULES,
        "snake.saves",
        "snake.settings",
        "snake.fs",
        "deck.save_slot",
    },
    "firmware/snake/rules": RULES,
    "firmware/snake/rules/pilots": RULES,
}


@pytest.mark.parametrize(
    "folder", sorted({path.parent for path in FIRMWARE.rglob("*.py")}), ids=str
)
def test_each_layer_imports_only_what_lies_below_it(folder):
    prefixes = tuple(f"{name}." for name in ALLOWED[folder.relative_to(ROOT).as_posix()])
    found = imports_in(folder, "*.py")
    assert {name for name in found if not f"{name}.".startswith(prefixes)} == set()


def test_no_modules_import_each_other():
    """A package's __init__.py may import its own modules."""
    paths = {
        ".".join(path.relative_to(FIRMWARE).with_suffix("").parts): path
        for path in FIRMWARE.rglob("*.py")
    }
    graph = {
        name: {
            module
            for found in imports_in(path.parent, path.name)
            for module in (found, found.rpartition(".")[0])
            if module in paths
        }
        for name, path in paths.items()
    }
    assert "deck.config_file" in graph["deck.config"]
    TopologicalSorter(graph).prepare()


def test_the_simulator_does_not_import_the_tools():
    assert "tools" not in {name.split(".")[0] for name in imports_in("host_sim")}


def test_the_firmware_never_asks_where_it_runs():
    for path in FIRMWARE.rglob("*.py"):
        source = path.read_text("utf-8")
        assert not any(word in source for word in ("sys.platform", "host_sim", "ImportError"))
