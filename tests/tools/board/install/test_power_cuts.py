"""The power fails before, and half-way through, each write and erase of the flash chip."""

from pathlib import Path

import pytest

from host_sim.portable.hardware.board import Board
from host_sim.portable.hardware.modules import fake_modules
from tests.support.board_files import FOREIGN, boots, files_on, put
from tools.board import connection
from tools.board.install import flash as flash_steps
from tools.board.scripts.install import INCOMING
from tools.board.storage import digest
from tools.sim.board_files import thrown_away

pytestmark = pytest.mark.slow

RECORDER = Path(__file__).parents[3] / "on_micropython" / "power_cuts.py"
SAVE = b"a score " * 40


@pytest.fixture
def survivors(new_board, run, tmp_path, monkeypatch):
    """Runs a command on the first board, and yields a board for each state that a cut can leave."""

    def survivors(command, board, *arguments):
        check_board = connection.check_board

        def check_and_record(link):
            check_board(link)
            link.execfile(RECORDER)
            link.exec(f"image = record({str(tmp_path / 'flash0.img')!r})")

        def replay_before(finish):
            def replay_and_finish(link):
                if link.eval("'save_cuts' in globals()"):  # not after flash's trial boot
                    assert link.eval(f"save_cuts(image, {str(tmp_path)!r})") > 10
                return finish(link)

            return replay_and_finish

        with monkeypatch.context() as patch:
            patch.setattr(connection, "check_board", check_and_record)
            patch.setattr(connection, "restart", replay_before(connection.restart))
            patch.setattr(flash_steps, "watch_boot", replay_before(flash_steps.watch_boot))
            code, said = run(command, board, *arguments)
        assert code == 0, said
        for image in sorted(tmp_path.glob("*.cut")):
            survivor = new_board(image.read_bytes())
            yield survivor
            survivor.cut_power()

    return survivors


@pytest.mark.parametrize("old", ["nothing", "mine", "1 1"])
def test_flash_leaves_the_old_game_or_the_new(new_board, tiny_game, flash, survivors, old):
    board = new_board(blocks=48)
    put(board, {"/save": SAVE} | ({"/main.py": FOREIGN} if old == "mine" else {}))
    if old == "1 1":
        flash(board)
        boots(board)
    tiny_game(2)
    outcomes, endings = [], []
    for survivor in survivors("flash", board):
        outcomes += boots(survivor) or ["nothing"]
        assert b"Traceback" not in survivor.console
        assert flash(survivor)[0] == 0
        endings.append(files_on(survivor))
    switch = outcomes.index("2 2")
    assert (set(outcomes[:switch]), set(outcomes[switch:])) == ({old}, {"2 2"})
    assert endings == [files_on(board)] * len(endings)
    assert endings[0]["save"] == digest(SAVE)


def test_restore_leaves_each_file_old_or_new(new_board, run, survivors, tmp_path):
    board, backup, new = new_board(blocks=48), tmp_path / "2026-01-31_183000", SAVE.upper()
    put(board, {"/save": SAVE})
    backup.mkdir()
    for name in "save", "added":
        (backup / name).write_bytes(new)
    outcomes = set()
    for survivor in survivors("restore", board, backup):
        outcomes |= {file for file in files_on(survivor).items() if f"/{file[0]}" != INCOMING}
        assert run("restore", survivor, backup)[0] == 0
        assert files_on(survivor) == {"save": digest(new), "added": digest(new)}
    assert outcomes == {("save", digest(SAVE)), ("save", digest(new)), ("added", digest(new))}


UPDATE = b"def update(deck): pass\n"
GAMES = {
    "none": {},
    "file": {"pong.py": UPDATE},
    "folder": {"pong/main.py": UPDATE + b"# 1", "pong/art/stale.bin": SAVE},
    "newer": {"pong/main.py": UPDATE + b"# 2", "pong/ball.py": b"#" * 300},
}


def listed_games(files):
    """The digests of each game that the firmware lists, by name."""
    runtime = thrown_away(dict.fromkeys(files, b""))
    games = runtime.boot(fake_modules(Board(), 0, runtime.files))("snake.files.games")
    return {
        name: {sha for file, sha in files.items() if f"/{file}/".startswith(f"{path}/")}
        for name, path in games.own_games().items()
    }


@pytest.mark.parametrize(
    "change", ["none folder", "folder newer", "file folder", "folder file", "folder none"]
)
def test_a_game_is_old_or_new_whole(new_board, tiny_game, flash, survivors, change):
    old, new = (GAMES[name] for name in change.split())
    board = new_board(blocks=64)
    flash(board)
    put(board, {f"/games/{path}": data for path, data in (old | {"zed.py": UPDATE}).items()})
    before = listed_games(files_on(board))
    for path, data in new.items():
        Path(path).parent.mkdir(exist_ok=True)
        Path(path).write_bytes(data)
    arguments = ("--add", min(new).split("/")[0]) if new else ("--remove", "pong")
    outcomes, endings = [], []
    for survivor in survivors("flash", board, *arguments):
        outcomes.append(listed_games(files_on(survivor)))
        flash(survivor, *arguments)
        endings.append(files_on(survivor))
    after = {"zed": {digest(UPDATE)}} | ({"pong": set(map(digest, new.values()))} if new else {})
    switch = outcomes.index(after)
    assert outcomes == [before] * switch + [after] * (len(outcomes) - switch)
    assert endings == [files_on(board)] * len(endings)
    assert {path for path in endings[0] if "pong" in path} == {f"games/{path}" for path in new}
