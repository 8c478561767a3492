import pytest

from tests.tools.board.setup.bench import Bench


@pytest.fixture
def bench(tmp_path, capsys, monkeypatch):
    return Bench(tmp_path, capsys, monkeypatch)
