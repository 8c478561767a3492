"""The PC accepts what the board plays, and lists each line that is ignored."""

import random
from importlib import import_module

import pytest

from host_sim.cpython.filesystem import FIRMWARE
from host_sim.portable.formats.addon_reader import AddonError, parse_addon

CLEAN = {
    "level": (FIRMWARE / "levels/01-garden.txt").read_text(),
    "skin": "head: G\nfood: GG.\n",
}
TITLES = [
    *("High score: 120", "Snake 2: Electric"),
    *("My maze", "Level 1: the garden", "Snake: the maze", "Author: Kim", "Date: 2024-05-01"),
    *("Wall Street", "Target practice", "Head over heels", "Food for thought", "Edge of night"),
    *(
        "Snake 2",
        "Red snake",
        "No way out",
        "Game on",
        "Level 2: open",
        "Open sesame",
        "Good food",
        "Zzz",
        "1",
    ),
    *("Мой замок", "Уровень 1", "Уровень: первый", "我的迷宫", "蛇", "متاهة", "Λαβύρινθος v2"),
    *("Château fort", "🐍🐍🐍", "*** Mine ***", "[castle]", "https://example.org/maze", "~~~~~~"),
]
COMMENTS = [
    *("# Привет, мир", "# 迷宫", "# 1", "# edges: wrap", "// body: R", "; wrap around: yes"),
    *("% body red", "/* mine */", "<!-- mine -->", "-- by Kim", "======", "Made by Kim"),
]
# Release 1.0.0 passed over each of these, so the board still must.
DROPPED = [
    *(
        ("level", line)
        for line in (
            "wrap around: yes",
            "edges; wrap",
            "wrap",
            "wrap around",
            "* edges: wrap",
            "egdes wrap",
            "edges\uff1awrap",
            '"edges": "wrap"',
            "1. edges: wrap",
            "the edges should wrap",
            "goal 100",
            "края: wrap",
            "start speed: 5",
            "speed 5",
            "edges are set to wrap",
            "wrap on",
        )
    ),
    *(
        ("skin", line)
        for line in (
            "body; AAR",
            "body-AAR",
            "body; AAB",
            "bdoy AAR",
            "snake colour: red",
            "* body: R",
            "Red body",
            "body\uff1aAAR",
            "тело: AAR",
            "the body is red",
            "body2 AAR",
            "walls red",
            '"body": "R",',
        )
    ),
]


def read(kind, text, encoding="utf-8"):
    value, _ = parse_addon(import_module, kind, text.encode(encoding, "replace"), "mine")
    return plain(value)


def plain(value):
    return value if isinstance(value, dict) else vars(value)


@pytest.mark.parametrize(("kind", "line"), DROPPED)
def test_a_mistyped_setting_that_the_board_ignores_is_listed(kind, line):
    value, ignored = parse_addon(
        import_module, kind, f"Mine\n{line}\n{CLEAN[kind]}".encode(), "mine"
    )
    assert plain(value) == read(kind, CLEAN[kind])
    assert ignored == [(1, "Mine"), (2, line)]


@pytest.mark.parametrize("kind", CLEAN)
@pytest.mark.parametrize("title", TITLES)
def test_a_title_is_accepted_and_reported(kind, title):
    value, titles = parse_addon(import_module, kind, f"{title}\n{CLEAN[kind]}".encode(), "mine")
    assert plain(value) == read(kind, CLEAN[kind])
    assert titles == ([] if title == "~~~~~~" else [(1, title)])


def test_a_comment_may_be_framed():
    framed = "##########\n# Mine\n##########\n" + CLEAN["level"]
    assert read("level", framed) == read("level", CLEAN["level"])


@pytest.mark.parametrize("name", ["01-garden", "04-portals", "12-castle"])
@pytest.mark.parametrize("floor", ". ")
@pytest.mark.parametrize("wall", "█X*⬛")
def test_walls_in_another_symbol_get_the_real_cause(name, floor, wall):
    text = (FIRMWARE / f"levels/{name}.txt").read_text().replace("#", wall).replace(".", floor)
    first = text[: text.index(wall, text.rindex(":"))].count("\n") + 1
    with pytest.raises(AddonError) as caught:
        read("level", text)
    assert f"line {first}: the picture is drawn with '{wall}'; replace it with #" in str(
        caught.value
    )


def variant(text, dice):
    """The same file, as somebody else would type it."""
    lines = []
    for line in text.splitlines():
        line = dice.choice([str, str.upper, str.lower])(line)
        line = line.replace(":", dice.choice([":", " :", " =", ":\t"]))
        lines.append(dice.choice(["", " ", "\t"]) + line + dice.choice(["", " ", " // see: v"]))
        lines += [""] * (dice.random() < 0.1)
    above = dice.sample(TITLES + COMMENTS, dice.randrange(3))
    below = dice.sample(COMMENTS, dice.randrange(2))
    return dice.choice(["\n", "\r\n", "\r"]).join(above + lines + below)


@pytest.mark.parametrize("kind", CLEAN)
def test_every_way_of_typing_a_shipped_file_reads_the_same(kind):
    dice = random.Random(1)
    for path in sorted((FIRMWARE / f"{kind}s").glob("*.txt")):
        clean = read(kind, path.read_text())
        for _ in range(5):
            text = variant(path.read_text(), dice)
            assert read(kind, text, dice.choice(["utf-8", "utf-8-sig", "utf-16"])) == clean, text
