"""The command itself, through the real mpremote, on a virtual board with no game on it."""

import json
import shutil
import threading

import pytest

from host_sim.cpython.filesystem import FIRMWARE
from tests.tools.board.setup.person import Person
from tests.tools.board.setup.test_guide import wired
from tools import cli
from tools.board.connection import connect
from tools.board.setup import guide
from tools.common.errors import UserError

pytestmark = pytest.mark.slow

TILES = {"width": 8, "height": 8, "rotation": 90}
WIRING = wired(
    panel={"type": "scanned", "row_on": "low", "column_on": "high"},
    tiles=TILES,
    stick={"x": 34, "y": 35, "invert_y": True},
)


@pytest.fixture
def set_up(capsys, monkeypatch):
    def set_up(board, instead=None, command="setup"):
        person = Person(board, lambda: board.frame, lambda: capsys.readouterr().out, instead)
        monkeypatch.setattr("builtins.input", lambda text: "" if "[Y/n]" in text else person(text))
        for stream in ("stdin", "stdout"):
            monkeypatch.setattr(f"sys.{stream}.isatty", lambda: True)
        done = threading.Event()

        def watch():
            while not done.wait(0.02):
                person.watch(20)

        threading.Thread(target=watch).start()
        try:
            return cli.main([command, "--port", board.port])
        finally:
            done.set()

    return set_up


def test_quitting_stores_nothing_and_finishing_stores_deck_json(new_board, set_up):
    board = new_board(wiring=WIRING, mpy=5)  # which gets the drivers as source
    assert set_up(board, {4: KeyboardInterrupt}) == 1
    assert not any(board.frame)
    with connect(board.port) as link:
        assert link.fs_listdir("/") == []

    assert set_up(board) == 0
    with connect(board.port) as link:
        assert [entry.name for entry in link.fs_listdir("/")] == ["deck.json"]
        assert json.loads(link.fs_readfile("/deck.json")) == {
            "panel": {"type": "scanned", "row_on": "low", "column_on": "high"},
            "tiles": {"rotation": 90},
            "stick": {"x": 34, "y": 35, "invert_y": True},
        }


def test_a_setup_that_fails_leaves_the_board_independent_of_the_pc(new_board, monkeypatch):
    def fail(*_):
        raise UserError("No kind of panel answered.")

    monkeypatch.setattr(guide, "guide", fail)
    with connect(new_board(mpy=5).port) as link:
        with pytest.raises(UserError, match="No kind of panel"):
            guide.set_up(link)
        assert link.eval("(os.getcwd(), os.listdir('/'))") == ("/", [])


def test_a_first_flash_on_a_terminal_asks_before_the_game_drives_a_pin(
    new_board, set_up, monkeypatch, tmp_path, tiny_game
):
    game = tiny_game(1)  # the whole one would take most of the time to send
    shutil.copytree(FIRMWARE / "deck", game / "deck")
    for helper in "on_demand.py", "plain_text.py":
        shutil.copy(FIRMWARE / helper, game)
    monkeypatch.chdir(tmp_path)
    board = new_board(wiring=WIRING, paced=True, baud=921_600)
    assert set_up(board, command="flash") == 0
    assert board.console.count(b"is running") == 1
    with connect(board.port) as link:
        assert json.loads(link.fs_readfile("/deck.json"))["panel"]["type"] == "scanned"
