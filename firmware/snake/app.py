"""The loop's one pass: read the controls, run the scene, show the canvas."""

from time import ticks_diff, ticks_ms

from micropython import const

from on_demand import forget, rehearse
from snake import crash_log
from snake.files import library
from snake.scenes import notices
from snake.scenes.catalogue import occasional_scenes, resident_scenes
from snake.session import Session

TYPE_CHECKING = False
if TYPE_CHECKING:
    from deck import Deck
    from snake.scenes import Scene

_PASS_MS = const(4)
_SLEEP_AFTER_MS = const(180_000)
_BACK_ON_TITLE_MS = const(500)

# What is first imported under Borrowed() after boot. Each brings in its own imports.
_ON_DEMAND = (
    "snake.files.level",
    "snake.rules.pilots",
    "snake.saves.paused",
    "snake.scenes.hardware_test",
    "snake.scenes.initials",
    "snake.scenes.score_tables",
)
# If a save has failed, the player is told before the next of these scenes.
_MAY_WAIT_FOR_A_NOTICE = ("title", "menu", "pause", "gameover", "win")


class App:
    """Only this class reads the clock. The rest is told how many ms have passed."""

    def __init__(self, deck: "Deck") -> None:
        forget("snake.view.font")  # its pixel art has been read
        rehearse(_ON_DEMAND)
        self._deck = deck
        self.session = Session(deck)
        self._resident = resident_scenes(self.session)
        self._occasional: dict[str, Scene] | None = None
        self._probation_ms = 0  # while this runs, another exception is fatal
        self._last_pass = ticks_ms()
        resumable = self.session.restore_paused()
        self._switch_to("test" if deck.a.down else "resume" if resumable else "title")

    def start(self, mode: str, autopilot: bool = False, level: str = "", skin: str = "") -> None:
        """Starts a game at once, without the title. A level or skin is named as its file is."""
        chosen = self.session.settings
        chosen["mode"] = mode
        if level:
            chosen["level"] = sorted(library.find("levels")).index(level) + 1
        if skin:
            chosen["skin"] = skin
            self.session.apply_settings()
        self._switch_to(self._scene.start_game(autopilot))

    def tick(self) -> int:
        """Does a bounded piece of work. Returns the ms to wait before the next call."""
        now = ticks_ms()
        ms = ticks_diff(now, self._last_pass)
        self._last_pass = now
        deck = self._deck
        session = self.session
        try:
            if session.idle_ms >= _SLEEP_AFTER_MS:
                if not deck.sleep():
                    session.idle_ms = 0
                return _PASS_MS
            deck.poll(ms)
            busy = deck.touched or (not session.humans and self.scene_name == "play")
            session.idle_ms = 0 if busy else session.idle_ms + ms
            following = self._scene.update(ms)
            if following:
                self._switch_to(following)
            deck.show()
            if session.idle_ms >= _SLEEP_AFTER_MS:
                deck.fall_asleep()
            if self._probation_ms > 0:
                self._probation_ms -= ms
        except Exception as error:  # not KeyboardInterrupt: Ctrl-C must get through
            deck.stall()
            crash_log.record(error)
            if self._probation_ms > 0:
                raise
            self._probation_ms = notices.FAULT_MS + _BACK_ON_TITLE_MS
            session.idle_ms = 0
            self._switch_to("fault")
        return max(0, _PASS_MS - ticks_diff(ticks_ms(), now))

    def _switch_to(self, name: str) -> None:
        if self.session.flash.untold and name in _MAY_WAIT_FOR_A_NOTICE:
            notice = self._resident["not_saved"]
            assert isinstance(notice, notices.NotSaved)
            notice.following, name = name, "not_saved"
        if name in self._resident:
            self._occasional = None
            self._scene = self._resident[name]
        else:
            if not self._occasional or name not in self._occasional:
                self._occasional = occasional_scenes(self.session, name)
            self._scene = self._occasional[name]
        self.scene_name = name
        self._scene.restart_clock()
        self._scene.enter()
        self._last_pass = ticks_ms()  # loading and saving must not eat into the new scene's time
