import random

import pytest

from host_sim.cpython import framebuf
from tests.support.native import run_micropython
from tests.support.sampling import sample

FORMATS = {
    "MONO_VLSB": 1,
    "MONO_HLSB": 1,
    "MONO_HMSB": 1,
    "GS2_HMSB": 2,
    "GS4_HMSB": 4,
    "GS8": 8,
    "RGB565": 16,
}
START = """
from array import array
from binascii import crc32
from framebuf import *

def attempt(code):
    try:
        result = eval(code)
    except (TypeError, ValueError) as error:
        result = type(error).__name__
    print(code, "->", result, crc32(one), crc32(two))

one, two = bytearray(1200), bytearray(1200)
"""


@pytest.fixture
def compare(micropython, tmp_path, capsys):
    def compare(lines):
        program = START + "\n".join(lines)
        (tmp_path / "draw.py").write_text(program)
        exec(program, {})
        real = run_micropython(micropython, tmp_path / "draw.py").splitlines()
        for ours, theirs in zip(capsys.readouterr().out.splitlines(), real, strict=True):
            assert ours == theirs
        return real

    return compare


def random_scene(dice, format):
    """Two images full of noise and a palette, then calls that draw on the first."""

    def numbers(*ranges):
        return ", ".join(str(dice.randint(*limits)) for limits in ranges)

    width, height = dice.choice([(32, 16), (8, 8), (dice.randint(1, 20), dice.randint(1, 14))])
    other = dice.choice(list(FORMATS))
    other_size = dice.choice([f"{width}, {height}", numbers((1, 12), (1, 12))])
    sprite = f"{other_size}, {other}" + dice.choice(["", ", 33"])
    yield f"one[:] = {dice.randbytes(1200)}"
    yield f"two[:] = {bytes(dice.choice([0, 0, 1, dice.randrange(256)]) for _ in range(1200))}"
    yield f"a = FrameBuffer(one, {width}, {height}, {format}, {width + dice.choice([0, 0, 1, 3])})"
    yield f"b = FrameBuffer(two, {sprite})"
    colors = bytes(dice.randrange(4) for _ in range(512))
    yield f"colors = ({colors}, 256, 1, {dice.choice(list(FORMATS))})"
    yield "palette = FrameBuffer(bytearray(colors[0]), *colors[1:])"

    x, y, size, radius, key = (-4, width + 3), (-4, height + 3), (-2, 14), (-1, 12), (-1, 2)
    for _ in range(60):
        color = dice.choice([(0, 3), (0, 3), (-2, 70_000)])
        corners = numbers(*[(-9, 14)] * dice.randint(1, 13))
        place = dice.choice(["0, 0", numbers((-8, width), (-8, height))])
        source = dice.choice(["b", f"(bytes(two), {sprite})", "a"])
        indexed = FORMATS[format if source == "a" else other] <= 8
        palette = dice.choice(["palette", "colors"]) if indexed else None
        calls = [
            f"pixel({numbers(x, y, color)})",
            f"pixel({numbers(x, y)})",
            f"fill({numbers(color)})",
            f"fill_rect({numbers(x, y, size, size, color)})",
            f"hline({numbers(x, y, size, color)})",
            f"vline({numbers(x, y, size, color)})",
            f"line({numbers(x, y, x, y, color)})",
            f"rect({numbers(x, y, size, size, color)})",
            f"rect({numbers(x, y, size, size, color, (0, 1))})",
            f"ellipse({numbers(x, y, radius, radius, color)})",
            f"ellipse({numbers(x, y, radius, (0, 2), color, (0, 1))})",
            f"ellipse({numbers(x, y, radius, radius, color, (0, 1), (-1, 17))})",
            f"poly({numbers(x, y)}, array('h', [{corners}]), {numbers(color)})",
            f"poly({numbers(x, y)}, array('b', [{corners}]), {numbers(color)}, True)",
            f"scroll({numbers((-3, 3), (-3, 3))})",
            f"scroll({numbers((-width, width), (-height, height))})",
            f"blit({source}, {place})",
            f"blit({source}, {place}, {numbers(key)})",
            f"blit({source}, {place}, {numbers(key)}, {palette})",
        ]
        yield f"attempt({'a.' + dice.choice(calls)!r})"


@pytest.mark.parametrize("format", sample(FORMATS, quick=["GS2_HMSB", "MONO_VLSB"]))
def test_the_stand_in_draws_what_the_real_module_draws(compare, format):
    dice = random.Random(format)
    printed = compare([line for _ in range(12) for line in random_scene(dice, format)])
    assert not any("Error" in line for line in printed)


def test_it_refuses_what_the_real_module_refuses(compare):
    calls = [
        "a.fill(1.0)",
        "a.pixel(1.0, 1)",
        "a.pixel(99, 0.5, 1)",
        "a.pixel(1, 1, 1.0)",
        "a.pixel(1, 1, None)",
        "a.pixel(1, 1, 'red')",
        "a.fill_rect(0, 0, 0, 0, 1.0)",
        "a.hline(0, 0, 2.0, 1)",
        "a.vline(0.0, 0, 2, 1)",
        "a.line(0, 0, 2, 2.5, 1)",
        "a.rect(0, 0, 2, 2.0, 1)",
        "a.rect(0, 0, 2, 2, 1, filled=True)",
        "a.ellipse(4, 4, 2.0, 2, 1)",
        "a.ellipse(4, 4, 2, 2, 1, True, 1.0)",
        "a.poly(0, 0, [0, 0, 3, 3], 1)",
        "a.poly(0, 0, array('f', [0, 0, 3, 3]), 1)",
        "a.scroll(0.0, 1)",
        "a.blit(a, 0.0, 0)",
        "a.blit(a, 0, 0, None)",
        "a.blit(two, 0, 0)",
        "a.blit((two, 1, 1), 0, 0)",
        "a.blit((b'a', 2, 1, GS8), 0, 0)",
        "a.blit(a, 0, 0, -1, 3)",
        "FrameBuffer(b'a', 1, 1, GS8)",
        "FrameBuffer([0], 1, 1, GS8)",
        "FrameBuffer(one, 1.0, 1, GS8)",
        "FrameBuffer(one, 0, 1, GS8)",
        "FrameBuffer(one, 1, 1, 7)",
        "FrameBuffer(one, 4, 1, GS8, 3)",
        "FrameBuffer(one, 4, 1, GS8, 0)",
    ]
    lines = ["a = FrameBuffer(one, 32, 16, GS2_HMSB)", *(f"attempt({call!r})" for call in calls)]
    assert all("Error" in line for line in compare(lines))


def test_it_needs_as_long_a_buffer_as_the_real_module(compare):
    compare(
        f"attempt('FrameBuffer(bytearray({size}), 3, 9, {format}, 5).fill(1)')"
        for format in FORMATS
        for size in range(5, 90)
    )


def test_a_subclass_and_other_buffers_work_as_on_the_real_module(compare):
    subclass = """
class Sprite(FrameBuffer):
    def __init__(self):
        super().__init__(memoryview(one)[3:], 8, 8, GS8)
        self.width = self._image = self._buffer = 0
    def pixel(self, *_):
        print("overridden")
    fill_rect = pixel
words = array("H", [0] * 4)
"""
    calls = [
        "Sprite().rect(1, 1, 4, 4, True)",
        "FrameBuffer(words, 4, 2, GS8).fill(1), list(words)",
    ]
    compare([subclass, *(f"attempt({call!r})" for call in calls)])


def test_a_colour_beyond_the_palette_is_refused():
    canvas = framebuf.FrameBuffer(bytearray(1), 1, 1, framebuf.GS8)
    with pytest.raises(ValueError, match="too short to have a colour 2"):
        canvas.blit((b"\2", 1, 1, framebuf.GS8), 0, 0, -1, (b"ab", 2, 1, framebuf.GS8))


def test_what_is_left_out_says_so():
    canvas = framebuf.FrameBuffer(bytearray(1), 1, 1, framebuf.GS8)
    with pytest.raises(NotImplementedError, match=r"leaves out.*deck.text"):
        canvas.text("HI", 0, 0, 1)
    with pytest.raises(AttributeError, match=r"leaves out framebuf\.FrameBuffer1"):
        framebuf.FrameBuffer1  # noqa: B018
