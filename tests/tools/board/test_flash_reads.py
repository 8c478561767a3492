"""A read of the flash costs a board about 107 us. These count them on what `flash` wrote."""

from tests.tools.test_game_on_board import shows_title


def test_installing_booting_and_opening_the_menu_take_few_reads(new_board, flash):
    board = new_board()
    assert flash(board)[0] == 0
    installing = board.flash_reads

    board.reset()
    board.wait_until(lambda: shows_title(board))
    booting = board.flash_reads - installing

    board.tilt(0, 100)
    board.wait_until(lambda: not any(board.frame[:32]) and board.frame[-32:].count(0) == 22)
    board.wait_until(lambda: board.flash_reads > installing + booting)
    menu = board.flash_reads - installing - booting
    print(f"install {installing}, boot {booting}, menu {menu}")
    assert installing <= 20_000
    assert 0 < booting <= 3000
    assert menu <= 150
