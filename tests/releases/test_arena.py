"""The example bots of release 1.2.0 get the tables that they got then."""

import shutil
from pathlib import Path

import pytest

from tests.support.sampling import sample

RELEASE = Path(__file__).with_name("1.2.0")
MODES = sorted(path.stem for path in RELEASE.glob("arena/*.txt"))


def table_in(output):
    """The words of its heading and of each row."""
    table = output[output.index("rank ") :].partition("\n\n")[0]
    return [line.split() for line in table.splitlines()]


@pytest.mark.parametrize("mode", sample(MODES, quick=["big"]))
def test_the_table_is_the_same(run, tmp_path, monkeypatch, mode):
    command, _, released = (RELEASE / f"arena/{mode}.txt").read_text().partition("\n")
    shutil.unpack_archive(RELEASE / "examples.zip", tmp_path)
    monkeypatch.chdir(tmp_path / "examples/bots")
    code, said = run("arena", None, *command.removeprefix("$ matrixdeck-snake arena").split())
    assert code == 0, said
    assert table_in(said) == table_in(released)
