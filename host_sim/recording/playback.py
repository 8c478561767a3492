"""Plays a recording of a past release on that release's firmware. It can only be watched."""

from collections.abc import Callable
from typing import Any

from host_sim.recording.recorder import Recorder
from host_sim.recording.releases.adapters import ADAPTERS


class Playback(Recorder):
    """The other arguments are Simulator's, and its runtime holds the release's firmware."""

    def __init__(self, release: str, *arguments: Any) -> None:
        self._release = release
        super().__init__(*arguments)

    def hint(self) -> str:
        return self.notice or f"A recording of release {self._release}. Keys do not steer."

    def send(self, verb: str, *arguments: Any) -> None:
        if self._running:  # so it is from the recording
            super().send(verb, *arguments)

    def _boot(self) -> None:
        self.board.checks_duty_updates = self._release != "1.0.0"  # which predates that check
        super()._boot()

    def _boot_app(self, load: Callable[[str], Any]) -> Any:
        adapter = ADAPTERS.get(self._release)
        return adapter(load, self.deck) if adapter else super()._boot_app(load)
