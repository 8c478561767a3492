import pytest

from host_sim.portable.frames import RED
from host_sim.portable.panels import max7219
from tests.support.panels import canvas_of, deck_with, draw_noise, run_passes

SINGLES = {"start": "bottom-left", "order": "columns", "rotation": 90, "mirror": True}


def lit(deck):
    return bytes(RED if color else 0 for color in canvas_of(deck))


@pytest.mark.parametrize("tiles", [{}, {"upside_down": True}, dict(SINGLES, upside_down=True)])
def test_it_starts_dark_and_lights_every_colour(tiles):
    board, deck = deck_with({"panel": {"type": "max7219"}, "tiles": tiles})
    assert deck.panel.one_color
    assert not any(board.frame())
    for seed in range(3):
        draw_noise(deck, seed)
        run_passes(board, deck, 4)
        assert board.frame() == lit(deck)


@pytest.mark.parametrize(
    ("upside_down", "place", "chip", "register", "value"),
    [
        (False, (31, 0), 0, 1, 0x01),
        (False, (0, 7), 3, 8, 0x80),
        (False, (31, 8), 4, 1, 0x01),
        (True, (31, 0), 0, 1, 0x01),
        (True, (0, 15), 4, 1, 0x01),
        (True, (31, 8), 7, 8, 0x80),
    ],
)
def test_two_fc16_boards_are_fed_from_their_din_ends(upside_down, place, chip, register, value):
    board, deck = deck_with({"panel": {"type": "max7219"}, "tiles": {"upside_down": upside_down}})
    deck.canvas.pixel(*place, 2)
    deck.show()
    assert board.panel.registers[chip][register] == value


@pytest.mark.parametrize(
    ("register", "value"),
    [
        (max7219.DECODE_MODE, 0xFF),
        (max7219.INTENSITY, 15),
        (max7219.SCAN_LIMIT, 2),
        (max7219.SHUTDOWN, 0),
        (max7219.DISPLAY_TEST, 1),
        (3, 0x55),
    ],
)
def test_a_corrupted_register_is_mended_while_the_picture_stands_still(register, value):
    board, deck = deck_with({"panel": {"type": "max7219"}})
    draw_noise(deck, 1)
    run_passes(board, deck, 100)
    sound = board.frame(), board.panel.ma
    board.panel.registers[5][register] = value
    assert (board.frame(), board.panel.ma) != sound
    run_passes(board, deck, 1000)
    assert (board.frame(), board.panel.ma) == sound


@pytest.mark.parametrize("max_ma", [100, 300, 1000])
def test_the_light_stays_within_max_ma(max_ma):
    board, deck = deck_with({"panel": {"type": "max7219", "brightness": 8, "max_ma": max_ma}})
    for rows in (1, 16, 4, 9):
        deck.canvas.fill(0)
        deck.canvas.fill_rect(0, 0, 32, rows, 3)
        run_passes(board, deck, 4)
        assert min(150, max_ma / 3) < board.panel.ma <= max_ma


def test_each_brightness_is_brighter_at_once():
    board, deck = deck_with({"panel": {"type": "max7219"}})
    deck.canvas.fill_rect(0, 0, 32, 1, 1)
    currents = []
    for deck.panel.brightness in range(1, 9):
        run_passes(board, deck, 4)
        currents.append(board.panel.ma)
    assert currents == sorted(set(currents))
