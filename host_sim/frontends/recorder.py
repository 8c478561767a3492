"""A simulator that notes every input, the latest game, and whether the firmware has raised."""

import sys
from typing import TYPE_CHECKING, Any

from host_sim.cpython.tracebacks import firmware_mistake
from host_sim.portable.hints import hint
from host_sim.portable.simulator import Simulator

if TYPE_CHECKING:
    from host_sim.portable.script import Event


class Recorder(Simulator):
    def __init__(self, *arguments: Any) -> None:
        self.inputs: list[Event] = []
        self.raised = False
        self.plays_itself = False  # from a script, or on autopilot
        self.notice = ""  # shown in place of the usual hint
        # The latest game's mode, score and length. The firmware lets go of a game that is over.
        self.standing: tuple[str, int, int] | None = None
        super().__init__(*arguments)

    def hint(self) -> str:
        return self.notice or hint(self, "keyboard")

    def send(self, verb: str, *arguments: Any) -> None:
        self.inputs.append((self.now, verb, arguments))
        super().send(verb, *arguments)
        self.raised |= self.state in ("fault", "stopped")

    def _call(self, method: Any, *arguments: Any) -> Any:
        """Shows what stops the firmware, as a board would."""
        running = not self.error
        result = super()._call(method, *arguments)
        if running and self.error:
            print(firmware_mistake(self.error) or repr(self.error), file=sys.stderr)
        return result

    def _pass(self) -> None:
        super()._pass()
        game = self.game
        if game:
            self.standing = (game.mode.name, game.score, game.snakes[0].length)
        self.raised |= self.state in ("fault", "stopped")
