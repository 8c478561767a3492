"""Shows a virtual board's panel in the terminal, and works its controls from the keyboard."""

import time
from typing import Any

from host_sim.frontends.terminal import open_terminal
from host_sim.portable.controls import Controls
from host_sim.portable.hardware.board import Board
from host_sim.portable.limits import WAY_OUT_MS
from host_sim.portable.runner import Runner
from host_sim.virtual_board.supervisor import VirtualBoard

_FRAME_SECONDS = 0.02
# The controls take a step each time that the board has looked at them, so it misses no tap.
_CONTROL_STEP_MS = 10
_IDLE_FRAMES = 100  # A board that has not looked for so long gets no taps saved up for it.
_HINT_WIDTH = 65
_HOLD_MS = WAY_OUT_MS + 600  # of the board's time, which reads its controls only now and then
_WAY_OUT_HINT = "Holding A and down, which leaves a game..."
_STICKY_HINT = "A key stays down until the next one is pressed. K ends this."


class _RemoteBoard(Board):
    """Shows the frame of a board that is in another process."""

    def __init__(self, virtual: VirtualBoard) -> None:
        super().__init__()
        self._virtual = virtual

    def frame(self) -> bytes:
        return self._virtual.frame


class _RemoteRunner(Runner):
    """Passes one player's input on to a virtual board, which runs its code by itself."""

    def __init__(self, virtual: VirtualBoard) -> None:
        super().__init__(_RemoteBoard(virtual))
        self._virtual = virtual

    @property
    def state(self) -> str:
        return ""  # the scene cannot be seen from outside, so letters only steer

    @property
    def two_at_play(self) -> bool:
        return False

    def run(self, ms: int) -> None:
        self.board.clock.advance(ms)

    def send(self, verb: str, *arguments: Any) -> None:
        if verb == "stick":
            self._virtual.tilt(*arguments)
        else:
            self._virtual.set_button(arguments[0], verb == "press")


class _WayOut:
    """Holds A and down until the board resets, or has had time enough to."""

    def __init__(self, board: VirtualBoard) -> None:
        self._board = board
        self.is_held = False

    def hold(self) -> None:
        self._starts = self._board.starts
        self._until_ms = self._board.clock_ms + _HOLD_MS
        self._set(True)

    def let_go_if_done(self) -> None:
        board = self._board
        if not self.is_held:
            return
        if board.starts != self._starts or board.clock_ms >= self._until_ms or board.at_repl:
            self._set(False)

    def _set(self, held: bool) -> None:
        self.is_held = held
        self._board.set_button("a", held)
        self._board.tilt(0, 100 if held else 0)


class _HoldingControls(Controls):
    """A terminal cannot tell that a key is held, so two letters stand in for that.

    L leaves a game. K is for setup, where a control is held while Enter is pressed elsewhere.
    """

    def __init__(self, board: VirtualBoard, sim: Runner) -> None:
        super().__init__(sim)
        self.way_out = _WayOut(board)
        self.sticky = False
        self._stuck = ""

    def tap_letter(self, letter: str) -> bool:
        if letter.lower() == "l":
            self.way_out.hold()
            return True
        if letter.lower() != "k":
            return super().tap_letter(letter)
        self.sticky = not self.sticky
        self._stick("")
        return True

    def tap(self, control: str, player: int = 0) -> None:
        if self.sticky:
            self._stick("" if control == self._stuck else control)
        else:
            super().tap(control, player)

    def _stick(self, control: str) -> None:
        self.let_go("sticky")
        self._stuck = control
        if control:
            self.hold("sticky", control)


def watch(board: VirtualBoard, advice: str) -> None:
    """Runs until the user quits, and shows `advice` while the board is at its REPL.

    Raises `Unavailable` where there is no terminal.
    """
    sim = _RemoteRunner(board)
    controls = _HoldingControls(board, sim)
    usual_hint = f"{board.port}   L: leave a game   K: keep keys down"
    idle_hint = advice if len(advice) <= _HINT_WIDTH else usual_hint
    helping = False
    exchanges = unseen_frames = 0
    with open_terminal(sim) as terminal:
        while True:
            for command in terminal.read_input(controls):
                if command == "quit":
                    return
                if command != "away":
                    helping = command == "help" and not helping
                if command == "reset":
                    board.reset()
            unseen_frames = unseen_frames + 1 if board.exchanges == exchanges else 0
            if not 0 < unseen_frames < _IDLE_FRAMES:
                controls.run(_CONTROL_STEP_MS)
                exchanges = board.exchanges
            controls.way_out.let_go_if_done()
            if controls.way_out.is_held:
                hint = _WAY_OUT_HINT
            elif controls.sticky:
                hint = _STICKY_HINT
            else:
                hint = idle_hint if board.at_repl else usual_hint
            terminal.show(hint, helping)
            time.sleep(_FRAME_SECONDS)
