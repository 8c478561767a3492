"""A simulator that notes every input, the latest game, and whether the firmware has raised."""

from typing import TYPE_CHECKING, Any

from host_sim.portable.simulator import Simulator

if TYPE_CHECKING:
    from host_sim.portable.script import Event


class Recorder(Simulator):
    def __init__(self, *arguments: Any) -> None:
        self.inputs: list[Event] = []
        self.raised = False
        self.latest_game: Any = None  # the firmware lets go of it on the title
        super().__init__(*arguments)

    def send(self, verb: str, *arguments: Any) -> None:
        self.inputs.append((self.now, verb, arguments))
        super().send(verb, *arguments)

    def _pass(self) -> None:
        super()._pass()
        self.latest_game = self.app.session.game or self.latest_game
        self.raised |= self.state in ("fault", "stopped")
