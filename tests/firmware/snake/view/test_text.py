import ast

import pytest
from framebuf import GS2_HMSB, FrameBuffer

from host_sim.cpython.runtime import FIRMWARE
from snake.view.font import GLYPHS
from snake.view.text import centre_number, centre_text, text_width


def drawn(draw, value):
    buffer = bytearray(128)
    draw(FrameBuffer(buffer, 32, 16, GS2_HMSB), value, 0, 3)
    return buffer


def test_no_two_glyphs_are_alike():
    assert len(set(GLYPHS.values())) == len(GLYPHS)


@pytest.mark.parametrize("number", [0, 9, 10, 5090, 1234567])
def test_a_number_is_drawn_as_its_digits(number):
    assert drawn(centre_number, number) == drawn(centre_text, str(number)) != bytearray(128)


def test_every_text_in_the_scenes_fits_the_panel():
    texts = {
        node.value
        for path in (FIRMWARE / "snake" / "scenes").rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text()))
        if isinstance(node, ast.Constant) and isinstance(node.value, str) and node.value.isupper()
    }
    assert "PRESS A" in texts
    assert [text for text in texts if text_width(text) > 32] == []
