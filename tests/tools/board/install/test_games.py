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
BAD = [
    ("body = []\nbody = [0, *body]\n" + GAME, "line 2: SyntaxError"),
    ("def move(state):\n    def update(): pass\nupdate", "defines no update"),
    ("from deck import Deck as D\n" + GAME + "update(D())", "line 5: it opens its own Deck"),
    ("import deck\ndeck.Deck()", "line 2: it opens its own Deck"),
    (GAME + "#" * game_file.MAX_BYTES, "shorten it"),
    ("x = " + "a+" * 5000 + "a", "bad.py: "),
    ("\0".join(GAME), "UTF-8"),
]


@pytest.mark.parametrize(("source", "cause"), BAD, ids=[cause for _, cause in BAD])
def test_a_bad_game_is_refused_by_name_and_left_out_of_a_folder(run, source, cause):
    Path("bad.py").write_text(source)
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
    put(board, {"/games/Main.py": old})
    Path("mine").mkdir()
    Path("mine/main.py").write_text(GAME)
    Path("mine/bot.py").write_text("def move(state): pass")
    assert run("flash", board, "--add", "mine")[0] == 0
    before = files_on(board)
    assert [path for path in before if path.startswith("games/")] == ["games/Main.py"]
    assert before["games/Main.py"] != digest(old)
    (kept,) = Path("board-backups").rglob("*.py")
    assert run("restore", board, kept)[0] == 0
    assert files_on(board) == before | {"games/Main.py": digest(old)}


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
