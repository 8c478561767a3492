"""No test can run GitHub's workflows, so they are checked as far as a PC can."""

import asyncio
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from tools import cli, toolchain
from tools.commands import web

PAGES = Path(__file__).parents[1] / ".github/workflows/pages.yml"
ACTIONLINT = "1.7.12"


@pytest.fixture
def actionlint():
    pytest.importorskip("rattler", reason="needs py-rattler, to install actionlint")
    prefix = Path(sys.prefix) / f"actionlint-{ACTIONLINT}"
    program = prefix / "bin/actionlint"
    if not program.exists():
        installing = toolchain.install_package(f"actionlint=={ACTIONLINT}", prefix)
        try:
            asyncio.run(asyncio.wait_for(installing, 120))
        except Exception as error:  # rattler's errors share no narrower base class.
            pytest.skip(f"actionlint could not be installed: {error!r}")
    return program


@pytest.mark.slow
def test_actionlint_finds_no_fault(actionlint):
    done = subprocess.run([actionlint, *PAGES.parent.glob("*.yml")], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def test_what_is_published_is_the_site_with_micropython(monkeypatch):
    calls = []
    monkeypatch.setattr(web, "run", lambda args: calls.append(args) or 0)
    workflow = PAGES.read_text()
    assert cli.main(shlex.split(re.search("run: matrixdeck-snake (.+)", workflow)[1])) == 0
    (args,) = calls
    assert args.with_micropython
    assert args.build_only
    assert args.out == Path(re.search("path: (.+)", workflow)[1])
