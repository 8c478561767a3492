"""Today's commands take over a board that a release flashed, and the backup that it made."""

import re
import zipfile
from pathlib import Path

import pytest

from host_sim.portable.frames import RED, WIDTH
from snake import VERSION
from tests.support.board_files import files_on, put
from tests.support.sampling import sample
from tests.support.saves import stored_value
from tools.board.connection import connect
from tools.board.install import lib_deck
from tools.board.storage import digest

HERE = Path(__file__).parent
SLOT = re.compile(r"saves/\w+\.[01]$")
OWNERS = ("deck.json", "games/", "levels/", "skins/", "saves/", "matrixdeck-snake/owners-main.py")


def flashed_by(release):
    with zipfile.ZipFile(HERE / release / "flashed.zip") as image:
        return {name: image.read(name) for name in image.namelist()}


@pytest.mark.parametrize("release", sample(["1.0.0", "1.1.0", "1.2.0"], quick=["1.2.0"]))
def test_flash_upgrades_a_board_and_keeps_its_owners_files(new_board, run, release):
    before = flashed_by(release)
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


@pytest.mark.slow
def test_after_an_upgrade_a_listed_game_finds_its_save(new_board, run):
    # Without deck.json and Snake's saves, the usual panel shows the title.
    left_out = ("deck.json", "saves/paused", "saves/scores", "saves/settings")
    files = flashed_by("1.2.0")
    board = new_board()
    put(board, {f"/{name}": data for name, data in files.items() if not name.startswith(left_out)})
    assert run("flash", board)[0] == 0
    board.wait_until(lambda: f"{VERSION} is running: title".encode() in board.console)
    for tilt in (0, 0), (0, -100), (0, 0), (100, 0), (0, 0):  # up to the list, right to tally
        board.tilt(*tilt)
        play_for(board, 1000 if tilt == (0, 0) else 150)
    board.set_button("a", True)
    board.wait_until(lambda: list(board.frame[:WIDTH]) == [RED] * 5 + [0] * (WIDTH - 5))


def play_for(board, ms):
    enough = board.exchanges + 2 + ms // 20
    board.wait_until(lambda: board.exchanges >= enough)


@pytest.mark.slow
def test_a_backup_of_a_released_board_holds_all_its_owners_files(new_board, run):
    files = flashed_by("1.2.0")
    board = new_board()
    put(board, {f"/{name}": data for name, data in files.items()})
    code, said = run("backup", board)
    assert code == 0, said
    folder = Path(re.search(r"The backup is (.+)", said)[1])
    owners = {name: data for name, data in files.items() if name.startswith(OWNERS)}
    assert {name: (folder / name).read_bytes() for name in owners} == owners


def test_a_board_whose_boot_py_imports_deck_is_backed_up_and_uninstalled(new_board, run, tmp_path):
    files = flashed_by("1.1.0")
    before = {f"/{name}": data for name, data in files.items() if "saves/" not in name}
    board = new_board()
    put(board, before | {"/boot.py": b"import os, deck"})
    code, said = run("backup", board)
    assert (code, "Read boot.py" in said, "deck.py" in said) == (0, True, False), said
    for _ in range(2):
        code, said = run("uninstall", board)
        assert (code, "boot.py imports deck" in said, "starts at" in said) == (0, True, False), said
    assert "lib/deck.py" not in files_on(board)


@pytest.mark.parametrize("release", sample(["1.1.0", "1.2.0"], quick=["1.2.0"]))
def test_a_backup_is_restored(new_board, run, release):
    (folder,) = (HERE / release / "backup").iterdir()
    files = {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for path in folder.rglob("*")
        if path.is_file()
    }
    board = new_board()
    code, said = run("restore", board, folder)
    assert code == 0, said
    restored = files_on(board)
    others = {name: digest(data) for name, data in files.items() if not SLOT.match(name)}
    assert others.items() <= restored.items()
    with connect(board.port) as link:
        saves = {name: link.fs_readfile(f"/{name}") for name in restored if "saves/" in name}
    for save in ("paused", "scores", "settings"):
        assert in_force(saves, save) == in_force(files, save)


def in_force(files, save):
    slots = [bytes(data) for name, data in files.items() if name.startswith(f"saves/{save}.")]
    return stored_value(max(slots, key=lambda data: int(data.split()[3])))
