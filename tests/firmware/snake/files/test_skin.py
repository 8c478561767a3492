import pytest

from host_sim.portable.formats.advice import LEVELS_AND_SKINS, explain
from snake.files import FileError
from snake.files.skin import plain, read_skin


def test_a_skin_typed_by_hand():
    typed = b"My skin\n\n# stripes\n Body2 = r, g, . # wide\nHEAD_SPRITE:xa .x // eye"
    assert read_skin(typed, "s") == {**plain(), "body 2": b"\1\2\0", "head sprite": b"\4\3\0\4"}


@pytest.mark.parametrize(
    ("typed", "letters"),
    [("red", "R"), ("Y", "A"), ("gyg", "GAG"), ("Yellow GREEN", "AG"), ("red, dark, off", "R..")],
)
def test_a_colour_by_its_name(typed, letters):
    assert read_skin(f"body: {typed}".encode(), "s") == read_skin(f"body: {letters}".encode(), "s")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "sets no colours"),
        ("\nbody:", "line 2: body has 0 colours; give it 1 to 16"),
        ("body: " + "G" * 17, "has 17 colours"),
        ("food sprite: XXX", "give it 4"),
        ("body: GX", "X is for sprites"),
        ("body: blue", "'BLUE' is no colour"),
        ("body: gray", "'GRAY' is no colour"),
        ("body: dark red", "'DARK' is no colour"),
        ("food: ..", "all dark"),
        ("food sprite: .. ..", "all dark"),
        ("head 2: R\nhead2: G", "line 2: head 2 is given twice"),
    ],
)
def test_a_mistake_is_named(text, message):
    with pytest.raises(FileError) as caught:
        read_skin(text.encode(), "s")
    assert message in explain(caught.value, LEVELS_AND_SKINS)
