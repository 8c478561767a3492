"""The builds of docs/build-your-own.md."""

import json
import re

import pytest

from tests.support.bench_top import wired_as
from tests.support.player import Player
from tools.common.wording import manual
from tools.maintain.wiring_pictures import BUILDS

WRITTEN = re.findall(r"```json\n(.*)\n", manual("build-your-own.md").read_text("utf-8"))


def test_the_pictures_show_the_builds_that_the_page_describes():
    same_wires = [json.loads(text.replace("sh1106", "ssd1306")) for text in WRITTEN]
    assert same_wires == [BUILDS[name] for name in ("max7219", "oled", "oled", "ws2812")]


@pytest.mark.parametrize("text", WRITTEN)
def test_each_build_plays(text):
    player = Player(1, *wired_as(json.loads(text))).start()
    player.eat()
    assert (player.game.score, any(player.board.frame())) == (10, True)
