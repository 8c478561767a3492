"""The loop's one pass: read the controls, run the scene, show the canvas."""

from time import ticks_diff, ticks_ms

from micropython import const

from snake import crash_log
from snake.scenes import ending, hardware_test, menu, notices, pause, play, title
from snake.session import Session

TYPE_CHECKING = False
if TYPE_CHECKING:
    from deck import Deck

_PASS_MS = const(4)
_SLEEP_AFTER_MS = const(180_000)
_BACK_ON_TITLE_MS = const(500)

_SCENES = {
    "title": title.Title,
    "menu": menu.MainMenu,
    "custom": menu.CustomRules,
    "help": menu.Help,
    "test": hardware_test.HardwareTest,
    "demo": play.Demo,
    "level": notices.LevelCard,
    "countdown": pause.Countdown,
    "play": play.Play,
    "pause": pause.Pause,
    "round": ending.RoundOver,
    "passed": ending.Passed,
    "gameover": ending.GameOver,
    "win": ending.Win,
    "needs_control": notices.NeedsControl,
    "needs_levels": notices.NeedsLevels,
    "fault": notices.Fault,
}


class App:
    """Only this class reads the clock. The rest is told how many ms have passed."""

    def __init__(self, deck: "Deck") -> None:
        self._deck = deck
        self.session = Session(deck)
        self._scenes = {name: scene(self.session) for name, scene in _SCENES.items()}
        self._probation_ms = 0  # while this runs, another exception is fatal
        self._idle_ms = 0
        self._switch_to("test" if deck.a.down else "title")
        self._last_pass = ticks_ms()

    def start(self, mode: str, autopilot: bool = False) -> None:
        """Starts a game at once, without the title."""
        self.session.settings["mode"] = mode
        self._switch_to(self._scene.start_game(autopilot))

    def tick(self) -> int:
        """Does a bounded piece of work. Returns the ms to wait before the next call."""
        now = ticks_ms()
        ms = ticks_diff(now, self._last_pass)
        self._last_pass = now
        deck = self._deck
        try:
            if self._idle_ms >= _SLEEP_AFTER_MS:
                if not deck.sleep():
                    self._idle_ms = 0
                return _PASS_MS
            deck.poll(ms)
            following = self._scene.update(ms)
            if following:
                self._switch_to(following)
            deck.show()
            self._idle_ms = 0 if deck.touched or self.scene_name == "play" else self._idle_ms + ms
            if self._idle_ms >= _SLEEP_AFTER_MS:
                deck.fall_asleep()
            if self._probation_ms > 0:
                self._probation_ms -= ms
        except Exception as error:  # not KeyboardInterrupt: Ctrl-C must get through
            deck.stall()
            crash_log.record(error)
            if self._probation_ms > 0:
                raise
            self._probation_ms = notices.FAULT_MS + _BACK_ON_TITLE_MS
            self._idle_ms = 0
            self._switch_to("fault")
        return max(0, _PASS_MS - ticks_diff(ticks_ms(), now))

    def _switch_to(self, name: str) -> None:
        self.scene_name = name
        self._scene = self._scenes[name]
        self._scene.restart_clock()
        self._scene.enter()
