import os
from pathlib import Path

import pytest

from tools import cli
from tools.bots.entries import find_entries
from tools.bots.names import EXAMPLES
from tools.bots.source import is_bot

STRAIGHT = "def move(state):\n    return state.heading"
LEAVES_A_MARK = "open('ran', 'w')\n"
USES_RANDOM = "import random\ndef move(state):\n    return random.choice([state.heading])"
BOTS = [
    STRAIGHT,
    "\ufeff" + STRAIGHT.replace("\n", "\r\n"),
    "def move(state, depth=3): pass",
    "def move(state)\n    pass",
    "try:\n    import fast\nexcept ImportError:\n    def move(state): pass",
    "move = lambda state: 'up'",
    "class Planner: pass\nplanner = Planner()\nmove = planner.move",
    "from brain import move",
    "from brain import *",
    "from brain import think as move",
    "import brain\nmove = brain.think",
    "from package import move",
    "from package import inner\nmove = inner.move",
]
SCRIPTS = [
    "from shutil import move",
    "from shutil import *",
    "from os import *",
    "from os import rename as move",
    "import shutil\nmove = shutil.move",
    "from elsewhere import move",
    "from tidy import move",
    "from tidy import *",
    "from script import *",
    "def move(source, target): pass",
    "def Move(state): pass",
    "move = input()",
    "for move in 'ab': pass",
    "print(move)",
    "class Piece:\n    def move(self): pass",
    "if __name__ == '__main__':\n    from brain import move",
]


@pytest.mark.parametrize("source", BOTS + SCRIPTS)
def test_a_bot_defines_move_or_takes_it_from_a_file_beside_it(source, write_bot):
    write_bot(f"{LEAVES_A_MARK}{STRAIGHT}\ndef think(state): pass", "brain.py")
    write_bot("from .inner import move", "package/__init__.py")
    write_bot(STRAIGHT, "package/inner.py")
    write_bot("from shutil import move", "tidy.py")
    write_bot(STRAIGHT, "shutil.py")
    assert is_bot(Path(write_bot(source, "script.py"))) == (source in BOTS)
    assert not Path("ran").exists()


def test_the_examples_are_bots_and_the_games_are_not():
    assert {is_bot(path) for path in EXAMPLES.glob("*.py")} == {True}
    assert {is_bot(path) for path in EXAMPLES.parent.glob("*.py")} == {False}


def test_no_script_is_run_in_a_folder_or_by_name(arena, write_bot, capsys):
    write_bot(STRAIGHT, "class/ann.py")
    for number, source in enumerate(SCRIPTS):
        write_bot(LEAVES_A_MARK + source, f"class/script{number}.py")
        write_bot(LEAVES_A_MARK + source, f"class/project{number}/main.py")
    assert len(arena("class", "--games", 1)["table"]) == 1
    assert cli.main(["arena", "class/script0.py"]) == 1
    assert "class/script0.py is not a bot" in capsys.readouterr().err
    assert not Path("ran").exists()


def test_every_entry_is_entered_or_named_with_its_reason(write_bot, capsys):
    bots = ["bob/bob/bot.py", "carol/src/bot.py", "dan/main.py", "oscar.PY"]
    others = {
        "erin/bot.py.txt": "its name does not end in .py",
        "fay.ipynb": "its name does not end in .py",
        "ivy.zip": "it is an archive",
        "notes.md": "it is not a .py file",
        "dan/old.py": "it is taken for a helper of class/dan/main.py",
        "dan/lib/brain.py": "it is taken for a helper of class/dan/main.py",
        ".hal.py": "its name starts with",
    }
    for name in [*bots, *others, "gus/Bot.java", "env/pyvenv.cfg", "env/lib/module.py"]:
        write_bot(STRAIGHT, f"class/{name}")
    write_bot("def move(): pass", "class/jo.py")
    Path("class/kim.py").write_text(STRAIGHT, "utf-16")
    others["gus"] = "it holds no .py file"
    others["env"] = "it holds installed packages"
    others["jo.py"] = "its move() must take one argument"
    others["kim.py"] = "it is not valid Python in UTF-8"

    assert cli.main(["arena", "class", "--games", "1"]) == 0
    out, err = (text.replace(os.sep, "/") for text in capsys.readouterr())
    entered = [line.split()[1] for line in out.split("\n\n")[0].splitlines()[2:]]
    assert entered == [f"class/{name}" for name in bots]
    for name, reason in others.items():
        assert f"class/{name} is not entered: {reason}" in err
    assert err.count("is not entered") == len(others)


@pytest.mark.parametrize(
    "backup", ["board-backups", "ann/board-backups", "2026-05-01_120000", "old"]
)
def test_a_backup_is_entered_only_if_it_is_named(backup, write_bot):
    write_bot(STRAIGHT, f"class/{backup}/games/copy.py")
    write_bot("a1b2", "class/old/.board-id")
    folder = Path("class", backup)
    reasons = dict(find_entries(Path("class")))
    assert all(reasons.values())
    assert "backup" in reasons[folder]
    assert (folder / "games" / "copy.py", None) in find_entries(folder)


@pytest.mark.skipif(os.name != "posix", reason="it needs links and named pipes")
def test_odd_entries_stop_nothing(write_bot):
    write_bot(STRAIGHT, "class/ann.py")
    os.mkfifo("class/pipe.py")
    os.symlink("nowhere", "class/broken.py")
    os.symlink(".", "class/loop")
    reasons = {str(path): reason for path, reason in find_entries(Path("class"))}
    assert reasons["class/ann.py"] is None
    assert "not a plain file" in reasons["class/pipe.py"]
    assert "broken link" in reasons["class/broken.py"]
    assert [path for path, reason in reasons.items() if not reason] == ["class/ann.py"]


@pytest.mark.parametrize("name", ["ann.py", "bot.py"])
def test_no_entry_changes_anothers_imports(name, arena, write_bot, monkeypatch):
    write_bot(f"import pickle, rich, socket\n{USES_RANDOM}", f"class/{name}")
    monkeypatch.chdir("class")
    alone = arena(".", "--games", 1)
    for module in ("random", "pickle", "rich", "socket", "multiprocessing"):
        write_bot(f"{LEAVES_A_MARK}def Move(state): pass", f"{module}.py")
    assert arena(".", "--games", 1) == alone
    assert alone["table"][0]["faults"] == 0
    assert not Path("ran").exists()


def test_a_shared_folder_cannot_replace_a_function_of_pythons(arena, write_bot):
    write_bot(USES_RANDOM, "class/ann.py")
    write_bot(USES_RANDOM, "class/bot.py")
    write_bot("def choice(ways): 1 / 0", "class/random.py")
    assert [row["faults"] for row in arena("class", "--games", 1)["table"]] == [0, 0]
