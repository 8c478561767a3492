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

PROBE = compile((ON_BOARD / "probe.py").read_text(), "probe.py", "exec")
SIZES = [(32, 16), (16, 16), (32, 8), (16, 8), (8, 16), (8, 8)]
POLARITIES = [(row, column) for row in ("high", "low") for column in ("high", "low")]


def wired(base=V1, **changes):
    wiring = copy.deepcopy(base)
    for section, keys in changes.items():
        wiring[section].update(keys)
    return wiring


def random_wiring(seed):
    dice = random.Random(seed)

    def coins(*keys):
        return {key: dice.random() < 0.5 for key in keys}

    kind = ("serial", "scanned", "ws2812")[seed % 3]
    row_on, column_on = dice.choice(POLARITIES)
    width, height = (8, 8) if kind == "scanned" else dice.choice(SIZES)
    wiring = wired(
        (V1, S3)[seed % 2],
        panel={"type": kind, "row_on": row_on, "column_on": column_on, **coins("swap_colors")},
        tiles={
            "width": width,
            "height": height,
            "start": dice.choice(["top-left", "top-right", "bottom-left", "bottom-right"]),
            "order": dice.choice(["rows", "columns"]),
            "rotation": dice.choice([0, 90, 180, 270]),
            "serpentine": kind != "scanned" and dice.random() < 0.5,
            **coins("zigzag", "mirror"),
        },
    )
    pins = [7, 15, 16, 8, 3, 10, 9, 11] if wiring["stick2"] else [32, 33, 25, 26]
    wiring["buttons"] = dict(zip("abxy", dice.sample(pins, 4), strict=True))
    if dice.random() < 0.5:
        if wiring["stick2"]:
            wiring["stick"], wiring["stick2"] = wiring["stick2"], wiring["stick"]
        else:
            wiring["stick"].update(x=34, y=35)
    for stick in filter(None, (wiring["stick"], wiring["stick2"])):
        stick.update(coins("swap", "invert_x", "invert_y"))
    return wiring


class Bench:
    def __init__(self, root, capsys, monkeypatch):
        self.root, self._capsys, self._monkeypatch = root, capsys, monkeypatch
        self.file = root / "deck.json"

    def boot(self, board):
        runtime = Runtime(self.root)
        return runtime.boot(fake_modules(board, 1, runtime.files))

    def set_up(self, board, instead=None):
        script = {"__builtins__": vars(self.boot(board)("deck"))["__builtins__"]}
        exec(PROBE, script)
        self.person = Person(board, board.frame, lambda: self._capsys.readouterr().out, instead)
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
    picture = bytes(random.Random(0).choices(range(4), k=512))
    for at, color in enumerate(picture):
        deck.canvas.pixel(at % 32, at // 32, color)
    deck.show()
    board.clock.advance(20)
    assert board.frame() == picture

    def polls():
        for _ in range(5):
            deck.poll(30)
            yield

    for number, stick in enumerate(filter(None, (deck.stick, deck.stick2))):
        for x, y in (1, 0), (0, -1), (-1, 0), (0, 1):
            board.tilt(100 * x, 100 * y, number)
            assert {(stick.dx, stick.dy) for _ in polls()} == {(0, 0), (x, y)}
    for name in "abxy":
        board.set_button(name, True)
        assert [n for _ in polls() for n, button in deck.buttons.items() if button.pressed] == [
            name
        ]


@pytest.mark.parametrize("seed", range(102))
def test_a_board_wired_at_random_ends_up_working(bench, seed):
    wiring = random_wiring(seed)
    board = Board(wiring)
    assert bench.set_up(board)
    assert bench.person.prompts <= 15
    assert not any(board.frame())
    panel = wiring["panel"]
    assert board.driven <= {panel["data"], panel["clock"], panel["latch"]}
    if panel["type"] == "ws2812":
        assert not board.panel.garbled
        assert board.panel.peak_ma <= 300
    assert [path.name for path in bench.root.iterdir()] == ["deck.json"]
    expect_a_working_deck(bench, wiring)


@pytest.mark.parametrize(("scanned", "allowed"), [(False, 4), (True, 3)])
def test_no_layout_needs_more_than_its_share_of_the_questions(scanned, allowed):
    def depth(candidates):
        if len(candidates) == 1:
            return 0
        groups = next_pattern(candidates).sort(candidates)
        assert len(groups) <= 8
        return 1 + max(map(depth, groups.values()))

    assert max(map(depth, SHAPE.sort(layouts(scanned)).values())) <= allowed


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


@pytest.mark.parametrize("prompt", range(2, 16))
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
        bench.set_up(Board(wired(panel={"type": kind, "data": 13, "latch": 14})))
    assert not bench.file.exists()


def test_a_mistaken_answer_is_caught_and_gets_advice(bench):
    board = Board()
    with pytest.raises(UserError, match="run setup again"):
        bench.set_up(board, {3: "1"})
    assert not any(board.frame())
    assert not bench.file.exists()
