import random
import shutil
import tracemalloc
from importlib import import_module
from pathlib import Path

import pytest
from blessed import Terminal

from host_sim.cpython.filesystem import FIRMWARE
from host_sim.frontends.headless import DEMO_SCRIPT
from tools.formats.user_files import check_script, kind_of, read_addon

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


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize(
    "text", [LEVEL, "body: RG", "@seed 1\n500 a"], ids=["level", "skin", "script"]
)
def test_a_title_is_printed_as_it_was_typed(check, text, encoding):
    code, said = check({"a.txt": f"# no title\n我的迷宫\n{text}"}, encoding)
    titles = [line for line in said.splitlines() if "ignored" in line]
    assert (code, titles) == (0, ["line 2 is ignored: 我的迷宫"])


@pytest.mark.parametrize("padding", [0, 5000])
@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.txt", "{\\rtf1\\ansi\n" + LEVEL.replace("\n", "\\\n") + "}", "rich text"),
        ("a.txt", "{\\rtf1\\ansi\n500 a\n600 b\\par}", "rich text"),
        ("a.txt", "<!DOCTYPE html>\n<style>p\n{\n}</style><p>target: 50</p>", "a web page"),
        ("a.txt", "%PDF-1.7", "a PDF"),
        ("a.docx", "PK\3\4", "a document"),
    ],
    ids=["level", "script", "html", "pdf", "docx"],
)
def test_what_is_not_plain_text_is_named(check, name, text, cause, padding):
    code, said = check({name: text + " " * padding})
    assert code == 1
    assert f"{name}: it is {cause}" in said


def test_a_script_is_checked_without_keeping_its_events(check):
    Path("long.txt").write_text("".join(f"{10**8 + ms * 50} a\n" for ms in range(20_000)))
    assert "It ends at 540 ms" in check({"short.txt": "500 a"})[1]  # and the imports are done
    tracemalloc.start()
    try:
        assert check_script(Path("long.txt")) == (100_999_990, [])
        assert tracemalloc.get_traced_memory()[1] < 2_000_000  # the events would take 4 MB
    finally:
        tracemalloc.stop()


def test_a_terminal_gets_colour(check, monkeypatch):
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.setattr(
        "tools.commands.check.Terminal", lambda: Terminal("xterm", force_styling=True)
    )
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


@pytest.mark.parametrize(
    ("kind", "title", "rest"),
    [
        ("level", "High score: 120", LEVEL),
        ("skin", "Snake 2: Electric", "body: RG"),
        ("script", "at 500 a", "600 a"),
    ],
    ids=["level", "skin", "script"],
)
def test_check_and_sim_list_an_ignored_line_once(check, run, kind, title, rest):
    checked = check({"a.txt": f"{title}\n{rest}"})
    played = run("sim", None, "--headless", "--seconds", "0.1", f"--{kind}", "a.txt")
    for code, said in checked, played:
        assert (code, said.count(f"line 1 is ignored: {title}\n")) == (0, 1)


@pytest.mark.parametrize(
    ("kind", "text"), [("level", LEVEL), ("skin", "body: RG\n")], ids=["level", "skin"]
)
def test_the_pc_accepts_whatever_the_board_reads(tmp_path, kind, text):
    words = "high score snake 2 120 500 a name edges wrap target body red speed : = ; { } @seed 迷"
    reader = import_module(f"snake.files.{kind}")
    dice = random.Random(14)
    path = tmp_path / "a.txt"
    played = 0
    for _ in range(150):
        lines = text.splitlines()
        for _ in range(dice.randint(1, 4)):
            line = " ".join(dice.choices(words.split(), k=dice.randint(1, 4)))
            lines.insert(dice.choice([0, 0, 0, 1, len(lines)]), line)
        path.write_text("\n".join(lines), dice.choice(["utf-8", "utf-16"]))
        try:
            getattr(reader, f"read_{kind}")(path.read_bytes(), "a")
        except reader.FileError:
            continue
        played += 1
        assert kind_of(path) == kind, lines
        # Each line that is listed can be left out with no effect.
        addon = read_addon(path, kind)
        listed = dict(addon.ignored)
        kept = [line for number, line in enumerate(lines, 1) if number not in listed]
        path.write_text("\n".join(kept), "utf-8")
        again = read_addon(path, kind)
        assert again.ignored == ()
        assert getattr(again.value, "__dict__", again.value) == getattr(
            addon.value, "__dict__", addon.value
        )
    assert played > 30


def test_all_that_a_folder_holds_is_checked_or_named(run, tmp_path):
    folder = tmp_path / "mine"
    (folder / "inner").mkdir(parents=True)
    for name in ("inner/good.txt", "._good.txt", "maze.lvl"):
        (folder / name).write_text(LEVEL)
    (folder / "gone.txt").symlink_to("nowhere")
    (folder / "link").symlink_to(tmp_path)
    code, said = run("check", None, folder)
    assert (code, "1 good, 1 bad" in said) == (1, True)
    assert all(
        f"Leaving out {folder / name}" in said for name in ("._good.txt", "maze.lvl", "link")
    )
