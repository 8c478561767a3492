"""`backup` and `restore`, with the real mpremote, against virtual boards."""

import stat
import subprocess
import zlib
from datetime import datetime, timedelta
from itertools import product
from pathlib import Path

import pytest

from tests.support.board_files import FOREIGN, boots, files_on, put
from tests.support.sampling import sample
from tools.board import storage
from tools.board.backup import folders, saves
from tools.board.backup.restore import list_source, restore
from tools.board.scripts.install import HOME, OWNERS_MAIN
from tools.board.storage import digest
from tools.common.errors import UserError

MINE = {"/deck.json": b"{}", "/my levels/é's.bin": bytes(range(256)) * 9, "/.hidden": b""}
DATED = "board-backups/2026-01-31_183000"
PAUSED = (Path(__file__).parents[3] / "releases/1.0.0/saves/paused-classic").read_bytes()


def read_tree(folder):
    return folders.read_files(folders.list_tree(folder))


def write(folder, files):
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
    return folder


def scores(serial, initials="ZOE", more=""):
    rest = f'{serial} {{"initials": "{initials}"{more}, "tables": {{}}}}\n'.encode()
    return b"SNAKE 1 %08x " % zlib.crc32(rest) + rest


def in_force(slots):
    return max(slots.values(), key=lambda data: int(data.split()[3]), default=None)


@pytest.mark.parametrize("fat", sample([False, True], quick=[False]))
def test_a_backup_carries_the_users_files_to_another_board(
    new_board, tiny_game, run, tmp_path, fat
):
    first, second = new_board(fat=fat), new_board(fat=fat)
    assert "no files of yours" in run("backup", first)[1]
    put(first, MINE)
    mine = files_on(first)
    run("flash", first)
    code, said = run("backup", first)
    (folder,) = tmp_path.glob("board-backups/2*")
    assert (code, str(folder) in said) == (0, True)

    put(second, {"/deck.json": b"{ }", "/other": b"stays"})
    code, said = run("restore", second, folder)
    assert (code, f"Restoring {folder}" in said) == (0, True)
    assert files_on(second) == mine | {"other": digest(b"stays")}
    (replaced,) = folder.parent.glob("replaced-*")
    assert read_tree(replaced) == {"deck.json": b"{ }"}

    code, said = run("restore", second, folder)
    assert (code, "Sending" in said) == (0, False), "a second run must not undo the first"


@pytest.mark.slow
def test_a_restored_main_takes_over_and_says_so(new_board, tiny_game, run):
    board = new_board()
    put(board, {"/main.py": FOREIGN})
    run("backup", board)
    run("flash", board)
    assert "in place of the game" in run("restore", board)[1]
    assert boots(board) == ["mine"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("deck.json", b'{"speeker": 4}', "speaker"),
        ("save/inner", b"", "a file on one side"),
        ("big", bytes(200_000), "KB free"),
        ("matrixdeck-snake/9/main.py", b"", "only flash may write"),
        ("save", b"new", "could not be saved"),
    ],
    ids=["config", "clash", "space", "game", "unsaved"],
)
def test_a_restore_that_cannot_be_done_changes_nothing(new_board, run, tmp_path, name, data, cause):
    board, folder = new_board(blocks=32), tmp_path / "2026-01-31_183000"
    put(board, {"/save": b"old"})
    (folder / name).parent.mkdir(parents=True)
    (folder / name).write_bytes(data)
    (folder / "a first file").write_text("")
    (tmp_path / "board-backups").write_text("a file, where the folder should go")
    code, said = run("restore", board, folder)
    assert (code, cause in said) == (1, True)
    assert files_on(board) == {"save": digest(b"old")}


def test_backups_made_in_one_second_stay_apart_and_in_order(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(UserError, match="no backup"):
        restore(None, None)
    with pytest.raises(UserError, match="not a folder"):
        folders.list_tree(tmp_path / "absent")
    trees = [{"empty/": b"", "save": bytes([number])} for number in range(3)]
    made = [folders.keep_tree(tree, "ann") for tree in trees]
    assert [read_tree(folder) for folder in made] == trees
    assert folders.newest_by_board() == {"ann": made[-1]}


def test_every_step_leaves_the_boards_save_or_the_backups_in_force():
    def slots(serials, initials):
        return {f"saves/scores.{n}": scores(s, initials) for n, s in enumerate(serials) if s}

    ours = [(3, 0), (0, 3), (3, 2), (2, 3)]
    for mine, theirs in product(ours, [(0, 0), (0, 9), (9, 8), (8, 9), (1, 2), (4, 3)]):
        backup, board = slots(mine, "NEW"), slots(theirs, "OLD")
        allowed = (in_force(board), in_force(backup))
        for name, data in saves.plan(backup, dict(board)):
            board[name] = data
            board = {name: data for name, data in board.items() if data}
            assert in_force(board) in allowed
        assert (board, saves.plan(backup, board)) == (backup, [])


def test_a_paused_game_returns_though_it_was_quit_after_the_backup():
    ended = {"saves/scores.0": scores(1, more=f', "ended": {int(PAUSED.split()[2], 16)}')}
    backup = {"saves/paused.0": PAUSED}
    revived = in_force(dict(saves.plan(backup, ended))).split(b" ", 4)
    assert (revived[2] != PAUSED.split()[2], revived[4]) == (True, PAUSED.split(b" ", 4)[4])
    assert dict(saves.plan(backup | ended, ended)) == backup, "the backup itself had ended it"


def test_older_scores_return_and_that_can_be_undone(new_board, run, tmp_path):
    board, old = new_board(), {"saves/scores.0": scores(4), "saves/scores.1": scores(5)}
    put(board, {f"/{name}": data for name, data in old.items()})
    write(tmp_path / DATED, {"saves/scores.0": scores(4), "saves/scores.1": scores(9)[:30]})
    code, said = run("restore", board, DATED)
    assert (code, "Leaving out" in said) == (0, True)
    assert files_on(board) == {"saves/scores.0": digest(scores(4))}
    (replaced,) = tmp_path.glob("board-backups/replaced-*")
    assert run("restore", board, replaced)[0] == 0
    assert files_on(board) == {name: digest(data) for name, data in old.items()}


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("scores.1", scores(2).replace(b"ZOE", b"BOB"), "edited"),
        ("scores.1", scores(2, "too long"), "damaged"),
        ("paused.0", scores(2), "damaged"),
        ("settings.0", b"SNAKE 2 whatever", "newer version"),
    ],
)
def test_a_bad_save_leaves_the_boards_in_force(new_board, run, tmp_path, name, data, cause):
    board = new_board()
    put(board, {"/saves/scores.1": scores(7, "ANN")})
    before = files_on(board)
    stale = {"saves/scores.0": scores(1)} if name == "scores.1" else {}
    write(tmp_path / DATED, stale | {f"saves/{name}": data, "notes": b"good"})
    code, said = run("restore", board, DATED)
    assert (code, name in said, cause in said) == (1, True, True)
    assert files_on(board) == before | {"notes": digest(b"good")}


def test_a_damaged_file_replaces_nothing(new_board, run, tmp_path):
    board = new_board()
    good = {"levels/Maze.txt": b"mine", "saves/pong.json": b"{}", "boot.py": b"x = 1"}
    put(board, {f"/{name}": data for name, data in good.items()})
    damaged = {"levels/maze.txt": b"?", "saves/pong.json": b'{"be', "boot.py": b"x = ("}
    unfinished = {"skins/odd.txt": b"head: ?"}
    write(tmp_path / DATED, damaged | unfinished)
    code, said = run("restore", board, DATED)
    assert (code, [name for name in good if f"keeps its /{name}" not in said]) == (1, [])
    assert files_on(board) == {name: digest(data) for name, data in (good | unfinished).items()}


def test_a_board_gets_its_own_backup_and_any_other_must_be_named(new_board, run, tmp_path):
    first, second, third = new_board(), new_board(), new_board()
    for board, data in (first, b"first"), (second, b"second"):
        put(board, {"/name": data})
        assert run("backup", board)[0] == 0
    older_release = write(tmp_path / "board-backups/2099-01-01_000000", {"name": b"unknown"})
    put(first, {"/name": b"changed"})
    assert run("restore", first)[0] == 0
    assert files_on(first) == {"name": digest(b"first")}

    code, said = run("restore", third)
    assert (code, str(older_release) in said, files_on(third)) == (1, True, {})
    assert run("restore", third, older_release)[0] == 0
    assert files_on(third) == {"name": digest(b"unknown")}


@pytest.mark.parametrize("command", ["backup", "flash"])
def test_what_comes_off_a_board_is_closed_to_git_and_other_users(
    new_board, tiny_game, run, tmp_path, monkeypatch, command
):
    board = new_board()
    put(board, {"/main.py": b"PASSWORD = 'hunter2'"})
    project = write(tmp_path / "project", {f"{DATED}/boot.py": b"# hunter2", "dot.py": b""})
    monkeypatch.chdir(project)
    assert run(command, board)[0] == 0
    (copy,) = project.glob("board-backups/*/main.py")
    modes = [stat.S_IMODE(path.stat().st_mode) for path in (copy, *copy.parents[:2])]
    assert modes == [0o600, 0o700, 0o700]
    subprocess.run(["git", "init", "-q"], check=True)
    assert subprocess.check_output(["git", "add", "--dry-run", "."]) == b"add 'dot.py'\n"


def test_an_edited_game_is_added_and_not_a_backup_of_it(new_board, tiny_game, run, tmp_path):
    board, game = new_board(), b"def update(deck): pass\n"
    project = write(tmp_path / "project", {"dot.py": game})
    assert run("flash", board, "--add", project)[0] == 0
    assert run("backup", board)[0] == 0
    (backup,) = tmp_path.glob("board-backups/2*")
    backup.rename(project / "before the trip")
    older = ["board-backups/games/dot-0123abcd.py", "2026-01-31_183000/games/dot.py"]
    write(project, dict.fromkeys(older, game) | {"dot.py": game + b"# edited"})
    assert run("flash", board, "--add", project)[0] == 0
    games = {name: data for name, data in files_on(board).items() if name.startswith("games/")}
    assert games == {"games/dot.py": digest(game + b"# edited")}

    write(project, {"attic/dot.py": game})
    code, said = run("flash", board, "--add", project)
    assert (code, "would both be /games/dot.py" in said) == (1, True)


@pytest.mark.parametrize(
    "named",
    [
        ".",
        "board-backups",
        f"{DATED}/saves",
        f"{DATED}/saves/scores.0",
        "board-backups/levels",
        "board-backups/2026-02-01_000000.partial",
        "usb/renamed/saves",
        "usb",
        "robot",
        "project",
    ],
)
def test_what_is_no_backup_is_refused_and_the_newest_is_named(run, tmp_path, named):
    names = [
        f"{DATED}/saves/scores.0",
        "usb/renamed/saves/scores.0",
        "robot/main.py",
        "project/Makefile",
        "project/deck.json",
    ]
    names += ["board-backups/levels/maze-0123abcd.txt", "board-backups/2026-02-01_000000.partial/a"]
    write(tmp_path, dict.fromkeys(names, scores(1)))
    code, said = run("restore", None, named)
    assert (code, f"newest backup is {tmp_path / DATED}\n" in said) == (1, True)


@pytest.mark.parametrize(
    ("folder", "more"),
    [
        ("usb/2026-01-31_183000", {"README.md": b""}),
        ("usb/replaced-2026-01-31_183000", {}),
        ("board-backups/my robot", {"README.md": b""}),
        ("renamed", {"saves/scores.1": b"", "README.md": b""}),
        ("renamed", {"deck.json": b"{}", "README.md": b""}),
        ("renamed", {"boot.py": b"# This file is executed on every boot (including wake-boot"}),
    ],
)
def test_a_moved_or_renamed_backup_is_taken_whole(tmp_path, folder, more):
    files = {"main.py": FOREIGN} | more
    assert list_source(write(tmp_path / folder, files)).keys() >= files.keys()


def test_the_files_that_older_releases_put_aside_go_back(new_board, run, tmp_path):
    board, files = (
        new_board(),
        {"main.py": FOREIGN, "deck.json": b"{}", "skins/a-b.txt": b"body: R"},
    )
    for name, data in files.items():
        aside = name.replace(".", "-0123abcd.")
        assert (
            run("restore", board, write(tmp_path / "board-backups", {aside: data}) / aside)[0] == 0
        )
    assert files_on(board) == {name: digest(data) for name, data in files.items()}


def test_the_main_that_flash_keeps_on_the_board_is_carried_over(new_board, run):
    first, second = new_board(), new_board()
    put(first, {OWNERS_MAIN: FOREIGN, f"{HOME}/1/main.py": b""})
    assert run("backup", first)[0] == 0
    assert run("restore", second, *folders.oldest_first(""))[0] == 0
    assert files_on(second) == {OWNERS_MAIN[1:]: digest(FOREIGN)}


@pytest.mark.parametrize(
    ("during", "state"), [("read_existing", "unchanged"), ("replace", "old or the new")]
)
def test_ctrl_c_says_how_far_a_restore_got(new_board, tmp_path, monkeypatch, during, state):
    def interrupt(*_):
        raise KeyboardInterrupt

    board = new_board()
    put(board, {"/a": b"old"})
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(storage, during, interrupt)
    folder = write(tmp_path / DATED, {"a": b"new"})
    with pytest.raises(KeyboardInterrupt, match=state):
        restore(folder, board.port)


def test_the_last_backup_is_the_newest_though_the_clock_went_back(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    further_east = f"{datetime.now() + timedelta(hours=1):{folders.DATE}}"
    write(tmp_path / folders.FOLDER, {f"{further_east}/save": b"old", "what-is-it_anyway/a": b""})
    assert folders.keep_tree({"save": b"new"}, "ann") == folders.oldest_first("")[-1]


def test_what_a_file_manager_adds_is_named_and_left_out(tmp_path, capsys):
    litter = ("._deck.json", "saves/._scores.0", "__MACOSX/a", ".DS_Store")
    folder = write(tmp_path / DATED, dict.fromkeys([*litter, ".mine", "deck.json"], b""))
    (folder / "link").symlink_to(tmp_path)
    assert list_source(folder).keys() == {".mine", "deck.json", "saves/"}
    said = capsys.readouterr().out
    assert [name for name in (*litter, "link") if str(folder / name) not in said] == []


@pytest.mark.parametrize(
    ("command", "failing", "number"),
    [("backup", "open", 2), ("setup", "open", 5), ("setup", "stat", 5), ("flash", "stat", 84)],
)
def test_an_unreadable_file_is_not_taken_for_an_absent_one(
    new_board, tiny_game, run, tmp_path, monkeypatch, command, failing, number
):
    monkeypatch.setattr("sys.stdin.isatty", lambda: command == "setup")
    board = new_board()
    boot = f"""import os, vfs
class Failing:
    def __getattr__(self, name):
        def method(*arguments):
            if name == {failing!r} and arguments[0] == "/deck.json":
                raise OSError({number})
            return getattr(flash, name)(*arguments)
        return method
flash = vfs.mount()[0][0]
vfs.umount("/")
vfs.mount(Failing(), "/")
"""
    put(board, {"/deck.json": b"{}", "/boot.py": boot.encode()})
    code, said = run(command, board)
    assert (code, "cannot read its /deck.json" in said) == (1, True), said
    assert not (tmp_path / folders.FOLDER).exists()
