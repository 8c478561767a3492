"""`flash`, with the real mpremote, against virtual boards."""

import os
from itertools import count
from pathlib import Path

import pytest
from mpremote.transport_serial import SerialTransport

from tests.support.board_files import FOREIGN, boots, files_on, put
from tests.support.sampling import sample
from tools.board.storage import digest

FLASHED = {"main.py", "lib/deck.py", "matrixdeck-snake/game.pack", "matrixdeck-snake/launcher.py"}


@pytest.mark.parametrize("fat", sample([False, True], quick=[False]))
def test_an_update_touches_only_the_game(new_board, tiny_game, flash, fat):
    board = new_board(fat=fat)
    put(board, {"/deck.json": b"{}", "/snake.py": b"EDITION = 'stale'", "/struct.py": b""})
    put(board, {"/snake/__init__.py": b"EDITION = 'copied by Thonny'"})
    users = files_on(board)
    assert flash(board.port)[0] == 0
    assert boots(board) == ["1 1"]

    tiny_game(2)
    code, said = flash(board.port)
    assert code == 0
    assert len(said.splitlines()) < 5
    assert boots(board) == ["2 2"]
    files = files_on(board)
    assert users.items() <= files.items()
    assert files.keys() - users.keys() == FLASHED

    code, said = flash(board.port)
    assert (code, "Sending" in said, "saved as" in said) == (0, False, False)


def test_a_board_that_release_1_0_0_flashed_is_upgraded(new_board, tiny_game, flash):
    board = new_board()
    put(board, {"/deck.json": b"{}", "/saves/scores.0": b"mine", "/levels/mine.txt": b"mine"})
    users = files_on(board)
    launcher = (Path(__file__).parents[3] / "releases/1.0.0/launcher.py.txt").read_bytes()
    old_game = {"/matrixdeck-snake/7/main.py": b"print('boots 1.0.0')", "/main.py": launcher}
    put(board, old_game | {"/matrixdeck-snake/staging/snake/app.mpy": b""})
    assert boots(board) == ["1.0.0"]
    code, said = flash(board)
    assert (code, "saved as" in said, boots(board)) == (0, False, ["1 1"])
    files = files_on(board)
    assert users.items() <= files.items()
    assert files.keys() - users.keys() == FLASHED


@pytest.mark.parametrize(
    ("returns", "expected", "cause"), [(False, 1, "Lost the board"), (True, 0, "came back")]
)
def test_a_cable_is_pulled(new_board, tiny_game, flash, monkeypatch, returns, expected, cause):
    port = Path("port").absolute()
    port.symlink_to(new_board().port)
    execute, steps = SerialTransport.exec, count()

    def execute_until_pulled(link, *arguments):
        if next(steps) == 12:
            with open(os.devnull) as nothing:  # every call on the port now fails
                os.dup2(nothing.fileno(), link.serial.fd)
            if not returns:
                port.unlink()
        return execute(link, *arguments)

    monkeypatch.setattr(SerialTransport, "exec", execute_until_pulled)
    code, said = flash(str(port))
    assert (code, cause in said) == (expected, True), said


def test_a_foreign_main_is_saved_first_or_left_in_place(new_board, tiny_game, flash, tmp_path):
    board = new_board()
    put(board, {"/main.py": FOREIGN})
    backups = tmp_path / "board-backups"
    backups.write_text("a file, where the folder should go")
    code, said = flash(board.port)
    assert (code, "could not be saved" in said) == (1, True)
    assert boots(board) == ["mine"]

    backups.unlink()
    code, said = flash(board.port)
    (backup,) = backups.glob("*/main.py")
    assert (code, backup.read_bytes()) == (0, FOREIGN)
    assert str(backup) in said
    assert files_on(board)["matrixdeck-snake/owners-main.py"] == digest(FOREIGN)


@pytest.mark.parametrize(
    "module", sample(["snake/__init__.py", "snake/a.py"], quick=["snake/a.py"])
)
def test_a_game_that_does_not_import_leaves_the_old_one(new_board, tiny_game, flash, module):
    board = new_board()
    flash(board.port)
    boots(board)
    (tiny_game(2) / module).write_text("import typing\n")
    code, said = flash(board.port)
    assert code == 1
    assert f'{module}", line 1' in said
    assert boots(board) == ["1 1"]


def test_the_modules_need_not_fit_in_the_heap_together(new_board, tiny_game, flash):
    for number in range(5):
        large = "_ = bytearray(600_000)"
        (tiny_game(1) / f"snake/large{number}.py").write_text(large)
    code, said = flash(new_board().port)
    assert code == 0, said


def test_source_is_sent_where_the_bytecode_differs(new_board, tiny_game, flash, tmp_path):
    board = new_board(mpy=7)
    assert flash(board.port)[0] == 0
    assert boots(board) == ["1 1"]
    assert b"EDITION = 1" in (tmp_path / "flash0.img").read_bytes()


@pytest.mark.parametrize(
    ("model", "cause"),
    [
        ({"platform": "rp2"}, "needs an ESP32"),
        ({"version": (1, 22, 2)}, "has MicroPython 1.22, and the game needs 1.23"),
        ({"blocks": 8}, "KB free"),
    ],
)
def test_an_unfit_board_is_refused_before_any_copy(
    new_board, tiny_game, flash, tmp_path, model, cause
):
    board = new_board(**model)
    before = (tmp_path / "flash0.img").read_bytes()
    code, said = flash(board.port)
    assert (code, cause in said) == (1, True)
    assert (tmp_path / "flash0.img").read_bytes() == before


@pytest.mark.parametrize(
    ("chip", "refused_as"),
    [("ESP32C3", "ESP32-C3"), ("ESP32-S2FN4R2", "ESP32-S2"), ("ESP32-PICO-D4", None)],
)
def test_only_the_two_chips_are_accepted(new_board, tiny_game, flash, chip, refused_as):
    board = new_board()
    disguise = f"""
import os, sys
class Os:
    machine = "A board with {chip}"
    def uname(self): return self
    def __getattr__(self, name): return getattr(self.real, name)
Os.real, sys.modules["os"] = os, Os()
"""
    put(board, {"/boot.py": disguise.encode()})
    code, said = flash(board.port)
    assert (code, f"is '{refused_as}'" in said) == ((1, True) if refused_as else (0, False))


@pytest.mark.slow
def test_a_config_is_checked_for_the_chip_and_the_old_one_kept(new_board, tiny_game, run, tmp_path):
    board, config, old = new_board(), tmp_path / "mine.json", b'{"stik": {}}'
    put(board, {"/deck.json": old})
    before = files_on(board)
    for bad, cause in [("{", "line 1"), ('{"speeker": 4}', "speaker"), ('{"speaker": 34}', "34")]:
        config.write_text(bad)
        code, said = run("flash", board, "--config", config)
        assert (code, cause in said) == (1, True), said
    assert files_on(board) == before

    code, said = run("flash", board)
    assert (code, "warning" in said, "stik" in said) == (0, True, True)

    config.write_text('{"stick": {"x": 34, "y": 35}}')
    code, said = run("flash", board, "--config", config)
    (kept,) = tmp_path.glob("board-backups/*/deck.json")
    assert (code, "warning" in said, kept.read_bytes(), str(kept) in said) == (0, False, old, True)
    assert files_on(board)["deck.json"] == digest(config.read_bytes())


def test_the_assumed_wiring_is_named_unless_the_board_has_a_deck_file(new_board, tiny_game, run):
    board = new_board()
    said = run("flash", board)[1]
    assert ("wiring (matrixdeck-v1)" in said, "--config" in said) == (True, True)
    put(board, {"/deck.json": b"{}"})
    assert "assumes" not in run("flash", board)[1]


def test_a_main_that_an_earlier_flash_kept_is_not_lost(new_board, tiny_game, run, tmp_path):
    board = new_board()
    put(board, {"/main.py": FOREIGN, "/matrixdeck-snake/owners-main.py": b"# earlier"})
    assert run("flash", board)[0] == 0
    kept = {file.read_bytes() for file in tmp_path.glob("board-backups/**/*.py")}
    assert kept == {FOREIGN, b"# earlier"}


def test_a_missing_config_is_refused_before_a_board_is_looked_for(flash):
    code, said = flash(None, "--config", "dekc.json")
    assert (code, "dekc.json: No such file" in said) == (1, True), said


def test_a_pc_without_mpy_cross_sends_source(new_board, tiny_game, flash, monkeypatch):
    monkeypatch.setattr("tools.firmware.HAS_COMPILER", False)
    board = new_board()
    code, said = flash(board)
    assert (code, "no mpy-cross, so source is sent" in said, boots(board)) == (0, True, ["1 1"])
