"""Today's commands take over a board that a release flashed, and the backup that it made."""

import zipfile
from pathlib import Path

import pytest

from snake import VERSION
from tests.support.board_files import files_on, put
from tests.support.sampling import sample
from tests.support.saves import stored_value
from tools.board.connection import connect
from tools.board.install import lib_deck
from tools.board.storage import digest

HERE = Path(__file__).parent
OWNERS = ("deck.json", "levels/", "skins/", "saves/", "matrixdeck-snake/owners-main.py")


@pytest.mark.parametrize("release", sample(["1.0.0", "1.1.0"], quick=["1.1.0"]))
def test_flash_upgrades_a_board_and_keeps_its_owners_files(new_board, run, release):
    with zipfile.ZipFile(HERE / release / "flashed.zip") as image:
        before = {name: image.read(name) for name in image.namelist()}
    board = new_board()
    put(board, {f"/{name}": data for name, data in before.items()})
    code, said = run("flash", board)
    assert (code, "saved as" in said) == (0, False), said
    board.wait_until(lambda: f"{VERSION} is running: resume".encode() in board.console)
    after = files_on(board)
    owners = {name: digest(data) for name, data in before.items() if name.startswith(OWNERS)}
    assert owners.items() <= after.items()
    assert not [name for name in after if name.startswith("matrixdeck-snake/1/")]
    assert after["lib/deck.py"] == digest(lib_deck.SOURCE)


def test_a_board_whose_boot_py_imports_deck_is_backed_up_and_uninstalled(new_board, run, tmp_path):
    with zipfile.ZipFile(HERE / "1.1.0/flashed.zip") as image:
        before = {f"/{name}": image.read(name) for name in image.namelist() if "saves/" not in name}
    board = new_board()
    put(board, before | {"/boot.py": b"import os, deck"})
    code, said = run("backup", board)
    assert (code, "Read boot.py" in said, "deck.py" in said) == (0, True, False), said
    for _ in range(2):
        code, said = run("uninstall", board)
        assert (code, "boot.py imports deck" in said, "starts at" in said) == (0, True, False), said
    assert "lib/deck.py" not in files_on(board)


def test_a_backup_is_restored(new_board, run):
    (folder,) = (HERE / "1.1.0/backup").iterdir()
    files = {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for path in folder.rglob("*")
        if path.is_file()
    }
    board = new_board()
    code, said = run("restore", board, folder)
    assert code == 0, said
    restored = files_on(board)
    others = {name: digest(data) for name, data in files.items() if not name.startswith("saves/")}
    assert others.items() <= restored.items()
    with connect(board.port) as link:
        saves = {name: link.fs_readfile(f"/{name}") for name in restored if "saves/" in name}
    for save in ("paused", "scores", "settings"):
        assert in_force(saves, save) == in_force(files, save)


def in_force(files, save):
    slots = [bytes(data) for name, data in files.items() if name.startswith(f"saves/{save}.")]
    return stored_value(max(slots, key=lambda data: int(data.split()[3])))
