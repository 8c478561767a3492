import json
from dataclasses import replace
from pathlib import Path
from zipfile import ZipFile

import pytest

from host_sim.portable.hardware.wiring import S3
from tests.support.board_files import boots, files_on, put
from tests.support.panels import config_of
from tools.board.doctor import report
from tools.board.doctor.findings import Findings, Input
from tools.board.doctor.report import advise
from tools.board.install.boot_watch import Boot
from tools.board.storage import LAUNCHER
from tools.formats.deck_file import in_force


def doctor(run, board):
    """The report as one line, once it is known to fit a terminal."""
    code, said = run("doctor", board)
    lines = said.splitlines()
    assert code == 0, said
    assert len(lines) <= 24, said
    assert max(map(len, lines)) <= 80
    return " ".join(said.split())


def test_an_empty_board_with_a_5_volt_stick_and_a_stuck_button(new_board, run):
    board = new_board(rest=(3600, 0))
    board.set_button("a", True)
    said = doctor(run, board)
    for fact in "MicroPython 1.29.0", "matrixdeck-v1", "stick.x=3600", "a(32)=DOWN", "b(33)=up":
        assert fact in said
    for cause in "No game", "stick.x: rests too high: fed 5 V", "stick.y: unplugged", "a: stuck":
        assert cause in said
    assert files_on(board) == {}


@pytest.mark.slow
def test_an_oled_is_looked_for_on_its_pins(new_board, run):
    parts = {"panel": {"type": "sh1106", "reset": 12}, "pressed_high": [32]}
    board = new_board(wiring=config_of(parts))
    put(board, {"/deck.json": json.dumps(parts).encode()})
    said = doctor(run, board)
    assert "0x3C answers" in said
    assert "a(32)=up b(33)=up" in said
    assert "can hold pin 12 high" in said
    assert "latch" not in said
    assert "No OLED" not in said
    put(board, {"/deck.json": b'{"panel": {"type": "sh1106", "data": 22, "clock": 21}}'})
    assert "No OLED answers at 0x3C or 0x3D. Check its power, SDA to pin 22" in doctor(run, board)


def test_an_s3_with_a_bad_deck_file_and_a_crash(new_board, run):
    board = new_board(wiring=S3)
    crash = b'  File "snake.app", line 9, in tick\nKeyError: 7\n'
    put(board, {"/deck.json": b'{"stick": {"swp": 1}}', "/crash.log": b"\xff\n" * 99 + crash})
    said = doctor(run, board)
    for fact in "ESP32-S3", "matrixdeck-s3, deck.json is bad", "swp", "stick2.y=", "KeyError: 7":
        assert fact in said


@pytest.mark.slow
def test_a_copied_game_and_a_flashed_one_are_told_apart(new_board, tiny_game, run):
    board = new_board()
    copy = {"/snake/__init__.py": b"VERSION = '0.9'", "/deck/__init__.py": b""}
    put(board, copy | {"/main.py": b"import snake", "/deck.json": b'{"speaker": 4}'})
    said = doctor(run, board)
    for fact in "0.9 copied to /;", "has an older release", "speaker 4":
        assert fact in said

    source = tiny_game(1)
    (source / "deck").mkdir()
    (source / "deck/__init__.py").write_text("")
    (source / "snake/__init__.py").write_text("EDITION = 1\nVERSION = '0.95'")
    run("flash", board)
    assert boots(board) == ["1 1"]
    start = len(board.console)
    assert "0.95 flashed, 0.9 copied to / (not used)" in doctor(run, board)
    board.wait_until(lambda: b"boots 1 1" in board.console[start:])


def test_the_report_quotes_no_value_from_the_owners_code(new_board, run):
    board = new_board()
    crash = (
        b'Traceback:\n  File "/games/chat.py", line 3, in update\nValueError: bad key\nhunter2\n'
    )
    put(board, {"/boot.py": b"{}['hunter2']", "/crash.log": crash})
    said = doctor(run, board)
    assert "hunter2" not in said
    for fact in "boot.py stops with KeyError", '"/games/chat.py", line 3', "ValueError":
        assert fact in said


def axis(*readings):
    return {"axes": [Input("stick.x", 36, list(readings))]}


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        (axis(*[1400, 1450] * 20), None),
        (axis(0, *[1870] * 39), None),
        (axis(*[1650, 2100] * 20), "noisy"),
        (axis(*range(400, 3600, 80)), "unplugged"),
        (axis(*[900] * 40), "too low"),
        ({"buttons": [Input("b", 35, [1, 1, 0, 1])]}, "b: flickers"),
        ({"free_heap": 20_000}, "heap"),
        ({"free_flash": 8192}, "nearly full"),
        ({"main": b"print('mine')"}, "No main.py starts"),
        ({"flashed": "damaged"}, "damaged"),
    ],
)
def test_one_fault_gets_one_piece_of_advice(changes, cause):
    healthy = Findings(
        chip="ESP32",
        machine="",
        micropython="1.29.0",
        free_heap=150_000,
        free_flash=1_000_000,
        flashed="1.0",
        copies={},
        main=LAUNCHER,
        has_deck_file=False,
        complaint=None,
        config=in_force(None, "ESP32")[0],
        axes=[],
        buttons=[],
        crash_log="",
        shadowing=[],
        boot=Boot("MatriXDeck Snake 1.0 is running: title\n"),
    )
    advice = list(advise(replace(healthy, **changes), "1.0"))
    assert [cause in each for each in advice] == ([True] if cause else [])


@pytest.mark.slow
def test_the_first_release_runs_and_is_old(new_board, run):
    board = new_board()
    with ZipFile(Path(__file__).parents[3] / "releases/1.0.0/flashed.zip") as image:
        put(board, {f"/{name}": image.read(name) for name in image.namelist()})
    said = doctor(run, board)
    assert "The board has an older release. Install this one" in said


@pytest.mark.slow
@pytest.mark.parametrize("plugged_in", [True, False])
def test_flash_says_when_the_oled_is_missing(new_board, flash, plugged_in):
    pins = {} if plugged_in else {"data": 22, "clock": 21}
    board = new_board(wiring=config_of({"panel": {"type": "sh1106", **pins}}))
    put(board, {"/deck.json": b'{"panel": {"type": "sh1106"}}'})
    code, said = flash(board)
    assert (code, "is running" in said, "No OLED" in said) == (0, True, not plugged_in), said


def test_an_owners_numbered_folder_is_no_game(new_board, run):
    board = new_board()
    put(board, {"/matrixdeck-snake/2024/notes.txt": b"mine", "/matrixdeck-snake/7": b"a file"})
    said = doctor(run, board)
    assert ("No game" in said, "damaged" in said) == (True, False), said


def test_a_long_path_is_never_broken(monkeypatch):
    path = "/long" * 14 + "/matrixdeck-snake"
    monkeypatch.setattr(report, "_rows", lambda *_: [("Advice", f"Run {path} setup.")])
    assert path in report.report(None, "1")
