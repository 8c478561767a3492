"""Nothing but food looks like food: a lone LED, in one of the food's colours."""

import json

import pytest

from host_sim.cpython.runtime import load_firmware
from host_sim.portable.frames import WIDTH
from host_sim.portable.hardware.board import Board
from snake.rules.field import EMPTY
from tests.support.player import Player
from tests.support.sampling import sample


def playing(mode, skin, panel):
    deck_json = {"panel": {"type": panel}}
    config = load_firmware("deck.config").resolve(deck_json, "ESP32")
    player = Player(board=Board(config), deck_json=json.dumps(deck_json))
    player.store.settings.update(skin=skin, score="always", difficulty="hard")
    player.app.start(mode, autopilot=True)
    player.until_state("play")
    return player


def signs(player):
    """For 30 s, each frame with the LEDs that are lit over nothing."""
    for _ in range(300):
        player.run(100)
        frame, cells = player.board.frame(), player.game.field.cells
        if player.state == "play":
            yield frame, [at for at in range(len(frame)) if frame[at] and cells[at] == EMPTY]


@pytest.mark.parametrize("mode", ["levels", "arcade"])
@pytest.mark.parametrize("skin", sample(["classic", "clear", "coral"], quick=["classic"]))
def test_no_score_timer_or_halo_has_a_colour_of_the_food(mode, skin):
    player = playing(mode, skin, "serial")
    seen = {frame[at] for frame, lit in signs(player) for at in lit}
    assert seen
    assert not seen & set(player.app.session.skin["food"])


def test_in_one_colour_no_sign_is_a_lone_led():
    player = playing("arcade", "classic", "max7219")
    on_the_bottom_row = 0
    for frame, lit in signs(player):
        on_the_bottom_row += sum(at >= 15 * WIDTH for at in lit)
        for y, x in (divmod(at, WIDTH) for at in lit):
            around = [frame[row * WIDTH :][:WIDTH][max(0, x - 1) : x + 2] for row in range(16)]
            assert sum(b"".join(around[max(0, y - 1) : y + 2])) > 1, (x, y)
    assert on_the_bottom_row
