"""Each panel is pictured as it looks."""

import random
from io import BytesIO

import pytest
from PIL import Image, ImageSequence

from host_sim.cpython.runtime import Runtime, load_firmware
from host_sim.frontends import oled, pictures
from host_sim.frontends.handheld import SIZE, Handheld, Pose
from host_sim.portable.hardware.board import Board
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


def gif(*poses):
    file = BytesIO()
    film = pictures.Film(file, poses[0])
    for pose in poses:
        film.add(pose)
    film.finish()
    return file.getvalue()


def restless_poses(count):
    """A few LEDs change, or many; at the edges too."""
    dice = random.Random(1)
    frame = bytearray(512)
    for _ in range(count):
        for cell in [
            dice.choice((0, 31, 480, 511)),
            *dice.sample(range(512), dice.choice((3, 200))),
        ]:
            frame[cell] = (frame[cell] + dice.randint(1, 3)) % 4
        yield Pose(bytes(frame), ((dice.choice((0, 100)), 0),), dice.choice(("", "a")))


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


def test_repainting_what_changed_gives_the_same_picture_as_painting_it_all():
    handheld, whole = Handheld(6), Handheld(6)
    for number, pose in enumerate(restless_poses(14)):
        helping = number in (7, 12)
        screen = handheld.image.copy()
        for area in handheld.update(pose, "", helping):
            screen.paste(handheld.image.crop(area), area)
        whole.update(pose, "", helping=True)
        whole.update(pose, "", helping)
        assert screen.tobytes() == whole.image.tobytes()


def test_each_frame_of_a_gif_is_as_if_it_stood_alone():
    poses = list(restless_poses(3))
    frames = ImageSequence.Iterator(Image.open(BytesIO(gif(*poses))))
    for pose, frame in zip(poses, frames, strict=True):
        alone = Image.open(BytesIO(gif(poses[0], pose)))
        alone.seek(alone.n_frames - 1)
        assert frame.convert("RGB").tobytes() == alone.convert("RGB").tobytes()


def test_a_film_holds_back_only_its_latest_frame():
    poses, file = list(restless_poses(6)), BytesIO()
    film = pictures.Film(file, poses[0])
    for pose in poses:
        film.add(pose)
    assert Image.open(BytesIO(file.getvalue() + b";")).n_frames == 5


def test_a_picture_can_stand_for_longer_than_a_gif_frame_lasts():
    still = gif(*[next(restless_poses(1))] * 35_000)
    frames = ImageSequence.Iterator(Image.open(BytesIO(still)))
    assert sum(frame.info["duration"] for frame in frames) == 700_000


def test_braille_has_a_dot_for_each_pixel():
    pixels = bytearray(128 * 64)
    for x, y in ((0, 0), (1, 1), (2, 3), (127, 63)):
        pixels[y * 128 + x] = 1
    lines = oled.braille(bytes(pixels))
    assert lines == ("⠑⡀".ljust(64), *[" " * 64] * 14, "⢀".rjust(64))
