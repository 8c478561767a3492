from contextlib import ExitStack
from functools import partial
from itertools import count

import pytest
from serial.tools import list_ports

from tools import cli
from tools.board import build, link, ports


@pytest.fixture(autouse=True)
def usb_ports(monkeypatch):
    """What the PC has plugged in: nothing, so that no test can find a real board."""
    plugged_in = []
    monkeypatch.setattr(list_ports, "comports", lambda: plugged_in)
    return plugged_in


@pytest.fixture(autouse=True)
def short_patience(monkeypatch):
    """A test that waits in vain fails in good time."""
    monkeypatch.setattr(link, "SILENCE_SECONDS", 20)
    monkeypatch.setattr(ports, "RETURN_SECONDS", 0)


@pytest.fixture
def new_board(micropython, tmp_path):
    # Imported late: Windows has no pseudo-terminals, and skips at the `micropython` fixture.
    from host_sim.virtual_board.supervisor import Model, VirtualBoard

    images = (tmp_path / f"flash{number}.img" for number in count())
    with ExitStack() as boards:

        def new_board(image=None, **model):
            path = next(images)
            if image:
                path.write_bytes(image)
            board = boards.enter_context(VirtualBoard(micropython, path, Model(**model)))
            board.wait_until(lambda: board.at_repl)
            return board

        yield new_board


@pytest.fixture
def tiny_game(tmp_path, monkeypatch):
    """Stands in for firmware/. `tiny_game(n)` writes edition n, which names itself at boot."""
    folder = tmp_path / "my games" / "firmware"
    (folder / "snake").mkdir(parents=True)
    monkeypatch.setattr(build, "FIRMWARE", folder)

    def write(edition):
        (folder / "main.py").write_text(
            f"import snake\nprint('boots', {edition}, snake.EDITION)\n"
            "print('MatriXDeck Snake 0 is running: title')\n"
        )
        (folder / "snake/__init__.py").write_text(f"EDITION = {edition}\n")
        (folder / "snake/level.txt").write_text("the same in every edition")
        return folder

    write(1)
    return write


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Runs a command on a board or a port, and returns its exit code and all that it printed."""
    monkeypatch.chdir(tmp_path)

    def run(command, board=None, *arguments):
        port = ["--port", getattr(board, "port", board)] if board else []
        code = cli.main([command, *port, *map(str, arguments)])
        return code, "".join(capsys.readouterr())

    return run


@pytest.fixture
def flash(run):
    return partial(run, "flash")
