from host_sim.portable.hardware.board import Board
from tests.support.bench_top import open_deck


def test_it_is_cleared_at_boot():
    assert any(Board().frame())
    board, _ = open_deck()
    assert not any(board.frame())


def test_on_the_wire_a_frame_is_1024_bits_red_then_green_between_latch_edges():
    board, deck = open_deck()
    wire = []
    board.panel.shift = lambda byte: wire.append(f"{byte:08b}")
    board.panel.set_latch = lambda level: wire.append("H" if level else "L")
    deck.canvas.pixel(0, 0, 1)
    deck.canvas.pixel(1, 0, 2)
    deck.canvas.pixel(0, 1, 3)
    deck.canvas.pixel(31, 15, 2)
    deck.show()
    assert "".join(wire) == "L" + "1001" + "00" * 30 + "11" + "00" * 478 + "01" + "H"
