import pytest

from host_sim.portable.hardware.board import Board
from host_sim.portable.hardware.modules import fake_modules
from tests.support.panels import canvas_of, config_of, deck_with, draw_noise, run_passes

both_chips = pytest.mark.parametrize("kind", ["ssd1306", "sh1106"])


@both_chips
@pytest.mark.parametrize("address", [0x3C, 0x3D])
@pytest.mark.parametrize("tiles", [{}, {"rotation": 180}, {"mirror": True}])
def test_it_never_shows_its_noise_and_then_shows_the_canvas(kind, address, tiles):
    board, deck = deck_with({"panel": {"type": kind}, "tiles": tiles}, address=address)
    draw_noise(deck, 0)
    for _ in range(20):
        assert board.frame() in (bytes(512), canvas_of(deck))
        run_passes(board, deck, 4)
    for seed in (1, 2):
        assert board.frame() == canvas_of(deck)
        draw_noise(deck, seed, cells=40)
        run_passes(board, deck, 40)


def test_the_colours_are_three_shapes():
    board, deck = deck_with({"panel": {"type": "ssd1306"}})
    for color in (1, 2, 3):
        deck.canvas.pixel(color - 1, 0, color)
    deck.show()
    pixels = "".join(".#"[pixel] for pixel in board.panel.pixels())
    rows = [pixels[128 * y : 128 * y + 12] for y in range(4)]
    assert rows == [".#..###.####", "###.#.#.####", ".#..###.####", "........####"]


@pytest.mark.parametrize("kinds", [("ssd1306", "sh1106"), ("sh1106", "ssd1306")])
def test_the_wrong_chip_looks_wrong(kinds):
    board, deck = deck_with({"panel": {"type": kinds[0]}}, type=kinds[1])
    draw_noise(deck, 0)
    deck.show()
    assert board.frame() != canvas_of(deck)


def test_a_move_is_shown_in_its_own_pass():
    board, deck = deck_with({"panel": {"type": "ssd1306"}})
    run_passes(board, deck, 80)
    for step in range(30):
        for y in (0, 5, 9, 15):
            deck.canvas.pixel((step + y) % 32, y, 1 + step % 3)
        run_passes(board, deck, 4)
        assert board.frame() == canvas_of(deck)


@both_chips
@pytest.mark.parametrize("away_ms", [0, 700])
def test_it_comes_back_after_being_unplugged(kind, away_ms):
    board, deck = deck_with({"panel": {"type": kind}})
    draw_noise(deck, 0)
    run_passes(board, deck, 100)
    board.panel.unplug()
    run_passes(board, deck, away_ms)
    board.panel.plug_in()
    assert board.frame() != canvas_of(deck)
    run_passes(board, deck, 2000)
    assert board.frame() == canvas_of(deck)


def test_a_display_may_be_missing_at_boot():
    board, deck = deck_with({"panel": {"type": "sh1106"}}, plugged=False)
    draw_noise(deck, 0)
    run_passes(board, deck, 100)
    deck.stall()
    board.panel.plug_in()
    run_passes(board, deck, 600)
    assert board.frame() == canvas_of(deck)
    board.panel.unplug()
    deck.close()


def test_a_stall_finishes_the_picture():
    board, deck = deck_with({"panel": {"type": "ssd1306"}})
    run_passes(board, deck, 80)
    deck.canvas.fill(2)
    run_passes(board, deck, 4)
    assert board.frame() != canvas_of(deck)
    deck.stall()
    assert board.frame() == canvas_of(deck)


@pytest.mark.parametrize("name", ["matrixdeck-v1", "matrixdeck-s3"])
@pytest.mark.parametrize("kind", ["max7219", "ssd1306", "sh1106"])
def test_sleep_and_close_are_dark(kind, name):
    board, deck = deck_with({"board": name, "panel": {"type": kind}})
    draw_noise(deck, 0)
    run_passes(board, deck, 100)
    awake = board.frame()
    deck.fall_asleep()
    assert deck.sleep()
    assert not any(board.frame())
    board.set_button("a", True)
    assert not deck.sleep()
    run_passes(board, deck, 100)
    assert board.frame() == awake != bytes(512)
    deck.close()
    assert not any(board.frame())


def test_the_usual_pins_are_the_default_and_a_default_button_gives_way():
    oled = {"panel": {"type": "ssd1306"}}
    esp32, s3 = config_of(oled), config_of(dict(oled, board="matrixdeck-s3"))
    assert [(c["panel"]["data"], c["panel"]["clock"]) for c in (esp32, s3)] == [(21, 22), (8, 9)]
    assert s3["buttons"] == {"a": 7, "b": 15, "x": 16, "y": None}
    assert config_of(dict(oled, speaker=5))["speaker"] == 5  # the latch's pin is free
    with pytest.raises(ValueError, match=r"buttons\.y: pin 8 is also panel\.data"):
        config_of(dict(oled, board="matrixdeck-s3", buttons={"y": 8}))


@pytest.mark.parametrize(
    ("panel", "tiles", "advice"),
    [
        ({"sda": 4}, {}, "did you mean panel.data"),
        ({"SCL": 4}, {}, "did you mean panel.clock"),
        ({"din": 4}, {}, "did you mean panel.data"),
        ({"cs": 4}, {}, "did you mean panel.latch"),
        ({"address": 60}, {}, "either address"),
        ({"type": "FC-16"}, {}, 'did you mean "max7219"'),
        ({"type": "MAX7221"}, {}, 'did you mean "max7219"'),
        ({"type": "ssd1106"}, {}, 'did you mean "sh1106"'),
        ({"type": "SSD1306 OLED"}, {}, 'did you mean "ssd1306"'),
        ({"type": "oled"}, {}, '"ssd1306" .* or "sh1106"'),
        ({"type": "hub75"}, {}, '"max7219" or .* is not supported'),
        ({"type": "st7789 tft"}, {}, "is not supported"),
        ({"type": "ssd1351"}, {}, "is not supported"),
        ({"type": "ssd1306 128x32"}, {}, "is not supported"),
        ({"type": "ws2812 16x16"}, {}, "is not supported: the game is 32x16"),
        ({"type": "ssd1306"}, {"rotation": 90}, "only turn an OLED by 180"),
        ({"type": "max7219"}, {"width": 32}, "are 8 on a max7219 panel"),
    ],
)
def test_other_names_get_the_right_advice(panel, tiles, advice):
    with pytest.raises(ValueError, match=advice):
        config_of({"panel": panel, "tiles": tiles})


def test_the_fake_bus_scans_and_takes_time():
    board = Board(config_of({"panel": {"type": "ssd1306"}}))
    machine = fake_modules(board, 0)["machine"]
    i2c = machine.I2C(0, sda=machine.Pin(21), scl=machine.Pin(22))
    assert i2c.writeto(0x3C, b"\x40" + bytes(1024)) == 1025
    assert board.clock.now == 23
    assert i2c.writevto(0x3C, (b"\x40", bytearray(1024))) == 1025
    assert board.clock.now == 46
    assert i2c.scan() == [0x3C]
    with pytest.raises(OSError, match="19"):
        i2c.writeto(0x3D, b"\x00")
    assert machine.I2C(0, sda=machine.Pin(22), scl=machine.Pin(21)).scan() == []


def test_a_display_with_a_reset_pin_is_silent_until_that_is_high():
    board = Board(config_of({"panel": {"type": "ssd1306", "reset": 16}}))
    machine = fake_modules(board, 0)["machine"]
    i2c = machine.I2C(0, sda=machine.Pin(21), scl=machine.Pin(22))
    assert i2c.scan() == []
    machine.Pin(16, machine.Pin.OUT, value=1)
    assert i2c.scan() == [0x3C]
