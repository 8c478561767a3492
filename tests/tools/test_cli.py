import argparse
import re
import shlex
from importlib import import_module

import pytest

from snake import VERSION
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
