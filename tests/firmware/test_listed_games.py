"""The simulator survives both resets, and then does what main.py does."""

from tests.support.native import run_micropython


def test_on_micropython_each_start_is_fresh(micropython, compiled, tmp_path):
    output = run_micropython(micropython, "tests/on_micropython/listed_game.py", compiled, tmp_path)
    assert output.split() == ["1", "1", "1"]
