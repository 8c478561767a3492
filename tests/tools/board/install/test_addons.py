"""`flash --add`, with the real mpremote, against virtual boards."""

from pathlib import Path

import pytest

from host_sim.cpython.filesystem import FIRMWARE
from host_sim.cpython.runtime import load_firmware
from host_sim.portable.hardware.board import Board
from host_sim.portable.hardware.modules import fake_modules
from tests.support.board_files import files_on, put
from tools.board.install.addons import kind_at
from tools.board.storage import digest
from tools.sim.board_files import thrown_away

LEVEL = (FIRMWARE / "levels/04-portals.txt").read_bytes()
SKIN = b"Snake 2: Electric\nbody: R"


@pytest.fixture
def mine(tmp_path):
    folder = tmp_path / "my things"
    (folder / "deeper").mkdir(parents=True)
    (folder / "Maze.TXT").write_bytes(LEVEL)
    (folder / "deeper/red.txt").write_bytes(SKIN)
    (folder / "notes.txt").write_text("Buy milk")
    return folder


def test_files_are_added_backed_up_and_kept(new_board, tiny_game, flash, mine):
    board = new_board()
    put(board, {"/skins/RED.txt": b"body: RA"})
    code, said = flash(board, "--add", mine)
    assert (code, "Leaving out" in said) == (0, True)
    assert "red.txt: line 1 is ignored: Snake 2: Electric" in said
    assert [path.read_bytes() for path in Path("board-backups").rglob("*.txt")] == [b"body: RA"]
    tiny_game(2)
    assert flash(board)[0] == 0
    own = {path: sha for path, sha in files_on(board).items() if path.startswith(("lev", "ski"))}
    assert own == {"levels/maze.txt": digest(LEVEL), "skins/RED.txt": digest(SKIN)}


@pytest.mark.parametrize("folder", ["levels", "skins", "games"])
def test_the_pc_and_the_firmware_list_the_same_files(folder):
    paths = [f"{folder}/{name}" for name in ("a.txt", "B.TXT", "._c.txt", "D.Py", ".e.py", "f.mpy")]
    runtime = thrown_away(dict.fromkeys(paths, b""))
    load = runtime.boot(fake_modules(Board(), 0, runtime.files))
    games, library = load("snake.files.games"), load("snake.files.library")
    found = games.own_games() if folder == "games" else library.find(folder)
    listed = {path[1:] for path in found.values()}
    assert set(filter(kind_at, paths)) == listed & set(paths)


def test_one_too_many_is_refused_before_any_copy(new_board, tiny_game, flash, mine):
    for number in range(load_firmware("snake.files.library").MAX_FILES - 1):
        (mine / f"{number}.txt").write_text("body: R")
    board = new_board()
    put(board, {"/skins/old.txt": b"body: A"})
    code, said = flash(board, "--add", mine)
    assert (code, "Add fewer" in said) == (1, True)
    assert list(files_on(board)) == ["skins/old.txt"]


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("my things/blue.txt", "body: B", "blue.txt: line 1"),
        ("my things/RED.txt", "body: G", "would both be /skins/red.txt"),
        ("my games/firmware/levels/13.txt", "target: 10", "13.txt: "),
    ],
)
def test_bad_files_stop_it_before_a_port_is_sought(tiny_game, flash, mine, name, text, cause):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text(text)
    code, said = flash(None, "--add", mine)
    assert (code, cause in said) == (1, True)


def test_a_named_file_must_be_a_level_or_a_skin(tiny_game, flash, mine):
    code, said = flash(None, "--add", mine / "notes.txt")
    assert (code, "no game, level or skin in" in said) == (1, True)
