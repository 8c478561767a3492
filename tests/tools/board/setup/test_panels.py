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


def test_an_active_low_panel_that_deck_json_names_is_never_fully_lit(bench, monkeypatch):
    wiring = scanned("low", "low")
    assert bench.set_up(Board(wiring))
    board = Board(wiring)
    overloads = []
    answer = Person.__call__

    def think(person, prompt):
        board.clock.advance(600)
        overloads.append(board.panel.overload_ms)
        return answer(person, prompt)

    monkeypatch.setattr(Person, "__call__", think)
    assert bench.set_up(board)
    assert board.panel.overload_ms - overloads[0] < 100  # at first it is as it powered up
    expect_a_working_deck(bench, wiring)


@pytest.mark.parametrize("wiring", [V1, built("max7219")], ids=["scanned", "max7219"])
def test_a_deck_json_that_wrongly_says_active_low_is_corrected(bench, wiring):
    assert bench.set_up(Board(scanned("low", "low")))
    assert bench.set_up(Board(wiring))
    expect_a_working_deck(bench, wiring)


def test_the_first_choice_darkens_a_panel_that_is_fully_lit(bench):
    board = Board(scanned("low", "low"))
    assert not bench.set_up(board, {2: "1", 3: "q"})
    assert not any(board.panel.lit_now())


@pytest.mark.parametrize("kind", ["ws2812", "serial"], ids=["stays dark", "stays lit"])
def test_a_panel_that_never_changes_gets_advice(bench, kind):
    with pytest.raises(UserError, match=r"power.*data on pin 23, clock on 18 and latch on 5"):
        bench.set_up(Board(wired(panel={"type": kind, "data": 13, "latch": 14})), wiring=V1)
    assert not bench.file.exists()


def test_a_mistaken_answer_is_caught_and_asked_again(bench):
    assert bench.set_up(Board(), {3: "1"})
    assert "questions again" in bench.said
    expect_a_working_deck(bench, V1)


def test_a_panel_that_fits_no_layout_gets_advice(bench):
    board = Board()
    cells = board.panel._cells
    cells[200], cells[224] = cells[224], cells[200]
    with pytest.raises(UserError, match="does not match any layout"):
        bench.set_up(board)
    assert not any(board.frame())
    assert not bench.file.exists()


@pytest.mark.parametrize(
    ("answers", "last_question"),
    [
        ({2: "q"}, "other kinds"),
        ({2: "8", 3: "q"}, "flashes"),
        ({2: "8", 3: "3", 4: "q"}, "corner"),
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


@pytest.mark.parametrize(
    "wiring",
    [
        *(built("ssd1306", tiles={"rotation": turn, "mirror": True}) for turn in (0, 180)),
        built("ws2812", tiles={"height": 8, "serpentine": True, "upside_down": True}),
        built("scanned", tiles={"rotation": 90, "upside_down": True}),
    ],
)
def test_the_rarer_orientations_are_reached(bench, wiring):
    assert bench.set_up(Board(wiring))
    expect_a_working_deck(bench, wiring)


@pytest.mark.parametrize(
    ("wiring", "seen"),
    [
        (built("max7219"), "MAX7219 modules, but fewer than eight"),
        (built("ws2812", tiles={"width": 16, "serpentine": True}), "Only a part"),
        (built("serial", tiles={"height": 8}), "Only a part"),
    ],
)
def test_half_a_panel_is_named_with_what_is_missing(bench, wiring, seen):
    board = Board(wiring)
    there = set(board.panel._cells[:256])
    board.frame = lambda: bytes(led * (at in there) for at, led in enumerate(board.panel.frame()))
    with pytest.raises(UserError, match=f"{seen}.* needs 32 by 16"):
        bench.set_up(board)
    assert not any(board.frame())


def test_an_oleds_reset_pin_is_asked_for_once(bench):
    wiring = built("ssd1309", panel={"data": 4, "clock": 15, "reset": 16})
    assert bench.set_up(Board(wiring), {2: "6", 3: "13"})
    assert "'6' is not one of" in bench.said
    expect_a_working_deck(bench, wiring)
    assert bench.set_up(Board(wiring))
    assert "reset pin" not in bench.said
    expect_a_working_deck(bench, wiring)


def test_wiring_that_can_stop_the_boot_is_saved_with_a_warning(bench):
    assert bench.set_up(Board(built("ssd1306", panel={"data": 12})))
    assert "Warning: panel.data: a pull-up on the display can hold pin 12 high" in bench.said
