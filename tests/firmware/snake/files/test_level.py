import re

import pytest

from host_sim.cpython.filesystem import FIRMWARE
from host_sim.portable.formats.advice import LEVELS_AND_SKINS, explain
from snake.files import FileError
from snake.files.level import read_level
from snake.rules.game import PASSED
from tests.support.games import new_game

CASTLE = (FIRMWARE / "levels" / "12-castle.txt").read_text()
FLOOR = "." * 32


def level(*rows, keys="target: 50", fill="."):
    return "\n".join(
        [keys, *[row.ljust(32, fill) for row in rows], *[fill * 32] * (16 - len(rows))]
    )


def read(text):
    return read_level(text.encode(), "mine")


def by_line(change):
    return "\n".join(map(change, CASTLE.split("\n")))


SAME = {
    "capitals": CASTLE.upper(),
    "spaces round values": CASTLE.replace(": ", "\t :  "),
    "equals signs": CASTLE.replace(":", " ="),
    "blank lines": CASTLE.replace("\n", "\n\n"),
    "no final newline": CASTLE.rstrip(),
    "title": "Level 12: the castle\n=====\n" + CASTLE,
    "title over the picture": CASTLE.replace("wrap\n", "wrap\nA castle, with a vault\n"),
    "hash comments": "# target: 5\n#\n#### Mine ####\n" + CASTLE.replace("160", "160 # hard"),
    "slash comments": by_line(lambda line: line + " // see #3: v"),
    "indented": by_line(lambda line: "\t  " + line + "  "),
    "spread out": by_line(lambda line: line if ":" in line else " ".join(line)),
    "spaces for floor": CASTLE.replace(".", " "),
    "trimmed spaces": by_line(lambda line: line.replace(".", " ").rstrip()) + "\n\n",
    "keys below": CASTLE.replace("edges: wrap\n", "") + "edges: wrap",
}


@pytest.mark.parametrize("text", SAME.values(), ids=SAME)
def test_a_level_typed_another_way_is_the_same(text):
    assert vars(read(text)) == vars(read(CASTLE))


def test_what_is_read():
    maze = read(level("#", ".", "..V"))
    assert vars(maze) == {
        "name": "MINE",
        "walls": b"\1" + bytes(511),
        "start": 66,
        "heading": 2,
        "target": 50,
        "wraps": False,
    }


MISTAKES = [
    ("", "there is no picture"),
    (level("..>") + "\n" + FLOOR, "line 2: .* to line 18 has 17 rows"),
    (level("..>")[:-33], "has 15 rows"),
    (level("..>")[:-1], "line 17: this row has 31 cells"),
    (level("..>", FLOOR + "."), "line 3: this row has 33 cells"),
    (level("..>", "#..x"), "line 3: column 4 has 'x'"),
    (level("  >", "#\t#", fill=" "), "line 3: column 2 has a tab"),
    ("target: 5\n\n  >\n#" + "\n" * 14, "put a . in each empty row"),
    (level("..>") + f"\n{FLOOR}" * 49, "line 66: .* too many rows; draw 16 rows of 32"),
    (level("..>", "some words", fill=" "), "line 3: this is no key and no row"),
    (level(), "there is no start"),
    (level("..>", "..>"), "line 3: a second start, after that on line 2"),
    (level("..>#"), "line 2: the start faces a wall"),
    (level("^"), "line 2: the start faces the edge"),
    (level("#.>"), "no room behind the start; leave 2 cells"),
    (level(".>"), "no room behind"),
    (level("...>.#", ".#####"), "line 2: .* only to dead ends"),
    (level("..>", keys=""), "there is no target; .* 10 a meal"),
    (level("..>", keys="target: 0"), "line 1: '0' is no target"),
    (level("..>", keys="target: -5"), "'-5' is no target"),
    (level("..>", keys="target: 1.000"), "'1.000' is no target"),
    (level("..>", keys="target: 5091"), "line 1: .* filled the maze at 5090 points"),
    (level("..>", keys="traget: 50"), "there is no target"),
    (level("..>", keys="target: 5\nedges: warp"), "line 2: .* solid or wrap"),
    (level("..>", keys="target: 5\nTarget: 6"), "line 2: target is given twice, first on line 1"),
    (CASTLE + " " * 4096, "over 4096 bytes"),
]


@pytest.mark.parametrize(("text", "message"), MISTAKES, ids=[m for _, m in MISTAKES])
def test_a_mistake_is_named(text, message):
    with pytest.raises(FileError) as caught:
        read(text)
    assert re.search(message, explain(caught.value, LEVELS_AND_SKINS))


def test_the_board_gives_the_line_and_the_cause_alone():
    with pytest.raises(FileError, match=r"^line 1: '5\{\}0' is no target$"):
        read(level("..>", keys="target: 5{}0"))


def test_the_highest_target_that_is_accepted_can_be_reached():
    ring = ("..>.", ".##.", "....")
    with pytest.raises(FileError, match="at 70 points"):
        read(level(*ring, keys="target: 71", fill="#"))
    game = new_game("levels", maze=read(level(*ring, keys="target: 70", fill="#")))
    for heading in [1, 2, 2, 3, 3, 3, 0, 0, 1, 1] * 8:
        game.snakes[0].steer(heading)
        if game.step() == PASSED:
            return
    pytest.fail("the snake went round eight times and did not pass")
