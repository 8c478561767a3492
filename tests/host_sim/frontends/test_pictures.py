"""Each panel is pictured as it looks."""

from io import BytesIO

import pytest
from PIL import Image

from host_sim.cpython.runtime import Runtime, load_firmware
from host_sim.frontends import oled, pictures
from host_sim.frontends.handheld import SIZE, Pose
from host_sim.portable.board import Board
from host_sim.portable.simulator import Simulator


def title_on(panel):
    config = load_firmware("deck.config").resolve({"panel": {"type": panel}}, "ESP32")
    sim = Simulator(Runtime(), 1, Board(config), config)
    sim.run(300)
    return sim


def panel_in(picture, size):
    """The colour at the middle of each LED or pixel."""
    image = Image.open(BytesIO(picture)).convert("RGB")
    pitch = image.width // SIZE[0]
    image = image.crop([edge * pitch for edge in (12, 3, 44, 19)])
    data = image.resize(size, Image.Resampling.NEAREST).tobytes()
    return [data[at : at + 3] for at in range(0, len(data), 3)]


def gif(pose):
    film = pictures.Film()
    film.add(pose)
    return film.gif()


@pytest.mark.parametrize("picture", [pictures.png, gif])
@pytest.mark.parametrize("panel", ["ssd1306", "sh1106"])
def test_an_oled_shows_its_own_pixels_in_white_on_black(panel, picture):
    sim = title_on(panel)
    colours = panel_in(picture(Pose.of(sim)), (128, 64))
    assert bytes(min(colour) > 200 for colour in colours) == bytes(sim.board.panel.pixels())
    assert {max(colour) < 30 for colour in colours if min(colour) <= 200} == {True}


def test_a_max7219_shows_only_red():
    sim = title_on("max7219")
    colours = panel_in(pictures.png(Pose.of(sim)), (32, 16))
    assert bytes(red > 2 * green for red, green, _ in colours).count(1) > 50
    assert all(red > 2 * green or max(red, green) < 80 for red, green, _ in colours)


def test_a_film_has_no_second_stick_that_the_board_lacks():
    pose = Pose.of(title_on("serial"))
    image = Image.open(BytesIO(gif(pose))).convert("RGB")
    pitch = image.width // SIZE[0]
    assert image.getpixel((50 * pitch, 16 * pitch)) == image.getpixel((50 * pitch, 11 * pitch))


def test_braille_has_a_dot_for_each_pixel():
    pixels = bytearray(128 * 64)
    for x, y in ((0, 0), (1, 1), (2, 3), (127, 63)):
        pixels[y * 128 + x] = 1
    lines = oled.braille(bytes(pixels))
    assert lines == ("⠑⡀".ljust(64), *[" " * 64] * 14, "⢀".rjust(64))
