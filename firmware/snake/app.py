"""The loop's one pass, and the one place where scenes change."""

import gc
from time import ticks_diff, ticks_ms

from micropython import const

from on_demand import Borrowed, unload
from snake import crash_log, scenes, tunes
from snake.match import Match
from snake.rules.dice import Dice
from snake.scenes import ending, pause, play, title  # noqa: F401 (these stay in memory)
from snake.scenes.notices import FAULT_MS, BadConfig, NotSaved
from snake.store import Store

TYPE_CHECKING = False
if TYPE_CHECKING:
    from deck import Deck

_PASS_MS = const(4)
_PAUSE_AFTER_MS = const(60_000)  # a wrapping snake, or drawn rounds, could go on for ever
_SLEEP_AFTER_MS = const(180_000)
_BACK_ON_TITLE_MS = const(500)

_STARTS = (scenes.NEW_GAME, scenes.AUTOPILOT)
_KEEP_THE_MATCH = (scenes.PAUSE, scenes.LEVEL_PASSED, scenes.NEXT_LEVEL, "initials")
_NEED_ONLY_CODE = ("menu", "choose_level", "test", "initials")
_MAY_FOLLOW_NO_SAVE = ("title", "menu", "pause", "gameover", "win")


class App:
    """Only this class reads the clock. The rest is told how many ms have passed."""

    scene_name: str
    _scene: scenes.Scene
    _scenes: dict[str, scenes.Scene]  # those in memory
    _autoplay: bool  # the machine is playing, so the board must stay awake

    def __init__(self, deck: "Deck") -> None:
        unload("snake.view.font")  # its pixel art has been read
        self._deck = deck
        self.match: Match | None = None
        self.idle_ms = 0  # since the last input
        self._fatal_window_ms = 0  # while this runs, another exception stops the firmware
        self._last_pass = ticks_ms()
        self._warned = False  # that a save has failed
        self._dice = Dice(deck.seed)
        with Borrowed():
            self.store = Store()
        self._load_group("title")
        self._home = self._scenes  # the title's group is always in memory
        # MicroPython never frees a qstr (an interned name), so allocate those of the code that is
        # loaded on demand now, while the heap is unfragmented.
        for scene in ("menu", "initials", "own_levels"):
            self._load_group(scene)
            self._scenes = self._home
        with Borrowed():
            __import__("snake.files.level")
            __import__("snake.rules.pilots")
            if deck.panel.one_color:
                __import__("snake.view.one_color")
        if deck.panel.brightness:
            deck.panel.brightness = self.store.settings["brightness"] or deck.panel.brightness
        try:
            if deck.fault:
                self._enter("bad_config", BadConfig(deck, self.store, None))
            else:
                self._change_scene("resume")  # or the title, if no game was paused
            if deck.a.down:
                self._change_scene("test")
        except Exception as error:
            self._recover(error)

    def start(self, mode: str, autopilot: bool = False, level: str = "", skin: str = "") -> None:
        """Starts a game at once, without the title. A level or skin is named as its file is."""
        chosen = self.store.settings
        chosen["mode"] = mode
        chosen["skin"] = skin or chosen["skin"]
        if level:
            with Borrowed():
                from snake.files.library import find

                chosen["level"] = sorted(find("levels")).index(level) + 1
        self._change_scene(scenes.AUTOPILOT if autopilot else scenes.NEW_GAME)

    def pause(self) -> None:
        """Pauses a game that is under way, on whichever screen, and writes what is unsaved."""
        try:
            if self._scene.deferred:
                self._change_scene(self._scene.deferred)
            self.store.keep_settings()
            if self.scene_name == "initials":
                self._scene.sign()  # type: ignore[attr-defined]
            under_way = self.match and not self.match.ended and self._scene.pausable
            self._change_scene(scenes.PAUSE if under_way else scenes.SAVE)
        except Exception as error:
            self._recover(error)

    def type_letter(self, letter: str) -> None:
        """For a front end with a keyboard. Only the initials screen takes any."""
        if self.scene_name == "initials":
            self.idle_ms = 0
            self._scene.type_letter(letter.upper())  # type: ignore[attr-defined]

    def close(self) -> None:
        """Call this after the last tick(). A game that is not paused in flash ends here."""
        if self._scene.deferred:
            self._change_scene(self._scene.deferred)
        if self.match and (self.store.unsaved() or not self.match.paused):
            self.store.end_match(self.match)
        self.store.keep_settings()
        self._change_scene(scenes.SAVE)

    def tick(self) -> int:
        """Does a bounded piece of work. Returns the ms to wait before the next call."""
        now = ticks_ms()
        ms = ticks_diff(now, self._last_pass)
        self._last_pass = now
        deck = self._deck
        try:
            if self.idle_ms >= _SLEEP_AFTER_MS:
                if not deck.sleep():
                    self.idle_ms = 0
                return _PASS_MS
            deck.poll(ms)
            idle_ms = self.idle_ms = 0 if deck.touched or self._autoplay else self.idle_ms + ms
            request = self._scene.deferred or self._scene.update(ms)
            if idle_ms > _PAUSE_AFTER_MS and self.scene_name == "play":
                request = request or self._scene.defer(scenes.PAUSE)
            if request:
                if request == scenes.BETWEEN:
                    self.scene_name = request
                else:
                    self._change_scene(request)
            deck.show()
            if idle_ms >= _SLEEP_AFTER_MS:
                deck.fall_asleep()
            if self._fatal_window_ms > 0:
                self._fatal_window_ms -= ms
        except Exception as error:  # not KeyboardInterrupt: Ctrl-C must get through
            self._recover(error)
        ms = ticks_diff(ticks_ms(), now)
        return _PASS_MS - ms if ms < _PASS_MS else 0

    def _change_scene(self, request: str) -> None:
        """All that is slow happens here: blanking the panel, collecting, loading and saving.

        Where the scene is in memory and nothing has changed, it does none of them.
        """
        store = self.store
        name = self._leave_scene(request)
        if name not in self._scenes and name != scenes.SAVE:
            self._stall()
            if name not in _NEED_ONLY_CODE:
                with Borrowed():  # collects first, and afterwards unloads all that was imported
                    name = self._fulfil(name)
            if name not in self._scenes and name != scenes.SAVE:
                self._load_group(name)
        problem = ""
        if store.changed or (name in _MAY_FOLLOW_NO_SAVE and store.unsaved()):
            self._stall()
            problem = store.save()
        if problem and name in _MAY_FOLLOW_NO_SAVE and not self._warned:
            self._warned = True
            self._enter("not_saved", NotSaved(self._deck, store, problem, name))
        elif name != scenes.SAVE:
            self._enter(name, self._scenes[name])
        if request == scenes.NEXT_SKIN:
            self._scene.draw()
        elif request in _STARTS and name == "play":
            self._scene.sound(tunes.START)
        self._last_pass = ticks_ms()  # loading and saving must not eat into the scene's time

    def _leave_scene(self, request: str) -> str:
        """Enters the score of a game that ends, and drops what the next scene does not need."""
        if self.match and request in ("gameover", "win"):
            self.store.end_match(self.match)
        if request in _STARTS:
            self.store.keep_settings()
            if (
                request == scenes.NEW_GAME
                and self.store.mode().humans == 2
                and not self._deck.player2
            ):
                request = "needs_control"
        stays = request == scenes.SAVE or request == scenes.NEXT_SKIN
        if not (stays or request in self._scenes or request in _KEEP_THE_MATCH):
            if self.match:
                self.store.set_aside(self.match)
            self._drop_scenes()
        return request

    def _fulfil(self, request: str) -> str:
        from snake.loader import Loader

        loader = Loader(self._deck, self.store, self._dice, self.match)
        name = loader.fulfil(request)
        self.match = loader.match
        return name

    def _load_group(self, name: str) -> None:
        with Borrowed():
            from snake.catalogue import make_group

            self._scenes = make_group(name, self._deck, self.store, self.match)

    def _drop_scenes(self) -> None:
        # The collector takes a stale pointer on the stack for a live one, so empty what is large.
        if self.match:
            self.match.pilots.clear()
            self.match.game.leave()
        if self._scenes is not self._home:
            self._scenes.clear()
        self.match = None
        self._scenes = self._home
        self._scene = self._home["title"]

    def _enter(self, name: str, scene: scenes.Scene) -> None:
        self.scene_name = name
        self._scene = scene
        self._autoplay = name == "play" and not (self.match and self.match.humans)
        scene.deferred = ""
        scene.restart_clock()
        scene.enter()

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
            if self.match.paused:
                self.store.forget_paused()
        self._drop_scenes()
        gc.collect()
        try:
            self.store.enter_score(table, score)
            self._change_scene("fault")
        finally:
            crash_log.record(error)
        if self._fatal_window_ms > 0:
            raise error
        self._fatal_window_ms = FAULT_MS + _BACK_ON_TITLE_MS
        self.idle_ms = 0
