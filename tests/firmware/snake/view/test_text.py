import ast

import pytest
from framebuf import GS2_HMSB, FrameBuffer

from host_sim.cpython.filesystem import FIRMWARE
from host_sim.cpython.runtime import load_firmware

GLYPHS = load_firmware("deck.font").GLYPHS
_text = load_firmware("snake.view.text")
centre_number, centre_text = _text.centre_number, _text.centre_text
_font = load_firmware("deck.text")
draw_line, draw_text, text_width = _font.draw_line, _font.draw_text, _font.text_width


def drawn(draw, value):
    buffer = bytearray(128)
    draw(FrameBuffer(buffer, 32, 16, GS2_HMSB), value, 0, 3)
    return buffer


def test_no_two_glyphs_are_alike():
    assert len(set(GLYPHS.values())) == len(GLYPHS)


@pytest.mark.parametrize("number", [0, 9, 10, 5090, 1234567])
def test_a_number_is_drawn_as_its_digits(number):
    assert drawn(centre_number, number) == drawn(centre_text, str(number)) != bytearray(128)


def test_bytes_are_drawn_as_their_str_and_an_unknown_character_as_one_question_mark():
    assert drawn(centre_text, "CAFÉ €") == drawn(centre_text, b"CAF? ?") != bytearray(128)


@pytest.mark.parametrize("length", [0, 31, 32, 33, 500])
def test_no_text_is_cut_short(length):
    assert text_width("A" * length) == text_width("\U0001f40d" * length) == 4 * length - 1


def test_every_text_in_the_scenes_has_glyphs_and_every_lone_word_fits():
    texts = {
        node.value
        for path in (FIRMWARE / "snake" / "scenes").rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text()))
        if isinstance(node, ast.Constant) and isinstance(node.value, str) and node.value.isupper()
    }
    assert "PRESS A" in texts
    assert set("".join(texts).encode()) <= set(GLYPHS)
    assert [text for text in texts if " " not in text and text_width(text) > 32] == []


def test_a_long_text_is_held_then_scrolls_a_pixel_every_75_ms_to_its_end():
    def at(ms):
        return drawn(lambda *arguments: draw_line(*arguments, ms), "FAR TOO LONG")

    def from_x(x):
        return drawn(
            lambda canvas, text, y, color: draw_text(canvas, text, x, y, color), "FAR TOO LONG"
        )

    excess = text_width("FAR TOO LONG") - 32
    assert at(0) == at(1074) == from_x(0)
    assert at(1075) == from_x(-1)
    assert at(1000 + 75 * excess) == at(1900 + 75 * excess) == from_x(-excess)
