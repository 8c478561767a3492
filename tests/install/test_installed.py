"""The installed command, with no checkout in reach."""

import json
import re
import threading
from importlib.metadata import distributions
from pathlib import Path

import pytest

from host_sim.portable.frames import GREEN
from snake import VERSION
from tests.support.board_files import files_on
from tests.support.wirings import wired
from tests.tools.board.setup.person import Person
from tools.board.build import read_files
from tools.board.connection import connect
from tools.cli import COMMANDS
from tools.web.site import build_site

pytestmark = pytest.mark.xdist_group("installed")

PACKAGE = "src/matrixdeck_snake/"
SHIPPED = ("docs/", "examples/", "firmware/", "host_sim/", "tools/")


@pytest.fixture
def board(micropython, tmp_path):
    # Imported late: Windows has no pseudo-terminals, and skips at the `micropython` fixture.
    from host_sim.virtual_board.supervisor import Model, VirtualBoard

    model = Model(wiring=wired(stick={"x": 34, "y": 35}))
    with VirtualBoard(micropython, tmp_path / "flash.img", model) as board:
        board.wait_until(lambda: board.at_repl)
        yield board


@pytest.mark.parametrize("way", ["installed", "installed_from_git"])
def test_the_sources_are_installed_under_one_name_and_nothing_else_but_types_is(request, way):
    """Both ways give the same files, so the other tests need only one."""
    installed = request.getfixturevalue(way)
    (ours,) = distributions(name="matrixdeck-snake", path=[str(installed.package.parent)])
    assert ours.version == VERSION
    tops = {file.parts[0] for file in ours.files} - {".."}  # That one leads to the command.
    assert tops == {"deck-stubs", "matrixdeck_snake", f"matrixdeck_snake-{VERSION}.dist-info"}
    # The bytecode that pip makes is the only thing that it lists without a hash.
    inside = [file for file in ours.files if file.parts[0] == "matrixdeck_snake" and file.hash]
    unpacked = {"/".join(file.parts[1:]) for file in inside}
    shipped = (name for name in installed.sources if name.startswith((PACKAGE, *SHIPPED)))
    assert unpacked == {name.removeprefix(PACKAGE) for name in shipped}


def test_every_command_has_what_it_imports(installed):
    for name in COMMANDS:
        assert installed.run(name, "--help").startswith(f"usage: matrixdeck-snake {name}")


def test_sim_plays_and_draws(installed):
    assert "short scripted game" in installed.run("sim")
    installed.run("sim", "--mode", "levels", "--autopilot", "--seconds", 5, "--png", "game.png")
    assert Path("game.png").read_bytes().startswith(b"\x89PNG")


def test_a_recording_plays_on_its_own_release(installed):
    recording = Path(__file__).parents[1] / "releases/1.0.0/replay-format-1.txt"
    assert " score=60 " in installed.run("sim", "--headless", "--script", recording)


def test_the_arena_plays_a_shipped_bot(installed):
    greedy = installed.package / "examples/bots/greedy.py"
    assert "mean score" in installed.run("arena", greedy, "--games", 2)


def test_check_judges_files_and_names_a_manual_that_is_there(installed):
    Path("mine.txt").write_text("wall: RRG")
    assert "a good skin" in installed.run("check", "mine.txt")
    Path("letter.txt").write_text("Dear all")
    page = re.search("text; (.*) has examples", installed.run("check", "letter.txt", code=1))[1]
    assert Path(page).is_relative_to(installed.package)
    assert Path(page).is_file()


def test_web_builds_the_same_site_as_the_checkout(installed, wasm):
    installed.run("web", "--build-only", "--out", "site")
    build_site(Path("expected"))
    assert read_files(Path("site")) == read_files(Path("expected"))


def test_flash_follows_the_doctors_advice_and_sends_no_cpython_bytecode(installed, board, tmp_path):
    assert "Run `matrixdeck-snake flash`" in installed.run("doctor", "--port", board.port)
    assert any(installed.package.glob("firmware/**/__pycache__/*.pyc"))
    installed.run("flash", "--port", board.port)
    board.wait_until(lambda: GREEN in board.frame)

    name, version = installed.run("--version").split()
    assert name == "matrixdeck-snake"
    assert f"Game {version} flashed;" in installed.run("doctor", "--port", board.port)
    home = {"matrixdeck-snake/game.pack", "matrixdeck-snake/launcher.py"}
    assert set(files_on(board)) == {"main.py", "lib/deck.py", *home}
    assert b"__pycache__" not in (tmp_path / "flash.img").read_bytes()


def test_setup_finds_the_wiring(installed, board):
    said = ""
    person = Person(board, lambda: board.frame, lambda: said.rpartition("[")[0])
    done = threading.Event()

    def watch():
        while not done.wait(0.02):
            person.watch(20)

    threading.Thread(target=watch).start()
    with installed.start("setup", "--port", board.port) as setup:
        try:
            while character := setup.stdout.read(1):
                said += character
                if said.endswith("q to quit] "):
                    print(person(said[said.rindex("[") :]), file=setup.stdin, flush=True)
                    said = ""
            assert setup.wait(20) == 0, person.transcript + said
        finally:
            done.set()
            setup.kill()
    assert "run `matrixdeck-snake flash`" in said
    with connect(board.port) as link:
        assert json.loads(link.fs_readfile("/deck.json")) == {"stick": {"x": 34, "y": 35}}
