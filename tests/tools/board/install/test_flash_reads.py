"""A read of the flash costs a board about 107 us. These count them on what `flash` wrote."""

from host_sim.portable.frames import as_text
from tests.conftest import SCREENS
from tests.tools.board.install.test_game_on_board import shows_title

SKILL = (SCREENS / "menu.txt").read_text()[: 8 * 33]


def test_installing_booting_and_opening_the_menu_take_few_reads(new_board, flash):
    board = new_board()
    assert flash(board)[0] == 0
    installing = board.flash_reads

    board.reset()
    board.wait_until(lambda: shows_title(board))
    booting = board.flash_reads - installing

    board.tilt(0, 100)
    board.wait_until(lambda: as_text(board.frame).startswith(SKILL))
    menu = board.flash_reads - installing - booting
    print(f"Flash reads: {installing} to install, {booting} to boot, {menu} for the menu")
    assert installing <= 20_000
    assert 0 < booting <= 3000
    assert menu == 0, "every scene is loaded at boot"
