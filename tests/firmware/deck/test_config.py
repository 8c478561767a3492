import pytest

from host_sim.cpython.runtime import Runtime, load_firmware
from host_sim.portable.hardware.board import Board
from host_sim.portable.hardware.modules import fake_modules
from host_sim.portable.hardware.wiring import S3, V1
from tests.support.bench_top import open_deck, wired_as
from tests.support.native import run_micropython
from tests.support.player import Player
from tools.formats import deck_file

config_file = load_firmware("deck.config_file")

MISTAKES = [
    ("", "the file must be in braces"),
    ('{\n"speaker": 19\n"board": "x"}', "line 3: Expecting ',' delimiter"),
    ("{'speaker': 19}", "in double quotes"),
    ('{"speaker": 19} }', "line 1: Extra data"),
    ('{"speaker": 19', "line 1: Expecting ',' delimiter"),
    ('{"speaker", 19}', "line 1: Expecting ':' delimiter"),
    ("{0}", "in double quotes"),
    ('{"speaker": 19 0}', "Expecting ',' delimiter"),
    ('{"speaker": 19, 1: 2 ""}', "in double quotes"),
    ("{19: 19}", "in double quotes"),
    ('Mine\n/* a\nb */ {"stick": {"x": 34,\n},\n"speaker" 19}', "line 5: Expecting ':'"),
    ('{"a":' + "[" * 4000, "it is not valid JSON"),
    ('{"speaker": 19, "speaker": 21}', "speaker is given twice"),
    ("{\n\u201cspeaker\u201d: 19}", "line 2: there is a curly quote"),
    ('{"board": "matrixdeck-s3\u201d, "speaker": 19}', "a curly quote"),
    ('{"speaker": 19, "SPEAKER ": 21}', "speaker is given twice"),
    ('\n"speaker": 19\n{}', 'line 2: "speaker" must be in braces'),
    ("speaker: 19\n{}", "line 1: speaker must be in braces"),
    ("[{}]", "text before the {"),
    ("{}\n/* old", "line 2: this comment never ends"),
    ('{"speaker": 19.5}', "speaker has a bad value"),
    ("19", "must be in braces"),
    ('{"stik": {}}', "stik is no key; did you mean stick?"),
    ('{"stick": {"invertx": true}}', "did you mean stick.invert_x?"),
    ('{"rotation": 90}', "did you mean tiles.rotation?"),
    ('{"board": "matrixdek-s3"}', 'did you mean "matrixdeck-s3"?'),
    ('{"panel": {"type": "neopixel"}}', 'did you mean "ws2812"?'),
    ('{"panel": {"type": "WS2812B"}}', '"; did you mean "ws2812"?'),
    ('{"panel": {"type": "scaned"}}', 'did you mean "scanned"?'),
    ('{"panel": {"type": "hub75"}}', '"; "hub75" is not supported'),
    ('{"panel": {"type": "ili9341"}}', '"ili9341" is not supported'),
    ('{"panel": {"type": "ws2801"}}', '"ws2801" is not supported'),
    ('{"panel": "scanned"}', "panel has a bad value; it must be in braces"),
    ('{"tiles": {"mirror": 1}}', "tiles.mirror has a bad value; it must be false or true"),
    ('{"tiles": {"rotation": 45}}', "0 or 90 or 180 or 270"),
    ('{"panel": {"max_ma": 5}}', "from 100 to 20000"),
    ('{"stick": {"x": "34"}}', "stick.x has a bad value; it must be a pin's number"),
    ('{"stick": {"x": null}}', "stick.x has a bad value; it must be a pin's number, since"),
    ('{"stick": {"x": 21}}', "no ADC on an ESP32; on a matrixdeck-v1, use one of 0, 2, 4, 12,"),
    ('{"speaker": 35}', "speaker: pin 35 is input only"),
    ('{"buttons": {"b": 34}}', "buttons.b: pin 34 has no pull-up"),
    ('{"pressed_high": [32], "buttons": {"b": 34}}', "b: pin 34 has no pull-up on"),
    ('{"pressed_high": [36]}', "pressed_high: pin 36 has no button"),
    ('{"pressed_high": ["a"]}', "pressed_high has a bad value"),
    ('{"pressed_high": [32 33]}', "Expecting ',' delimiter"),
    ('{"panel": {"type": "ssd1306", "reset": 21}}', "panel.reset: pin 21 is also panel.data"),
    ('{"buttons": {"b": 1}}', "carries the USB console"),
    ('{"speaker": 99}', "does not exist"),
    ('{"board": "matrixdeck-s3", "buttons": {"a": 32}}', "belongs to the flash on an ESP32-S3"),
    ('{"speaker": 32}', "buttons.a: pin 32 is also speaker"),
    ('{"stick2": {"x": 34}}', "stick2.y is missing"),
    ('{"stick": {"push": 20}}', "stick.release must be below stick.push"),
    ('{"panel": {"type": "scanned"}, "tiles": {"width": 16}}', "are 8 on a scanned panel"),
    (" " * 5000, "over 4096 bytes"),
]


def complaint(text):
    with pytest.raises(config_file.ConfigError) as caught:
        config_file.parse(text.encode())
    return str(caught.value)


@pytest.mark.parametrize(("text", "message"), MISTAKES, ids=[m for _, m in MISTAKES])
def test_a_mistake_is_named(text, message):
    with pytest.raises(deck_file.DeckFileError) as caught:
        deck_file.parse(text.encode())
    assert message in str(caught.value)
    assert str(caught.value).startswith(complaint(text) + "; ")


def test_a_file_typed_by_hand_reads_as_a_clean_one():
    typed = """Zo\u00eb's deck: \u201cnew\u201d
        /* {"speaker": 21}
        */ { "Board" : " MatriXDeck-S3 ",  // the second one
        # "speaker": 4,
        "STICK":{"Swap":True/* loose */,},}"""
    clean = {"board": "matrixdeck-s3", "stick": {"swap": True}}
    for encoding in ("utf-8-sig", "utf-16", "cp1252"):
        assert config_file.read_overrides(typed.replace("\n", "\r\n").encode(encoding)) == clean


def test_a_file_pasted_from_a_web_page():
    assert config_file.read_overrides(b'```json\n{"speaker": 19.0}\n```') == {"speaker": 19}


def test_micropython_gives_the_same_messages(micropython):
    program = f"""
import sys
from host_sim.portable.hardware.board import Board
from host_sim.portable.hardware.modules import fake_modules
sys.modules.update(fake_modules(Board(), 0))
from deck.config_file import ConfigError, parse
for text in {[text for text, _ in MISTAKES]!r}:
    try:
        parse(text.encode())
    except ConfigError as error:
        print(error)
"""
    messages = run_micropython(micropython, "-c", program).splitlines()
    assert messages == [complaint(text) for text, _ in MISTAKES]


def test_on_the_board_a_bad_file_is_reported_and_the_game_plays(capsys):
    player = Player(deck_json='{"stick": {"swp": true}}')
    player.tap()
    player.start()
    assert complaint('{"stick": {"swp": true}}') in capsys.readouterr().out
    player.flick("up")
    player.next_move()
    assert player.head == (16, 7)


def load_after_failures(call, error, failures):
    """Loads a deck.json that moves the speaker, while `stat` or `open` fails so many times."""
    runtime = Runtime()
    (runtime.root / "deck.json").write_text('{"speaker": 21}')
    real, errors = getattr(runtime.files, call), [error] * failures

    def flaky(*arguments):
        if errors:
            raise errors.pop()
        return real(*arguments)

    setattr(runtime.files, call, flaky)
    return runtime.boot(fake_modules(Board(), 0, runtime.files))("deck.config").load()


@pytest.mark.parametrize("call", ["stat", "open"])
@pytest.mark.parametrize(
    ("error", "report"),
    [(OSError(5), "the flash could not be read (5)"), (MemoryError(), "no memory to read it")],
)
def test_a_failed_read_is_retried_and_then_reported_as_what_it_was(call, error, report, capsys):
    assert load_after_failures(call, error, 2)["speaker"] == 21
    assert capsys.readouterr().out == ""
    config = load_after_failures(call, error, 3)
    assert (config["panel"], config["speaker"]) == (None, None)
    assert report in capsys.readouterr().out


def test_no_file_is_no_fault(capsys):
    open_deck()
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize("wiring", [V1, S3], ids=["v1", "s3"])
def test_with_no_file_the_chip_chooses_the_board_and_every_part_works(wiring):
    board, deck = open_deck(Board(wiring))
    assert set(deck.buttons) - {"click2"} == {"a", "b", "x", "y", "click"}
    for name in deck.buttons:
        board.set_button(name, True)
        for _ in range(8):
            deck.poll(4)
        assert [key for key, button in deck.buttons.items() if button.down] == [name]
        board.set_button(name, False)
    assert (not deck.stick2, deck.speaker.present) == (wiring is V1, wiring is V1)


def test_a_file_that_only_moves_the_stick():
    board, deck = open_deck(*wired_as({"stick": {"x": 34, "y": 35}}))
    board.analog[35] = 0
    assert [deck.poll(4) or deck.stick.dy for _ in range(3)] == [0, 0, -1]


@pytest.mark.parametrize(
    ("stick", "push"),
    [
        ({}, (-1, 0)),
        ({"invert_x": True}, (1, 0)),
        ({"swap": True}, (0, -1)),
        ({"swap": True, "invert_y": True}, (0, 1)),
        ({"push": 80}, (0, 0)),
    ],
)
def test_swap_inversion_and_threshold(stick, push):
    board, deck = open_deck(*wired_as({"stick": stick}))
    board.analog[36] = 600
    for _ in range(3):
        deck.poll(4)
    assert (deck.stick.dx, deck.stick.dy) == push


def test_a_board_with_only_a_stick_and_a_plays():
    absent = {"buttons": dict.fromkeys("bxy"), "stick": {"click": None}, "speaker": None}
    player = Player(1, *wired_as(absent)).start()
    player.eat()
    assert (list(player.deck.buttons), player.game.score) == (["a"], 10)


def test_a_ws2812_panel_leaves_the_clock_and_latch_pins_free():
    text = b'{"panel": {"type": "ws2812"}, "buttons": {"b": 18, "x": 5}}'
    assert config_file.parse(text)["buttons"] == {"a": 32, "b": 18, "x": 5, "y": 26}


def test_a_pin_that_this_build_keeps_for_psram_is_reported_on_the_board(capsys, monkeypatch):
    board = Board()
    monkeypatch.setattr(board.chip, "pins", [pin for pin in board.chip.pins if pin != 16])
    player = Player(board=board, deck_json='{"speaker": 16}')
    assert "speaker: this build of MicroPython has no pin 16" in capsys.readouterr().out
    assert player.board.tone
