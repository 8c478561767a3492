import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.native import ROOT
from tools import cli
from tools.bots import arena as arena_module
from tools.bots import referee
from tools.bots.referee import Pairing, Referee, shipped_mazes
from tools.bots.seats import EXAMPLES, MODES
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
    names = write_bot("1 / 0", "broken.py"), write_bot(STRAIGHT), write_bot(CIRCLING, "circling.py")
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


@pytest.mark.skipif(sys.platform == "win32", reason="it has no named pipes or SIGINT")
def test_ctrl_c_leaves_no_process_behind(write_bot):
    os.mkfifo("alive")
    name = write_bot("""
        import subprocess, sys
        def move(state):
            child = "print(flush=True); import signal; signal.pause()"
            subprocess.run([sys.executable, "-c", child], stdout=open("alive", "w"))
    """)
    start = (
        "import signal, sys; signal.signal(signal.SIGINT, signal.default_int_handler);"
        "from tools.bots import bot_process; bot_process.MOVE_SECONDS = 60;"
        "from tools.launch import main; sys.exit(main())"
    )
    with (
        subprocess.Popen(
            [sys.executable, "-c", start, "arena", name],
            env={**os.environ, "PYTHONPATH": str(ROOT)},
            stderr=subprocess.PIPE,
        ) as process,
        open("alive") as alive,
    ):
        alive.readline()
        process.send_signal(signal.SIGINT)
        assert process.wait(20) == 130
        assert b"Traceback" not in process.stderr.read()
        alive.read()  # returns once the workers and their children, which hold it open, are gone
