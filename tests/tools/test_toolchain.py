import sys
from pathlib import Path

import pytest

from tools import toolchain
from tools.common.errors import UserError
from tools.web import runtime


def test_a_micropython_on_path_is_taken_only_if_usable(micropython, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(toolchain, "_PREFIX", tmp_path / "absent")
    program = tmp_path / "micropython"
    program.symlink_to(sys.executable)
    assert toolchain.find_micropython() is None
    program.unlink()
    program.symlink_to(micropython)
    assert toolchain.find_micropython() == program


@pytest.mark.parametrize("tested", ["1.2.0", "1.23.0", "1.99.0"])
def test_no_other_release_than_the_tested_one_is_taken(micropython, monkeypatch, tested):
    monkeypatch.setenv("PATH", str(micropython.parent))
    monkeypatch.setattr(toolchain, "MICROPYTHON", tested)
    assert toolchain.find_micropython() is None


def test_where_none_can_be_had_it_says_why(monkeypatch, capsys):
    async def fail(spec, prefix):
        raise RuntimeError("no build for this system")

    monkeypatch.setattr(toolchain, "find_micropython", lambda: None)
    monkeypatch.setattr(toolchain, "install_package", fail)
    toolchain.main()
    assert "no build for this system" in capsys.readouterr().out


def test_a_missing_installer_gives_the_command_that_fetches_it(monkeypatch):
    monkeypatch.setattr(toolchain, "find_micropython", lambda: None)
    monkeypatch.setitem(sys.modules, "rattler", None)
    with pytest.raises(UserError) as raised:
        toolchain.obtain_micropython()
    assert f"{sys.executable} -m pip install py-rattler" in str(raised.value)


def test_every_pin_names_the_same_micropython():
    folder = Path(__file__).parents[2] / "requirements"
    pins = dict(
        line.split("==")
        for file in folder.glob("*.txt")
        for line in file.read_text().split()
        if "==" in line
    )
    versions = [pins[name] for name in ("mpremote", "mpy-cross", "micropython-esp32-stubs")]
    assert all(
        version.startswith(toolchain.MICROPYTHON) for version in [*versions, runtime.RELEASE]
    )
