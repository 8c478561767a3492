"""The guide finds a panel without harming it, or says why it cannot."""

import pytest

from host_sim.portable.hardware.board import Board
from host_sim.portable.hardware.wiring import S3, V1
from tests.support.wirings import POLARITIES, built, scanned, wired
from tests.tools.board.setup.bench import expect_a_working_deck
from tests.tools.board.setup.person import Person
from tools.common.errors import UserError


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


def test_an_oled_with_its_wires_crossed_is_found_and_a_missing_one_gets_advice(bench):
    with pytest.raises(UserError, match=r"No OLED answers.*SDA on pin 21"):
        bench.set_up(Board(), wiring=built("ssd1306"))
    crossed = built("sh1106", panel={"data": 22, "clock": 21})
    assert bench.set_up(Board(crossed), wiring=built("sh1106"))
    expect_a_working_deck(bench, crossed)
