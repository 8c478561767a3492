"""Every fault that the firmware can find in a file has its advice on the PC, and the reverse."""

import ast
import inspect

import pytest

from host_sim.cpython.filesystem import FIRMWARE
from host_sim.portable.formats.advice import LEVELS_AND_SKINS
from snake.files import TOO_BIG
from tools.formats.deck_file import ADVICE


def causes_in(node):
    if isinstance(node, ast.IfExp):
        return causes_in(node.body) + causes_in(node.orelse)
    if ast.unparse(node) == "TOO_BIG":
        return [TOO_BIG]
    assert isinstance(node, ast.Constant), f"write the cause as a literal: {ast.unparse(node)}"
    return [node.value]


def faults(error_class):
    """Each cause that the firmware's source gives that class, and the arguments after it."""
    for path in FIRMWARE.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Call) and ast.unparse(node.func).endswith(error_class):
                for cause in causes_in(node.args[0]):
                    yield cause, node.args[1:]


@pytest.mark.parametrize(
    ("error_class", "advice", "first_fact"),
    [("FileError", LEVELS_AND_SKINS, 1), ("ConfigError", ADVICE, 0)],
)
def test_each_cause_has_advice_that_takes_its_facts(error_class, advice, first_fact):
    found = list(faults(error_class))
    assert {cause for cause, _ in found} == set(advice)
    for cause, arguments in found:
        if callable(advice[cause]):
            inspect.signature(advice[cause]).bind(*arguments[first_fact:])
