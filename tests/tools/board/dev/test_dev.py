"""`dev` with a program, a level or a skin, against virtual boards."""

import json
import os
import signal
import subprocess
import sys
from contextlib import ExitStack, suppress
from itertools import count
from pathlib import Path
from types import SimpleNamespace

import pytest

from host_sim.portable.frames import AMBER, GREEN, RED
from host_sim.portable.hardware.wiring import S3
from tests.support.board_files import files_on, put
from tests.support.listed_games import (
    LIBRARY,
    RACER_SAYS,
    choose_first_game,
    leave,
    red_game,
    write_racer,
)
from tests.support.panels import config_of
from tools import cli
from tools.board.connection import connect
from tools.board.dev import file_server

ROOT = Path(__file__).parents[4]
PATIENCE_SECONDS = 60  # `dev` may itself spend 10 s on stopping a program
DRAWS = """from deck import Deck
from time import sleep_ms
deck = Deck()
deck.canvas.fill({})
deck.show()
"""
SOUNDS = DRAWS.format(RED) + "deck.speaker.play((440, 9000))\nsleep_ms(40)\n"


class Terminal:
    """`dev` as a person runs it."""

    def __init__(self, stack, folder, board, arguments, firmware):
        self._said, (self._screen, far_end) = b"", os.openpty()
        os.set_blocking(self._screen, False)
        stack.callback(os.close, self._screen)
        patch = f"build.FIRMWARE = Path({str(firmware)!r})" if firmware else "pass"
        launch = (
            "import sys; from pathlib import Path; from tools.board import build; "
            f"from tools.cli import main; {patch}; sys.exit(main(sys.argv[1:]))"
        )
        self._process = stack.enter_context(
            subprocess.Popen(
                [sys.executable, "-c", launch, "dev", "--port", board.port, *arguments],
                cwd=folder,
                env=os.environ | {"PYTHONPATH": str(ROOT)},
                **dict.fromkeys(("stdin", "stdout", "stderr"), far_end),
            )
        )
        stack.callback(self._process.kill)
        os.close(far_end)
        self._board = board

    def expect(self, text):
        """Returns what was said since the last call, up to that text."""
        self._board.wait_until(lambda: text.encode() in self._read(), PATIENCE_SECONDS)
        before, _, self._said = self._said.partition(text.encode())
        return before.decode()

    def ctrl_c(self):
        self._process.send_signal(signal.SIGINT)
        self._board.wait_until(
            lambda: (self._read(), self._process.poll())[1] is not None, PATIENCE_SECONDS
        )
        return self._process.returncode

    def _read(self):
        with suppress(OSError):
            self._said += os.read(self._screen, 65536)
        return self._said


@pytest.fixture
def dev(tmp_path):
    with ExitStack() as stack:
        yield lambda board, *arguments, firmware=None: Terminal(
            stack, tmp_path, board, arguments, firmware
        )


def is_off(board):
    return not any(board.frame) and not board.tone


def test_a_program_runs_as_main_and_writes_to_the_board(new_board, run, tmp_path):
    (tmp_path / "parts").mkdir()
    (tmp_path / "parts/word.py").write_text("WORD = 'beside'", "utf-8-sig")
    (tmp_path / "snake.py").write_text(
        "from deck import Deck\nfrom deck.text import draw_text\n"
        "from parts.word import WORD\nprint(__name__, WORD)\n"
        "with open('score.txt', 'w') as file: file.write('7')\n"
        "deck = Deck()\ndeck.close()\nimport sys\nsys.exit()"
    )
    board = new_board()
    code, said = run("dev", board, "snake.py")
    assert (code, "__main__ beside" in said) == (0, True), said
    assert files_on(board).keys() == {"score.txt"}


def test_a_game_is_played_and_saves_under_its_name(new_board, run):
    Path("Pong.py").write_text("def update(deck):\n    deck.save({'best': 1})\n    1 // 0\n")
    board = new_board()
    code, said = run("dev", board, "Pong.py")
    assert (code, 'File "Pong.py", line 3' in said) == (1, True), said
    assert files_on(board).keys() == {"saves/pong.json"}
    Path("own.py").write_text("from deck import Deck\nDeck().close()\ndef update(deck): 1 // 0")
    assert run("dev", board, "own.py")[0] == 0


@pytest.mark.parametrize("given", ["Racer", "Racer/main.py"])
def test_a_folder_is_a_game_with_its_own_modules_and_data(new_board, run, given):
    write_racer(then="sys.exit()")
    board = new_board()
    put(board, LIBRARY)
    code, said = run("dev", board, given)
    assert (code, RACER_SAYS in said) == (0, True), said
    assert files_on(board).keys() == {"lib/extra.py", "saves/racer.json"}


def test_a_mistake_in_a_folders_module_names_its_file_on_the_pc(new_board, run):
    write_racer()
    Path("Racer/snake.py").write_text("\nopen('best.txt', 'w')")
    board = new_board()
    put(board, LIBRARY)
    code, said = run("dev", board, "Racer")
    assert (code, 'File "Racer/snake.py", line 2' in said, "read-only" in said) == (1, True, True)


@pytest.mark.slow
def test_saving_or_adding_a_folders_file_starts_it_again(new_board, dev, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_racer()
    Path("Racer/data/track.txt").unlink()
    board = new_board()
    put(board, LIBRARY)
    terminal = dev(board, "Racer")
    terminal.expect("Save a file")
    for track in "oval", "figure of eight":
        Path("Racer/data/track.txt").write_text(track)
        terminal.expect(track)
    assert terminal.ctrl_c() == 0


@pytest.mark.slow
@pytest.mark.parametrize("then", ["pass", "while True: pass"])
def test_a_game_is_chosen_from_the_working_copys_list_and_left(new_board, dev, then):
    board = new_board()
    put(board, {"/games/red.py": red_game(then).encode()})
    terminal = dev(board)
    terminal.expect("is running: title")
    choose_first_game(board)
    terminal.expect("playing")
    leave(board)
    terminal.expect("is running: own")
    assert terminal.ctrl_c() == 0


def test_a_mistake_ends_a_script_and_leaves_a_scanned_panel_off(new_board, run, tmp_path):
    (tmp_path / "a game.py").write_text(SOUNDS + "deck.poll()\n")
    board = new_board(wiring=S3)
    code, said = run("dev", board, "a game.py")
    assert (code, said.count("File "), is_off(board)) == (1, 1, True), said
    assert 'File "a game.py", line 8, in <module>\n    deck.poll()\nTypeError' in said


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [(["no.py"], "Cannot read"), (["maze.txt"], "--level"), (["--skin", "no.txt"], "Cannot read")],
)
def test_a_wrong_file_is_refused_before_a_board_is_looked_for(arguments, cause, capsys):
    assert cli.main(["dev", *arguments]) == 1
    assert cause in capsys.readouterr().err


@pytest.mark.slow
def test_each_save_tries_again(new_board, dev, tmp_path):
    program, module, board = tmp_path / "game.py", tmp_path / "color.py", new_board()
    program.write_text(SOUNDS + "if True print(1)\n")
    terminal = dev(board, "game.py")
    said = terminal.expect("SyntaxError")
    assert ('File "game.py", line 8' in said, said.count("File ")) == (True, 1)

    program.write_text(SOUNDS + "import color\ndeck.canvas.fill(color.COLOR)\ndeck.show()\n")
    terminal.expect("ImportError")
    terminal.expect("Save a file")
    assert is_off(board)
    for color in GREEN, AMBER:
        module.write_text(f"COLOR = {color}")
        terminal.expect("Its picture stays")
        board.wait_until(lambda color=color: set(board.frame) == {color} and not board.tone)
    module.write_text("\nCOLOR = = 1")
    said = terminal.expect("SyntaxError")
    assert ('File "color.py", line 2' in said, said.count("File ")) == (True, 2)
    assert (terminal.ctrl_c(), is_off(board)) == (1, True)


def test_saving_the_firmware_starts_the_game_again(new_board, dev, tiny_game):
    firmware = tiny_game(1)
    terminal = dev(new_board(), firmware=firmware)
    terminal.expect("Save a file")
    (firmware / "snake/__init__.py").write_text("\nEDITION = = 2")
    assert f'"{firmware}/snake/__init__.py", line 2' in terminal.expect("SyntaxError")
    tiny_game(3)
    terminal.expect("boots 3 3")
    assert terminal.ctrl_c() == 0


@pytest.mark.slow
@pytest.mark.parametrize("body", ["pass", "print('on and on')", "sleep_ms(5)"])
def test_a_program_that_catches_ctrl_c_is_stopped_for_a_save(new_board, dev, tmp_path, body):
    stubborn = f"print('looping')\nwhile 1:\n try:\n  while 1: {body}\n except: pass\n"
    (tmp_path / "game.py").write_text(SOUNDS + stubborn)
    board = new_board(paced="print" in body)
    terminal = dev(board, "game.py")
    terminal.expect("looping")
    (tmp_path / "game.py").write_text(SOUNDS + "print('second')\nwhile 1: pass\n")
    assert "error" not in terminal.expect("second")
    assert (terminal.ctrl_c(), is_off(board)) == (0, True)


@pytest.mark.slow
def test_a_level_and_a_skin_are_tried_at_once_and_not_kept(new_board, dev, tmp_path):
    picture = ["#" * 32, *["." * 32] * 14, "....>".ljust(32, ".")]
    (tmp_path / "Mine.txt").write_text("\n".join(["name: A", "target: 20", *picture]))
    (tmp_path / "look.txt").write_text("wall: RRG")
    board = new_board()
    put(board, {"/levels/mine.txt": b"an older one"})
    before = files_on(board)
    terminal = dev(board, "--level", "Mine.txt", "--skin", "look.txt")
    board.wait_until(lambda: board.frame[:30] == bytes([RED, RED, GREEN] * 10))
    (tmp_path / "look.txt").write_text("wall: ?")
    terminal.expect("error: look.txt")
    (tmp_path / "look.txt").write_text("wall: GGR")
    board.wait_until(lambda: board.frame[:30] == bytes([GREEN, GREEN, RED] * 10))
    assert (terminal.ctrl_c(), files_on(board)) == (0, before)


@pytest.mark.slow
@pytest.mark.parametrize("panel", ["scanned", "sh1106"])
def test_a_picture_is_held_on_a_flashed_board_until_ctrl_c(new_board, run, dev, tmp_path, panel):
    config = {"panel": {"type": panel}}
    (tmp_path / "deck.json").write_text(json.dumps(config))
    (tmp_path / "game.py").write_text(DRAWS.format(AMBER))
    board = new_board(wiring=config_of(config))
    assert run("flash", board, "--config", "deck.json")[0] == 0
    terminal = dev(board, "game.py")
    terminal.expect("Its picture stays")
    board.wait_until(lambda: all(board.frame))
    assert (terminal.ctrl_c(), is_off(board)) == (0, True)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("path", "writes"),
    [("/deck/", 0), ("/deck/", 3), ("/main.py", 0), ("/main.py", 2)],
    ids=["before a stat", "within a stat", "before a file", "within a file"],
)
def test_a_board_whose_dev_was_killed_still_answers(new_board, monkeypatch, path, writes):
    board, send, sent = new_board(), file_server._send, count()

    def send_until_killed(link, data):
        asked_for_it = f"{file_server.FIRMWARE_MOUNT}{path}\n".encode() in board.console

        def write(piece):
            if asked_for_it and next(sent) == writes:
                link.in_raw_repl = False  # A killed process says no goodbye.
                raise SystemExit
            link.serial.write(piece)

        send(SimpleNamespace(is_pty=True, serial=SimpleNamespace(write=write)), data)

    monkeypatch.setattr(file_server, "_send", send_until_killed)
    served = file_server.ServedFiles(None, [], True, print)
    with pytest.raises(SystemExit), connect(board.port) as link:
        file_server.run_on(link, served, False, lambda: False)
    with connect(board.port) as link:
        assert link.eval("os.listdir()") == []
