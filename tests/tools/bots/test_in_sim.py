import shlex
from pathlib import Path

import pytest

from host_sim.cpython.runtime import Runtime, usual_config
from host_sim.portable.hardware.board import Board
from host_sim.recording.recorder import Recorder
from tools.bots.in_sim import play_with_bots
from tools.bots.names import EXAMPLES
from tools.bots.referee import Pairing
from tools.bots.worker import Worker
from tools.common.errors import UserError

GREEDY = str(EXAMPLES / "greedy.py")
# It notes all that it sees, and its choices depend on chance, its memory and the order of sets.
DIARIST = f"""
import random, runpy
greedy = runpy.run_path({GREEDY!r})["move"]
seen = []
def move(state):
    seen.append(state)
    with open(__file__ + ".log", "a") as log:
        print(state, file=log)
    if len(seen) > MOVES or random.random() < 0.05:
        return list({{"up", "down", "left", "right"}})[len(seen) // 40 % 4]
    return greedy(state)
"""


def boot(seed=1):
    config = usual_config()
    return Recorder(Runtime(), seed, Board(config), config)


def run_until(sim, reached):
    deadline = sim.now + 300_000
    while not reached():
        assert sim.now < deadline
        if sim.state != "play":
            sim.board.clock.stall(100)
        sim.board.clock.stall(40)  # fewer passes give the same moves
        sim.run(4)


def tap(sim):
    for verb in ("press", "release"):
        sim.send(verb, "a")
        sim.run(50)


def take_logs():
    logs = {path.name: path.read_text() for path in Path().glob("*.log")}
    for name in logs:
        Path(name).unlink()
    return logs


@pytest.mark.parametrize(
    ("mode", "names", "moves"),
    [
        ("arcade", ["a.py"], 60),
        pytest.param("levels", ["a.py"], 250, marks=pytest.mark.slow),
        pytest.param("coop", ["a.py", "b.py"], 40, marks=pytest.mark.slow),
        pytest.param("cpu", ["normal", "a.py"], 30, marks=pytest.mark.slow),
    ],
)
def test_the_watch_command_gives_the_arenas_game_move_for_move(
    mode, names, moves, arena, write_bot
):
    for name in ("a.py", "b.py"):
        write_bot(DIARIST.replace("MOVES", str(moves)), name)
    game = arena(*names, "--mode", mode, "--games", 1, "--seed", 2**29 + 5)["games"][0]
    take_logs()
    words = shlex.split(game["watch"])
    options = list(zip(words[2::2], words[3::2], strict=True))
    seed, bots = int(dict(options)["--seed"]), [name for key, name in options if key == "--bot"]
    with Worker() as worker:  # once more, for a log of that game alone
        assert worker.play(Pairing(mode, seed, tuple(bots))).moves == game["moves"]
    expected = take_logs()
    assert expected["a.py.log"].count("\n") == game["moves"] > moves

    sim = boot(seed)
    with play_with_bots(sim, dict(options)["--mode"], bots):
        run_until(sim, lambda: sim.state == "gameover")
    assert take_logs() == expected
    assert sim.game.score == game["score"]
    if mode == "levels":
        assert sim.app.match.level > 1


def test_the_player_has_the_first_snake_against_one_bot(write_bot):
    sim = boot()
    with play_with_bots(sim, "versus", [write_bot("def move(state):\n    return 'down'")]):
        sim.send("stick", 0, -100)
        run_until(sim, lambda: sim.state == "round")
    assert [snake.heading for snake in sim.game.snakes] == [0, 2]


def test_in_cpu_a_bot_has_the_first_snake_against_the_pilot(write_bot):
    sim = boot()
    with play_with_bots(sim, "cpu", [write_bot("def move(state):\n    return 'up'")]):
        run_until(sim, lambda: sim.state == "gameover")
    assert [snake.wins for snake in sim.game.snakes] == [0, 3]


def test_a_bot_plays_again_and_after_a_reset_and_enters_no_table():
    sim = boot()
    with play_with_bots(sim, "big", [GREEDY]):
        for again in (tap, lambda sim: sim.send("reset")):
            run_until(sim, lambda: sim.state == "gameover")
            assert sim.game.score > 50
            assert not sim.app.store.scores.names()
            assert sim.app.match.rank is None
            sim.run(1500)
            again(sim)
            run_until(sim, lambda: sim.state == "play")
        run_until(sim, lambda: sim.game.score > 20)
    assert not sim.raised


def test_a_paused_game_with_a_bot_enters_no_table_after_a_reset():
    sim = boot()
    with play_with_bots(sim, "coop", [GREEDY]):
        run_until(sim, lambda: sim.game.score > 0)
        for verb in ("pause", "reset", "pause"):
            sim.send(verb)
            sim.run(50)
    assert not sim.app.store.scores.names()


def test_a_mistake_shows_the_bots_own_line_after_what_it_printed(write_bot, capfd):
    name = write_bot("def move(state):\n    print(state.heading)\n    return state.food")
    sim = boot()
    with pytest.raises(UserError) as raised, play_with_bots(sim, "classic", [name]):
        sim.run(1000)
    assert str(raised.value).startswith("bot.py, line 3: AttributeError")
    assert str(raised.value).count('File "') == 1
    assert "return state.food" in str(raised.value)
    assert capfd.readouterr().err == "right\n"
    assert not sim.raised


@pytest.mark.parametrize(
    ("mode", "names", "expected"),
    [
        ("classic", ["hard", "easy"], "has one snake. Give fewer bots, or add --mode versus"),
        ("coop", ["hard"] * 3, "has two snakes"),
        ("classic", ["missing.py"], "Cannot read the bot"),
        ("classic", ["bot.py"], "no function called move"),
    ],
)
def test_what_cannot_play_is_refused(mode, names, expected, write_bot):
    write_bot("")
    with pytest.raises(UserError, match=expected), play_with_bots(boot(), mode, names):
        pass


def test_the_hint_names_each_bot_with_its_colour(tmp_path):
    (tmp_path / "kim").mkdir()
    (tmp_path / "kim/bot.py").write_text(Path(GREEDY).read_text())
    sim = boot()
    with play_with_bots(sim, "versus", [GREEDY, str(tmp_path / "kim/bot.py")]):
        run_until(sim, lambda: sim.state == "play")
        assert sim.hint() == "greedy is green. kim is amber. Space pauses."
