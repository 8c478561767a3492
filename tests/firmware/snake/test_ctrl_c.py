"""Ctrl-C at any moment logs no crash, keeps a score once, and writes nothing needlessly.

MicroPython looks for a Ctrl-C only where its bytecode jumps, and while it sleeps or prints.
"""

import dis
import shutil
import sys
from functools import partial

import pytest

from host_sim.cpython.filesystem import FIRMWARE
from host_sim.cpython.runtime import Runtime
from host_sim.portable.hardware.board import Board
from host_sim.portable.hardware.modules import fake_modules
from tests.firmware.snake.test_nothing_is_lost import crash_and_sign, in_a_level, pause_and_quit

pytestmark = pytest.mark.slow

JUMPS = {code for name, code in dis.opmap.items() if "JUMP" in name}
# A Ctrl-C in any other module comes out at a line of these, with nothing half stored.
STORING = ("app", "store", "loader", "saves/slots", "saves/scores", "saves/reader")
WATCHED = {str(FIRMWARE / "snake" / f"{name}.py") for name in STORING}
WATCHED |= {str(FIRMWARE / "main.py"), str(FIRMWARE / "on_demand.py")}


def at_each_jump(action, on_jump, files=WATCHED):
    def trace_opcodes(frame, event, _):
        code = frame.f_code
        if event == "opcode" and code.co_code[frame.f_lasti] in JUMPS:
            on_jump((code.co_filename, code.co_name, frame.f_lineno, frame.f_lasti))
        return trace_opcodes

    def trace_calls(frame, *_):
        if frame.f_code.co_filename not in files:
            return None
        frame.f_trace, frame.f_trace_opcodes = trace_opcodes, True
        return trace_opcodes

    sys.settrace(trace_calls)
    try:
        action()
    finally:
        sys.settrace(None)


def interrupt_at(place, action):
    def interrupt(reached):
        if reached == place:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        at_each_jump(action, interrupt, files=place[:1])


def run_main(root):
    """Until a Ctrl-C in the second pass's sleep."""

    def interrupt(_ms):
        if board.clock.now > 4:
            raise KeyboardInterrupt

    board, runtime = Board(), Runtime(root)
    board.clock.on_sleep = interrupt
    runtime.boot(fake_modules(board, 1, runtime.files))("main")


def files_in(root):
    return {path: path.is_file() and path.read_bytes() for path in root.rglob("*")}


def test_ctrl_c_from_the_boot_to_the_close_changes_no_file(tmp_path):
    in_a_level(tmp_path).tap()  # a paused game, so that the boot has more to read
    files, places = files_in(tmp_path), {}
    with pytest.raises(KeyboardInterrupt):
        at_each_jump(lambda: run_main(tmp_path), places.setdefault)
    assert {"_load", "tick", "close", "unload"} <= {place[1] for place in places}
    for place in places:
        interrupt_at(place, lambda: run_main(tmp_path))
        assert files_in(tmp_path) == files, place


@pytest.mark.parametrize("story", [pause_and_quit, crash_and_sign])
def test_ctrl_c_at_each_jump_keeps_the_score_once(tmp_path, story):
    places, booted_from = {}, []
    at_each_jump(partial(story, in_a_level(tmp_path)), places.setdefault)
    assert {"enter_score", "write"} <= {place[1] for place in places}
    for place in places:
        shutil.rmtree(tmp_path / "saves")
        player = in_a_level(tmp_path)
        interrupt_at(place, partial(story, player))
        player.app.close()
        if (files := files_in(tmp_path)) in booted_from:
            continue
        booted_from.append(files)
        player.send("release", "a")
        player.send("reset")
        scores = [score for score, _ in player.store.scores.table("levels normal")]
        on_offer = [player.game.score] if player.state == "resume" else []
        assert on_offer + scores == [500, 5], place
        assert {path.suffix for path in files_in(tmp_path)} <= {"", ".0", ".1"}, place
