import shutil
from pathlib import Path

import pytest
from blessed import Terminal

from host_sim.cpython.filesystem import FIRMWARE
from host_sim.frontends.headless import DEMO_SCRIPT

LEVEL = (FIRMWARE / "levels/04-portals.txt").read_text()


@pytest.fixture
def check(run):
    def check(files, encoding="utf-8"):
        for name, text in files.items():
            Path(name).write_text(text, encoding=encoding, newline="\r\n")
        return run("check", None, *files)

    return check


def test_what_ships_is_good(run):
    code, said = run("check", None, FIRMWARE / "skins", DEMO_SCRIPT)
    assert (code, said.count("a good skin"), said.count("a good script")) == (0, 3, 1)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    ("kind", "text"),
    [
        ("level", LEVEL),
        ("skin", "// mine\nBODY: RG\n"),
        ("script", "##########\n# Start\n##########\n500 A\n"),
        ("deck.json", '{"speaker": null}'),
    ],
    ids=lambda value: value[:6].strip(),
)
def test_the_content_tells_the_kind(check, kind, text, encoding):
    code, said = check({"level.txt": text}, encoding)
    assert (code, said.splitlines()[0]) == (0, f"level.txt: a good {kind}")


def test_a_level_and_a_skin_are_drawn(check):
    assert "\n@@@@@@@@@@@@........@@@@@@@@@@@@\n" in (said := check({"a.txt": LEVEL})[1])
    assert "\n..**@." in said
    assert "#*#*#*#*#@" in check({"b.txt": "body: RG"})[1]


def test_a_terminal_gets_colour(check, monkeypatch):
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.setattr("tools.preview.Terminal", lambda: Terminal("xterm", force_styling=True))
    assert "\x1b[32m**" in check({"a.txt": LEVEL})[1]


def test_every_bad_file_is_reported(check):
    files = {
        "no-start.txt": LEVEL.replace(">", "."),
        "blocked.txt": LEVEL.replace(">.", ">#"),
        "short.txt": LEVEL.replace("#..............................#\n", "", 1),
        "blue.txt": "head: A\nbody: B\n",
        "good.txt": LEVEL,
        "jump.txt": "500 a\n600 jump\n",
        "deck.json": '{"pannel": {}}',
        "letter.txt": "Dear Ada",
    }
    code, said = check(files)
    errors = [line for line in said.splitlines() if line.startswith("error: ")]
    assert code == 1
    assert [line.split()[1].strip(":,") for line in errors] == [n for n in files if n != "good.txt"]
    assert "blue.txt: line 2" in said
    assert "(read as a skin)" in said
    assert "1 good, 7 bad" in said


def test_a_huge_file_a_missing_one_and_an_empty_folder_are_refused(run):
    shutil.copy(FIRMWARE / "levels/04-portals.txt", "huge.txt")
    with open("huge.txt", "ab") as file:
        file.truncate(10_000_000)
    Path("empty").mkdir()
    code, said = run("check", None, "huge.txt", "missing.txt", "empty")
    assert code == 1
    for cause in ("huge.txt: is over", "Cannot read missing.txt", "empty holds no"):
        assert cause in said
