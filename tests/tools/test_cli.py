import argparse
import re
import shlex
import subprocess
import sys
from importlib import import_module
from importlib.metadata import packages_distributions

import pytest

from snake import VERSION
from tests.support.native import ROOT
from tools import cli


def printed(capsys, *arguments):
    with pytest.raises(SystemExit, match="0"):
        cli.main(list(arguments))
    return capsys.readouterr().out


@pytest.mark.parametrize("name", cli.COMMANDS)
def test_help_explains_every_option_and_has_examples_that_parse(name, capsys):
    examples = re.findall(rf"(?m)^  matrixdeck-snake {name}\b(.*)", printed(capsys, name, "--help"))
    assert examples
    parser = argparse.ArgumentParser()
    import_module(f"tools.commands.{name.replace('-', '_')}").add_arguments(parser)
    assert all(action.help for action in parser._actions)
    for example in examples:
        parser.parse_args(shlex.split(example, comments=True))


def test_the_version_is_the_firmwares(capsys):
    assert printed(capsys, "--version") == f"matrixdeck-snake {VERSION}\n"


@pytest.mark.parametrize("kinds", [["play"], ["board"], ["play", "board"]], ids=" ".join)
def test_a_make_target_installs_what_its_command_imports(kinds):
    def packages(name):
        return set(re.findall(r"(?m)^([\w-]+)==", (ROOT / f"requirements/{name}.txt").read_text()))

    needs = " ".join(f".venv/has-{kind}" for kind in kinds)
    targets = re.findall(rf"(?m)^(\w+): {needs} ##", (ROOT / "Makefile").read_text())
    modules = ", ".join(f"tools.commands.{name}" for name in targets if name in cli.COMMANDS)
    code = f"import sys, tools.cli, {modules}; print(*sys.modules)"
    imported = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True).split()
    owners = packages_distributions()
    used = {package.lower() for module in imported for package in owners.get(module, ())}
    assert used & (packages("play") | packages("board")) <= set().union(*map(packages, kinds))
