import pytest

from host_sim.cpython.runtime import Runtime
from host_sim.portable.hardware.modules import fake_modules
from tests.support.bench_top import wired_as


@pytest.mark.parametrize("kind", ["serial", "scanned", "ws2812"])
def test_a_lit_panel_is_dark_before_its_table_is_built(kind):
    board, text = wired_as({"panel": {"type": kind, "swap_colors": True}})
    load = Runtime().boot(fake_modules(board, 0))
    config = load("deck.config_file").parse(text.encode())
    open_panel, layout = load("deck.panels").open_panel, load("deck.panels.layout")
    panel = open_panel(config, "ESP32")
    panel.show(bytearray(b"\xff" * 128))
    board.clock.advance(20)
    assert any(board.frame())
    if kind == "scanned":
        panel.timer.deinit()  # as a soft reset does, which leaves one row lit
    if kind != "ws2812":
        panel._spi.deinit()
    seen, build = [], layout.bit_table

    def look_then_build(*arguments):
        board.clock.advance(50)
        seen.append(any(board.frame()))
        return build(*arguments)

    layout.bit_table = look_then_build
    open_panel(config, "ESP32")
    assert seen == [False]
