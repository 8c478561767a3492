"""A key that was meant for one screen never acts on the next."""

import random

import pytest

from host_sim.portable.controls import Controls
from snake.rules.field import DOWN
from tests.support.player import TILTS, Player
from tests.support.saves import tables_of

TABLE = "classic normal"
LOOK_MS = 2100  # long enough to read any screen


class Typist:
    """A player at a keyboard, who waits for nothing unless told to."""

    def __init__(self):
        self.player = Player()
        self.controls = Controls(self.player)
        self.wait = self.controls.run

    def press(self, *keys, gap_ms=150):
        for key in keys:
            if len(key) == 1:
                self.controls.press_letter(key, key, key if key in "wasd" else "")
            else:
                self.controls.hold(key, key)
            self.controls.let_go(key)
            self.wait(gap_ms)

    def lose(self, score):
        self.player.game.score = score
        self.player.until_state("gameover")
        self.wait(LOOK_MS)

    def sign(self, name):
        assert self.player.state == "initials"
        self.wait(LOOK_MS)
        self.press(*name, "enter")
        self.wait(LOOK_MS)

    @property
    def table(self):
        return self.player.store.scores.table(TABLE)


@pytest.fixture
def typist():
    """ANN has signed 50 points, and the next player is looking at a game over with 90."""
    typist = Typist()
    typist.player.start()
    typist.lose(50)
    typist.press("enter")
    typist.sign("ann")
    typist.player.start()
    typist.lose(90)
    assert typist.table == [[90, ""], [50, "ANN"]]
    return typist


def test_the_last_pause_is_offered_again_after_playing_on():
    player = Player().start()
    player.game.score = 40
    player.tap()
    for _ in range(2):
        player.send("reset")
        assert (player.state, player.game.score) == ("resume", 40)
        player.start().game.score = 60
        player.run(300)
    assert not tables_of(player.store.scores)


def test_switching_off_in_play_with_no_pause_keeps_nothing():
    player = Player().start()
    player.game.score = 40
    player.run(300)
    player.send("reset")
    assert player.state == "title"
    assert not tables_of(player.store.scores)


@pytest.mark.parametrize("key", ["enter", "space"])
@pytest.mark.parametrize(("presses", "gap_ms"), [(2, 80), (2, 300), (2, 900), (20, 200)])
def test_more_presses_on_game_over_do_not_give_the_record_to_the_last_player(
    typist, key, presses, gap_ms
):
    typist.press(*[key] * presses, gap_ms=gap_ms)
    assert typist.player.state == "initials"
    assert typist.table[0] == [90, ""]


@pytest.mark.parametrize("state", ["gameover", "initials"])
def test_a_screen_that_asks_for_a_press_waits_for_it(typist, state):
    if state == "initials":
        typist.press("enter")
    typist.wait(40_000)
    assert typist.player.state == state


@pytest.mark.parametrize(
    ("keys", "name"),
    [
        (["space", "space"], "dan"),
        (["down", "down"], "al"),
        (["enter"], "bob"),
        (["s", "s"], "al"),
        (["a", "a"], "bob"),
        (["b", "b"], "al"),
        (["s"] * 8, "al"),
    ],
)
def test_the_name_is_what_was_typed_after_the_keys_that_left_game_over(typist, keys, name):
    typist.press(*keys, *name, "enter")
    assert typist.table == [[90, name.upper()], [50, "ANN"]]


def test_a_name_may_begin_with_the_letter_that_left_game_over(typist):
    typist.press("a")
    typist.sign("aa")
    assert typist.table[0] == [90, "AA"]


@pytest.mark.parametrize("answer", [["enter"], ["left", "enter"]])
def test_a_score_left_by_restart_is_named_and_does_not_go_to_the_next_player(answer):
    typist = Typist()
    player = typist.player.start()
    player.game.score = 120
    player.tap()
    player.flick("right", "right")
    player.tap()
    typist.lose(100)
    typist.press("enter")
    typist.sign("gus")
    assert player.state == "initials"
    assert player.app._scene._headings[:2] == ("120", "CLASSIC")
    typist.press(*answer)
    typist.wait(LOOK_MS)
    assert player.state == "title"
    assert typist.table == [[120, "---"], [100, "GUS"]]


@pytest.mark.parametrize("key", ["down", "s", "space", "erase"])
def test_a_key_just_after_the_last_crash_of_a_duel_does_not_hide_the_winner(key):
    def screen_after(*keys):
        typist = Typist()
        player = typist.player.choose("versus")
        while player.state != "gameover":
            player.until_state("play")
            player.flick("up")
            player.until(lambda: player.state != "play")
        typist.wait(600)
        typist.press(*keys, gap_ms=900)
        typist.wait(0 if keys else 900)
        return player.state, bytes(player.board.frame())

    assert screen_after(key) == screen_after()


# What a player may mean to do on each screen. With no keys, they wait for it to move on.
PLANS = {
    "title": ["a", "a", "a", "down", "right a", "left a"],
    "menu": ["up", "b", "left left a", "left left left a"],
    "choose_level": ["a", "up"],
    "level": ["", "a"],
    "play": ["", "", "a"],
    "pause": ["a", "b", "right right a", "left left a"],
    "gameover": ["a", "down", "b"],
    "initials": ["a a a", "up a down a a", "left a", "K I M enter", "enter"],
    "countdown": [""],
    "round": [""],
}
WAY_BACK = ["b"]
BUTTONS = ["a", "b", "enter"]
SLOT_MS = 60  # a press and its release
SCREENS = 16
MODES = ["classic", "levels", "versus", "cpu"]


class Visit:
    """A seeded visit, which takes the same time and means the same keys with or without slips."""

    def __init__(self, seed, slips):
        self._plans = random.Random(seed)
        self._slips = random.Random(seed) if slips else None
        self.player = Player(seed)
        self.player.store.settings["mode"] = MODES[seed % len(MODES)]
        self.scenes = [self.player.state]
        self.slipped = 0

    def outcome(self):
        for _ in range(SCREENS):
            self._use_screen()
        store = self.player.store
        return self.scenes, tables_of(store.scores), store.scores.initials, store.settings

    def _use_screen(self):
        player = self.player
        state = player.state
        keys = self._plans.choice(PLANS.get(state, WAY_BACK)).split()
        if state == "play" and not player.game.mode.mazes:
            player.game.score += self._plans.choice((0, 10, 50))
        if not player.app.scene_row.steers:
            self._run(player.app.scene_row.shown_first_ms)
        for key in keys:
            if player.state == state:
                self._press(key)
                if player.state != state:
                    self._slip([key], unforeseen=state == "play")
        if not keys:
            if self._wait_for_change(state):
                self._slip([], unforeseen=state != "countdown")
            else:  # a snake that wraps never crashes
                self._press("a")
                self._slip(["a"], unforeseen=True)

    def _wait_for_change(self, state):
        for _ in range(800):
            if self.player.state != state:
                return True
            self._run(10)
        return False

    def _slip(self, doubled, unforeseen):
        """The last key again, or any key if the change came by surprise."""
        keys = doubled + ([*BUTTONS, *TILTS] if unforeseen else [])
        if self.player.app.scene_row.steers:  # a turn is meant for the snake, however early
            keys = [key for key in keys if key not in TILTS]
        for _ in range(5):
            if keys and self._slips and self._slips.random() < 0.5:
                self._press(self._slips.choice(keys))
                self.slipped += 1
            else:
                self._run(SLOT_MS)
        self._run(300)

    def _press(self, key):
        player = self.player
        if key in TILTS:
            down, up = ("stick", *TILTS[key]), ("stick", 0, 0)
        elif key.isupper():
            down, up = ("type", key), ()
        elif key == "enter":
            down, up = ("enter",), ()
        else:
            down, up = ("press", key), ("release", key)
        for event in (down, up):
            if event:
                player.send(*event)
            self._run(SLOT_MS // 2)

    def _run(self, ms):
        for _ in range(ms // 10):
            self.player.run(10)
            if self.player.state != self.scenes[-1]:
                self.scenes.append(self.player.state)


@pytest.mark.parametrize("seed", range(8))
def test_late_and_doubled_keys_change_no_scene_score_or_initials(seed):
    careful, clumsy = Visit(seed, slips=False), Visit(seed, slips=True)
    assert clumsy.outcome() == careful.outcome()
    assert clumsy.slipped >= SCREENS
    assert len(set(careful.scenes)) >= 4


def test_without_the_filter_such_keys_do_change_them():
    careful, clumsy = Visit(0, slips=False), Visit(0, slips=True)
    for visit in (careful, clumsy):
        visit.player.app._late_keys._is_late = lambda key: False
    assert clumsy.outcome() != careful.outcome()


def test_player_2_on_the_buttons_can_steer_as_soon_as_a_countdown_begins():
    player = Player().choose("versus")
    player.until_state("round")
    player.until_state("countdown")
    player.tap("a", look=False)
    assert player.game.snakes[1].aim == DOWN
