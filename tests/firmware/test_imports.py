"""Imports run one way."""

import ast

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


@pytest.mark.parametrize(
    ("folder", "allowed"),
    [
        (
            "firmware/deck",
            {*STOCK, "deck", "plain_text", "on_demand", "machine", "esp32", "random", "time"},
        ),
        ("firmware/snake", {*STOCK, "snake", "plain_text", "on_demand", "time"}),
        ("firmware/snake/scenes", {*STOCK, "snake", "on_demand"}),
        (
            "firmware/snake/view",
            {"framebuf", "micropython", "snake.view", "snake.rules"},
        ),
        ("firmware/snake/rules", {"array", "micropython", "snake.rules"}),
    ],
)
def test_each_layer_imports_only_what_lies_below_it(folder, allowed):
    prefixes = tuple(f"{name}." for name in allowed)
    assert {name for name in imports_in(folder) if not f"{name}.".startswith(prefixes)} == set()


def test_the_simulator_does_not_import_the_tools():
    assert "tools" not in {name.split(".")[0] for name in imports_in("host_sim")}


def test_the_firmware_never_asks_where_it_runs():
    for path in FIRMWARE.rglob("*.py"):
        source = path.read_text("utf-8")
        assert not any(word in source for word in ("sys.platform", "host_sim", "ImportError"))
