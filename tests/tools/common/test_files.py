"""An output replaces only a file of its own kind, and only with a whole one."""

import os
from pathlib import Path

import pytest

from tools.common.errors import UserError
from tools.common.files import OutputKind, check_output, unused_name, writing_output

TABLE = OutputKind("a table", lambda start: start.startswith(b"rank,"))


@pytest.mark.parametrize("before", [None, b"", b"rank,old"])
def test_a_new_file_an_empty_one_and_an_earlier_output_are_written(tmp_path, before):
    path = tmp_path / "table.csv"
    if before is not None:
        path.write_bytes(before)
    check_output(path, TABLE)
    with writing_output(path, TABLE) as file:
        file.write(b"rank,new")
    assert [entry.read_bytes() for entry in tmp_path.iterdir()] == [b"rank,new"]


def test_another_kind_of_file_is_refused(tmp_path):
    path = tmp_path / "marks.csv"
    path.write_text("name,mark")
    with pytest.raises(UserError, match="exists and is not a table"):
        check_output(path, TABLE)


def test_a_file_that_appears_during_the_work_is_kept(tmp_path):
    path = tmp_path / "marks.csv"
    with pytest.raises(UserError, match="is not a table"), writing_output(path, TABLE):
        path.write_text("name,mark")
    assert [entry.read_text() for entry in tmp_path.iterdir()] == ["name,mark"]


def test_an_interrupted_output_leaves_the_earlier_one(tmp_path):
    path = tmp_path / "table.csv"
    path.write_text("rank,old")
    with pytest.raises(KeyboardInterrupt), writing_output(path, TABLE):
        raise KeyboardInterrupt
    assert [entry.read_text() for entry in tmp_path.iterdir()] == ["rank,old"]


def test_an_unused_name_is_numbered_only_where_something_would_be_lost(tmp_path):
    for name in ("game.txt", "game-2.txt", "game-3.txt"):
        path = unused_name(tmp_path / "game.txt")
        assert path.name == name
        path.write_text("played")
    assert unused_name(Path(os.devnull)) == Path(os.devnull)
