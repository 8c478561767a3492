"""The simulator's imports run one way. Those that serve only the type checker count too."""

import ast
from graphlib import TopologicalSorter

from host_sim.cpython.filesystem import FIRMWARE

ROOT = FIRMWARE.parent
MODULES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path
    for path in (ROOT / "host_sim").rglob("*.py")
}


def imported_by(module):
    names = set()
    for node in ast.walk(ast.parse(MODULES[module].read_text("utf-8"))):
        if isinstance(node, ast.Import):
            names |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{module} has a relative import"
            names |= {node.module, *(f"{node.module}.{alias.name}" for alias in node.names)}
    return names & MODULES.keys()


def test_there_is_no_circle_of_imports():
    graph = {module: imported_by(module) for module in MODULES}
    assert (
        "host_sim.portable.hardware.board" in graph["host_sim.portable.runner"]
    )  # for its type alone
    TopologicalSorter(graph).prepare()


def test_the_portable_core_imports_no_other_part_of_the_simulator():
    core = {module for module in MODULES if module.startswith("host_sim.portable")}
    assert set().union(*map(imported_by, core)) <= core
