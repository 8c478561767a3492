"""The user's own games: `check`, `flash --add`, and their life on a virtual board."""

from pathlib import Path

import pytest

from host_sim.portable.frames import RED
from tests.support.board_files import files_on, put
from tests.tools.board.install.test_game_on_board import shows_title
from tools.board.install.addons import check_and_gather
from tools.board.storage import digest
from tools.common.errors import UserError
from tools.formats import game_file

GAME = "def update(deck):\n    deck.canvas.fill(1)\n    deck.save({'best': 7})\n"
RACER = {"racer/main.py": "from car import *\n", "racer/car.py": GAME, "racer/art/car.bin": "\0\1"}
BAD = [
    ("body = []\nbody = [0, *body]\n" + GAME, "line 2: SyntaxError"),
    ("def start():\n    def update(): pass\nupdate", "defines no update"),
    ("class Deck: pass\nDeck()", "opens no Deck"),
    ("import helper\n" + GAME, "needs helper.py, and a game of one file"),
    ("ART = 'art/ball.bin'\nopen(ART)\n" + GAME, "needs art, and a game of one file"),
    (GAME + "#" * game_file.MAX_SOURCE_BYTES, "over 32 KB"),
    ("x = " + "a+" * 5000 + "a", "bad.py: "),
    ("\0".join(GAME), "UTF-8"),
]


def write(files):
    for name, text in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(text.encode())


def stored(files):
    return {f"games/{name}": digest(text.encode()) for name, text in files.items()}


def own_files(board):
    own = ("games/", "levels/", "saves/")
    return {path: sha for path, sha in files_on(board).items() if path.startswith(own)}


def newest_copy():
    return max(Path("board-backups").glob("replaced-*"))


@pytest.mark.parametrize(("source", "cause"), BAD, ids=[cause for _, cause in BAD])
def test_a_bad_game_is_refused_by_name_and_left_out_of_a_folder(run, source, cause):
    write({"bad.py": source, "helper.py": "", "art/ball.bin": ""})
    for command in ("check", None), ("flash", None, "--add"):
        code, said = run(*command, "bad.py")
        assert (code, cause in said) == (1, True), said
    Path("skin.txt").write_text("body: R")
    code, said = run("check", None, ".")
    assert (code, "Leaving out bad.py" in said, cause in said) == (0, True, True), said


@pytest.mark.parametrize(
    "start",
    ["\ufeff", "class Deck: pass\nDeck()\n", "from deck import Deck\n", "@micropython.native\n"],
)
def test_a_good_game_passes(run, start):
    Path("good.py").write_text(start + GAME, "utf-8")
    assert run("check", None, "good.py") == (0, "good.py: a good game\n\n")


@pytest.mark.parametrize(
    "source", ["from deck import Deck as D\nD()", "import deck as d\nd.Deck()"]
)
def test_a_program_with_its_own_loop_passes(run, source):
    write({"loop.py": source, "big/main.py": "import play", "big/play.py": source})
    assert run("check", None, "loop.py", "big")[0] == 0


def test_a_folder_is_one_game_however_it_is_named(run, monkeypatch):
    litter = [".git/x", "__pycache__/a.pyc", "test_car.py", "board-backups/x", "env/pyvenv.cfg"]
    write(RACER | {f"racer/{name}": "(" for name in litter})
    assert "/games/racer/art/car.bin, 2 bytes" in run("check", None, "racer")[1]
    monkeypatch.chdir("racer")
    for path in ".", "main.py", "../racer/main.py", "art/..", "..":
        (game,) = check_and_gather([Path(path)])
        assert (game.name, game.files.keys()) == ("racer", RACER.keys())


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("car.py", "\nx = )", "car.py: line 2"),
        ("car.py", "#" * 32769, "car.py: is over 32 KB"),
        ("song.bin", "#" * 262144, "song.bin takes the game racer over 256 KB"),
        ("main.py", "import car", "main.py: defines no update"),
    ],
    ids=["syntax", "big source", "big game", "no update"],
)
def test_a_bad_file_in_a_folder_is_named(run, name, text, cause):
    write(RACER | {f"racer/{name}": text})
    for command in ("check", None), ("flash", None, "--add"):
        code, said = run(*command, "racer")
        assert (code, cause in said) == (1, True), said


def test_a_game_changes_form_and_each_copy_restores_it(new_board, tiny_game, run):
    board, file = new_board(), {"racer.py": GAME}
    write(RACER | file)
    assert run("flash", board, "--add", "racer.py")[0] == 0
    assert run("flash", board, "--add", "racer")[0] == 0
    assert own_files(board) == stored(RACER)
    assert run("restore", board, newest_copy())[0] == 0
    assert own_files(board) == stored(file)
    assert run("restore", board, newest_copy() / "games/racer/car.py")[0] == 0
    assert own_files(board) == stored(RACER)


def test_a_backup_replaces_a_whole_folder_unless_it_is_damaged(new_board, run):
    board = new_board()
    put(board, {f"/games/{name}": text.encode() for name, text in RACER.items()})
    put(board, {"/games/.incoming/new": b"half"})
    assert run("backup", board)[0] == 0
    (backup,) = Path("board-backups").glob("2*")
    assert [path.name for path in (backup / "games").iterdir()] == ["racer"]
    put(board, {"/games/racer/stale.py": b""})
    assert run("restore", board)[0] == 0
    assert own_files(board) == stored(RACER)
    write({backup / "games/racer/car.py": "def f(", backup / "games/racer/main.py": GAME})
    code, said = run("restore", board)
    assert (code, "keeps its game racer" in said) == (1, True), said
    assert own_files(board) == stored(RACER)


def test_a_game_is_listed_removed_with_its_save_and_brought_back(new_board, tiny_game, run):
    board = new_board()
    put(board, {f"/games/{name}": text.encode() for name, text in RACER.items()})
    put(board, {"/saves/racer.json": b"{}", "/levels/Racer.txt": b"#"})
    before = own_files(board)
    assert "games: racer; levels: racer" in run("doctor", board)[1]
    for names, advice in (["racer"], "games/racer or levels/racer"), (["racer.txt", "x"], "It has"):
        code, said = run("flash", board, "--remove", *names)
        assert (code, advice in said, own_files(board)) == (1, True, before), said
    assert run("flash", board, "--remove", "/games/Racer/")[0] == 0
    assert list(own_files(board)) == ["levels/Racer.txt"]
    assert run("restore", board, newest_copy())[0] == 0
    assert own_files(board) == before


def test_namesakes_in_a_folder_are_not_chosen_between(tmp_path):
    for name in "ab":
        (tmp_path / name).mkdir()
        (tmp_path / name / "brain.py").write_text(f"def update({name}): pass")
    with pytest.raises(UserError, match="would both be"):
        check_and_gather([tmp_path])


def test_without_mpy_cross_a_syntax_error_still_has_its_line(monkeypatch):
    monkeypatch.setattr("tools.firmware.HAS_COMPILER", False)
    assert game_file.fault(b"\ndef update(deck)").startswith("line 2: SyntaxError")


def test_a_replaced_game_is_put_aside_and_can_be_restored(new_board, tiny_game, run):
    board, old = new_board(), GAME.replace("7", "8").encode()
    put(board, {"/games/Dot.py": old})
    Path("mine").mkdir()
    Path("mine/dot.py").write_text(GAME)
    Path("mine/bot.py").write_text("def move(state): pass")
    assert run("flash", board, "--add", "mine")[0] == 0
    before = files_on(board)
    assert [path for path in before if path.startswith("games/")] == ["games/Dot.py"]
    assert before["games/Dot.py"] != digest(old)
    (kept,) = Path("board-backups").rglob("*.py")
    assert run("restore", board, kept)[0] == 0
    assert files_on(board) == before | {"games/Dot.py": digest(old)}


def play_for(board, ms):
    enough = board.exchanges + 2 + ms // 20
    board.wait_until(lambda: board.exchanges >= enough)


@pytest.mark.slow
def test_a_game_is_added_played_and_carried_to_another_board(new_board, run):
    Path("Pong.py").write_text(GAME)
    board = new_board()
    assert run("flash", board, "--add", "Pong.py")[0] == 0
    board.wait_until(lambda: shows_title(board))
    for tilt in (-100, 0):
        board.tilt(0, tilt)
        play_for(board, 200)
    board.set_button("a", True)
    board.wait_until(lambda: set(board.frame) == {RED})
    board.set_button("a", False)
    play_for(board, 100)
    board.set_button("a", True)
    board.tilt(0, 100)
    board.wait_until(lambda: set(board.frame) != {RED})

    own = {"games/pong.py": digest(GAME.encode()), "saves/pong.json": digest(b'{"best": 7}')}
    other = new_board()
    for command in "backup", "uninstall":
        assert run(command, board)[0] == 0
    assert run("restore", other, *Path("board-backups").glob("2*"))[0] == 0
    assert own.items() <= files_on(board).items()
    assert own.items() <= files_on(other).items()
