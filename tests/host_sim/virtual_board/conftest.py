from contextlib import ExitStack

import pytest


@pytest.fixture
def new_board(micropython, tmp_path):
    # Imported late: Windows has no pseudo-terminals, and skips at the `micropython` fixture.
    from host_sim.virtual_board.supervisor import Model, VirtualBoard

    with ExitStack() as boards:

        def new_board(**model):
            board = VirtualBoard(micropython, tmp_path / "flash.img", Model(**model))
            boards.enter_context(board)
            board.wait_until(lambda: board.console.endswith(b">>> "))
            return board

        yield new_board


@pytest.fixture
def board(new_board):
    return new_board()
