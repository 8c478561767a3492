"""Paths that start with ~, that cannot be read, or that are both input and output."""

import errno
import io
import os
import sys
from pathlib import Path

import pytest

from host_sim.cpython.filesystem import FIRMWARE, FileSystem

DENIED = os.strerror(errno.EACCES)


@pytest.fixture
def deny(monkeypatch):
    """Takes away all permission for a path, or that to make files in it. Root ignores chmod."""

    def deny(forbidden, only_new_files=False):
        def guard(owner, name):
            real = getattr(owner, name)

            def guarded(path=".", *arguments, **options):
                if not isinstance(path, int):
                    full = Path(path).absolute()
                    if forbidden in (full, full.parent):
                        raise PermissionError(errno.EACCES, DENIED, os.fspath(path))
                return real(path, *arguments, **options)

            monkeypatch.setattr(owner, name, guarded)

        guard(os, "open")
        if not only_new_files:
            for owner, name in (io, "open"), (os, "scandir"), (os, "listdir"):
                guard(owner, name)

    return deny


def test_a_tilde_is_the_home_folder_in_any_option(run, tmp_path, monkeypatch):
    home = tmp_path / "home"
    home.mkdir()
    for name in "HOME", "USERPROFILE":
        monkeypatch.setenv(name, str(home))
    assert run("sim", None, "--seconds=0.1", "--data=~/d", "--png=~/a.png")[0] == 0
    assert sorted(path.name for path in home.iterdir()) == ["a.png", "d"]
    assert list(tmp_path.iterdir()) == [home]
    assert str(home) in run("sim", None, "--headless", "--bot=~/absent.py")[1]


@pytest.mark.parametrize(
    ("name", "read_only"), [("saves/scores.0", False), ("saves", False), ("saves", True)]
)
def test_saves_that_cannot_be_used_get_the_real_cause(run, deny, tmp_path, name, read_only):
    (tmp_path / "saves").mkdir()
    (tmp_path / "saves/scores.0").write_text("mine")
    deny(tmp_path / name, read_only)
    code, output = run("sim", None, "--headless", "--data", tmp_path)
    assert (code, f"{tmp_path / name}: {DENIED}" in output) == (1, True)


def test_permission_that_is_lost_in_play_is_named(deny, tmp_path):
    deny(tmp_path / "scores.0")
    with pytest.raises(OSError, match=DENIED):
        FileSystem(tmp_path).open("/scores.0", "wb")


def test_a_backup_with_an_unreadable_folder_is_not_restored_in_part(run, deny, tmp_path):
    backup = tmp_path / "2026-01-31_183000"
    (backup / "levels").mkdir(parents=True)
    deny(backup / "levels")
    code, output = run("restore", "no-such-port", backup)
    assert (code, "levels" in output, DENIED in output) == (1, True, True)


def test_firmware_with_an_unreadable_folder_is_not_flashed_in_part(flash, deny, tiny_game):
    folder = tiny_game(1) / "snake"
    deny(folder)
    code, output = flash("no-such-port")
    assert (code, f"{folder}: {DENIED}" in output) == (1, True)


def test_check_does_not_take_an_unreadable_folder_for_empty(run, deny, tmp_path):
    (tmp_path / "levels").mkdir()
    deny(tmp_path / "levels")
    code, output = run("check", None, tmp_path)
    assert (code, f"levels: {DENIED}" in output) == (1, True)


def test_the_site_is_not_built_among_its_sources(run):
    code, output = run("web", None, "--build-only", "--out", FIRMWARE / "site")
    assert (code, "outside" in output, (FIRMWARE / "site").exists()) == (1, True, False)


@pytest.mark.skipif(sys.platform == "win32", reason="it has no virtual board")
def test_the_config_is_not_taken_for_the_flash_image(run, tmp_path):
    (tmp_path / "deck.json").write_text("{}")
    code, output = run("virtual-board", None, "--config=deck.json", "--image=./deck.json")
    assert (code, "is not a virtual board's flash" in output) == (1, True)
