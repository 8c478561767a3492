import pytest

from tools.board.build import compile_firmware


@pytest.fixture(scope="session")
def compiled(tmp_path_factory):
    """The firmware as `flash` puts it on a board. A test that changes it takes a copy."""
    folder = tmp_path_factory.mktemp("build") / "game"
    compile_firmware(folder)
    return folder
