"""What must play on how much heap, with as many levels and skins as the docs allow."""

import random
import shutil
from contextlib import contextmanager
from dataclasses import replace

import pytest

from host_sim.cpython.filesystem import FIRMWARE
from host_sim.cpython.runtime import load_firmware
from tests.soak.build import MODES, NAME_POOLS, WIDTH_RATIO, Build, heap_cap
from tests.soak.errands import Player
from tests.soak.handheld import Handheld, SoakError
from tests.soak.on_board import protocol
from tests.soak.steering import DOWN, RIGHT, UP, towards_food
from tests.support.sampling import sample

PANELS = list(load_firmware("deck.boards").TILES)
LEVEL = (FIRMWARE / "levels/01-garden.txt").read_text().replace("target: ", "target: 10 //")
SOURCE_CAP = heap_cap(147)  # a WROOM with Wi-Fi joined
# A game has far fewer names than Snake, so it does without the eighth pool, which is half of all.
WROOM_CAP = heap_cap(165) + NAME_POOLS // 2


@pytest.fixture(scope="module")
def bytecode(micropython, tmp_path_factory):
    return Build(micropython, tmp_path_factory.mktemp("bytecode")).compile()


@pytest.fixture(scope="module")
def source(micropython, tmp_path_factory):
    return Build(micropython, tmp_path_factory.mktemp("source"), SOURCE_CAP).compile(True)


@contextmanager
def crowded_board(build, name, panel, games=None):
    for kind, text in (("levels", LEVEL), ("skins", "body: AAR")):
        (build.folder / name / kind).mkdir(parents=True)
        for number in range(50):
            (build.folder / name / kind / f"00-one of my own {kind} {number}.txt").write_text(text)
    deck = Handheld(build, name, {"panel": {"type": panel}}, lambda *_: None, games or {})
    try:
        deck.power_on(1, 10**6)
        yield deck, Player(deck, None, random.Random(1), lambda **_: None)
    finally:
        deck.power_off()


def play_and_quit(player, mode):
    player.start(mode)
    player.steer(towards_food, 4000)
    assert player.deck.seen["mode", mode]
    player.find_the_title()


@pytest.mark.parametrize("panel", sample(PANELS, quick=["max7219"]))
@pytest.mark.parametrize("form", sample(["bytecode", "source"], quick=["bytecode"]))
def test_every_mode_plays(request, form, panel):
    with crowded_board(request.getfixturevalue(form), panel, panel) as (deck, player):
        player.flick(DOWN)
        player.flick(RIGHT)
        player.tap()  # the next skin, where the panel has colours
        player.find_the_title()
        player.flick(UP)
        player.tap()
        assert deck.scene.name == "level"
        player.steer(towards_food, 15_000)
        assert deck.seen["scene", "passed"]
        player.find_the_title()
        for mode in MODES:
            play_and_quit(player, mode)


def test_what_does_not_fit_says_so_and_loses_nothing(bytecode, tmp_path):
    tight = replace(bytecode, folder=shutil.copytree(bytecode.folder, tmp_path / "tight"))
    (tight.folder / "firmware/snake/rules/pilots/search.py").write_text("bytearray(100_000)")
    with crowded_board(tight, "tight", "serial") as (deck, player):
        player.start("classic")
        player.steer(towards_food, 8000)
        player.find_the_title()
        tables = deck.ask(protocol.TABLES)
        assert tables
        with pytest.raises(SoakError, match="MemoryError"):  # its traceback is printed
            player.start("cpu")
        assert deck.scene.name == "no_memory"
        player.find_the_title()
        play_and_quit(player, "classic")
        assert deck.ask(protocol.TABLES)["classic normal"][0] == tables["classic normal"][0]


@contextmanager
def at_the_list(bytecode, name, panel, games):
    with crowded_board(replace(bytecode, cap=WROOM_CAP), name, panel, games) as (deck, player):
        player.flick(UP)
        yield deck, player


@pytest.mark.parametrize("panel", sample(PANELS, quick=[]))
def test_a_game_has_110_kb(bytecode, panel):
    # 64 bits make objects larger. The rest of that is tuples of one block, like the 110 headers.
    padding = int(110 * 1024 * (WIDTH_RATIO - 1)) // 32 - 110
    game = f"""
def update(deck):
    deck.message("Loading")  # The code for text needs room to load.
    kept = [bytearray(1024) for _ in range(110)]
    for _ in range({padding}):
        kept = (kept, None)
    while True:
        deck.message(len(kept))
        deck.save({{"best": 1}})
        yield
"""
    with at_the_list(bytecode, f"game {panel}", panel, {"mine.py": game}) as (deck, player):
        player.tap()
        assert deck.scene.name == "own_game"
        assert deck.ask(protocol.GAME_SAVE) == {"best": 1}
        player.leave_own_game()
        assert deck.scene.name == "own_levels"


ENEMY = """\
def move_enemy_{0}(deck, enemy):
    # It turns at the edges, and is drawn in red while the button is down.
    enemy.x += enemy.speed
    if enemy.x < 0 or enemy.x > {0}:
        enemy.speed = -enemy.speed
    color = RED if deck.a.down else GREEN
    deck.canvas.fill_rect(enemy.x, enemy.y, 2, 2, color)


"""
DENSE = "def f{0}(deck, x):\n    if deck.a.down and x > {0}:\n        deck.text(x + 1, 0, 0)\n"


@pytest.mark.parametrize(("part", "kb"), [(ENEMY, 32), (DENSE, 16)], ids=["usual", "dense"])
def test_a_large_source_file_starts(bytecode, part, kb):
    ending = "def update(deck): pass\n"
    parts = "".join(map(part.format, range(1000)))[: kb * 1024 - len(ending)]
    games = {"mine.py": parts.rpartition("def ")[0] + ending}
    with at_the_list(bytecode, f"large {kb}", "sh1106", games) as (deck, player):
        player.tap()
        assert deck.scene.name == "own_game"


LEAVES_LITTLE = """import gc
kept = None
gc.collect()
while gc.mem_free() > 4000:
    kept = (kept, None)
def update(deck):
    bytearray(5000)
"""
FAULTS = {
    "fills": ("kept = None\ndef update(deck):\n    global kept\n    while True: kept = [kept]", 4),
    "fills a local": ("def update(deck):\n    kept = None\n    while True: kept = [kept]", 3),
    "fills at once": ("kept = None\nwhile True: kept = (kept, 1)", 2),
    "fills the deck": ("def update(deck):\n    deck.x = 0\n    while True: deck.x = [deck.x]", 3),
    "leaves little": (LEAVES_LITTLE, 7),
    "asks too much": ("def update(deck):\n    bytearray(10**6)", 2),
    "recurses": ("def update(deck):\n    update(deck)", 2),
    "does not compile": ("x = []\nx = [0, *x]", 2),
}


@pytest.mark.parametrize("file", ["mine.py", "part.py"])
@pytest.mark.parametrize("name", sample(FAULTS, quick=["fills"]))
def test_a_game_that_fails_shows_its_file_and_line_and_snake_plays_on(bytecode, name, file):
    source, line = FAULTS[name]
    games = {"mine.py": source}
    if file == "part.py":
        games = {"mine/main.py": "from part import update", "mine/part.py": source}
    with at_the_list(bytecode, f"{name} {file}", "sh1106", games) as (deck, player):
        player.tap()
        assert deck.scene.name == "own_game_failed"
        heading, cause = deck.ask(protocol.NOTICE)
        assert heading == "MINE"
        assert cause.startswith(f"{file.upper()} LINE {line}: ")
        player.hold(30_000)
        assert deck.scene.name == "own_levels"
        player.flick(UP)
        play_and_quit(player, "classic")
