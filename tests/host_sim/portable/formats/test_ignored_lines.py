import pytest

from host_sim.cpython.filesystem import FIRMWARE
from host_sim.cpython.runtime import load_firmware
from host_sim.portable.formats.addon_reader import parse_addon


@pytest.mark.parametrize(
    ("kind", "line", "hint"),
    [
        ("level", "edge: wrap", " (did you mean 'edges:'?)"),
        ("level", "Edges wrap", ""),
        ("level", "traget = 50", " (did you mean 'target:'?)"),
        ("level", "Level 1: the garden", ""),
        ("skin", "walls: R", " (did you mean 'wall:'?)"),
        ("skin", "My best colours", ""),
    ],
)
def test_a_line_that_is_no_key_is_ignored_and_listed(kind, line, hint):
    clean = (
        FIRMWARE / {"level": "levels/01-garden.txt", "skin": "skins/coral.txt"}[kind]
    ).read_text()
    last = len(clean.splitlines()) + 1
    expected, _ = parse_addon(load_firmware, kind, clean.encode(), "x")
    for number, text in ((1, f"{line}\n{clean}"), (last, clean + line)):
        value, ignored = parse_addon(load_firmware, kind, text.encode(), "x")
        assert ignored == [(number, line + hint)]
        assert value == expected if kind == "skin" else vars(value) == vars(expected)
