"""What must play on how much heap, with as many levels and skins as the docs allow."""

import random
import shutil
from contextlib import contextmanager
from dataclasses import replace

import pytest

from host_sim.cpython.filesystem import FIRMWARE
from host_sim.cpython.runtime import load_firmware
from tests.soak.build import MODES, WIDTH_RATIO, Build, heap_cap
from tests.soak.errands import Player
from tests.soak.handheld import Handheld, SoakError
from tests.soak.on_board import protocol
from tests.soak.steering import DOWN, LEFT, RIGHT, UP, towards_food
from tests.support.sampling import sample

PANELS = list(load_firmware("deck.boards").TILES)
LEVEL = (FIRMWARE / "levels/01-garden.txt").read_text().replace("target: ", "target: 10 //")
SOURCE_CAP = heap_cap(147)  # a WROOM with Wi-Fi joined
WROOM_CAP = heap_cap(165)


@pytest.fixture(scope="module")
def bytecode(micropython, tmp_path_factory):
    return Build(micropython, tmp_path_factory.mktemp("bytecode")).compile()


@pytest.fixture(scope="module")
def source(micropython, tmp_path_factory):
    return Build(micropython, tmp_path_factory.mktemp("source"), SOURCE_CAP).compile(True)


@contextmanager
def crowded_board(build, name, panel):
    for kind, text in (("levels", LEVEL), ("skins", "body: AAR")):
        (build.folder / name / kind).mkdir(parents=True)
        for number in range(50):
            (build.folder / name / kind / f"00-one of my own {kind} {number}.txt").write_text(text)
    deck = Handheld(build, name, {"panel": {"type": panel}}, lambda *_: None)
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
def at_the_list(bytecode, name, panel, game):
    (bytecode.folder / name / "games").mkdir(parents=True)
    (bytecode.folder / name / "games/mine.py").write_text(game)
    with crowded_board(replace(bytecode, cap=WROOM_CAP), name, panel) as (deck, player):
        player.flick(UP)
        yield deck, player


@pytest.mark.parametrize("panel", sample(PANELS, quick=[]))
def test_a_game_has_50_kb_and_gives_it_back(bytecode, panel):
    # 64 bits make objects larger. The rest of that is tuples of one block, like the 50 headers.
    padding = int(50 * 1024 * (WIDTH_RATIO - 1)) // 32 - 50
    game = f"""
kept = [bytearray(1024) for _ in range(50)]
for _ in range({padding}):
    kept = (kept, None)
def update(deck):
    deck.message(len(kept))
    deck.save({{"best": 1}})
    if deck.stick.dx:
        deck.close()
"""
    with at_the_list(bytecode, f"game {panel}", panel, game) as (deck, player):
        free = []
        for _ in range(50):
            player.tap()
            assert deck.scene.name == "own_game"
            player.flick(LEFT)
            assert deck.scene.name == "own_levels"
            free.append(deck.ask(protocol.FREE_HEAP))
        assert min(free) > max(free[0] - 2048, 50 * 1024 * WIDTH_RATIO)


@pytest.mark.slow
def test_8_kb_of_dense_code_compiles(bytecode):
    part = "def f{0}(deck, x):\n    if deck.a.down and x > {0}:\n        deck.text(x + 1, 0, 0)\n"
    game = "".join(map(part.format, range(1000)))[:8192].rpartition("def ")[0]
    with at_the_list(bytecode, "large", "sh1106", game + "def update(d): pass") as (deck, player):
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
    "leaves little": (LEAVES_LITTLE, 7),
    "asks too much": ("def update(deck):\n    bytearray(10**6)", 2),
    "recurses": ("def update(deck):\n    update(deck)", 2),
    "does not compile": ("x = []\nx = [0, *x]", 2),
}


@pytest.mark.parametrize("name", sample(FAULTS, quick=["fills"]))
def test_a_game_that_fails_shows_its_line_and_snake_plays_on(bytecode, name):
    game, line = FAULTS[name]
    with at_the_list(bytecode, name, "sh1106", game) as (deck, player):
        with pytest.raises(SoakError, match="complained"):  # its traceback is printed
            player.tap()
        assert deck.scene.name == "own_game_failed"
        assert deck.ask(protocol.GAME_FAULT).startswith(f"LINE {line}: ")
        player.hold(30_000)
        assert deck.scene.name == "own_levels"
        player.flick(UP)
        play_and_quit(player, "classic")
