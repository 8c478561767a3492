"""Today's commands take over a board that a release flashed, and the backup that it made."""

import zipfile
from pathlib import Path

import pytest

from snake import VERSION
from tests.support.board_files import files_on, put
from tests.support.sampling import sample
from tests.support.saves import stored_value
from tools.board.connection import connect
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
