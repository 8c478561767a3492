"""As many levels and skins as the docs allow, on the soak's heap."""

import random

import pytest

from host_sim.cpython.filesystem import FIRMWARE
from tests.soak.build import Build
from tests.soak.errands import Player
from tests.soak.handheld import Handheld
from tests.soak.on_board import protocol
from tests.soak.steering import DOWN, RIGHT

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(
    ("as_source", "deck_json"),
    [(False, {}), (False, {"panel": {"type": "ws2812"}}), (True, {})],
    ids=["bytecode", "ws2812", "source"],
)
def test_it_plays(micropython, tmp_path, as_source, deck_json):
    build = Build(micropython, tmp_path).compile(as_source)
    name = "crowded"
    level = (FIRMWARE / "levels/01-garden.txt").read_text().replace("target: ", "target: 10 //")
    for kind, text in (("levels", level), ("skins", "body: AAR")):
        (build.folder / name / kind).mkdir(parents=True)
        for number in range(50):
            (build.folder / name / kind / f"00-one of my own {kind} {number}.txt").write_text(text)
    deck = Handheld(build, name, deck_json, lambda *_: None)
    player = Player(deck, None, random.Random(1), lambda **_: None)
    try:
        deck.power_on(1, 10**6)
        player.flick(DOWN)
        player.flick(RIGHT)
        for _ in range(4):
            player.tap()
        assert deck.ask(protocol.SETTINGS)["skin"].startswith("00-one of my own")
        player.find_the_title()
        player.pass_a_level()
        assert deck.ask(protocol.SETTINGS)["furthest"] > 3
        player.find_the_title()
        player.play("cpu")
    finally:
        deck.power_off()
