"""The loop's one pass, and the one place where scenes change."""

import gc
from time import ticks_diff, ticks_ms

from micropython import const

from deck import PASS_MS, SLEEP_AFTER_MS
from on_demand import Borrowed
from snake import actions, crash_log
from snake.catalogue import SCENES
from snake.files import library
from snake.late_keys import LateKeys
from snake.scenes.notices import FAULT_MS, Problem
from snake.session import Session

TYPE_CHECKING = False
if TYPE_CHECKING:
    from deck import Deck
    from snake.match import Match
    from snake.scenes import Scene

_PAUSE_AFTER_MS = const(60_000)  # a wrapping snake, or drawn rounds, could go on for ever
_BACK_ON_TITLE_MS = const(500)


class App:
    """The entrance to the game: main.py and the front ends use only its public names.

    Only this class reads the clock. The rest is told how many ms have passed.
    """

    def __init__(self, deck: "Deck") -> None:
        self._deck = deck
        self.session = Session(deck)
        self.store = self.session.store
        self.idle_ms = 0  # since the last input
        self._last_pass = ticks_ms()
        self._fatal_window_ms = 0  # while this runs, another exception stops the firmware
        self._save_error_shown = False
        self._late_keys = LateKeys(deck)
        # They are made now, so that going from one to the next allocates nothing.
        self._scenes = {
            name: row.scene_class(self.session)
            for name, row in SCENES.items()
            if not isinstance(row.scene_class, str)
        }
        self.scene_name = "title"
        self.scene_row = SCENES["title"]
        self._scene = self._scenes["title"]
        if deck.panel.brightness:
            deck.panel.brightness = self.store.settings["brightness"] or deck.panel.brightness
        try:
            self._change_scene(actions.power_on)
            if deck.ended_game:
                self._return_to_list()
            elif deck.a.down:
                self._change_scene("test")
            elif deck.fault:
                self._show_problem("bad_config", deck.fault.upper(), self.scene_name)
        except Exception as error:
            self._recover(error)
        if not deck.ended_game:  # after a game from the list, A and down may still be held
            self._late_keys.clear()

    @property
    def match(self) -> "Match | None":
        return self.session.match

    @property
    def listens(self) -> bool:
        """False while keys are ignored, since they may have been meant for the last screen."""
        return self._late_keys.any_key_ms <= 0

    @property
    def asks_for_a(self) -> bool:
        return self._scene.asks_for_a

    def start(self, mode: str, autopilot: bool = False, level: str = "", skin: str = "") -> None:
        """Starts a game at once, without the title. A level or skin is named as its file is."""
        chosen = self.store.settings
        chosen["mode"] = mode
        chosen["skin"] = skin or chosen["skin"]
        if level:
            chosen["level"] = sorted(library.find("levels")).index(level) + 1
        self.idle_ms = 0
        self._change_scene(lambda session: actions.new_game(session, autopilot))
        self._late_keys.clear()

    def pause(self) -> None:
        """Pauses a game that is under way, on whichever screen, and writes what is unsaved."""
        try:
            self.store.keep_settings()
            under_way = self.scene_row.pausable and self.match and not self.match.ended
            self._change_scene(actions.pause if under_way else None)
        except Exception as error:
            self._recover(error)

    def type_letter(self, letter: str) -> None:
        r"""For a front end with a keyboard: a letter, " ", "\b" to erase or "\n" to finish."""
        if self.scene_row.takes_letters and self._late_keys.admits(letter):
            self.idle_ms = 0
            self._scene.type_letter(letter.upper())

    def close(self) -> None:
        """Call this after the last tick(). A game that is not paused in flash ends here."""
        if self.match and (self.store.unsaved() or not self.match.paused):
            self.store.end_match(self.match)
        self.store.keep_settings()
        self._change_scene(None)

    def tick(self) -> int:
        """Does a bounded piece of work. Returns the ms to wait before the next call."""
        now = ticks_ms()
        ms = ticks_diff(now, self._last_pass)
        self._last_pass = now
        deck = self._deck
        try:
            if self.idle_ms >= SLEEP_AFTER_MS:
                if not deck.sleep():
                    self.idle_ms = 0
                return PASS_MS
            deck.poll(ms)
            self.idle_ms = 0 if deck.touched else self.idle_ms + ms
            if deck.touched or self._late_keys.active:
                self._late_keys.filter(ms)
            request = self._scene.update(ms)
            if request or self.store.changed:
                deck.show()  # the last move, before anything slow
                self._change_scene(request)
            deck.show()
            if self.idle_ms > _PAUSE_AFTER_MS:
                self._on_idle()
            if self._fatal_window_ms > 0:
                self._fatal_window_ms -= ms
        except Exception as error:  # not KeyboardInterrupt: Ctrl-C must get through
            self._recover(error)
        ms = ticks_diff(ticks_ms(), now)
        return PASS_MS - ms if ms < PASS_MS else 0

    def _return_to_list(self) -> None:
        scene = "own_levels" if self.session.own_games else "title"
        if self._deck.ended_game_fault:
            self._show_problem("own_game_failed", self._deck.ended_game_fault.upper(), scene)
        else:
            self._change_scene(scene)

    def _on_idle(self) -> None:
        if self.scene_row.pauses_when_idle:
            if self._scene.match.humans:
                self._change_scene(actions.pause)
            else:
                self.idle_ms = 0  # the machine is playing, so the board stays awake
        if self.idle_ms >= SLEEP_AFTER_MS:
            self._deck.fall_asleep()

    def _change_scene(self, request: "str | actions.Action | None") -> None:
        """Runs an action, saves, and shows the next scene. With None it only saves.

        All that is slow happens here. From the countdown into play, none of it is needed.
        """
        if callable(request):
            self._fatal_window_ms = 0  # the player has got this far, so a fault here is a new one
            self._stall()
            with Borrowed():  # collects garbage first
                request = request(self.session)
            if not request:
                self._scene.draw()
        if request:
            self._go_to(request)
        elif self.store.changed:
            self._save()
        self._last_pass = ticks_ms()  # loading and saving must not eat into the scene's time

    def _go_to(self, name: str) -> None:
        row, session, store = SCENES[name], self.session, self.store
        if row.ends_match and session.match:
            store.end_match(session.match)
        if not row.keeps_match:
            session.leave_match()
        due = store.changed or (row.can_show_save_error and store.unsaved())
        error = self._save() if due else ""
        if error and row.can_show_save_error and not self._save_error_shown:
            self._save_error_shown = True
            self._show_problem("not_saved", error, name)
        else:
            self._enter(name, self._load_scene(name))

    def _show_problem(self, name: str, cause: str, next_scene: str) -> None:
        notice = self._load_scene(name)
        assert isinstance(notice, Problem)
        notice.explain(cause, next_scene)
        self._enter(name, notice)

    def _enter(self, name: str, scene: "Scene") -> None:
        self._scene.end()
        self._scene = scene
        buttons_steer = self.match is not None and self.match.pad is not None
        self._late_keys.change_scene(self.scene_row, SCENES[name], buttons_steer)
        self.scene_name = name
        self.scene_row = SCENES[name]
        self._scene.begin()

    def _load_scene(self, name: str) -> "Scene":
        if name in self._scenes:
            return self._scenes[name]
        module, _, class_name = str(SCENES[name].scene_class).rpartition(".")
        self._stall()
        with Borrowed():
            scene_class = getattr(__import__(module, None, None, (class_name,)), class_name)
        scene: Scene = scene_class(self.session)
        return scene

    def _save(self) -> str:
        self._stall()
        return self.store.save()

    def _stall(self) -> None:
        """The CPU is about to be busy, which would stretch a click and leave a row of LEDs lit."""
        self._deck.speaker.play(())
        self._deck.stall()

    def _recover(self, error: Exception) -> None:
        """Frees the game before it enters the score, so that this works after a MemoryError."""
        self._stall()
        table, score = "", 0
        if self.match and not self.match.ended:
            table, score = self.match.table, self.match.game.score
            if self.match.saved:
                self.store.forget_paused()
        self._scene.end()
        self.session.drop_match()
        gc.collect()
        try:
            self.store.enter_score(table, score)
            self._change_scene("no_memory" if isinstance(error, MemoryError) else "fault")
        finally:
            crash_log.record(error)
        if self._fatal_window_ms > 0:
            raise error
        self._fatal_window_ms = FAULT_MS + _BACK_ON_TITLE_MS
        self.idle_ms = 0
