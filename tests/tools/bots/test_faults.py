import sys

import pytest

from tools.bots import bot_process
from tools.bots.referee import Pairing
from tools.bots.worker import Worker

STRAIGHT = "def move(state):\n    return state.heading"


def on_the_third_move(*lines):
    """They start at line 4."""
    body = "".join(f"        {line}\n" for line in lines)
    start = "import os, re, sys\ndef move(state):\n    if state.you[0][0] in (18, 21):\n"
    return f"{start}{body}    return state.heading"


def loses_and_the_next_game_is_played(worker, write_bot, name="bot.py"):
    good = write_bot(STRAIGHT, "good.py")
    result = worker.play(Pairing("versus", 1, (good, name)))
    assert (result.ending, result.winner, result.faults[0].player) == ("fault", 0, 1)
    assert worker.play(Pairing("classic", 1, (good,))).moves == 16
    return result


def test_mistakes_are_traced_to_their_line(write_bot, capfd):
    write_bot("def oops():\n    return [][0]", "helpers.py")
    mistakes = {
        on_the_third_move("1 / 0"): "bot.py, line 4: ZeroDivisionError: division by zero",
        on_the_third_move("re.compile('(')"): "bot.py, line 4: ",
        on_the_third_move("sys.exit(3)"): "bot.py, line 4: SystemExit: 3",
        on_the_third_move("exit()"): "bot.py, line 4: SystemExit",
        on_the_third_move("raise KeyboardInterrupt"): "bot.py, line 4: KeyboardInterrupt",
        "def move(state):\n    return move(state)": "bot.py, line 2: RecursionError",
        on_the_third_move("print('hi')", "1 / 0"): "bot.py, line 5: ZeroDivisionError",
        on_the_third_move("input()"): "bot.py, line 4: OSError: a bot cannot read input",
        on_the_third_move("os.write(1, b'x')", "os.read(0, 1)[0]"): "bot.py, line 5: IndexError",
        on_the_third_move("import helpers", "helpers.oops()"): "helpers.py, line 2: IndexError",
        on_the_third_move("return"): 'bot.py, line 2: move() returned None. It must return "up"',
        on_the_third_move("return 'UP'"): "bot.py, line 2: move() returned 'UP'.",
        on_the_third_move("return ['up']"): "bot.py, line 2: move() returned ['up'].",
        "def move():\n    pass": "bot.py, line 1: TypeError: move() takes 0",
        "x = 1\ndef move(state)\n    pass": "bot.py, line 2: SyntaxError: expected ':'",
        "import os\nimport nowhere": "bot.py, line 2: ModuleNotFoundError",
        "raise SystemExit": "bot.py, line 1: SystemExit",
        "\0": "bot.py: ",
    }
    with Worker() as worker:
        for source, expected in mistakes.items():
            write_bot(source)
            fault = loses_and_the_next_game_is_played(worker, write_bot).faults[0]
            assert str(fault).startswith(expected)
            assert "tools" not in fault.traceback
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize(
    "lines",
    [
        ["re.match('(a+)+b', 'a' * 99)"],
        pytest.param(
            ["while True:", "    try: sum(iter(int, 1))", "    except BaseException: pass"],
            marks=pytest.mark.slow,
        ),
    ],
)
def test_a_hang_is_stopped_wherever_it_is(lines, write_bot, monkeypatch):
    name = write_bot(on_the_third_move(*lines), "bücher/bot.py")
    monkeypatch.setattr(bot_process, "MOVE_SECONDS", 1.5)
    with Worker() as worker:
        result = loses_and_the_next_game_is_played(worker, write_bot, name)
    assert str(result.faults[0]) == f"{name}, line {3 + min(2, len(lines))}: move() took over 1.5 s"
    assert f'bot.py", line {3 + min(2, len(lines))} in move' in result.faults[0].traceback
    assert result.moves == 2


@pytest.mark.slow
def test_a_hang_at_import_is_stopped_and_waited_for_once(arena, write_bot, monkeypatch):
    monkeypatch.setattr(bot_process, "MOVE_SECONDS", 0.4)
    name = write_bot("import os; os.mkdir('once')\nos.read(os.pipe()[0], 1)\n" + STRAIGHT)
    faults = [game["fault"] for game in arena(name, "--games", 2)["games"]]
    assert faults == [{"seat": 0, "file": name, "line": 2, "error": "loading took over 2 s"}] * 2


@pytest.mark.skipif(sys.platform == "win32", reason="it has no fork or signals")
@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("os._exit(7)", "bot.py: it ended its process (exit status 7)"),
        ("os.kill(os.getpid(), 9)", "bot.py: it ended its process (Killed"),
        ("os._exit(1) if os.fork() else os.read(os.pipe()[0], 1)", "bot.py: it ended"),
    ],
)
def test_a_bot_that_ends_its_process_loses_one_game(line, expected, write_bot):
    write_bot(on_the_third_move(line))
    with Worker() as worker:
        assert str(loses_and_the_next_game_is_played(worker, write_bot).faults[0]).startswith(
            expected
        )
