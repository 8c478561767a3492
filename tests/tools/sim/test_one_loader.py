"""A game is the same from the deck's list and by `sim GAME`, and so are its recordings."""

from pathlib import Path

import pytest

from host_sim.cpython.runtime import Runtime, usual_config
from host_sim.portable.controls import Controls
from host_sim.portable.hardware.board import Board
from host_sim.programs.listed_games import GameHost
from tests.support.saves import envelope, plant
from tools import cli
from tools.formats.game_file import MAX_GAME_BYTES, MAX_SOURCE_BYTES

CHOOSE = "100 up\n600 a\n"
LEAVE = "1000 press a\n1000 stick 0 100\n3400 release a\n3400 stick 0 0\n"
IDLE = "def update(deck): pass\n"
RACER = {
    "main.py": """
import os, neopixel, snake, shared
from cars import fast
if __name__ == "__main__":
    print("SEEN", __file__, os.getcwd(), snake.WORD, shared.WORD, fast.WORD, open("map.txt").read())
def update(deck):
    if not hasattr(deck, "lives"):
        deck.lives = 2
        deck.save({"runs": deck.load().get("runs", 0) + 1})
        print("SEEN", deck.load(), deck.speaker.muted)
""",
    "snake.py": "WORD = 'helper'",
    "cars/fast.py": "from .words import WORD",
    "cars/words.py": "WORD = 'package'",
    "map.txt": "data",
}


@pytest.fixture
def sim(capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)

    def sim(*options, script=None):
        if script:
            Path("s.txt").write_text(script)
            options += ("--script", "s.txt")
        return cli.main(["sim", "--headless", *options]), *capsys.readouterr()

    return sim


def write(folder, files):
    for name, text in files.items():
        Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
        Path(folder, name).write_text(text)


def seen(result):
    code, out, err = result
    assert (code, err) == (0, "")
    return [line.removeprefix("SEEN ") for line in out.splitlines() if line.startswith("SEEN")]


@pytest.mark.parametrize("game", [(), ("racer",), ("racer/main.py",)])
def test_a_folder_finds_the_same_everywhere(sim, game):
    write("racer" if game else "data/games/racer", RACER)
    write("data/lib", {"shared.py": "WORD = 'lib'"})
    plant(Path("data"), {"settings.0": envelope({"sound": "off"})})
    assert seen(sim(*game, "--data", "data", script=CHOOSE)) == [
        "/games/racer/main.py /games/racer helper lib package data",
        "{'runs': 1} True",
    ]
    assert Path("data/saves/racer.json").exists()


def test_two_folders_do_not_share_a_save(sim):
    for name in ("racer", "quiz"):
        write(name, {"main.py": "def update(deck): deck.save({'by': deck.game_name})"})
        sim(f"{name}/main.py", "--data", "data", "--seconds", "0.1")
    assert Path("data/saves/racer.json").read_text() == '{"by": "racer"}'
    assert Path("data/saves/quiz.json").read_text() == '{"by": "quiz"}'


def test_a_game_cannot_write_among_the_users_files(sim):
    write("racer", {"main.py": "open('main.py', 'w').close()\n" + IDLE})
    assert sim("racer")[0] == 0
    assert IDLE in Path("racer/main.py").read_text()


@pytest.mark.parametrize("name", ["racer", "Мой racer"])
@pytest.mark.parametrize("hang", ["", "    while deck.stick.held_y: pass\n"], ids=["soft", "hard"])
def test_a_recording_across_resets_replays_and_each_start_is_fresh(sim, name, hang):
    write(f"data/games/{name}", RACER | {"main.py": RACER["main.py"] + hang})
    write("data/lib", {"shared.py": "WORD = 'lib'"})
    played = sim("--data", "data", "--record", "r.txt", script=CHOOSE + LEAVE + "4000 a")
    assert seen(played)[1::2] == ["{'runs': 1} False", "{'runs': 2} False"]
    assert sim("--script", "r.txt", "--trust") == played


def test_a_folder_that_is_only_listed_needs_no_trust(sim):
    write("data/games/racer", RACER)
    played = sim("--data", "data", "--record", "r.txt", script="100 up")
    assert "state=own_levels" in played[1]
    assert sim("--script", "r.txt") == played


def test_a_folders_recording_needs_trust_for_the_module_that_it_carries(sim):
    write("racer", RACER)
    write("data/lib", {"shared.py": "WORD = 'lib'"})
    sim("racer", "--data", "data")
    played = sim("racer", "--data", "data", "--record", "r.txt")
    code, _, err = sim("racer", "--script", "r.txt")
    assert (code, "(lib/shared.py)" in err) == (1, True)
    Path("racer").rename("other")
    assert seen(sim("other", "--script", "r.txt", "--trust"))[1] == seen(played)[1]


def test_each_start_from_the_list_has_other_random_numbers(sim):
    write("data/games", {"a.py": "import random\nprint('SEEN', random.getrandbits(20))\n" + IDLE})
    first, second = seen(sim("--data", "data", script=CHOOSE + LEAVE + "4000 a"))
    assert first != second


@pytest.mark.parametrize(
    ("files", "said"),
    [
        ({"main.py": IDLE, "big.py": "#" * (MAX_SOURCE_BYTES + 1)}, "big.py: is over 32 KB"),
        ({"main.py": IDLE, "big.bin": "#" * MAX_GAME_BYTES}, "over 256 KB"),
        ({"game.py": IDLE}, "has no main.py"),
    ],
)
def test_a_folder_that_the_deck_would_not_take_is_refused(sim, files, said):
    write("racer", files)
    code, out, err = sim("racer")
    assert (code, out, said in err) == (1, "", True)


@pytest.mark.parametrize(
    ("body", "said"),
    [
        ("while not deck.a.pressed: pass", "mine.py, line 3: this loop holds up the game"),
        ("while not deck.a.pressed: pass", "Put yield in it"),
        ("time.sleep(0.2)", "takes 200 ms, so presses are missed. Use FPS"),
        ("time.sleep(5)", "update() has not returned"),
    ],
)
def test_an_update_that_waits_gets_advice(sim, body, said):
    write(".", {"mine.py": f"import time\ndef update(deck):\n    {body}"})
    assert said in sim("mine.py")[2]


def test_neopixel_sends_green_first(sim):
    source = """
import machine, neopixel
strip = neopixel.NeoPixel(machine.Pin(4), 2)
strip[1] = (1, 2, 3)
strip.write()
print("SEEN", len(strip), strip[1], list(strip.buf))
"""
    write(".", {"mine.py": source})
    assert seen(sim("mine.py")) == ["2 (1, 2, 3) [0, 0, 0, 2, 1, 3]"]


@pytest.mark.parametrize(
    "source",
    [
        IDLE,
        "def update(deck):\n  while True: pass",
        "while True:\n  try:\n    while True: pass\n  except BaseException: pass",
        "from deck import Deck\ndeck = Deck()\nwhile True:\n  deck.poll(5)\n  deck.rest(5)",
    ],
)
def test_one_key_leaves_any_listed_game(tmp_path, source):
    write(tmp_path / "games", {"mine.py": source})
    config = usual_config()
    host = GameHost(Runtime(tmp_path), 1, Board(config), config, lambda *_: None)
    controls = Controls(host)
    for control in ("up", "space"):
        controls.run(500)
        controls.tap(control)
    controls.run(1200)
    assert (host.state, " L" in host.hint()) == ("own_game", True)
    controls.leave_game()
    controls.run(3000)
    assert (host.state, host.board.pressed, host.board.tilts[0]) == ("own_levels", set(), (0, 0))
