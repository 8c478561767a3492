"""The real on-board script on CPython, over fake hardware that is wired at random."""

import copy
import json
import random

import pytest

from host_sim.cpython.runtime import Runtime
from host_sim.portable.board import Board
from host_sim.portable.modules import fake_modules
from host_sim.portable.wiring import S3, V1
from tests.tools.setup.person import Person
from tools.board.connection import ON_BOARD
from tools.errors import UserError
from tools.setup.guide import guide
from tools.setup.layouts import layouts
from tools.setup.patterns import SHAPE, next_pattern
from tools.setup.pins import panel_pins

PROBE = compile((ON_BOARD / "probe.py").read_text(), "probe.py", "exec")
SIZES = [(32, 16), (16, 16), (32, 8), (16, 8), (8, 16), (8, 8)]
POLARITIES = [(row, column) for row in ("high", "low") for column in ("high", "low")]
OLEDS = ("ssd1306", "sh1106")
KINDS = ("serial", "scanned", "ws2812", "max7219", *OLEDS)


def wired(base=V1, **changes):
    wiring = copy.deepcopy(base)
    for section, keys in changes.items():
        wiring[section].update(keys)
    return wiring


def built(kind, base=V1, **changes):
    """A board with this kind of panel, on its usual pins unless `changes` moves it."""
    wiring = wired(base, panel={"type": kind})
    if kind in OLEDS:
        data, clock = (21, 22) if base is V1 else (8, 9)
        wiring["panel"].update(data=data, clock=clock)
        wiring["tiles"].update(width=32, height=16)
        wiring["buttons"]["y"] = None  # the S3 has it on pin 8
    elif kind in ("scanned", "max7219"):
        wiring["tiles"].update(width=8, height=8)
    return wired(wiring, **changes)


def random_wiring(seed):
    dice = random.Random(seed)

    def coins(*keys):
        return {key: dice.random() < 0.5 for key in keys}

    kind = KINDS[seed % 6]
    wiring = built(kind, (V1, S3)[seed // 6 % 2])
    panel, tiles = wiring["panel"], wiring["tiles"]
    if kind in OLEDS:
        tiles["rotation"] = dice.choice([0, 180])
        panel["address"] = dice.choice([0x3C, 0x3D])
    else:
        panel["row_on"], panel["column_on"] = dice.choice(POLARITIES)
        tiles.update(
            start=dice.choice(["top-left", "top-right", "bottom-left", "bottom-right"]),
            order=dice.choice(["rows", "columns"]),
            rotation=dice.choice([0, 90, 180, 270]),
            **coins("zigzag", "mirror"),
        )
        if kind == "max7219":
            tiles.update(coins("upside_down"))
        else:
            panel.update(coins("swap_colors"))
        if kind in ("serial", "ws2812"):
            tiles["width"], tiles["height"] = dice.choice(SIZES)
            tiles.update(coins("serpentine"))

    chip = Board(wiring).chip
    console = {1, 3} if wiring["board"] == V1["board"] else {19, 20, 43, 44}
    free = set(chip.pins) - set(chip.flash_pins) - console

    def take(among):
        free.remove(pin := dice.choice(sorted(free & set(among))))
        return pin

    digital = free - set(chip.input_only)
    if dice.random() < 0.5:
        panel.update({wire: take(digital) for wire in ("data", "clock", "latch")})
    free -= panel_pins(wiring)
    for name in "stick", "stick2":
        if stick := wiring[name]:
            stick.update(x=take(chip.adc), y=take(chip.adc), click=take(digital))
            stick.update(coins("swap", "invert_x", "invert_y"))
    controls = dice.choice(["all", "all", "one stick", "dpad", "click"])
    if controls != "all":
        wiring["stick2"] = None
    if controls == "dpad":
        wiring["stick"] = None
        wiring["dpad"] = {way: take(digital) for way in ("up", "right", "down", "left")}
    count = {"all": 4, "click": 0}.get(controls, dice.randint(1, 4))
    wiring["buttons"] = {
        name: take(digital) if at < count else None for at, name in enumerate("abxy")
    }
    return wiring


class LoosePins(dict):
    """What the ADC reads: a pin with nothing on it lies still anywhere, or wanders."""

    def __init__(self, wired_pins, seed):
        super().__init__(wired_pins)
        self._dice = random.Random(seed)

    def get(self, pin, _default):
        if pin in self:
            return self[pin] + self._dice.randrange(-20, 20)
        return self._dice.randrange(4096) if pin % 2 else pin * 997 % 4096


class Bench:
    def __init__(self, root, capsys, monkeypatch):
        self.root, self._capsys, self._monkeypatch = root, capsys, monkeypatch
        self.file = root / "deck.json"

    def boot(self, board):
        runtime = Runtime(self.root)
        return runtime.boot(fake_modules(board, 1, runtime.files))

    def set_up(self, board, instead=None, wiring=None):
        """`wiring` is what the person believes, if that is not the truth."""
        script = {"__builtins__": vars(self.boot(board)("deck"))["__builtins__"]}
        exec(PROBE, script)
        self.person = Person(
            board,
            board.frame,
            lambda: self._capsys.readouterr().out,
            instead,
            wiring or board.wiring,
        )
        board.clock.on_sleep = self.person.watch
        self._monkeypatch.setattr("builtins.input", self.person)
        return guide(lambda name, *arguments: script[name](*copy.deepcopy(arguments)))

    @property
    def said(self):
        self.person.transcript += self._capsys.readouterr().out
        return " ".join(self.person.transcript.split())


@pytest.fixture
def bench(tmp_path, capsys, monkeypatch):
    return Bench(tmp_path, capsys, monkeypatch)


def expect_a_working_deck(bench, wiring):
    board = Board(wiring)
    deck = bench.boot(board)("deck").Deck()
    kind = wiring["panel"]["type"]
    picture = bytes(random.Random(0).choices(range(2 if kind == "max7219" else 4), k=512))
    for at, color in enumerate(picture):
        deck.canvas.pixel(at % 32, at // 32, color)
    deck.show()
    board.clock.advance(20)
    assert board.frame() == picture

    assert bool(deck.stick2) == bool(wiring["stick2"])

    def polls():
        for _ in range(5):
            deck.poll(30)
            yield

    for number, stick in enumerate(filter(None, (deck.stick, deck.stick2))):
        for x, y in (1, 0), (0, -1), (-1, 0), (0, 1):
            board.tilt(100 * x, 100 * y, number)
            assert {(stick.dx, stick.dy) for _ in polls()} == {(0, 0), (x, y)}
    names = [name for name, pin in wiring["buttons"].items() if pin is not None]
    if wiring["stick"] and not wiring["stick2"]:
        names.append("click")
    for name in names:
        board.set_button(name, True)
        pressed = [n for _ in polls() for n, button in deck.buttons.items() if button.pressed]
        assert pressed == ["a" if names == ["click"] else name]


@pytest.mark.parametrize("seed", range(102))
def test_a_board_wired_at_random_ends_up_working(bench, seed):
    wiring = random_wiring(seed)
    board = Board(wiring)
    board.analog = LoosePins(board.analog, seed)
    assert bench.set_up(board)
    assert bench.person.prompts <= 15
    assert not any(board.frame())
    panel = wiring["panel"]
    first_guess = (V1 if wiring["board"] == V1["board"] else S3)["panel"]["data"]
    assert board.driven <= panel_pins(wiring) | {first_guess}
    if panel["type"] == "ws2812":
        assert not board.panel.garbled
        assert board.panel.peak_ma <= 300
    assert [path.name for path in bench.root.iterdir()] == ["deck.json"]
    expect_a_working_deck(bench, wiring)


@pytest.mark.parametrize(("kind", "allowed"), [("serial", 4), ("max7219", 4), ("scanned", 3)])
def test_no_layout_needs_more_than_its_share_of_the_questions(kind, allowed):
    def depth(candidates):
        if len(candidates) == 1:
            return 0
        groups = next_pattern(candidates).sort(candidates)
        assert len(groups) <= 8
        return 1 + max(map(depth, groups.values()))

    assert max(map(depth, SHAPE.sort(layouts(kind)).values())) <= allowed


def scanned(row_on="high", column_on="low"):
    return wired(S3, panel={"row_on": row_on, "column_on": column_on})


@pytest.mark.parametrize("polarity", POLARITIES)
def test_a_wrong_guess_is_lit_for_a_moment_however_long_the_user_thinks(
    bench, polarity, monkeypatch
):
    board = Board(scanned(*polarity))
    overloads = []
    answer = Person.__call__

    def think(person, prompt):
        before = board.panel.overload_ms
        board.clock.advance(600)
        overloads.append(board.panel.overload_ms - before)
        return answer(person, prompt)

    monkeypatch.setattr(Person, "__call__", think)
    assert bench.set_up(board)
    # Before the first answer it is as it powered up. The second is the documented exception.
    assert overloads[1] == (600 if polarity == ("low", "low") else 0)
    assert not any(overloads[2:])
    assert board.panel.overload_ms - sum(overloads) <= 500


@pytest.mark.parametrize("prompt", [2, 3, 4, 7, 8, 11, 15])
def test_quitting_changes_nothing_and_leaves_the_panel_dark(bench, prompt):
    bench.file.write_text('{"speaker": 17}')
    board = Board(scanned("low", "high"))
    assert not bench.set_up(board, {prompt: ("q", EOFError, KeyboardInterrupt)[prompt % 3]})
    assert not any(board.frame())
    assert [path.read_text() for path in bench.root.iterdir()] == ['{"speaker": 17}']


def test_a_slip_is_asked_again_and_a_flash_can_be_repeated(bench, monkeypatch):
    board = Board(scanned())
    flashes = []
    watch = Person.watch
    monkeypatch.setattr(
        Person, "watch", lambda self, ms: (flashes.append(ms == 400), watch(self, ms))
    )
    assert bench.set_up(board, {1: "0", 2: "²", 3: "", 6: "r", 14: "yes"})
    assert bench.said.count("is not one of the choices") == 4
    assert sum(flashes) == 2
    assert json.loads(bench.file.read_text()) == {}


def test_the_file_keeps_its_other_keys_and_gains_only_what_differs(bench):
    old = {"panel": {"type": "ws2812", "data": 13, "max_ma": 200}, "speaker": None}
    bench.file.write_text(json.dumps({**old, "stick": {"push": 50, "invert_x": True}}))
    tiles = {"width": 16, "height": 16, "serpentine": True}
    board = Board(wired(panel=old["panel"], tiles=tiles, stick={"x": 34, "y": 35}))
    assert bench.set_up(board)
    assert json.loads(bench.file.read_text()) == {**old, "stick": {"push": 50, "x": 34, "y": 35}}
    assert board.driven == {13}


def test_a_broken_file_is_named_and_kept_aside(bench):
    bench.file.write_text('{"stik": {}}')
    assert bench.set_up(Board())
    assert "stik" in bench.said
    assert (bench.root / "deck.json.bad").read_text() == '{"stik": {}}'
    assert bench.file.read_text() == "{}\n"


def test_a_missing_button_becomes_null(bench):
    assert bench.set_up(Board(), {11: "s", 12: "s"})
    assert json.loads(bench.file.read_text()) == {"buttons": {"x": None, "y": None}}


@pytest.mark.parametrize(
    ("rest", "cause"),
    [
        (3600, "3600 of 4095: too high. A stick there is fed 5 V"),
        (0, "0 of 4095: too low. A stick there is unplugged"),
    ],
)
def test_a_faulty_stick_is_named_and_the_rest_is_still_saved(bench, rest, cause):
    assert bench.set_up(Board(wired(panel={"swap_colors": True}), rest=(rest, rest)))
    assert f"Pins 36 and 39 rest at {rest} and {cause}" in bench.said
    assert json.loads(bench.file.read_text()) == {"panel": {"swap_colors": True}}


@pytest.mark.parametrize("kind", ["ws2812", "serial"], ids=["stays dark", "stays lit"])
def test_a_panel_that_never_changes_gets_advice(bench, kind):
    with pytest.raises(UserError, match=r"power.*data on pin 23, clock on 18 and latch on 5"):
        bench.set_up(Board(wired(panel={"type": kind, "data": 13, "latch": 14})), wiring=V1)
    assert not bench.file.exists()


def test_a_mistaken_answer_is_caught_and_gets_advice(bench):
    board = Board()
    with pytest.raises(UserError, match="run setup again"):
        bench.set_up(board, {3: "1"})
    assert not any(board.frame())
    assert not bench.file.exists()


@pytest.mark.parametrize(
    ("answers", "last_question"),
    [
        ({2: "q"}, "other kinds"),
        ({2: "7", 3: "q"}, "flashes"),
        ({2: "7", 3: "3", 4: "q"}, "corner"),
        ({2: "6", 3: "q"}, "corner"),
    ],
)
def test_a_max7219_is_left_dark_even_if_it_is_taken_for_another_panel(
    bench, answers, last_question
):
    board = Board(built("max7219"))
    assert not bench.set_up(board, answers)
    assert last_question in bench.said
    assert not any(board.frame())  # in test mode it would be all lit


@pytest.mark.parametrize(("base", "pin"), [(V1, 21), (V1, 22), (V1, 18), (S3, 8), (S3, 9)])
def test_a_ws2812_on_a_pin_of_another_bus_gets_only_its_own_signal(bench, base, pin):
    board = Board(built("ws2812", base, panel={"data": pin}))
    assert not bench.set_up(board, {3: "q"})
    assert board.driven == {base["panel"]["data"], pin}
    assert board.panel.frames_received
    assert not board.panel.garbled


def test_bad_pins_are_explained_and_asked_again(bench):
    slips = ["p", "p 6", "p 1", "p 34", "p 99", "p 13 13", "p 2 4 5 12", "p ²"]
    board = Board(built("serial", panel={"data": 13, "clock": 19, "latch": 27}, stick={"click": 4}))
    assert bench.set_up(board, dict(enumerate(slips, 1)))
    for cause in "flash", "console", "input only", "not exist", "twice", "three pin numbers":
        assert cause in bench.said
    assert json.loads(bench.file.read_text()) == {
        "panel": {"data": 13, "clock": 19, "latch": 27},
        "stick": {"click": 4},
        "speaker": None,
    }


def test_an_oled_with_its_wires_crossed_is_found_and_a_missing_one_gets_advice(bench):
    with pytest.raises(UserError, match=r"No OLED answers.*SDA on pin 21"):
        bench.set_up(Board(), wiring=built("ssd1306"))
    crossed = built("sh1106", panel={"data": 22, "clock": 21})
    assert bench.set_up(Board(crossed), wiring=built("sh1106"))
    expect_a_working_deck(bench, crossed)


def test_a_second_run_replaces_what_the_first_one_found(bench):
    with_dpad = built("ssd1306", panel={"data": 4})
    with_dpad.update(stick=None, dpad={"up": 13, "right": 14, "down": 23, "left": 15})
    only_click = built("max7219", buttons=dict.fromkeys("abxy"))
    for wiring in with_dpad, only_click, wired(stick={"click": 13}, buttons={"a": 27}):
        assert bench.set_up(Board(wiring))
        expect_a_working_deck(bench, wiring)


def test_a_click_that_is_given_for_a_is_a(bench):
    wiring = wired(buttons={"a": 27, "b": None, "x": None, "y": None})
    assert bench.set_up(Board(wiring))
    expect_a_working_deck(bench, wired(buttons=dict.fromkeys("abxy")))


def test_a_board_with_nothing_to_press_is_not_saved(bench):
    with pytest.raises(UserError, match="No game can be started"):
        bench.set_up(Board(wired(stick={"click": None}, buttons=dict.fromkeys("abxy"))))
    assert not bench.file.exists()


def test_pins_that_a_memory_may_have_are_left_alone(bench, monkeypatch):
    board = Board()
    assert bench.set_up(board)
    assert not {16, 17} & set(board.owners)

    monkeypatch.setattr(board.chip, "description", "Generic ESP32 module with SPIRAM with ESP32")
    board = Board(wired(buttons={"y": 16}))
    assert bench.set_up(board, {1: "p 17", 14: "s"})
    assert "Pin 17 belongs to the PSRAM" in bench.said
    assert "No new button" in bench.said
    assert not {16, 17} & set(board.owners)
