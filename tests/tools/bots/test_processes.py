"""These need real processes and real time, so the longer ones are marked slow."""

import os
import select
import signal
import subprocess
import sys
from contextlib import ExitStack, contextmanager, suppress

import pytest

from tests.support.native import ROOT
from tools.bots import bot_process, stopwatch
from tools.bots.names import EXAMPLES
from tools.bots.process_tree import children_of
from tools.bots.referee import Pairing
from tools.bots.worker import Worker

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="they read /proc")

PATIENCE = 30
START = f"""
import signal, sys
sys.path[0] = {str(ROOT)!r}
signal.signal(signal.SIGINT, signal.default_int_handler)
from tools import cli
from tools.bots import bot_process
bot_process.MOVE_SECONDS = float(sys.argv[1])
sys.exit(cli.main(sys.argv[2:]))
"""
# It starts a child and a detached one, reports, and goes on as told.
PARENT = """
import re, subprocess
def move(state):
    if state.you[0] == (16, 8):
        subprocess.Popen(["sleep", "600"])
        subprocess.Popen(["sleep", "600"], start_new_session=True)
        print(file=open("ready", "w"), flush=True)
        {}
    return state.heading
"""
STUCK_IN_C = "re.match('(a+)+b', 'a' * 99)"
ARENA = ["arena", "bot.py"]
SIM = ["sim", "--bot", "bot.py", "--headless", "--seconds", "5"]


@contextmanager
def running(arguments, seconds=600, **options):
    """Yields once the bot has reported."""
    os.mkfifo("ready")
    ready = os.open("ready", os.O_RDWR)
    command = [sys.executable, "-c", START, str(seconds), *arguments]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, start_new_session=True, **pipes, **options) as process:
        try:
            assert select.select([ready], [], [], PATIENCE)[0]
            yield process
        finally:
            process.kill()
            os.close(ready)


def descendants(pid):
    return [one for child in children_of(pid) for one in (child, *descendants(child))]


@contextmanager
def all_must_end(pids):
    with ExitStack() as stack:
        handles = [os.pidfd_open(pid) for pid in pids]
        for handle in handles:
            stack.callback(os.close, handle)
            stack.callback(kill, handle)
        yield
        assert all(select.select([handle], [], [], PATIENCE)[0] for handle in handles)


def kill(handle):
    with suppress(ProcessLookupError):
        signal.pidfd_send_signal(handle, signal.SIGKILL)


@pytest.mark.parametrize(
    ("arguments", "name"),
    [
        (ARENA, "SIGINT"),
        (ARENA, "SIGKILL"),
        pytest.param(ARENA, "SIGTERM", marks=pytest.mark.slow),
        pytest.param(ARENA, "SIGHUP", marks=pytest.mark.slow),
        pytest.param(SIM, "SIGINT", marks=pytest.mark.slow),
        pytest.param(SIM, "SIGTERM", marks=pytest.mark.slow),
        (SIM, "SIGKILL"),
    ],
)
def test_no_process_outlives_a_signal(arguments, name, write_bot):
    write_bot(PARENT.format(STUCK_IN_C))
    number = getattr(signal, name)
    default_hangup = lambda: signal.signal(signal.SIGHUP, signal.SIG_DFL)  # noqa: E731
    with running(arguments, preexec_fn=default_hangup) as process:
        pids = descendants(process.pid)
        assert len(pids) >= 4
        with all_must_end(pids):
            os.killpg(process.pid, number)
            _, errors = process.communicate(timeout=PATIENCE)
    assert process.returncode in (-number, 128 + number)
    assert b"Traceback" not in errors


@pytest.mark.parametrize("arguments", [[*ARENA, "--games", "1"], SIM])
def test_no_process_outlives_a_run_into_a_closed_pipe(arguments, write_bot):
    os.mkfifo("go")
    write_bot(PARENT.format("open('go').read()"))
    with running(arguments) as process, all_must_end(descendants(process.pid)):
        process.stdout.close()
        process.stderr.close()
        open("go", "w").close()
        process.wait(PATIENCE)


def test_what_a_bot_started_is_gone_before_the_next_game(write_bot):
    name = write_bot(PARENT.format("pass"))
    with Worker() as worker:
        assert worker.play(Pairing("classic", 1, (name,))).ending == "crashed"
        assert descendants(worker._process.pid) == []


# It needs 0.4 s of processor time, once.
THINKER = """
import time
def move(state):
    if state.you[0] == (16, 8):
        print(file=open("ready", "w"), flush=True)
        until = time.process_time() + 0.4
        while time.process_time() < until:
            pass
    return state.heading
"""


@pytest.mark.slow
@pytest.mark.parametrize("whole_command", [True, False])
def test_a_suspended_bot_is_not_charged(whole_command, write_bot):
    write_bot(THINKER)
    with running([*ARENA, "--games", "1", "--json"], seconds=1) as process:
        family = [process.pid, *descendants(process.pid)]
        suspended = family if whole_command else family[-1:]
        for pid in suspended:
            os.kill(pid, signal.SIGSTOP)
        select.select([], [], [], 2)
        for pid in suspended:
            os.kill(pid, signal.SIGCONT)
        assert b'"faults": 0' in process.communicate(timeout=PATIENCE)[0]


@pytest.mark.slow
def test_a_bot_is_not_charged_for_a_busy_processor(write_bot):
    """Others take nine tenths of its core, so its 0.4 s last about 4 s."""
    write_bot(f"import os\nos.sched_setaffinity(0, [min(os.sched_getaffinity(0))])\n{THINKER}")
    core = [min(os.sched_getaffinity(0))]
    with ExitStack() as stack:
        for _ in range(9):
            hog = subprocess.Popen(["sh", "-c", "while :; do :; done"], start_new_session=True)
            stack.enter_context(hog)
            stack.callback(hog.kill)
            os.sched_setaffinity(hog.pid, core)
        with running([*ARENA, "--games", "1", "--json"], seconds=0.7) as process:
            assert b'"faults": 0' in process.communicate(timeout=2 * PATIENCE)[0]


@pytest.mark.parametrize(
    "line", ["time.sleep(600)", "while True: time.sleep(0.001)", "os.system('sleep 600')"]
)
def test_a_bot_is_charged_for_waiting(line, write_bot, monkeypatch):
    monkeypatch.setattr(bot_process, "MOVE_SECONDS", 0.2)
    name = write_bot(f"import os, time\ndef move(state):\n    {line}")
    with Worker() as worker:
        (fault,) = worker.play(Pairing("classic", 1, (name,))).faults
    assert str(fault) == "bot.py, line 3: move() took over 0.2 s"


def test_without_proc_the_time_is_weighed_by_our_own_share_of_a_core(monkeypatch):
    now = 0.0

    def monotonic():
        nonlocal now
        now += 0.001
        return now

    monkeypatch.setattr(stopwatch, "_HAS_PROC", False)
    monkeypatch.setattr(stopwatch, "monotonic", monotonic)
    monkeypatch.setattr(stopwatch, "thread_time", lambda: now / 4)
    watch = stopwatch.Stopwatch(0)
    while now < 8:
        charged = watch.read()
    assert charged == pytest.approx(2, rel=0.05)
    now += 3600  # suspended
    assert watch.read() - charged < 0.1


def test_a_hang_after_the_last_move_costs_nothing(write_bot, monkeypatch):
    monkeypatch.setattr(bot_process, "MOVE_SECONDS", 0.2)
    name = write_bot("""
        import time
        info = lambda: {"apiversion": "1"}
        move = lambda _: {"move": "up"}
        end = lambda _: time.sleep(600)
    """)
    with Worker() as worker:
        assert worker.play(Pairing("classic", 1, (name,))).ending == "crashed"


@pytest.mark.slow
def test_spawned_bots_play_the_same_games_as_forked_ones(write_bot, monkeypatch):
    greedy = str(EXAMPLES / "greedy.py")
    dies = write_bot("import os\ndef move(state):\n    os._exit(3)")
    pairings = [
        Pairing("levels", 1, (greedy,)),
        Pairing("versus", 1, (greedy, greedy)),
        Pairing("classic", 1, (dies,)),
    ]
    results = []
    for method in ("fork", "spawn"):
        monkeypatch.setattr(bot_process, "START_METHOD", method)
        with Worker() as worker:
            results.append([worker.play(pairing) for pairing in pairings])
    assert results[0] == results[1]
    assert [len(result.faults) for result in results[0]] == [0, 0, 1]
