from tools.maintain.deck_types import STUB, stub_text


def test_the_types_are_those_of_the_firmware():
    assert STUB.read_text("utf-8") == stub_text(), "run `make types`"
