import json
import os
import tracemalloc
from pathlib import Path

import pytest

from tools import cli
from tools.bots import arena as arena_module
from tools.bots import referee
from tools.bots.arena import Arena, Played
from tools.bots.controllers import MODES
from tools.bots.names import EXAMPLES
from tools.bots.referee import Pairing, Referee, Result, shipped_mazes
from tools.bots.report import Report
from tools.bots.worker import Worker

GREEDY, CAREFUL = str(EXAMPLES / "greedy.py"), str(EXAMPLES / "careful.py")
STRAIGHT = "def move(state):\n    return state.heading"
CIRCLING = """
def move(state):
    return {"up": "right", "right": "down", "down": "left", "left": "up"}[state.heading]
"""


def column(report, key):
    return [row[key] for row in report["table"]]


def test_the_examples_rank_below_the_autopilot(arena):
    report = arena(GREEDY, CAREFUL, "autopilot", "--mode", "big", "--games", 2, "--seed", 7)
    assert column(report, "bot") == ["autopilot", CAREFUL, GREEDY]
    assert column(report, "filled") == [2, 0, 0]
    assert column(report, "faults") == [0, 0, 0]
    assert report["table"][0]["mean_score"] == (16 * 8 - 3) * 10
    assert [game["seed"] for game in report["games"]] == [7, 7, 7, 8, 8, 8]


@pytest.mark.slow
def test_every_mode_is_played_to_its_end():
    with Worker() as worker:
        for mode in MODES.MODES:
            result = worker.play(Pairing(mode.name, 2, (GREEDY,) * mode.snakes))
            assert result.ending in ("crashed", "cut off")
            assert result.score > 0


def test_passing_the_last_maze_clears_the_levels(monkeypatch):
    mazes = shipped_mazes()[:2]
    monkeypatch.setattr(referee, "shipped_mazes", lambda: mazes)
    result = Referee(Pairing("levels", 1, ("autopilot",))).play({})
    assert (result.ending, result.score) == ("cleared", sum(maze.target for maze in mazes))


def test_every_pair_plays_from_both_sides(arena, write_bot):
    broken = write_bot(f"1 / 0\n{STRAIGHT}", "broken.py")
    names = broken, write_bot(STRAIGHT), write_bot(CIRCLING, "circling.py")
    report = arena(*names, "--mode", "versus", "--games", 1)
    assert len({tuple(game["bots"]) for game in report["games"]}) == 6
    assert column(report, "bot") == list(reversed(names))
    assert [column(report, key) for key in ("won", "lost", "faults")] == [
        [4, 2, 0],
        [0, 2, 4],
        [0, 0, 4],
    ]


def test_a_bot_alone_gets_a_built_in_rival(arena, write_bot):
    report = arena(write_bot(STRAIGHT), "--mode", "cpu", "--games", 1)
    assert column(report, "bot") == ["normal", "bot.py"]


def test_endless_games_are_cut_off_and_counted(arena, write_bot):
    hungry = arena(write_bot(CIRCLING), "--games", 1)
    assert (column(hungry, "cut_off"), column(hungry, "mean_moves")) == ([1], [5 * 512])
    drawn = arena(write_bot(STRAIGHT), "bot.py", "--mode", "versus", "--games", 1)
    assert [column(drawn, key) for key in ("rank", "drawn", "cut_off")] == [[1, 1], [2, 2], [2, 2]]
    assert drawn["games"][0]["moves"] == 20 * 24


def test_a_fault_costs_the_games_score(arena, write_bot):
    source = (
        Path(GREEDY).read_text().replace("    ways =", "    1 / (5 - len(state.you))\n    ways =")
    )
    report = arena(write_bot(source), "--games", 1)
    assert (report["games"][0]["score"], column(report, "mean_score")) == (20, [0])


def test_the_table_does_not_depend_on_cores_hashing_or_earlier_games(arena, write_bot, monkeypatch):
    write_bot("moves = []", "memory.py")
    name = write_bot("""
        import random
        from memory import moves
        WAYS = list({"up", "down", "left", "right"})
        def move(state):
            moves.append(random.randrange(4))
            return WAYS[(moves[-1] + len(moves)) % 4]
    """)
    reports = []
    for count in (1, 2):
        monkeypatch.setattr(arena_module, "cores", lambda count=count: count)
        monkeypatch.setenv("PYTHONHASHSEED", str(count))
        reports.append(arena(name, "--games", 6))
    assert reports[0] == reports[1]
    assert len({game["moves"] for game in reports[0]["games"]}) > 3


def test_bots_share_neither_modules_nor_random_numbers(arena, write_bot):
    for folder in "ab":
        write_bot(f"NAME = {folder!r}", f"{folder}/helpers.py")
        source = f"""
            import helpers, random
            assert helpers.NAME == {folder!r}
            twin = random.Random()
            twin.setstate(random.getstate())
            def move(state):
                assert random.random() == twin.random()
                return "up"
        """
        write_bot(source, f"{folder}/random.py")
    report = arena("a/random.py", "b/random.py", "--mode", "coop", "--games", 1)
    assert column(report, "faults") == [0, 0]


@pytest.mark.parametrize("helper", ["brain", "random", "tools", "tools.bots"])
def test_each_bot_imports_its_own_helper_in_move(helper, arena, write_bot):
    for folder, source in ("bad", STRAIGHT), ("good", CIRCLING):
        write_bot(source.replace("move", "think"), f"{folder}/{helper.replace('.', '/')}.py")
        lines = "def move(state):", f"from {helper} import think", "return think(state)"
        write_bot("\n    ".join(lines), f"{folder}/bot.py")
    report = arena("bad/bot.py", "good/bot.py", "--mode", "versus", "--games", 1)
    assert column(report, "bot") == ["good/bot.py", "bad/bot.py"]
    assert (column(report, "won"), column(report, "faults")) == ([2, 0], [0, 0])


@pytest.mark.parametrize("mode", ["classic", "coop"])
def test_what_a_bot_changes_reaches_no_other_bot_or_game(mode, arena, write_bot):
    name = write_bot("""
        import builtins, math, os
        assert math.pi > 3 and os.path.exists("bot.py") and not hasattr(builtins, "seen")
        math.pi = builtins.seen = 3
        os.chdir("..")
        builtins.enumerate = None  # which the referee uses
        def move(state):
            return "up"
    """)
    report = arena(name, name, "--mode", mode, "--games", 1)
    assert {game["ending"] for game in report["games"]} == {"crashed"}


def test_a_bots_own_generator_repeats(arena, write_bot):
    name = write_bot("""
        import random
        random.seed()
        def move(state):
            raise ValueError(random.Random().random(), random.Random().random(), random.random())
    """)
    games = arena(name, name, "--games", 2)["games"]
    first, again, other, _ = (game["fault"]["error"] for game in games)
    assert first == again != other


def test_a_folder_enters_its_bots_and_not_their_helpers(write_bot, capsys):
    for name in ("ann.py", "bob/brain.py", "cy/snake.py", ".old/bot.py", "._ann.py"):
        write_bot(STRAIGHT, f"class/{name}")
    write_bot("from brain import *", "class/bob/main.py")
    write_bot("def move(state)\n    pass", "class/dee.py")
    write_bot("open('ran', 'w')", "class/helper.py")
    write_bot("for move in 'ab': pass", "class/table.py")
    assert cli.main(["arena", "class", "--games", "1"]) == 0
    out, err = (text.replace(os.sep, "/") for text in capsys.readouterr())
    entered = [line.split()[1] for line in out.split("\n\n")[0].splitlines()[2:]]
    assert entered == ["class/ann.py", "class/bob/main.py", "class/cy/snake.py", "class/dee.py"]
    assert "class/dee.py, line 1: SyntaxError" in out
    assert "class/helper.py is not entered: it has no function called move" in err
    assert not Path("ran").exists()


def test_bots_that_do_not_load_win_nothing_and_each_is_listed(write_bot, capsys):
    names = write_bot("def move(", "a.py"), write_bot("pass\ndef move(", "b.py")
    assert cli.main(["arena", *names, "--mode", "versus", "--games", "1"]) == 0
    out = capsys.readouterr().out
    assert [line.split()[3:6] for line in out.splitlines()[2:4]] == [["0", "0", "2"]] * 2
    assert "a.py, line 1: SyntaxError" in out
    assert "b.py, line 2: SyntaxError" in out


def test_equal_scores_rank_by_a_quick_finish_and_then_by_long_survival():
    endings = ("crashed", 9), ("cut off", 2560), ("filled", 900), ("filled", 800)
    report = Report(list("abcd"), "classic", range(1), for_json=True)
    for entrant, (ending, moves) in enumerate(endings):
        report.add(Played((entrant,), Pairing("classic", 0, ("x",)), Result(ending, moves, 10)))
    assert column(json.loads(report.as_json()), "bot") == list("dcba")


def test_a_large_class_starts_at_once_in_little_memory(capsys):
    tracemalloc.start()
    try:
        with Arena() as arena:
            arena.names += ["easy"] * 30
            next(arena.play("versus", range(1000)))
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < 5_000_000
    assert "Played 0 of 870000 games" in capsys.readouterr().err


def test_the_text_has_the_table_the_faults_and_a_game_to_watch(write_bot, capsys):
    broken = write_bot("def move(state):\n    return 5", "my bot.py")
    assert cli.main(["arena", broken, write_bot(CIRCLING), "--games", "2"]) == 0
    out, err = capsys.readouterr()
    watch = "matrixdeck-snake sim --mode classic --seed 1 --bot 'my bot.py'"
    assert out.replace('"my bot.py"', "'my bot.py'").splitlines() == [
        "classic, seeds 1 to 2",
        "rank  bot        games  mean score  best score  mean moves  filled  cut off  faults",
        "   1  bot.py         2         0.0           0      2560.0       0        2       0",
        "   2  my bot.py      2         0.0           0         0.0       0        0       2",
        "",
        'my bot.py, line 1: move() returned 5. It must return "up", "down", "left" or "right"',
        f"  2 games were lost there. The first: {watch}",
        "",
        "To watch any game, give `sim` its seed and bots. The worst for my bot.py was:",
        f"  {watch}",
    ]
    assert err.endswith("Played 4 of 4 games\n")


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        (["hard", "missing.py"], "Cannot read the bot missing.py: No such file"),
        (["."], "There is no bot in ."),
        (["hard", "bot.py"], "bot.py is not a bot: it has no function called move"),
        (["hard", "--seed", str(2**30 - 1)], "Give a lower --seed"),
    ],
)
def test_what_cannot_be_played_is_refused_before_any_game(arguments, expected, write_bot, capsys):
    write_bot("move = 3")
    assert cli.main(["arena", *arguments]) == 1
    out, err = capsys.readouterr()
    assert expected in err
    assert "Played" not in err
    assert not out
