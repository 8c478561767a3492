import sys

from tools import toolchain


def test_a_micropython_on_path_is_taken_only_if_usable(micropython, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(toolchain, "_PREFIX", tmp_path / "absent")
    program = tmp_path / "micropython"
    program.symlink_to(sys.executable)
    assert toolchain.find_micropython() is None
    program.unlink()
    program.symlink_to(micropython)
    assert toolchain.find_micropython() == program


def test_where_none_can_be_had_it_says_why(monkeypatch, capsys):
    async def fail():
        raise RuntimeError("no build for this system")

    monkeypatch.setattr(toolchain, "find_micropython", lambda: None)
    monkeypatch.setattr(toolchain, "_install", fail)
    toolchain.main()
    assert "no build for this system" in capsys.readouterr().out
